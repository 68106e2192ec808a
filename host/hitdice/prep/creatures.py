"""Players and foes: from a file's entries to the actions that seat them, and back."""

from collections.abc import Callable
from typing import Any

from hitdice.library import Library
from hitdice.prep import homebrew, numbers
from hitdice.prep.entry import Entry, quoted
from hitdice_rules import exact
from hitdice_rules.action import YES_NO
from hitdice_rules.pool.state import ANCESTRIES, CLASSES
from hitdice_rules.step.state import FATES, SPENT
from hitdice_rules.table import FOE, PARTY, SIDES, STATES, Table

CREATURE_KEYS = {
    "pool": (
        "name", "side", "class", "kind", "level", "hd", "die", "xp", "gold", "state", "ancestry",
        "spell", "fireballs", "undead", "absent", "real_dice",
    ),
    "step": (
        "name", "side", "kind", "die", "size", "armour", "items", "traits", "conditions", "state",
        "fate", "skill", "skill_size", "will", "will_size", "absent", "real_dice",
    ),
}  # fmt: skip

Act = Callable[[str, list[Any]], object]  # takes an action, and applies it to the table


class Seating:
    """Seats one entry's creature, then sets by hand whatever differs from a new one."""

    def __init__(self, entry: Entry, table: Table, library: Library, act: Act) -> None:
        self.entry = entry
        self.table: Any = table
        self.library = library
        self.act = act
        self.id = ""

    @property
    def creature(self) -> Any:
        return self.table.find(self.id)

    def seat(self, side: int) -> Any:
        entry, game = self.entry, self.table.game.name
        entry.allow(*CREATURE_KEYS[game], "pool" if game == "pool" else "attacks")
        with entry.ruled():
            if game == "pool":
                self._pool_foe() if side == FOE else self._pool_player()
            else:
                self._step_creature(side)
            for key, verb in (("absent", "absent"), ("real_dice", "real")):
                if entry.flag(key):
                    self.act(verb, [self.id, "yes"])
        return self.creature

    def _arrive(self, verb: str, *args: Any) -> None:
        before = {creature.id for creature in self.table.creatures}
        self.act(verb, list(args))
        self.id = next(one.id for one in self.table.creatures if one.id not in before)

    def _arrive_foe(self, monster: list[Any]) -> None:
        self._arrive("foe", monster, 1, self.entry.text("name"))

    def _set(self, field: str, now: object, value: object) -> None:
        if value != now:
            self.act("set", [self.id, field, value])

    def _set_state(self) -> None:
        now = STATES[self.creature.state]
        if str(self.entry.raw("state", "")).lower() != "alive":
            self._set("state", now, self.entry.word("state", STATES, now))

    def _pool_dice(self) -> tuple[int | None, int | None]:
        """Hit Dice now, and their size. `hd` may be a whole pool."""
        entry = self.entry
        pool = numbers.dice(str(entry.raw("pool" if "pool" in entry else "hd", "")))
        if pool or "pool" in entry:
            both = {key: entry.raw(key) for key in ("pool", "hd", "die") if key in entry}
            return homebrew.read_pool(Entry(entry.where, both))
        count = entry.whole("hd") if "hd" in entry else None
        return count, entry.die("die") if "die" in entry else None

    def _pool_player(self) -> None:
        entry = self.entry
        hit_dice, die = self._pool_dice()
        level = entry.whole("level", hit_dice or 1)
        ancestry = entry.word("ancestry", ANCESTRIES, ANCESTRIES[0])
        self._arrive("add", entry.word("class", CLASSES), entry.text("name"), level, ancestry)
        for key in ("xp", "gold"):
            if key in entry:
                value = exact.ratio(*entry.fraction(key).as_integer_ratio())
                self._set(key, getattr(self.creature, key), value)
        if "level" in entry:
            self._set("level", self.creature.level, level)
        if "fireballs" in entry and self.creature.is_a("Spelly"):
            self._set("fireballs", self.creature.fireballs(), entry.whole("fireballs"))
        if entry.text("spell", self.creature.spell) != self.creature.spell:
            self.act("spell", [self.id, entry.text("spell")])
        self._set("undead", "no", YES_NO[entry.flag("undead")])
        self._set("die", self.creature.die, self.creature.die if die is None else die)
        self._wounds(hit_dice)

    def _pool_foe(self) -> None:
        entry = self.entry
        hit_dice, die = self._pool_dice()
        level = entry.whole("level", hit_dice)
        kind = entry.text("kind", entry.text("name"))
        self._arrive_foe([kind, level, entry.die("die", die), int(entry.flag("undead"))])
        self._wounds(hit_dice)

    def _wounds(self, hit_dice: int | None) -> None:
        if hit_dice is not None:
            self._set("hd", self.creature.hit_dice, hit_dice)
        self._set_state()

    def _step_creature(self, side: int) -> None:
        entry = self.entry
        sizes = {}
        for die, original in (("die", "size"), ("skill", "skill_size"), ("will", "will_size")):
            now = self._size(die, entry.die(original, 8))
            sizes[die] = now, entry.die(original, now or 8)
        if side == FOE:
            kind = entry.text("kind", entry.text("name"))
            self._arrive_foe(homebrew.step_monster(entry, kind, sizes["die"][1], self.library))
        else:
            if entry.several("traits"):
                entry.refuse("only monsters have traits", "Add --as monsters, or leave them out.")
            size, skill, will = [full for _, full in sizes.values()]
            armour, items = homebrew.step_monster(entry, "", size, self.library)[2:4]
            self._arrive("add", size, entry.text("name"), items, skill, will)
            self._set("armour", 0, armour)
        for die, (now, full) in sizes.items():
            if die == "die" or len(self.table.dice_names(self.creature)) > 1:
                self._set(die, full, now)
        for condition in entry.several("conditions"):
            self.act("condition", [self.id, entry.tidy("a condition", condition)])
        self._set_state()
        if "fate" in entry:
            if not self.creature.fate:
                entry.refuse(f"{quoted(entry.raw('fate'))} is a fate for one who is down")
            self._set("fate", FATES[self.creature.fate], entry.word("fate", FATES.values()))

    def _size(self, key: str, default: int) -> int:
        spent = str(self.entry.raw(key, "")).lower() == "spent"
        return SPENT if spent else self.entry.die(key, default)


