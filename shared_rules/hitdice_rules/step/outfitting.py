"""Which items there may be, and which of them a creature may carry together."""

from hitdice_rules import names
from hitdice_rules.refusal import Refused, listed
from hitdice_rules.seating import look_up
from hitdice_rules.step import armoury
from hitdice_rules.step.armoury import ALL_ATTACKS, ITEMS, MOST_MODIFIER, NO_ROLL, PLAIN, definition
from hitdice_rules.table import MOST_ITEMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KINDS = ("weapon", "attack", "armour", "helmet", "shield", "poison", "gear")
MOST_TAGS = 4


def checked(item: "Any") -> "Any":
    """An item as a creature stores it, or a refusal."""
    name, kind, modifier, tags = look_up(ITEMS, item, "item")
    if isinstance(item, str):
        return item
    if kind not in KINDS:
        raise Refused("That is no kind of item", "Choose from %s." % ", ".join(KINDS))
    check_modifier(modifier)
    name = names.tidy(name)
    if name in (PLAIN.name, ALL_ATTACKS) + NO_ROLL:
        raise Refused(name + " already means something in a round", "Choose another name.")
    return [name, kind, modifier, checked_tags(tags)]


def checked_tags(tags: "Any") -> list[str]:
    if len(listed(tags, "list of tags")) > MOST_TAGS:
        raise Refused("The limit is %d tags" % MOST_TAGS)
    return [names.tidy(tag) for tag in tags]


def check_modifier(modifier: object) -> None:
    if type(modifier) is not int or abs(modifier) > MOST_MODIFIER:
        raise Refused("A modifier must be from -%d to +%d" % (MOST_MODIFIER, MOST_MODIFIER))


def with_item(items: "list[Any]", item: "Any") -> "list[Any]":
    """A list of items with one more, if they go together (S3)."""
    item = checked(item)
    name, kind, _, tags = definition(item)
    if len(items) >= MOST_ITEMS:
        raise Refused("The limit is %d items" % MOST_ITEMS, "Drop one first.")
    for other, its_kind, _, its_tags in map(definition, items):
        two_hands = (kind == "shield" and "two-handed" in its_tags) or (
            its_kind == "shield" and "two-handed" in tags
        )
        # Items are picked by name, so one name cannot be two kinds of thing.
        if two_hands or (kind in armoury.WORN if kind == its_kind else name == other):
            raise Refused("%s does not go with %s" % (name, other), "Drop one of them.")
    return items + [item]


def kit(items: "Any") -> "list[Any]":
    """Items as a creature stores them, if they go together."""
    carried: list[Any] = []
    for item in listed(items, "list of items"):
        carried = with_item(carried, item)
    return carried
