"""The pool game's built-in monsters, and how a monster's definition becomes a foe."""

from hitdice_rules import names
from hitdice_rules.pool.state import MAX_LEVEL
from hitdice_rules.record import MAX_SIDES
from hitdice_rules.refusal import Refused
from hitdice_rules.seating import find_definition

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.table import FieldValues, Monster


# Each definition is (name, number of Hit Dice, sides on each die, 1 if undead).
BESTIARY = (
    ("Kobold", 1, 4, 0),
    ("Goblin", 1, 6, 0),
    ("Hobgoblin", 1, 8, 0),
    ("Orc", 1, 10, 0),
    ("Kobold Chief", 2, 4, 0),
    ("Goblin Chief", 2, 6, 0),
    ("Hobgoblin Chief", 2, 8, 0),
    ("Orc Chief", 2, 10, 0),
    ("Owlbear", 3, 8, 0),
    ("Dragon", 6, 12, 0),
    ("Demon Lord", 6, 20, 0),
    # The published game names its undead but lists no dice for them, so these numbers are ours.
    ("Skeleton", 1, 6, 1),
    ("Zombie", 2, 6, 1),
    ("Mummy", 4, 8, 1),
    ("Vampire", 5, 10, 1),
)


def monster_fields(entry: "Monster") -> "FieldValues":
    """Return a new foe's fields from a bestiary name or a homebrew definition, or raise Refused."""
    name, level, die, undead = find_definition(BESTIARY, entry, "monster")
    if type(level) is not int or not 1 <= level <= MAX_LEVEL:
        raise Refused("Hit Dice must be from 1 to %d" % MAX_LEVEL)
    if type(die) is not int or not 2 <= die <= MAX_SIDES:
        raise Refused("A die must have 2 to %d sides" % MAX_SIDES)
    return {
        "kind": names.checked_text(name),
        "level": level,
        "hit_dice": level,
        "die": die,
        "undead": 1 if undead else 0,
    }
