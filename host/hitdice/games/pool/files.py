"""Reads and writes the pool game's creatures, monsters and traps in files."""

from typing import Any

from hitdice.campaign.library import Definition, Library
from hitdice.core import parsing
from hitdice.files.creatures import CreatureLoader
from hitdice.files.entry import Entry, quoted
from hitdice.files.game_format import GameFormat
from hitdice.files.hit_dice import read_hit_dice
from hitdice_rules import exact
from hitdice_rules.pool.state import ANCESTRIES, CLASSES, MAX_LEVEL, PoolCreature, PoolTable
from hitdice_rules.table import FOE, MAX_ITEMS, PARTY


class PoolFormat(GameFormat):
    creature_keys = (
        "name", "side", "class", "kind", "level", "hd", "die", "xp", "gold", "state", "ancestry",
        "spell", "fireballs", "undead", "absent", "real_dice", "follower", "items", "conditions",
        "player",
    )  # fmt: skip
    monster_keys = ("name", "pool", "hd", "level", "die", "undead", "treasure", "notes")
    monster_columns = ("name", "pool", "undead")
    creature_markers = ("die", "pool", "hd", "class")
    summed_markers = ("hd",)
    example_columns = "name, class and level"
    table_keys = ("haul",)
    implied_by = {"level": ("xp",), "hd": ("pool",), "die": ("pool",)}
    default_door = "stuck"
    trap_examples = "'Hidden pit: 2d6' or 'Darts: harm 1'"

    def recognises_sheet(self, unknown: set[str], columns: list[str]) -> bool:
        if "hd" in columns and "die" not in columns:  # both games accept a count of Hit Dice
            return "pool" in unknown or {"class", "xp"} <= unknown
        has_pool_game_column = "pool" in unknown or "xp" in unknown or "hd" in columns
        return has_pool_game_column or ("class" in unknown and "die" not in columns)

    def guess_kinds(self, entries: list[Entry], hint: str, file: str) -> list[str]:
        """Guess that an entry with dice but no class is a monster, unless it is a follower."""

        def is_monster(entry: Entry) -> bool:
            classless = "class" not in entry and ("pool" in entry or not entry.mentions("class"))
            is_in_party = "follower" in entry or "player" in entry
            return classless and entry.mentions("pool", "hd", "die") and not is_in_party

        return ["monsters" if is_monster(entry) else "party" for entry in entries]

    def add_creature(self, loader: CreatureLoader, entry: Entry, side: int) -> None:
        entry.ignore("treasure", "notes")
        entry.allow_keys(*self.creature_keys, "pool")
        hit_dice, die = _read_current_dice(entry, side)
        if side == FOE:
            kind = entry.text("kind", entry.text("name"))
            level = entry.integer("level", hit_dice)
            monster = [kind, level, entry.die("die", die), int(entry.flag("undead"))]
            loader.create("foe", monster, 1, entry.text("name"))
        elif share := loader.share():
            loader.create(
                "hire", entry.integer("level", hit_dice or 1), die, entry.text("name"), share
            )
            loader.set("undead", "no", "yes" if entry.flag("undead") else "no")
        else:
            _add_player(loader, entry, entry.integer("level", hit_dice or 1), die)
        if "gold" in entry:
            loader.set("gold", 0, exact.ratio(*entry.fraction("gold").as_integer_ratio()))
        with entry.ignoring_unreadable("items"):
            items = [entry.clean_text("an item", item) for item in entry.as_list("items")]
            if len(items) > MAX_ITEMS:
                entry.refuse(f"the limit is {MAX_ITEMS} items")
            for item in items:
                loader.act("equip", item)
        loader.set_conditions()
        if hit_dice is not None:
            loader.set("hd", loader.creature.hit_dice, hit_dice)
        loader.set_state()

    def creature_values(self, table: PoolTable, creature: PoolCreature) -> dict[str, Any]:
        values: dict[str, Any] = {
            "level": creature.level,
            "hd": creature.hit_dice,
            "undead": bool(creature.undead),
        }
        values |= {
            key: getattr(creature, key) for key in ("items", "conditions") if getattr(creature, key)
        }
        if creature.gold:
            values["gold"] = _sheet_number(creature.gold)
        if creature.side == PARTY and not creature.follower:
            values |= {"class": creature.kind, "ancestry": creature.ancestry}
            values |= {"xp": _sheet_number(creature.xp), "gold": _sheet_number(creature.gold)}
        if creature.is_a("Spelly"):
            values |= {"spell": creature.spell, "fireballs": creature.fireballs()}
        return values

    def read_monster(self, entry: Entry, name: str, library: Library) -> Definition:
        undead = False
        with entry.collecting_faults():
            undead = entry.flag("undead")
        hit_dice, die = _read_monster_pool(entry)
        if hit_dice > MAX_LEVEL and entry.is_from_other_game:
            entry.remarks[f"These were cut to the limit of {MAX_LEVEL} Hit Dice: {{}}."] = name
            hit_dice = MAX_LEVEL
        return [name, hit_dice, die, int(undead)]

    def monster_values(self, monster: Definition, library: Library) -> dict[str, Any]:
        name, level, die, undead = monster
        return {"name": name, "pool": f"{level}d{die}", "undead": bool(undead)}

    def read_trap(self, effect: str) -> tuple[str, list[Any]] | None:
        pool = parsing.try_parse(parsing.pool, effect)
        return ("trap", list(pool)) if pool else None

    def trap_effect(self, verb: str, arguments: list[Any]) -> str:
        return "{}d{}".format(*arguments)


