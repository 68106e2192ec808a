"""Checks that many actions share: who may act or be a target, and whether there is a fight.

A function that takes (table, creature, earlier) is a `check` for an Ask. `earlier` holds the
action's previous answers.
"""

from hitdice_rules.action import CREATURE, CREATURES, Ask
from hitdice_rules.refusal import NotApplicable, Refused, WrongPhase
from hitdice_rules.table import DEAD, FOE, MAX_FOES, MAX_PLAYERS, PARTY, STATES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.action import Check
    from hitdice_rules.table import Creature, OwnCreature, Table


def require_standing(table: "Table", creature: "Creature", earlier: object) -> None:
    """Raise NotApplicable unless the creature is present and up."""
    if creature.absent:
        raise NotApplicable(creature.name + " is absent", "Mark them present first.")
    if creature.state != UP:
        verb = " is " if creature.state <= DEAD else " has "
        raise NotApplicable(creature.name + verb + STATES[creature.state])


def require_target(table: "Table", creature: "Creature", earlier: "Sequence[Creature]") -> None:
    """Raise NotApplicable unless the creature is standing, and is not the actor (`earlier[0]`)."""
    if creature is earlier[0]:
        raise NotApplicable(creature.name + " cannot be their own target")
    require_standing(table, creature, earlier)


def require_player(table: "Table", creature: "Creature", earlier: object) -> None:
    """Raise NotApplicable unless the creature is in the party, as a player or a follower."""
    if creature.side != PARTY:
        raise NotApplicable(creature.name + " is not in the party")


def require_fight(table: "Table") -> None:
    if not table.in_fight():
        raise WrongPhase("There is no fight", "A fight starts with its first foe.")


# Asks for an action's first argument: a standing creature, or any creature at the table.
ACTOR = Ask("creature", CREATURE, "Who?", check=require_standing)
ANYONE = Ask("creature", CREATURE, "Who?")


def others(check: "Check") -> Ask:
    """Return an optional last ask, for more creatures that undergo the same as the first."""
    return Ask("others", CREATURES, "Who else?", (0, MAX_PLAYERS + MAX_FOES), [], check, True)


def distinct(creatures: "list[OwnCreature]") -> "list[OwnCreature]":
    """Return the creatures, or raise Refused if any of them is listed twice."""
    for creature in creatures:
        if creatures.count(creature) > 1:
            raise Refused(creature.name + " is named twice", "Name each of them once.")
    return creatures


def is_fight_over(table: "Table") -> bool:
    """Return whether no foe stands, and none that fell this round still has an attack to make."""
    return not table.anyone_stands(FOE) and not table.resolving


def require_fight_over(table: "Table") -> None:
    if not is_fight_over(table):
        raise Refused("The fight is not over", "End it, or flee.")
