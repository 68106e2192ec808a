"""The step game's items, as files have them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from hitdice.campaign.library import Definition, Library
from hitdice.files.entry import Entry, cell_list, check, named, quoted, suggestion
from hitdice.words import fold, nearest
from hitdice_rules.step import equipment, item_checks

# The rules act on these. Any other tag or trait is only a reminder.
_TAGS = ("two-handed", "blast", "used up", "slow", "silver", "harmless")
_SHORTHAND = re.compile(r"(.+?) +([-+−–]\d{1,9})(?: *\((.*)\))?")


def read_item(entry: Entry, usual_kind: str | None) -> Definition:
    entry.allow(*equipment.Item._fields)
    check(entry)
    kind = entry.word("kind", item_checks.KINDS, usual_kind)
    modifier = entry.whole("modifier", equipment.POISON if kind == "poison" else 0)
    with entry.ruled():
        item = [entry.text("name"), kind, modifier, read_tags(entry, "tags", _TAGS)]
        return list(item_checks.checked_item(item))


def read_gear(entry: Entry, key: str, library: Library) -> list[Any]:
    """Known items by name, and others as `Tail +1 (leaves prone)` or as tables."""
    known = [*equipment.ITEMS, *library.items]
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
        inner = Entry(f"{entry.where}, {key}", given)
        inner.faults = entry.faults
        gear.append(read_item(inner, usual_kind))
    return gear


def _from_shorthand(text: str) -> dict[str, Any] | None:
    found = _SHORTHAND.fullmatch(text.strip()) if len(text) < 200 else None
    if not found:
        return None
    tags = cell_list(found[3] or "")
    is_kind = tags and fold(str(tags[0])).replace("armor", "armour") in item_checks.KINDS
    kind = tags.pop(0) if is_kind else None
    return {"name": found[1], "modifier": found[2], "kind": kind, "tags": tags}


def read_tags(entry: Entry, key: str, ruled: Sequence[str]) -> list[str]:
    """A tag that nearly is one of the rules' would silently do nothing, so it is refused."""
    tags = []
    for given in entry.several(key):
        tag = entry.tidy(key, given)
        same = [one for one in ruled if re.sub("[-_ ]", "", one) == re.sub("[-_ ]", "", fold(tag))]
        close = nearest(tag, ruled, 0.85)
        if close and not same:
            entry.refuse(f"{quoted(tag)} does nothing", f"Did you mean {close}?")
        tags.append(same[0] if same else re.sub("(?i)^(leaves |protects$)", _lower, tag))
    return tags


def _lower(found: re.Match[str]) -> str:
    return found[0].lower()


def gear_values(items: Iterable[Any], key: str, library: Library) -> list[Any]:
    """What `read_gear` reads back as these items, as briefly as that can be written."""
    values: list[Any] = []
    for item in items:
        if isinstance(item, str) or item in library.items:
            values.append(equipment.definition(item).name)
            continue
        name, kind, modifier, tags = item
        words = ([] if kind == ("attack" if key == "attacks" else "weapon") else [kind]) + tags
        text = f"{name} {modifier:+d}" + (f" ({', '.join(words)})" if words else "")
        parsed = _from_shorthand(text)
        exact = parsed and (parsed["name"], parsed["tags"]) == (name, tags)
        values.append(text if exact else equipment.definition(item)._asdict())
    return values
