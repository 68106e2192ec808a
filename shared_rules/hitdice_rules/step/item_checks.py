"""Checks that the step game's items are valid, and that a creature can carry them together.

Codes such as S3 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import const, names
from hitdice_rules.refusal import Refused, require_list
from hitdice_rules.seating import find_definition
from hitdice_rules.step import equipment
from hitdice_rules.step.equipment import (
    ALL_ATTACKS,
    ITEMS,
    MAX_MODIFIER,
    NON_ATTACKS,
    PLAIN_ATTACK,
    definition,
)
from hitdice_rules.table import MAX_ITEMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.table import StoredItem


KINDS = ("weapon", "attack", "armour", "helmet", "shield", "poison", "gear")
_MAX_TAGS = const(4)


def checked_item(item: "StoredItem") -> "StoredItem":
    """Return the item in the form that a creature stores, or raise Refused if it is invalid."""
    name, kind, modifier, tags = find_definition(ITEMS, item, "item")
    if isinstance(item, str):
        return item
    if kind not in KINDS:
        raise Refused("That is no kind of item", "Choose from %s." % ", ".join(KINDS))
    check_modifier(modifier)
    name = names.checked_text(name)
    if name in (PLAIN_ATTACK.name, ALL_ATTACKS) + NON_ATTACKS:
        raise Refused(name + " already means something in a round", "Choose another name.")
    return [name, kind, modifier, checked_tags(tags)]


def checked_tags(tags: "Sequence[str]") -> list[str]:
    """Return an item's tags or a creature's traits as they are stored, or raise Refused."""
    if len(require_list(tags, "list of tags")) > _MAX_TAGS:
        raise Refused("The limit is %d tags" % _MAX_TAGS)
    return [names.checked_text(tag) for tag in tags]


def check_modifier(modifier: object) -> None:
    if type(modifier) is not int or abs(modifier) > MAX_MODIFIER:
        raise Refused("A modifier must be from -%d to +%d" % (MAX_MODIFIER, MAX_MODIFIER))


def with_item(items: "list[StoredItem]", item: "StoredItem") -> "list[StoredItem]":
    """Return a copy of `items` with `item` added, or raise Refused if they conflict (S3)."""
    item = checked_item(item)
    name, kind, _, tags = definition(item)
    if len(items) >= MAX_ITEMS:
        raise Refused("The limit is %d items" % MAX_ITEMS, "Drop one first.")
    for other_name, other_kind, _, other_tags in map(definition, items):
        too_few_hands = (kind == "shield" and "two-handed" in other_tags) or (
            other_kind == "shield" and "two-handed" in tags
        )
        already_worn = kind == other_kind and kind in equipment.WORN
        # Items are picked by name, so items of different kinds cannot share a name.
        name_clash = kind != other_kind and name == other_name
        if too_few_hands or already_worn or name_clash:
            raise Refused("%s does not go with %s" % (name, other_name), "Drop one of them.")
    return items + [item]


def checked_items(items: object) -> "list[StoredItem]":
    """Return the items as a creature stores them, or raise Refused if invalid or in conflict."""
    carried: list[StoredItem] = []
    for item in require_list(items, "list of items"):
        carried = with_item(carried, item)
    return carried
