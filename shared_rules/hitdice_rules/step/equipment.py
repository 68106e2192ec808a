"""Items and monsters' attacks. A positive modifier means more danger."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature
    from hitdice_rules.table import StoredItem

MAX_MODIFIER = 20
WORN = ("armour", "helmet", "shield")  # a creature has at most one of each

Item = namedtuple("Item", "name kind modifier tags")

# The tags that the rules act on are two-handed, blast, used up, slow, silver, harmless,
# protects and "leaves CONDITION". Any other is a reminder.
ITEMS = (
    Item("+1 Sword", "weapon", 1, ()),
    Item("Great Axe", "weapon", 1, ("two-handed",)),
    Item("Firebomb", "weapon", 1, ("blast", "used up")),
    Item("Crossbow", "weapon", 2, ("slow",)),
    Item("Poison", "poison", 2, ()),
    Item("Shield", "shield", 0, ()),
    Item("Helmet", "helmet", -1, ()),
    Item("Scale Mail", "armour", -1, ()),
    Item("Chain Mail", "armour", -1, ()),
    Item("Plate Armor", "armour", -2, ("bulky", "clumsy")),
    # Monsters' own attacks.
    Item("Dull Stick", "attack", -1, ()),
    Item("Spear", "attack", 0, ()),
    Item("Net Throw", "attack", 1, ("harmless", "leaves tangled")),
    Item("Spore Cloud", "attack", 1, ()),
    Item("Tongue", "attack", 2, ("leaves swallowed",)),
    Item("Shard Stab", "attack", 0, ()),
    Item("Shard Stab from hiding", "attack", 2, ()),
    Item("Pneumatic Fist", "attack", 2, ()),
    Item("Bite", "attack", 2, ()),
    Item("Claw", "attack", 1, ()),
)
PLAIN = Item("Plain attack", "attack", 0, ())
POISON = 2
ALL_ATTACKS = "All attacks"
NO_ROLL = ("Move", "Other action")

_BY_NAME = {item.name: item for item in ITEMS}


def definition(item: "StoredItem") -> Item:
    """What an entry in a creature's items stands for."""
    if isinstance(item, str):
        return _BY_NAME.get(item) or Item(item, "gear", 0, ())
    return Item(*item)


def without_item(items: "list[StoredItem]", name: str) -> "list[StoredItem]":
    at = [definition(item).name for item in items].index(name)
    return items[:at] + items[at + 1 :]


def carried(creature: "StepCreature", *kinds: str) -> list[Item]:
    found = []
    for item in map(definition, creature.items):  # a comprehension makes thrice the garbage
        if item.kind in kinds:
            found.append(item)
    return found


def weapons(creature: "StepCreature") -> list[Item]:
    """Its weapons, the default first, and then the plain attack that everyone has."""
    return carried(creature, "weapon", "attack") + [PLAIN]


def weapon_named(creature: "StepCreature", name: str) -> Item:
    for item in map(definition, creature.items):
        if item.name == name and item.kind in ("weapon", "attack"):
            return item
    return PLAIN


def poison_modifier(creature: "StepCreature", weapon: str) -> int:
    if weapon not in creature.poisoned:
        return 0
    return int(([dose for name, dose in creature.doses if name == weapon] + [POISON])[0])


def names_of(items: list[Item]) -> list[str]:
    """Each name once, in order."""
    found: list[str] = []
    for item in items:
        if item.name not in found:
            found.append(item.name)
    return found
