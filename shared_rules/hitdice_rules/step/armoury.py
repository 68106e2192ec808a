"""Items and monsters' attacks: (name, kind, modifier, tags). Positive means more danger."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature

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
