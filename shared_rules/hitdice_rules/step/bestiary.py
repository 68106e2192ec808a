"""The step game's built-in monsters, and how a monster's definition becomes a foe."""

from hitdice_rules import names
from hitdice_rules.refusal import Refused
from hitdice_rules.seating import find_definition
from hitdice_rules.step import item_checks
from hitdice_rules.step.state import EVERY_ATTACK, FEARS_SILVER, SIZES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.table import FieldValues, Monster


# Each definition is (name, sides on its Hit Die, armour modifier, items and attacks, traits).
# A negative armour modifier protects.
BESTIARY = (
    ("Goblin Guard", 4, 0, ("Dull Stick",), ()),
    ("Lizard Bugcatcher", 6, 0, ("Spear", "Net Throw"), ()),
    ("Fungal Warrior", 6, 0, ("Spore Cloud",), ()),
    ("Giant Toad", 8, -1, ("Tongue",), ()),
    ("Crystal Mimic", 4, 1, ("Shard Stab", "Shard Stab from hiding"), ("fragile",)),
    # The published game lists this armour as +2, which would make an iron body easier to hurt.
    ("Iron Golem", 10, -2, ("Pneumatic Fist", "Pneumatic Fist"), (EVERY_ATTACK,)),
    ("Werewolf", 8, 0, ("Bite", "Claw", "Claw"), (EVERY_ATTACK, FEARS_SILVER)),
)


def monster_fields(entry: "Monster") -> "FieldValues":
    """Return a new foe's fields from a bestiary name or a homebrew definition, or raise Refused."""
    name, die, armour, items, traits = find_definition(BESTIARY, entry, "monster")
    if type(die) is not int or die not in SIZES:
        raise Refused("A Hit Die must be d4, d6, d8, d10 or d12")
    item_checks.check_modifier(armour)
    return {
        "kind": names.checked_text(name),
        "die": die,
        "size": die,
        "armour": armour,
        "items": item_checks.checked_items(items),
        "traits": item_checks.checked_tags(traits),
    }
