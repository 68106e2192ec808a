"""Who at the table may act or be acted on, and whether there is a fight."""

from hitdice_rules.action import CREATURE, Ask
from hitdice_rules.refusal import Unfit, Untimely
from hitdice_rules.table import DEAD, FOE, PARTY, STATES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.table import Creature, Table


def is_standing(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
    if creature.absent:
        raise Unfit(creature.name + " is absent", "Mark them present first.")
    if creature.state != UP:
        verb = " is " if creature.state <= DEAD else " has "
        raise Unfit(creature.name + verb + STATES[creature.state])


def is_target(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
    if creature is earlier[0]:
        raise Unfit(creature.name + " cannot be their own target")
    is_standing(table, creature, earlier)


def is_player(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
    if creature.side != PARTY:
        raise Unfit(creature.name + " is not in the party")


def has_a_fight(table: "Table") -> None:
    if not table.in_fight():
        raise Untimely("There is no fight", "A fight starts with its first foe.")


ACTOR = Ask("creature", CREATURE, "Who?", check=is_standing)
ANYONE = Ask("creature", CREATURE, "Who?")


def is_over(table: "Table") -> bool:
    """No foe stands, and none that fell in this round still has its attack to make."""
    return not table.anyone_stands(FOE) and not table.resolving