def _spreadsheet_number(value: Any) -> int | str:
    """Spreadsheets read 66 2/3 as a number, where they would take 2/3 for a date."""
    top, bottom = exact.parts(value)
    return top if bottom == 1 else f"{top // bottom} {top % bottom}/{bottom}"


def creature_values(table: Any, creature: Any) -> dict[str, Any]:
    """What `Seating` reads back as this creature."""
    values = {
        "name": creature.name,
        "side": SIDES[creature.side],
        "state": STATES[creature.state],
        "die": f"d{creature.die}",
        "real_dice": bool(creature.real_dice),
    }
    player = creature.side == PARTY
    values |= {"absent": bool(creature.absent)} if player else {"kind": creature.kind}
    if table.game.name == "pool":
        values |= {"level": creature.level, "hd": creature.hit_dice}
        values["undead"] = bool(creature.undead)
        if player:
            values |= {"class": creature.kind, "ancestry": creature.ancestry}
            values |= {key: _spreadsheet_number(getattr(creature, key)) for key in ("xp", "gold")}
        if creature.is_a("Spelly"):
            values |= {"spell": creature.spell, "fireballs": creature.fireballs()}
        return values
    values |= {
        "size": f"d{creature.size}",
        "armour": creature.armour,
        "items": homebrew.gear_values(creature.items, "items", Library()),
        "traits": creature.traits,
        "conditions": creature.conditions,
        "fate": FATES.get(creature.fate, ""),
    }
    if len(table.dice_names(creature)) > 1:
        for key in ("skill", "skill_size", "will", "will_size"):
            size = getattr(creature, key)
            values[key] = "spent" if size == SPENT else f"d{size}"
    return values
