"""The step game's creatures, monsters and traps, as files have them."""

import re
from bisect import bisect_left
from pathlib import PurePath
from typing import Any

from hitdice.campaign.library import Definition, Library, Room
from hitdice.core import parsing
from hitdice.errors import Problem
from hitdice.files.creatures import Seating
from hitdice.files.entry import Entry, quoted
from hitdice.files.game_format import GameFormat
from hitdice.files.hit_dice import read_hit_dice
from hitdice.games.step.gear import gear_values, read_gear, read_item, read_tags
from hitdice_rules.step import equipment
from hitdice_rules.step.state import (
    DICE,
    EVERY_ATTACK,
    FATES,
    FEARS_SILVER,
    SIZES,
    SPENT,
    StepCreature,
    StepTable,
)
from hitdice_rules.step.words import die_text
from hitdice_rules.table import FOE

_PARTY = re.compile(r"(?i)party|hero|player|character|\bpcs?\b")
_MONSTERS = re.compile(r"(?i)monster|bestiar|foes?\b|enem|homebrew")
_GUESSED = {
    "party": "The rows could be players or monsters, and were taken as players. Otherwise "
    "undo this, and give --as monsters.",
    "monsters": "The rows could be players or monsters, and were taken as monsters. Otherwise "
    "give --as party.",
}
_MAX_HIT_DICE = (1, 3, 6, 10)  # for each of SIZES but the last
_BY_COUNT = (
    "Counts of Hit Dice became dice: up to 1 a d4, 3 a d6, 6 a d8, 10 a d10, and more a d12."
)


