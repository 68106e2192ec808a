"""Monsters and items: from a file's entries to definitions that the rules accept, and back."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from hitdice.library import Definition, Library
from hitdice.matching import fold
from hitdice.prep import numbers
from hitdice.prep.entry import Entry, cell_list, nearest, quoted, suggestion
from hitdice_rules.game import Game
from hitdice_rules.step import armoury, outfitting
from hitdice_rules.step.state import EVERY_ATTACK, FEARS_SILVER

MONSTER_KEYS = {
    "pool": ("name", "pool", "hd", "level", "die", "undead"),
    "step": ("name", "die", "armour", "attacks", "items", "traits"),
}
ITEM_KEYS = ("name", "kind", "modifier", "tags")

# The rules act on these. Any other tag or trait is only a reminder.
_TAGS = ("two-handed", "blast", "used up", "slow", "silver", "harmless")
_TRAITS = (EVERY_ATTACK, FEARS_SILVER)
_SHORTHAND = re.compile(r"(.+?) +([-+−–]\d{1,9})(?: *\((.*)\))?")


def named(name: str, entries: Iterable[Sequence[Any]]) -> Any:
    """What stands for this name in an action: a built-in's name, or a homebrew definition."""
    entries = list(entries)
    found = [entry for entry in entries if entry[0] == name]
    found = found or [entry for entry in entries if fold(entry[0]) == fold(name)]
    if not found:
        return None
    return found[0] if isinstance(found[0], list) else found[0][0]


def read_monster(entry: Entry, game: Game, library: Library) -> Definition:
    entry.allow(*MONSTER_KEYS[game.name])
    name = _new_name(entry, game.bestiary)
    monster: Definition
    if game.name == "pool":
        monster = [name, *read_pool(entry), int(entry.flag("undead"))]
    else:
        monster = step_monster(entry, name, entry.die("die"), library)
    with entry.ruled():
        game.monster(monster)
    return monster


def step_monster(entry: Entry, name: str, die: int, library: Library) -> Definition:
    carried = read_gear(entry, "attacks", library) + read_gear(entry, "items", library)
    return [name, die, entry.whole("armour", 0), carried, _tags(entry, "traits", _TRAITS)]


def read_pool(entry: Entry) -> tuple[int, int]:
    """`pool = "3d8"`, or the two numbers apart. Any that are given must agree."""
    counts, sides = set(), set()
    for key in ("pool", "hd", "level", "die"):
        if key not in entry:
            continue
        pool = numbers.dice(str(entry.raw(key)))
        if pool:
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


def read_item(entry: Entry, game: Game) -> Definition:
    if not game.items:
        entry.refuse(f"{game.title} has no items", "They belong in a campaign of the step game.")
    _new_name(entry, game.items)
    return _item(entry, None)


def _item(entry: Entry, usual_kind: str | None) -> Definition:
    entry.allow(*ITEM_KEYS)
    kind = entry.word("kind", outfitting.KINDS, usual_kind)
    modifier = entry.whole("modifier", armoury.POISON if kind == "poison" else 0)
    with entry.ruled():
        return list(
            outfitting.checked([entry.text("name"), kind, modifier, _tags(entry, "tags", _TAGS)])
        )


def read_gear(entry: Entry, key: str, library: Library) -> list[Any]:
    """Known items by name, and others as `Tail +1 (leaves prone)` or as tables."""
    known = [*armoury.ITEMS, *library.items]
    usual_kind = "attack" if key == "attacks" else "weapon"
    gear = []
    for given in entry.several(key):
        if isinstance(given, str):
            item = named(given, known)
            if item:
                gear.append(item)
                continue
            name, given = given, _from_shorthand(given)
            if not given:
                remedy = suggestion(name, [item[0] for item in known], "Define it as an item.")
                entry.refuse(
                    f"there is no item {quoted(name)}",
                    f"{remedy} A new one can also be written like 'Club +0'.",
                )
        gear.append(_item(Entry(f"{entry.where}, {key}", given), usual_kind))
    return gear


def _from_shorthand(text: str) -> dict[str, Any] | None:
    found = _SHORTHAND.fullmatch(text.strip()) if len(text) < 200 else None
    if not found:
        return None
    tags = cell_list(found[3] or "")
    is_kind = tags and fold(str(tags[0])).replace("armor", "armour") in outfitting.KINDS
    kind = tags.pop(0) if is_kind else None
    return {"name": found[1], "modifier": found[2], "kind": kind, "tags": tags}


def _tags(entry: Entry, key: str, ruled: Sequence[str]) -> list[str]:
    """A tag that nearly is one of the rules' would silently do nothing, so it is refused."""
    tags = []
    for given in entry.several(key):
        tag = entry.tidy(key, given)
        same = [one for one in ruled if re.sub("[-_ ]", "", one) == re.sub("[-_ ]", "", fold(tag))]
        close = nearest(tag, ruled, 0.85)
        if close and not same:
            entry.refuse(f"{quoted(tag)} does nothing", f"Did you mean {close}?")
        tags.append(same[0] if same else re.sub("(?i)^leaves ", "leaves ", tag))
    return tags


def _new_name(entry: Entry, built_in: Iterable[Sequence[Any]]) -> str:
    name = entry.text("name")
    if named(name, built_in):
        entry.refuse(f"the game already has {named(name, built_in)}", "Give yours another name.")
    return name


def gear_values(items: Iterable[Any], key: str, library: Library) -> list[Any]:
    """What `read_gear` reads back as these items, as briefly as that can be written."""
    values: list[Any] = []
    for item in items:
        if isinstance(item, str) or item in library.items:
            values.append(armoury.definition(item)[0])
            continue
        name, kind, modifier, tags = item
        words = ([] if kind == ("attack" if key == "attacks" else "weapon") else [kind]) + tags
        text = f"{name} {modifier:+d}" + (f" ({', '.join(words)})" if words else "")
        parsed = _from_shorthand(text)
        exact = parsed and (parsed["name"], parsed["tags"]) == (name, tags)
        values.append(text if exact else item_values(item))
    return values


def item_values(item: Definition) -> dict[str, Any]:
    return dict(zip(ITEM_KEYS, item, strict=True))


def monster_values(monster: Definition, game: Game, library: Library) -> dict[str, Any]:
    if game.name == "pool":
        name, level, die, undead = monster
        return {"name": name, "pool": f"{level}d{die}", "undead": bool(undead)}
    name, die, armour, carried, traits = monster
    # The order matters, since the first weapon is the default.
    kinds = [armoury.definition(item)[1] for item in carried]
    attacks = next((at for at, kind in enumerate(kinds) if kind != "attack"), len(kinds))
    return {
        "name": name,
        "die": f"d{die}",
        "armour": armour,
        "attacks": gear_values(carried[:attacks], "attacks", library),
        "items": gear_values(carried[attacks:], "items", library),
        "traits": traits,
    }
