"""The pool game's creatures, monsters and traps, as files have them."""

from typing import Any

from hitdice.campaign.library import Definition, Library
from hitdice.core import parsing
from hitdice.files.creatures import Seating
from hitdice.files.entry import Entry, quoted
from hitdice.files.game_format import GameFormat
from hitdice.files.hit_dice import read_hit_dice
from hitdice_rules import exact
from hitdice_rules.action import YES_NO
from hitdice_rules.pool.state import ANCESTRIES, CLASSES, PoolCreature, PoolTable
from hitdice_rules.table import FOE, MAX_ITEMS, PARTY


class PoolFormat(GameFormat):
    creature_keys = (
        "name", "side", "class", "kind", "level", "hd", "die", "xp", "gold", "state", "ancestry",
        "spell", "fireballs", "undead", "absent", "real_dice", "follower", "items", "conditions",
    )  # fmt: skip
    monster_keys = ("name", "pool", "hd", "level", "die", "undead", "treasure")
    monster_columns = ("name", "pool", "undead")
    marks = ("die", "pool", "hd", "class")
    summed = ("hd",)
    usual_columns = "name, class and level"
    table_keys = ("haul",)
    implied = {"level": ("xp",), "hd": ("pool",), "die": ("pool",)}
    usual_door = "stuck"
    trap_forms = "'Hidden pit: 2d6' or 'Darts: harm 1'"

    def is_meant(self, strange: set[str], columns: list[str]) -> bool:
        if "hd" in columns and "die" not in columns:  # a count suits either game
            return "pool" in strange or {"class", "xp"} <= strange
        own = strange & {"pool", "xp"} or "hd" in columns
        return bool(own) or ("class" in strange and "die" not in columns)

    def kinds_of(self, entries: list[Entry], said: str, file: str) -> list[str]:
        def is_monster(entry: Entry) -> bool:
            classless = "class" not in entry and ("pool" in entry or not entry.mentions("class"))
            return classless and entry.mentions("pool", "hd", "die") and "follower" not in entry

        return ["monsters" if is_monster(entry) else "party" for entry in entries]

    def seat(self, seating: Seating, entry: Entry, side: int) -> None:
        entry.leave_out("treasure")
        entry.allow(*self.creature_keys, "pool")
        hit_dice, die = _dice_now(entry)
        if side == FOE:
            kind, level = entry.text("kind", entry.text("name")), entry.whole("level", hit_dice)
            monster = [kind, level, entry.die("die", die), int(entry.flag("undead"))]
            seating.arrive("foe", monster, 1, entry.text("name"))
        elif share := seating.share():
            seating.arrive(
                "hire", entry.whole("level", hit_dice or 1), die, entry.text("name"), share
            )
            seating.set("undead", "no", YES_NO[entry.flag("undead")])
        else:
            _seat_player(seating, entry, entry.whole("level", hit_dice or 1), die)
        if "gold" in entry:
            seating.set("gold", 0, exact.ratio(*entry.fraction("gold").as_integer_ratio()))
        with entry.if_readable("items"):
            items = [entry.tidy("an item", item) for item in entry.several("items")]
            if items[MAX_ITEMS:]:
                entry.refuse(f"the limit is {MAX_ITEMS} items")
            for item in items:
                seating.act("equip", item)
        seating.set_conditions()
        if hit_dice is not None:
            seating.set("hd", seating.creature.hit_dice, hit_dice)
        seating.set_state()

    def creature_values(self, table: PoolTable, one: PoolCreature) -> dict[str, Any]:
        values: dict[str, Any] = {
            "level": one.level,
            "hd": one.hit_dice,
            "undead": bool(one.undead),
        }
        values |= {key: getattr(one, key) for key in ("items", "conditions") if getattr(one, key)}
        values |= {"gold": _for_a_sheet(one.gold)} if one.gold else {}
        if one.side == PARTY and not one.follower:
            values |= {"class": one.kind, "ancestry": one.ancestry}
            values |= {"xp": _for_a_sheet(one.xp), "gold": _for_a_sheet(one.gold)}
        if one.is_a("Spelly"):
            values |= {"spell": one.spell, "fireballs": one.fireballs()}
        return values

    def read_monster(self, entry: Entry, name: str, library: Library) -> Definition:
        undead = False
        with entry.trying():
            undead = entry.flag("undead")
        return [name, *_monsters_pool(entry), int(undead)]

    def monster_values(self, monster: Definition, library: Library) -> dict[str, Any]:
        name, level, die, undead = monster
        return {"name": name, "pool": f"{level}d{die}", "undead": bool(undead)}

    def read_trap(self, effect: str) -> tuple[str, list[Any]] | None:
        pool = parsing.attempt(parsing.pool, effect)
        return ("trap", list(pool)) if pool else None

    def trap_effect(self, verb: str, arguments: list[Any]) -> str:
        return "{}d{}".format(*arguments)