def _add_player(loader: CreatureLoader, entry: Entry, level: int, die: int | None) -> None:
    ancestry = entry.choice("ancestry", ANCESTRIES, ANCESTRIES[0])
    loader.create("add", entry.choice("class", CLASSES), entry.text("name"), level, ancestry)
    player: PoolCreature = loader.creature
    if "xp" in entry:
        loader.set("xp", player.xp, exact.ratio(*entry.fraction("xp").as_integer_ratio()))
    if "level" in entry:
        loader.set("level", player.level, level)
    if "fireballs" in entry and player.is_a("Spelly"):
        loader.set("fireballs", player.fireballs(), entry.integer("fireballs"))
    if entry.text("spell", player.spell) != player.spell:
        loader.act("spell", entry.text("spell"))
    loader.set("undead", "no", "yes" if entry.flag("undead") else "no")
    if die is not None:
        loader.set("die", player.die, die)


def _read_current_dice(entry: Entry, side: int) -> tuple[int | None, int | None]:
    """Return a creature's current Hit Dice and their sides, each None if not stated.

    `hd` may be a count or a whole pool such as 3d8. A foe's may be written as a monster's is.
    """
    if side == FOE and "hd" in entry and "die" not in entry and "level" not in entry:
        return _read_monster_pool(entry)
    as_pool = parsing.try_parse(parsing.pool, entry.raw("hd", ""))
    if as_pool or "pool" in entry:
        return _read_pool(entry, "pool", "hd", "die")
    hit_dice = entry.integer("hd") if "hd" in entry else None
    return hit_dice, entry.die("die") if "die" in entry else None


def _read_monster_pool(entry: Entry) -> parsing.Pool:
    """Return a monster's pool, which may be written as an old-school count of Hit Dice.

    Less than one Hit Die becomes 1d4, unless the entry states a die.
    """
    key = next((key for key in ("pool", "hd") if key in entry), "")
    if key and entry.is_from_other_game:
        entry.ignore("level")  # it is that game's measure of danger
    if not key or parsing.try_parse(parsing.pool, entry.raw(key)) is not None:
        return _read_pool(entry, "pool", "hd", "level", "die")
    number, sides = read_hit_dice(entry, key)
    if "die" in entry and parsing.try_parse(parsing.number, entry.raw(key)) is not None:
        return _read_pool(entry, "pool", "hd", "level", "die")
    entry.ignore("level")
    if "die" in entry:
        return number or 1, entry.die("die")
    if number and not sides:
        origin = ", the old-school Hit Die" if entry.default_die == 8 else ""
        entry.remarks[
            f"Hit Dice with no size were taken as d{entry.default_die}{origin}. --die changes that."
        ] = ""
    return (number, sides or entry.default_die) if number else (1, 4)


def _read_pool(entry: Entry, *keys: str) -> parsing.Pool:
    """Return the pool that the keys state, as `pool = "3d8"` or as a separate count and die.

    Raise a Problem if the keys disagree, or if the count or the die is missing.
    """
    counts, sides = set(), set()
    for key in keys:
        if key not in entry:
            continue
        if pool := parsing.try_parse(parsing.pool, entry.raw(key)):
            sides.add(pool[1])
            if key != "die" or pool[0] != 1:
                counts.add(pool[0])
        elif key == "pool":
            entry.refuse(f"{quoted(entry.raw(key))} is no pool", "Write it like 3d8.")
        elif key == "die":
            sides.add(entry.die(key))
        else:
            counts.add(entry.integer(key))
    if len(counts) != 1 or len(sides) != 1:
        cause = "its dice are given in ways that differ" if counts and sides else "pool is missing"
        entry.refuse(cause, "Give one pool, such as 3d8.")
    return counts.pop(), sides.pop()


def _sheet_number(value: Any) -> int | str:
    """Return an exact value as an integer, or as a mixed number such as "66 2/3" or "0 2/3".

    Spreadsheets read a mixed number as a number, but would take a bare 2/3 for a date.
    """
    numerator, denominator = exact.parts(value)
    if denominator == 1:
        return numerator
    return f"{numerator // denominator} {numerator % denominator}/{denominator}"
