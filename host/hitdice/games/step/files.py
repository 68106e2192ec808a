"""The step game's creatures, monsters and traps, as files have them."""

import re
from pathlib import PurePath
from typing import Any

from hitdice.campaign.library import Definition, Library, Room
from hitdice.errors import Problem
from hitdice.files import games
from hitdice.files.creatures import Seating
from hitdice.files.entry import Entry, quoted
from hitdice.games.step.gear import gear_values, read_gear, read_item, read_tags
from hitdice_rules.step import armoury
from hitdice_rules.step.state import (
    DICE,
    EVERY_ATTACK,
    FATES,
    FEARS_SILVER,
    SPENT,
    StepCreature,
    StepTable,
)
from hitdice_rules.step.words import size
from hitdice_rules.table import FOE


class Files(games.Files):
    creature_keys = (
        "name", "side", "kind", "die", "size", "armour", "items", "traits", "conditions", "state",
        "fate", "skill", "skill_size", "will", "will_size", "absent", "real_dice",
    )  # fmt: skip
    monster_keys = monster_columns = ("name", "die", "armour", "attacks", "items", "traits")
    usual_columns = "name, die and items"
    table_keys = ("round",)
    trap_forms = "'Rockfall: risk +2', 'Whispers: will risk +1' or 'Darts: harm 1'"

    def kind_of_row(self, entry: Entry, file: str) -> str:
        if entry.mentions("skill", "will", "absent", "real_dice"):
            return "party"
        # A name and a die suit a player as well as a monster, so the file's own words decide.
        said = re.search(r"(?i)monster|bestiar|foes?\b|enem|homebrew", PurePath(file).name)
        return "monsters" if said or entry.mentions("attacks", "traits", "armour") else "party"

    def seat(self, seating: Seating, entry: Entry, side: int) -> None:
        entry.allow(*self.creature_keys, "attacks")
        sizes: dict[str, tuple[int, int]] = {}
        for die, original in DICE.values():
            spent = str(entry.raw(die, "")).lower() == "spent"
            now = SPENT if spent else entry.die(die, entry.die(original, 8))
            sizes[die] = now, entry.die(original, now or 8)
        name, (hit, skill, will) = entry.text("name"), [full for _, full in sizes.values()]
        if side != FOE and entry.several("traits"):
            entry.refuse("only monsters have traits", "Add --as monsters, or leave them out.")
        monster = _monster(entry, entry.text("kind", name), hit, seating.library)
        if side == FOE:
            seating.arrive("foe", monster, 1, name)
        else:
            _, _, armour, items, _ = monster
            seating.arrive("add", hit, name, items, skill, will)
            seating.set("armour", 0, armour)
        creature: StepCreature = seating.creature
        table: Any = seating.draft.table
        for _, (field, (now, full)) in zip(table.dice_names(creature), sizes.items(), strict=False):
            seating.set(field, full, now)
        for condition in entry.several("conditions"):
            seating.act("condition", entry.tidy("a condition", condition))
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
        } | {field: size(getattr(one, field)) for field in others}

    def read_monster(self, entry: Entry, name: str, library: Library) -> Definition:
        return _monster(entry, name, entry.die("die"), library)

    def monster_values(self, monster: Definition, library: Library) -> dict[str, Any]:
        name, die, armour, carried, traits = monster
        # The order matters, since the first weapon is the default.
        kinds = [armoury.definition(item).kind for item in carried]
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


def _monster(entry: Entry, name: str, die: int, library: Library) -> Definition:
    carried = read_gear(entry, "attacks", library) + read_gear(entry, "items", library)
    traits = read_tags(entry, "traits", (EVERY_ATTACK, FEARS_SILVER))
    return [name, die, entry.whole("armour", 0), carried, traits]
