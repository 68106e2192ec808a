"""The step game's items and monsters' attacks, and how to find them among a creature's items.

An item's modifier is added to the Threat Range, the faces on which a target is hit. So a positive
modifier means more danger, and armour's is negative.
"""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature
    from hitdice_rules.table import StoredItem

MAX_MODIFIER = 20
WORN = ("armour", "helmet", "shield")  # a creature has at most one item of each of these kinds

Item = namedtuple("Item", "name kind modifier tags")

# The rules act on these tags. Any other tag is only a reminder on the card.
#   two-handed        cannot be carried with a shield
#   blast             attacks any number of targets
#   used up           is gone after one attack
#   slow              cannot be used two rounds running
#   silver            puts a target that fears silver at a disadvantage
#   harmless          does not step the target's die down
#   protects          on gear: its modifier counts against attacks, as armour's does
#   leaves CONDITION  a hit gives the target that condition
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
PLAIN_ATTACK = Item("Plain attack", "attack", 0, ())  # every creature has this attack
POISON_MODIFIER = 2  # the modifier of the built-in Poison
# What a creature can declare for a round, besides the name of one weapon.
ALL_ATTACKS = "All attacks"
NON_ATTACKS = ("Move", "Other action")

_BY_NAME = {item.name: item for item in ITEMS}


def definition(item: "StoredItem") -> Item:
    """Return the Item for an entry in a creature's items: a name, or a homebrew definition.

    A name that is not built in becomes gear with no effect.
    """
    if isinstance(item, str):
        return _BY_NAME.get(item) or Item(item, "gear", 0, ())
    return Item(*item)


def without_item(items: "list[StoredItem]", name: str) -> "list[StoredItem]":
    """Return a copy of the list without the first item of this name."""
    index = [definition(item).name for item in items].index(name)
    return items[:index] + items[index + 1 :]


def carried(creature: "StepCreature", *kinds: str) -> list[Item]:
    """Return the creature's items of these kinds."""
    found = []
    # On a board, a comprehension would allocate three times as much as this loop.
    for item in map(definition, creature.items):
        if item.kind in kinds:
            found.append(item)
    return found


def weapons(creature: "StepCreature") -> list[Item]:
    """Return the creature's weapons, the default first, followed by the plain attack."""
    return carried(creature, "weapon", "attack") + [PLAIN_ATTACK]


def weapon_named(creature: "StepCreature", name: str) -> Item:
    """Return the creature's weapon of this name, or the plain attack if there is none."""
    for item in map(definition, creature.items):
        if item.name == name and item.kind in ("weapon", "attack"):
            return item
    return PLAIN_ATTACK


def poison_modifier(creature: "StepCreature", weapon: str) -> int:
    """Return what poison adds to the next attack with this weapon, or 0 if it has none."""
    if weapon not in creature.poisoned:
        return 0
    for name, modifier in creature.doses:
        if name == weapon:
            return int(modifier)
    return POISON_MODIFIER


def names_of(items: list[Item]) -> list[str]:
    """Return the items' names in order, without repeats."""
    found: list[str] = []
    for item in items:
        if item.name not in found:
            found.append(item.name)
    return found
