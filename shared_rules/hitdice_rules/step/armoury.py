"""Items and monsters' attacks: (name, kind, modifier, tags). Positive means more danger."""

from hitdice_rules import names
from hitdice_rules.refusal import Refused, listed
from hitdice_rules.roster import look_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature

KINDS = ("weapon", "attack", "armour", "helmet", "shield", "poison", "gear")
WORN = ("armour", "helmet", "shield")  # one of each
MOST_ITEMS = 8
MOST_TAGS = 4
MOST_MODIFIER = 20

# The tags that the rules act on are two-handed, blast, used up, slow, silver, harmless and
# "leaves CONDITION". Any other is a reminder.
ITEMS = (
    ("+1 Sword", "weapon", 1, ()),
    ("Great Axe", "weapon", 1, ("two-handed",)),
    ("Firebomb", "weapon", 1, ("blast", "used up")),
    ("Crossbow", "weapon", 2, ("slow",)),
    ("Poison", "poison", 2, ()),
    ("Shield", "shield", 0, ()),
    ("Helmet", "helmet", -1, ()),
    ("Scale Mail", "armour", -1, ()),
    ("Chain Mail", "armour", -1, ()),
    ("Plate Armor", "armour", -2, ("bulky", "clumsy")),
    # Monsters' own attacks.
    ("Dull Stick", "attack", -1, ()),
    ("Spear", "attack", 0, ()),
    ("Net Throw", "attack", 1, ("harmless", "leaves tangled")),
    ("Spore Cloud", "attack", 1, ()),
    ("Tongue", "attack", 2, ("leaves swallowed",)),
    ("Shard Stab", "attack", 0, ()),
    ("Shard Stab from hiding", "attack", 2, ()),
    ("Pneumatic Fist", "attack", 2, ()),
    ("Bite", "attack", 2, ()),
    ("Claw", "attack", 1, ()),
)
PLAIN = ("Plain attack", "attack", 0, ())
POISON = 2
ALL_ATTACKS = "All attacks"
NO_ROLL = ("Move", "Other action")

_BY_NAME = {item[0]: item for item in ITEMS}


def definition(item: "Any") -> "Any":
    """What an entry in a creature's items stands for."""
    return _BY_NAME.get(item, (item, "gear", 0, ())) if isinstance(item, str) else item


def checked(item: "Any") -> "Any":
    """An item as a creature stores it, or a refusal."""
    name, kind, modifier, tags = look_up(ITEMS, item, "item")
    if isinstance(item, str):
        return item
    if kind not in KINDS:
        raise Refused("That is no kind of item", "Choose from %s." % ", ".join(KINDS))
    check_modifier(modifier)
    name = names.tidy(name)
    if name in (PLAIN[0], ALL_ATTACKS) + NO_ROLL:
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
        if two_hands or (kind in WORN if kind == its_kind else name == other):
            raise Refused("%s does not go with %s" % (name, other), "Drop one of them.")
    return items + [item]


def kit(items: "Any") -> "list[Any]":
    """Items as a creature stores them, if they go together."""
    carried: list[Any] = []
    for item in listed(items, "list of items"):
        carried = with_item(carried, item)
    return carried


def without(items: "list[Any]", name: str) -> "list[Any]":
    at = [definition(item)[0] for item in items].index(name)
    return items[:at] + items[at + 1 :]


def carried(creature: "StepCreature", *kinds: str) -> "list[Any]":
    return [item for item in map(definition, creature.items) if item[1] in kinds]


def weapons(creature: "StepCreature") -> "list[Any]":
    """Its weapons, the default first, and then the plain attack that everyone has."""
    return carried(creature, "weapon", "attack") + [PLAIN]


def weapon_named(creature: "StepCreature", name: str) -> "Any":
    for item in map(definition, creature.items):
        if item[0] == name and item[1] in ("weapon", "attack"):
            return item
    return PLAIN


def poison_on(creature: "StepCreature", weapon: str) -> int:
    if weapon not in creature.poisoned:
        return 0
    return int(([dose for name, dose in creature.doses if name == weapon] + [POISON])[0])


def names_of(items: "list[Any]") -> list[str]:
    """Each name once, in order."""
    found: list[str] = []
    for item in items:
        if item[0] not in found:
            found.append(item[0])
    return found
