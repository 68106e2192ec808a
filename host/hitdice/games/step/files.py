"""Reads and writes the step game's creatures, monsters and traps in files."""

import re
from bisect import bisect_left
from pathlib import PurePath
from typing import Any

from hitdice.campaign.library import Definition, Library, Room
from hitdice.core import parsing
from hitdice.errors import Problem
from hitdice.files.creatures import CreatureLoader
from hitdice.files.entry import Entry, quoted
from hitdice.files.game_format import MONSTER_WORDS, GameFormat
from hitdice.files.hit_dice import read_hit_dice
from hitdice.games.step.gear import gear_values, read_gear, read_item, read_tags
from hitdice_rules.step import equipment, item_checks
from hitdice_rules.step.state import (
    DIE_FIELDS,
    DOWN_TEXTS,
    EVERY_ATTACK,
    FEARS_SILVER,
    SIZES,
    SPENT,
    StepCreature,
    StepTable,
)
from hitdice_rules.step.words import die_text
from hitdice_rules.table import FOE

# Words in a file's name or a heading that suggest what the rows are.
_PARTY_WORDS = re.compile(r"(?i)party|hero|player|character|member|adventurer|\bpcs?\b")
_GUESS_REMARKS = {
    "party": "The rows could be players or monsters, and were taken as players. Otherwise "
    "undo this, and give --as monsters.",
    "monsters": "The rows could be players or monsters, and were taken as monsters. Otherwise "
    "give --as party.",
}
_TRAITS = (EVERY_ATTACK, FEARS_SILVER)  # those that the rules act on
_MAX_HIT_DICE = (1, 3, 6, 10)  # the largest count that becomes a d4, d6, d8 and d10
_COUNT_REMARK = (
    "Counts of Hit Dice became dice: up to 1 a d4, 3 a d6, 6 a d8, 10 a d10, and more a d12."
)


