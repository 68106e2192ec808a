"""Which items there may be, and which of them a creature may carry together."""

from hitdice_rules import names
from hitdice_rules.refusal import Refused, require_list
from hitdice_rules.seating import find_definition
from hitdice_rules.step import equipment
from hitdice_rules.step.equipment import (
    ALL_ATTACKS,
    ITEMS,
    MAX_MODIFIER,
    NO_ROLL,
    PLAIN,
    definition,
)
from hitdice_rules.table import MAX_ITEMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.table import StoredItem


KINDS = ("weapon", "attack", "armour", "helmet", "shield", "poison", "gear")
MAX_TAGS = 4


def checked_item(item: "StoredItem") -> "StoredItem":
    """An item as a creature stores it, or a refusal."""
    name, kind, modifier, tags = find_definition(ITEMS, item, "item")
    if isinstance(item, str):
        return item
    if kind not in KINDS:
        raise Refused("That is no kind of item", "Choose from %s." % ", ".join(KINDS))
    check_modifier(modifier)
    name = names.checked_text(name)
    if name in (PLAIN.name, ALL_ATTACKS) + NO_ROLL:
        raise Refused(name + " already means something in a round", "Choose another name.")
    return [name, kind, modifier, checked_tags(tags)]


def checked_tags(tags: "Sequence[str]") -> list[str]:
    if len(require_list(tags, "list of tags")) > MAX_TAGS:
        raise Refused("The limit is %d tags" % MAX_TAGS)
    return [names.checked_text(tag) for tag in tags]


def check_modifier(modifier: object) -> None:
    if type(modifier) is not int or abs(modifier) > MAX_MODIFIER:
        raise Refused("A modifier must be from -%d to +%d" % (MAX_MODIFIER, MAX_MODIFIER))


def with_item(items: "list[StoredItem]", item: "StoredItem") -> "list[StoredItem]":
    """A list of items with one more, if they go together (S3)."""
    item = checked_item(item)
    name, kind, _, tags = definition(item)
    if len(items) >= MAX_ITEMS:
        raise Refused("The limit is %d items" % MAX_ITEMS, "Drop one first.")
    for other, its_kind, _, its_tags in map(definition, items):
        two_hands = (kind == "shield" and "two-handed" in its_tags) or (
            its_kind == "shield" and "two-handed" in tags
        )
        # Items are picked by name, so one name cannot be two kinds of thing.
        if two_hands or (kind in equipment.WORN if kind == its_kind else name == other):
            raise Refused("%s does not go with %s" % (name, other), "Drop one of them.")
    return items + [item]


def checked_items(items: object) -> "list[StoredItem]":
    """Items as a creature stores them, if they go together."""
    carried: list[StoredItem] = []
    for item in require_list(items, "list of items"):
        carried = with_item(carried, item)
    return carried