class StepFormat(GameFormat):
    creature_keys = (
        "name", "side", "kind", "die", "size", "armour", "items", "traits", "conditions", "state",
        "fate", "skill", "skill_size", "will", "will_size", "absent", "real_dice", "gold",
        "follower",
    )  # fmt: skip
    monster_columns = ("name", "die", "armour", "attacks", "items", "traits")
    monster_keys = (*monster_columns, "hd", "treasure")
    marks = ("die", "hd")
    implied = {"size": ("die",), "skill_size": ("skill",), "will_size": ("will",)}
    usual_columns = "name, die and items"
    table_keys = ("round",)
    trap_forms = "'Rockfall: risk +2', 'Whispers: will risk +1' or 'Darts: harm 1'"

    def kinds_of(self, entries: list[Entry], said: str, file: str) -> list[str]:
        """A name and a die suit a player as well as a monster. Any guess is said aloud."""
        name = PurePath(file).name
        ours, theirs = _PARTY.search(name), _MONSTERS.search(name)
        counts = [parsing.attempt(parsing.number, e.raw("hd")) for e in entries if _is_counted(e)]
        sizes = {*counts} <= {*SIZES} and (ours or any(e.mentions("items") for e in entries))
        guess = "monsters" if (not sizes if counts else theirs and not ours) else "party"

        def kind_of(entry: Entry) -> str:
            if entry.mentions("skill", "will", "absent", "real_dice", "follower"):
                return "party"
            if _MONSTERS.search(said) or entry.mentions("attacks", "traits", "armour"):
                return "monsters"
            if _PARTY.search(said):
                return "party"
            if (theirs or counts) and "side" not in entry and said not in ("foes", "items"):
                entry.remarks[_GUESSED[guess]] = ""
            return guess

        return list(map(kind_of, entries))

    def seat(self, seating: Seating, entry: Entry, side: int) -> None:
        entry.leave_out("treasure")
        entry.allow(*self.creature_keys, "attacks", "hd")
        if "hd" in entry and "die" not in entry:
            entry.put("die", _counted_die(entry) if side == FOE else entry.raw("hd"))
        sizes: dict[str, tuple[int, int]] = {}
        for die, original in DICE.values():
            spent = str(entry.raw(die, "")).lower() == "spent"
            now = SPENT if spent else entry.die(die, entry.die(original, 8))
            sizes[die] = now, entry.die(original, now or 8)
        name, (hit, skill, will) = entry.text("name"), [full for _, full in sizes.values()]
        if side != FOE and entry.several("traits") and not seating.share():
            entry.refuse("only monsters have traits", "Add --as monsters, or leave them out.")
        monster = _monster(entry, entry.text("kind", name), hit, seating.library)
        if side == FOE:
            seating.arrive("foe", monster, 1, name)
        else:
            _, _, armour, items, traits = monster
            share = seating.share()
            if share:
                seating.arrive("hire", hit, name, share, items, traits)
            else:
                seating.arrive("add", hit, name, items, skill, will)
            seating.set("armour", 0, armour)
        creature: StepCreature = seating.creature
        table: Any = seating.draft.table
        for _, (field, (now, full)) in zip(table.dice_names(creature), sizes.items(), strict=False):
            seating.set(field, full, now)
        with entry.if_readable("gold"):
            seating.set("gold", 0, entry.whole("gold", 0))
        seating.set_conditions()
        seating.set_state()
        if "fate" in entry:
            if not creature.fate:
                entry.refuse(f"{quoted(entry.raw('fate'))} is a fate for one who is down")
            seating.set("fate", FATES[creature.fate], entry.word("fate", FATES.values()))

    def creature_values(self, table: StepTable, one: StepCreature) -> dict[str, Any]:
        others = [field for die in table.dice_names(one)[1:] for field in DICE[die]]
        return {
            "size": f"d{one.size}",
            "armour": one.armour,
            "items": gear_values(one.items, "items", Library()),
            "traits": one.traits,
            "conditions": one.conditions,
            "fate": FATES.get(one.fate, ""),
            **({"gold": one.gold} if one.gold else {}),
        } | {field: die_text(getattr(one, field)) for field in others}

    def read_monster(self, entry: Entry, name: str, library: Library) -> Definition:
        if _is_counted(entry):  # another game's list, whose armour is a class and no modifier
            entry.leave_out(*["armour"] * entry.loose)
            for key in ("attacks", "items"):
                with entry.if_readable(key):
                    read_gear(entry, key, library)
        die = _counted_die(entry) if "hd" in entry and "die" not in entry else entry.die("die")
        return _monster(entry, name, die, library)

    def monster_values(self, monster: Definition, library: Library) -> dict[str, Any]:
        name, die, armour, carried, traits = monster
        # The order matters, since the first weapon is the default.
        kinds = [equipment.definition(item).kind for item in carried]
        attacks = next((at for at, kind in enumerate(kinds) if kind != "attack"), len(kinds))
        return {
            "name": name,
            "die": f"d{die}",
            "armour": armour,
            "attacks": gear_values(carried[:attacks], "attacks", library),
            "items": gear_values(carried[attacks:], "items", library),
            "traits": traits,
        }

    def read_item(self, entry: Entry) -> Definition:
        return read_item(entry, None)

    def read_trap(self, effect: str) -> tuple[str, list[Any]] | None:
        risk = re.fullmatch(r"(?:(hit|skill|will) )?risk(?: ?([-+]?\d{1,9}))?(,? no harm)?", effect)
        if not risk:
            return None
        return "risk", [risk[1] or "hit", int(risk[2] or 0)] + ["something else"] * bool(risk[3])

    def trap_effect(self, verb: str, arguments: list[Any]) -> str:
        die, difficulty, *harmless = arguments
        return (
            ("" if die == "hit" else f"{die} ")
            + f"risk {difficulty:+d}"
            + ", no harm" * bool(harmless)
        )

    def check_traps(self, table: StepTable, room: Room) -> None:
        for _, verb, (die, *_) in room.traps:
            if verb == "risk" and die != "hit" and table.three_dice != "on":
                raise Problem(
                    f"A trap in room {room.number} needs the {die.title()} Die, "
                    "which this campaign does not use.",
                    "Make it a plain risk, or turn on the house rule three_dice.",
                )


def _is_counted(entry: Entry) -> bool:
    """Its Hit Dice are a count, and not one die such as d8."""
    pool = parsing.attempt(parsing.pool, entry.raw("hd", ""))
    return "hd" in entry and "die" not in entry and not (pool and pool[0] == 1)


def _counted_die(entry: Entry) -> int:
    if not _is_counted(entry):
        return entry.die("hd")
    count = read_hit_dice(entry, "hd").number
    if count > 100:
        entry.refuse(f"{quoted(entry.raw('hd'))} is no number of Hit Dice", "Write it like 3.")
    entry.remarks[_BY_COUNT] = ""
    return SIZES[bisect_left(_MAX_HIT_DICE, count)]


def _monster(entry: Entry, name: str, die: int, library: Library) -> Definition:
    carried = read_gear(entry, "attacks", library) + read_gear(entry, "items", library)
    traits = read_tags(entry, "traits", (EVERY_ATTACK, FEARS_SILVER))
    return [name, die, entry.whole("armour", 0), carried, traits]