class StepFormat(GameFormat):
    creature_keys = (
        "name", "side", "kind", "die", "size", "armour", "items", "traits", "conditions", "state",
        "fate", "skill", "skill_size", "will", "will_size", "absent", "real_dice", "gold",
        "follower", "player",
    )  # fmt: skip
    monster_columns = ("name", "die", "armour", "attacks", "items", "traits")
    monster_keys = (*monster_columns, "hd", "treasure", "notes")
    creature_markers = ("die", "hd")
    implied_by = {"size": ("die",), "skill_size": ("skill",), "will_size": ("will",)}
    example_columns = "name, die and items"
    table_keys = ("round",)
    trap_examples = "'Rockfall: risk +2', 'Whispers: will risk +1' or 'Darts: harm 1'"

    def guess_kinds(self, entries: list[Entry], hint: str, file: str) -> list[str]:
        """Guess "party" or "monsters" for each entry.

        A name and a die could describe either. A remark tells the user when the guess rests on the
        file's name or on counts of Hit Dice.
        """
        name = PurePath(file).name
        named_for_party = _PARTY_WORDS.search(name)
        named_for_monsters = MONSTER_WORDS.search(name)
        counts = [
            parsing.try_parse(parsing.number, entry.raw("hd"))
            for entry in entries
            if _has_hit_dice_count(entry)
        ]
        if counts:
            # In a party's file, a number such as 8 under `hd` is a die's size, and not a count.
            looks_like_party = named_for_party or any(entry.mentions("items") for entry in entries)
            are_die_sizes = set(counts) <= set(SIZES) and looks_like_party
            guess = "party" if are_die_sizes else "monsters"
        else:
            guess = "monsters" if named_for_monsters and not named_for_party else "party"

        def kind_of(entry: Entry) -> str:
            if (
                entry.mentions("skill", "will", "absent", "real_dice", "follower")
                or "player" in entry
            ):
                return "party"
            if MONSTER_WORDS.search(hint) or entry.mentions("attacks", "traits", "armour"):
                return "monsters"
            if _PARTY_WORDS.search(hint):
                return "party"
            if (
                (named_for_monsters or counts)
                and "side" not in entry
                and hint not in ("foes", "items")
            ):
                entry.remarks[_GUESS_REMARKS[guess]] = ""
            return guess

        return list(map(kind_of, entries))

    def add_creature(self, loader: CreatureLoader, entry: Entry, side: int) -> None:
        entry.ignore("treasure", "notes")
        entry.allow_keys(*self.creature_keys, "attacks", "hd")
        if "hd" in entry and "die" not in entry:
            entry.put("die", _die_from_hit_dice(entry) if side == FOE else entry.raw("hd"))
        sizes: dict[str, tuple[int, int]] = {}  # a die's field -> (current size, full size)
        for die_key, size_key in DIE_FIELDS.values():
            spent = str(entry.raw(die_key, "")).lower() == "spent"
            current = SPENT if spent else entry.die(die_key, entry.die(size_key, 8))
            sizes[die_key] = current, entry.die(size_key, current or 8)
        name = entry.text("name")
        hit, skill, will = [full for _, full in sizes.values()]
        if side != FOE and entry.as_list("traits") and not loader.share():
            entry.refuse("only monsters have traits", "Add --as monsters, or leave them out.")
        kind = entry.text("kind", name)
        monster = _monster_definition(entry, kind, hit, loader.library, side != FOE)
        if side == FOE:
            loader.create("foe", monster, 1, name)
        else:
            _, _, armour, items, traits = monster
            share = loader.share()
            if share:
                loader.create("hire", hit, name, share, items, traits)
            else:
                loader.create("add", hit, name, items, skill, will)
            loader.set("armour", 0, armour)
        creature: StepCreature = loader.creature
        table: Any = loader.draft.table
        dice_in_use = len(table.dice_names(creature))  # the Hit Die alone, or all three dice
        for field, (current, full) in list(sizes.items())[:dice_in_use]:
            loader.set(field, full, current)
        loader.set("gold", 0, entry.integer("gold", 0))
        loader.set_conditions()
        loader.set_state()
        if "fate" in entry:
            if not creature.fate:
                entry.refuse(
                    f"{quoted(entry.raw('fate'))} is a fate, which only a creature that is down "
                    "can have"
                )
            loader.set("fate", DOWN_TEXTS[creature.fate], entry.choice("fate", DOWN_TEXTS.values()))

    def creature_values(self, table: StepTable, creature: StepCreature) -> dict[str, Any]:
        skill_and_will = [
            field for die in table.dice_names(creature)[1:] for field in DIE_FIELDS[die]
        ]
        return {
            "size": f"d{creature.size}",
            "armour": creature.armour,
            "items": gear_values(creature.items, "items", Library()),
            "traits": creature.traits,
            "conditions": creature.conditions,
            "fate": DOWN_TEXTS.get(creature.fate, ""),
            **({"gold": creature.gold} if creature.gold else {}),
        } | {field: die_text(getattr(creature, field)) for field in skill_and_will}

    def read_monster(self, entry: Entry, name: str, library: Library) -> Definition:
        if _has_hit_dice_count(entry):
            # This is another game's monster list, so its armour is an armour class and not a
            # modifier. Any number beside an attack is that game's too.
            if entry.lenient:
                entry.ignore("armour")
            if entry.is_from_other_game and re.search(r"\d", str(entry.raw("attacks", ""))):
                entry.ignore("attacks")
            for key in ("attacks", "items"):
                with entry.ignoring_unreadable(key):
                    read_gear(entry, key, library)
            with entry.ignoring_unreadable("traits"):
                item_checks.checked_tags(read_tags(entry, "traits", _TRAITS))
        if "hd" in entry and "die" not in entry:
            die = _die_from_hit_dice(entry)
        else:
            die = entry.die("die")
        return _monster_definition(entry, name, die, library)

    def monster_values(self, monster: Definition, library: Library) -> dict[str, Any]:
        name, die, armour, carried, traits = monster
        # Only the leading attacks go under "attacks". That keeps the order, which matters since
        # the first weapon is the default.
        kinds = [equipment.definition(item).kind for item in carried]
        attack_count = next(
            (index for index, kind in enumerate(kinds) if kind != "attack"), len(kinds)
        )
        return {
            "name": name,
            "die": f"d{die}",
            "armour": armour,
            "attacks": gear_values(carried[:attack_count], "attacks", library),
            "items": gear_values(carried[attack_count:], "items", library),
            "traits": traits,
        }

    def read_item(self, entry: Entry) -> Definition:
        return read_item(entry, None)

    def read_room_items(self, entry: Entry, library: Library) -> list[Any]:
        return read_gear(entry, "items", library, any_gear=True)

    def room_item_values(self, items: list[Any], library: Library) -> list[Any]:
        return gear_values(items, "items", library, any_gear=True)

    def read_trap(self, effect: str) -> tuple[str, list[Any]] | None:
        risk = re.fullmatch(r"(?:(hit|skill|will) )?risk(?: ?([-+]?\d{1,9}))?(,? no harm)?", effect)
        if not risk:
            return None
        die, difficulty, harmless = risk.groups()
        arguments = [die or "hit", int(difficulty or 0)]
        if harmless:
            arguments.append("something else")  # the result of failure, in place of harm
        return "risk", arguments

    def trap_effect(self, verb: str, arguments: list[Any]) -> str:
        die, difficulty, *harmless = arguments
        prefix = "" if die == "hit" else f"{die} "
        suffix = ", no harm" if harmless else ""
        return f"{prefix}risk {difficulty:+d}{suffix}"

    def check_traps(self, table: StepTable, room: Room) -> None:
        for _, verb, (die, *_) in room.traps:
            if verb == "risk" and die != "hit" and table.three_dice != "on":
                raise Problem(
                    f"A trap in room {room.number} needs the {die.title()} Die, "
                    "which this campaign does not use.",
                    "Make it a plain risk, or turn on the house rule three_dice.",
                )


def _has_hit_dice_count(entry: Entry) -> bool:
    """Return whether the entry has only a count of Hit Dice, and not one die such as d8."""
    pool = parsing.try_parse(parsing.pool, entry.raw("hd", ""))
    # In another game's list, 1d8 is one Hit Die among others' 2d8 and 3d8.
    is_count = entry.is_from_other_game and str(entry.raw("hd", "")).startswith("1")
    is_one_die = pool and pool[0] == 1 and not is_count
    return "hd" in entry and "die" not in entry and not is_one_die


def _die_from_hit_dice(entry: Entry) -> int:
    """Return the die that `hd` states, converting a count of Hit Dice to a die's size."""
    if not _has_hit_dice_count(entry):
        return entry.die("hd")
    count = read_hit_dice(entry, "hd").number
    if count > 100 and not entry.is_from_other_game:
        entry.refuse(f"{quoted(entry.raw('hd'))} is no number of Hit Dice", "Write it like 3.")
    entry.remarks[_COUNT_REMARK] = ""
    return SIZES[bisect_left(_MAX_HIT_DICE, count)]


def _monster_definition(
    entry: Entry, name: str, die: int, library: Library, any_gear: bool = False
) -> Definition:
    carried = read_gear(entry, "attacks", library) + read_gear(entry, "items", library, any_gear)
    traits = read_tags(entry, "traits", _TRAITS)
    return [name, die, entry.integer("armour", 0), carried, traits]