def _seat_player(seating: Seating, entry: Entry, level: int, die: int | None) -> None:
    ancestry = entry.word("ancestry", ANCESTRIES, ANCESTRIES[0])
    seating.arrive("add", entry.word("class", CLASSES), entry.text("name"), level, ancestry)
    player: PoolCreature = seating.creature
    if "xp" in entry:
        seating.set("xp", player.xp, exact.ratio(*entry.fraction("xp").as_integer_ratio()))
    if "level" in entry:
        seating.set("level", player.level, level)
    if "fireballs" in entry and player.is_a("Spelly"):
        seating.set("fireballs", player.fireballs(), entry.whole("fireballs"))
    if entry.text("spell", player.spell) != player.spell:
        seating.act("spell", entry.text("spell"))
    seating.set("undead", "no", YES_NO[entry.flag("undead")])
    seating.set("die", player.die, player.die if die is None else die)


def _dice_now(entry: Entry) -> tuple[int | None, int | None]:
    """Hit Dice now, and their size. `hd` may be a whole pool."""
    as_pool = parsing.attempt(parsing.pool, entry.raw("hd", ""))
    if as_pool or "pool" in entry:
        return _read_pool(entry, "pool", "hd", "die")
    hit_dice = entry.whole("hd") if "hd" in entry else None
    return hit_dice, entry.die("die") if "die" in entry else None


def _monsters_pool(entry: Entry) -> parsing.Pool:
    key = next((key for key in ("pool", "hd") if key in entry), "")
    if not key or parsing.attempt(parsing.pool, entry.raw(key)) is not None:
        return _read_pool(entry, "pool", "hd", "level", "die")
    number, sides = read_hit_dice(entry, key)
    if "die" in entry and parsing.attempt(parsing.number, entry.raw(key)) is not None:
        return _read_pool(entry, "pool", "hd", "level", "die")
    entry.leave_out("level")
    if "die" in entry:
        return number or 1, entry.die("die")
    if number and not sides:
        origin = ", the old-school Hit Die" * (entry.usual_die == 8)
        entry.remarks[
            f"Hit Dice with no size were taken as d{entry.usual_die}{origin}. --die changes that."
        ] = ""
    return (number, sides or entry.usual_die) if number else (1, 4)


def _read_pool(entry: Entry, *keys: str) -> parsing.Pool:
    """`pool = "3d8"`, or the two numbers apart. Any that are given must agree."""
    counts, sides = set(), set()
    for key in filter(entry.__contains__, keys):
        if pool := parsing.attempt(parsing.pool, entry.raw(key)):
            sides.add(pool[1])
            if key != "die" or pool[0] != 1:
                counts.add(pool[0])
        elif key == "pool":
            entry.refuse(f"{quoted(entry.raw(key))} is no pool", "Write it like 3d8.")
        elif key == "die":
            sides.add(entry.die(key))
        else:
            counts.add(entry.whole(key))
    if len(counts) != 1 or len(sides) != 1:
        cause = "its dice are given in ways that differ" if counts and sides else "pool is missing"
        entry.refuse(cause, "Give one pool, such as 3d8.")
    return counts.pop(), sides.pop()


def _for_a_sheet(value: Any) -> int | str:
    """Spreadsheets read 66 2/3 as a number, where they would take 2/3 for a date."""
    top, bottom = exact.parts(value)
    return top if bottom == 1 else f"{top // bottom} {top % bottom}/{bottom}"
