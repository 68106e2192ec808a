"""Reads the monsters, traps and treasure in a donjon dungeon, which are text for other games."""

import re
from typing import Any

from hitdice.campaign.library import NOTHING, Group, group_text
from hitdice.dungeon.game_dungeon import GameDungeon
from hitdice.dungeon.importing.conversion import Conversion, whole_number
from hitdice.dungeon.room_text import MONSTERS_NOTE, printable, shortened
from hitdice.files.entry import find_by_name
from hitdice.words import fold
from hitdice_rules.common import MAX_GOLD
from hitdice_rules.names import MAX_NAME_LENGTH
from hitdice_rules.table import MAX_FOES

_COPPER_PER_COIN = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}
_COINS = re.compile(r"(\d{1,9}) ?(cp|sp|ep|gp|pp)")
_LONGEST_TEXT = 4000  # characters that are read of one line
_WANDERING_BYTES = 1200  # for all of the table's notes, which share one line
_LONGEST_WANDERING_NOTE = 90
_TRAP_REMARK = "Each trap was given the effect of an ordinary one. Its own is in the room's notes."


def read_room(source: Any, conversion: Conversion) -> None:
    number = whole_number(source["id"])
    detail = (source.get("contents") or {}).get("detail") or {}
    monster_lines, hoard_lines, trap_lines = (
        _lines(detail.get(key)) for key in ("monster", "hidden_treasure", "trap")
    )
    notes = conversion.room_notes[number]
    notes += _lines(detail.get("room_features"))
    foes: list[Group] = []
    treasure_lines = [line for line in monster_lines if line.startswith("Treasure:")]
    for line in monster_lines:
        if line not in treasure_lines:
            groups, has_others = _read_monsters(line, conversion)
            free = MAX_FOES - sum(count for _, count in foes)
            for monster, count in groups:
                has_others = has_others or count > free
                foes += [[monster, min(count, free)]] if free > 0 else []
                free -= count
            if has_others:
                notes.append(MONSTERS_NOTE + line)
    notes += [f"Trap: {line}" for line in trap_lines]
    treasure_lines = [line.removeprefix("Treasure:").strip() for line in treasure_lines]
    copper, has_valuables = _read_coins("; ".join(treasure_lines))
    if has_valuables:
        notes.append(f"Treasure: {'; '.join(treasure_lines)}")
    if hoard_lines:
        copper += _read_coins(hoard_lines[-1])[0]
        notes.append(f"Hidden treasure: {'. '.join(hoard_lines)}")
    names = {fold(name): name for name in map(_trap_name, trap_lines)}
    effect = GameDungeon.of(conversion.game).usual_trap_effect
    if names and _TRAP_REMARK not in conversion.remarks:
        conversion.remarks.append(_TRAP_REMARK)
    conversion.rooms[number] = conversion.rooms[number]._replace(
        foes=foes,
        treasure=min(MAX_GOLD, max(1, round(copper / 100))) if copper else 0,
        traps=[[name, *effect] for name in names.values()],
    )


def _lines(value: Any) -> list[str]:
    """Return a text or a list of texts as lines, without the `--` that separates some."""
    lines = [
        printable(text[:_LONGEST_TEXT])
        for text in (value if isinstance(value, list) else [value or ""])
    ]
    return [line for line in lines if line not in ("", "--")]


def _without_brackets(text: str) -> str:
    return re.sub(r" ?\([^()]*\)", "", text)


def _read_monsters(line: str, conversion: Conversion) -> tuple[list[Group], bool]:
    """Return the known groups in text such as `3 x Goblin (cr 1/4) and 1 x Orc; easy, 250 xp`.

    Also return whether it names any other monster.
    """
    listed = _without_brackets(line).partition(";")[0]
    # What follows a comma is another group, or else says what wandering monsters are doing.
    listed = re.sub(r", (?!\d+ x |[A-Z]).*", "", listed)
    definitions = *conversion.game.bestiary, *conversion.library.monsters
    groups = []
    has_others = False
    for part in re.split(r",? and |, ", listed):
        count_text, _, name = part.strip().rpartition(" x ")
        count = int(count_text) if re.fullmatch(r"\d{1,6}", count_text) else 1
        if (monster := find_by_name(name, definitions)) and count:
            groups.append([monster, count])
        elif name:
            conversion.unknown_monsters[shortened(name, 60)] = None
            has_others = True
    return groups, has_others


def _read_coins(text: str) -> tuple[int, bool]:
    """Return the worth in copper of the coins in a list, and whether it has anything else."""
    copper = 0
    has_valuables = False
    for part in re.split(r"; ?|, |,$", _without_brackets(text)):
        if coins := _COINS.fullmatch(part.replace(",", "").strip()):
            copper += int(coins[1]) * _COPPER_PER_COIN[coins[2]]
        elif part.strip() not in ("", "None") and not part.startswith("hoard total"):
            has_valuables = True
    return copper, has_valuables


def _trap_name(line: str) -> str:
    name = re.sub(r"^\d+ x ", "", re.split("[:(;]", line)[0])
    return shortened(name, MAX_NAME_LENGTH) or "Trap"


def read_wandering(by_face: dict[str, str], conversion: Conversion) -> None:
    """Make an entry for each face: a group if it is one known kind, and otherwise a note."""
    texts = [text for _, text in sorted((whole_number(face), by_face[face]) for face in by_face)]
    for face, text in enumerate(texts, 1):
        line = printable(text[:_LONGEST_TEXT])
        groups, has_others = _read_monsters(line, conversion)
        if len(groups) == 1 and not has_others and groups[0][1] <= MAX_FOES:
            entry = group_text(groups[0])
        else:
            longest = min(_LONGEST_WANDERING_NOTE, _WANDERING_BYTES // len(texts))
            words = re.sub(r"; \w+, \d+ xp", "", _without_brackets(line))
            entry = f"note: {shortened(words, longest)}" if line else NOTHING
        conversion.wandering.append(f"{face}: {entry}")
    if len(texts) == 1:  # a table needs two faces
        conversion.wandering[0] = "1-2" + conversion.wandering[0][1:]
