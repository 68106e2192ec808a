"""Reads and writes the step game's items, attacks and tags in files."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from hitdice.campaign.library import Definition, Library
from hitdice.core import parsing
from hitdice.files.entry import Entry, cell_list, find_by_name, quoted, raise_faults, suggestion
from hitdice.words import fold, nearest
from hitdice_rules.holdings import MAX_LOOSE_ITEMS
from hitdice_rules.step import equipment, item_checks

# Tags that the rules act on, so that a misspelling of one matters. `step/equipment.py` lists them
# all. Any other tag or trait is only a reminder.
_TAGS = ("two-handed", "blast", "used up", "slow", "silver", "harmless", "protects")
# A name, a modifier and optional tags, as in `Tail +1 (leaves prone)`.
_SHORTHAND = re.compile(r"(.+?) +([-+−–]\d{1,9})(?: *\((.*)\))?")
_PLAIN_GEAR_REMARK = "These items are not defined, so they are gear with no effect: {}."


def read_item(entry: Entry, default_kind: str | None) -> Definition:
    """Return the item that the entry defines. With no `default_kind`, its kind is required."""
    entry.allow_keys(*equipment.Item._fields)
    raise_faults(entry)
    kind = entry.choice("kind", item_checks.KINDS, default_kind)
    modifier = entry.integer("modifier", equipment.POISON_MODIFIER if kind == "poison" else 0)
    with entry.reporting_refusals():
        item = [entry.text("name"), kind, modifier, read_tags(entry, "tags", _TAGS)]
        return list(item_checks.checked_item(item))


def read_gear(entry: Entry, key: str, library: Library, any_gear: bool = False) -> list[Any]:
    """Return the items or attacks listed under `key`.

    Each is a known item's name, shorthand such as `Tail +1 (leaves prone)`, or a TOML or JSON
    table. With `any_gear`, as for a room or a player, a name may have a count, and any other name
    is gear with no effect, unless it is nearly a known one.
    """
    known = [*equipment.ITEMS, *library.items]
    default_kind = "attack" if key == "attacks" else "weapon"
    gear = []
    listed = entry.as_list(key)
    for given in _with_counts_expanded(listed, known) if any_gear else listed:
        if isinstance(given, str):
            item = find_by_name(given, known)
            if item:
                gear.append(item)
                continue
            name = given
            given = _from_shorthand(name)
            if not given and any_gear and not near_miss(name, known):
                entry.remarks[_PLAIN_GEAR_REMARK] = ", ".join(
                    filter(None, [entry.remarks.get(_PLAIN_GEAR_REMARK), name])
                )
                given = {"name": name, "kind": "gear"}
            if not given:
                remedy = suggestion(name, [item[0] for item in known], "Define it as an item.")
                entry.refuse(
                    f"there is no item {quoted(name)}",
                    f"{remedy} A new one can also be written like 'Club +0'.",
                )
        item_entry = Entry(f"{entry.where}, {key}", given)
        # Share the list, so that the outer entry reports the item's faults.
        item_entry.faults = entry.faults
        gear.append(read_item(item_entry, default_kind))
    return gear


def _with_counts_expanded(listed: list[Any], known: list[Any]) -> list[Any]:
    """Return the list with a known item's name twice in place of text such as `2 Firebombs`."""
    expanded = []
    for given in listed:
        count, name = parsing.count_and_name(str(given), [item[0] for item in known], False)
        if isinstance(count, int) and 0 < count <= MAX_LOOSE_ITEMS and find_by_name(name, known):
            expanded += [name] * count
        else:
            expanded.append(given)
    return expanded


def near_miss(name: str, known: Iterable[Sequence[Any]]) -> str | None:
    """Return the name of the item of which `name` seems to be a misspelling, if there is one."""
    names = [item[0] for item in known]
    # Two letters that are swapped, as in `Sheild`, lower the similarity more than a missing one.
    as_long = [other for other in names if len(other) == len(name)]
    return nearest(name, names, 0.85) or nearest(name, as_long, 0.8)


def _from_shorthand(text: str) -> dict[str, Any] | None:
    """Return an item's values from its shorthand, or None if the text is not shorthand.

    The first word in the parentheses may be the item's kind.
    """
    found = _SHORTHAND.fullmatch(text.strip()) if len(text) < 200 else None
    if not found:
        return None
    tags = cell_list(found[3] or "")
    is_kind = tags and fold(str(tags[0])).replace("armor", "armour") in item_checks.KINDS
    kind = tags.pop(0) if is_kind else None
    return {"name": found[1], "modifier": found[2], "kind": kind, "tags": tags}


def read_tags(entry: Entry, key: str, rule_tags: Sequence[str]) -> list[str]:
    """Return the tags under `key`, with any of `rule_tags` in the spelling that the rules use.

    A near miss for one of `rule_tags` is refused, since it would silently do nothing.
    """
    tags = []
    for given in entry.as_list(key):
        tag = entry.clean_text(key, given)
        matching = [
            known
            for known in rule_tags
            if re.sub("[-_ ]", "", known) == re.sub("[-_ ]", "", fold(tag))
        ]
        close = nearest(tag, rule_tags, 0.85)
        if close and not matching:
            entry.refuse(f"{quoted(tag)} does nothing", f"Did you mean {close}?")
        tags.append(matching[0] if matching else re.sub("(?i)^leaves ", "leaves ", tag))
    return tags


def gear_values(
    items: Iterable[Any], key: str, library: Library, any_gear: bool = False
) -> list[Any]:
    """Return the items in the briefest form that `read_gear` can read back."""
    default_kind = "attack" if key == "attacks" else "weapon"
    values: list[Any] = []
    for item in items:
        if isinstance(item, str) or item in library.items:
            values.append(equipment.definition(item).name)
            continue
        name, kind, modifier, tags = item
        is_plain = any_gear and item == [name, "gear", 0, []] and not _from_shorthand(name)
        if is_plain and not near_miss(name, [*equipment.ITEMS, *library.items]):
            values.append(name)
            continue
        words = tags if kind == default_kind else [kind, *tags]
        text = f"{name} {modifier:+d}" + (f" ({', '.join(words)})" if words else "")
        parsed = _from_shorthand(text)
        reads_back = parsed and (parsed["name"], parsed["tags"]) == (name, tags)
        values.append(text if reads_back else equipment.definition(item)._asdict())
    return values
