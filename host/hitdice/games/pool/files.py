"""The pool game's creatures, monsters and traps, as files have them."""

from typing import Any

from hitdice.campaign.library import Definition, Library
from hitdice.core import parsing
from hitdice.files import games
from hitdice.files.creatures import Seating
from hitdice.files.entry import Entry, quoted
from hitdice_rules import exact
from hitdice_rules.action import YES_NO
from hitdice_rules.pool.state import ANCESTRIES, CLASSES, PoolCreature, PoolTable
from hitdice_rules.table import FOE, PARTY


class Files(games.Files):
    creature_keys = (
        "name", "side", "class", "kind", "level", "hd", "die", "xp", "gold", "state", "ancestry",
        "spell", "fireballs", "undead", "absent", "real_dice",
    )  # fmt: skip
    monster_keys = ("name", "pool", "hd", "level", "die", "undead")
    monster_columns = ("name", "pool", "undead")
    marks = ("die", "pool", "hd", "class")
    summed = ("hd",)
    usual_columns = "name, class and level"
    table_keys = ("haul",)
    trap_forms = "'Hidden pit: 2d6' or 'Darts: harm 1'"

    def is_meant(self, strange: set[str], columns: list[str]) -> bool:
        return bool(strange & {"pool", "hd", "xp"}) or ("class" in strange and "die" not in columns)

    def kind_of_row(self, entry: Entry, file: str) -> str:
        monster = "class" not in entry and ("pool" in entry or not entry.mentions("class"))
        return "monsters" if monster and entry.mentions("pool", "hd", "die") else "party"

    def seat(self, seating: Seating, entry: Entry, side: int) -> None:
        entry.allow(*self.creature_keys, "pool")
        hit_dice, die = _dice_now(entry)
        if side == FOE:
            kind, level = entry.text("kind", entry.text("name")), entry.whole("level", hit_dice)
            monster = [kind, level, entry.die("die", die), int(entry.flag("undead"))]
            seating.arrive("foe", monster, 1, entry.text("name"))
        else:
            _seat_player(seating, entry, entry.whole("level", hit_dice or 1), die)
        if hit_dice is not None:
            seating.set("hd", seating.creature.hit_dice, hit_dice)
        seating.set_state()

    def creature_values(self, table: PoolTable, one: PoolCreature) -> dict[str, Any]:
        values: dict[str, Any] = {
            "level": one.level,
            "hd": one.hit_dice,
            "undead": bool(one.undead),
        }
        if one.side == PARTY:
            values |= {"class": one.kind, "ancestry": one.ancestry}
            values |= {"xp": _for_a_sheet(one.xp), "gold": _for_a_sheet(one.gold)}
        if one.is_a("Spelly"):
            values |= {"spell": one.spell, "fireballs": one.fireballs()}
        return values

    def read_monster(self, entry: Entry, name: str, library: Library) -> Definition:
        return [name, *_read_pool(entry, "pool", "hd", "level", "die"), int(entry.flag("undead"))]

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
    for key in player.FRACTIONS:
        if key in entry:
            seating.set(
                key, getattr(player, key), exact.ratio(*entry.fraction(key).as_integer_ratio())
            )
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
