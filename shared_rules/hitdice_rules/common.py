"""The everyday actions that are the same in both games. Shared actions have codes 3 to 18."""

from hitdice_rules import roster, seating
from hitdice_rules.action import (
    DIE,
    NAME,
    NUMBER,
    PARTY_WIDE,
    TURN,
    UNLISTED,
    USUAL_DICE,
    Action,
    Ask,
    action,
)
from hitdice_rules.record import MOST_DICE
from hitdice_rules.table import FLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature

ACTIONS: list[Action] = []
MOST_ROOM = 999
MOST_GOLD = 1000000


@action(
    ACTIONS, 3, "roll", "Roll dice", "", UNLISTED,
    Ask("count", NUMBER, "How many?", (1, MOST_DICE), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 20, form="d%d"),
    Ask("modifier", NUMBER, "Modifier?", (-999, 999), 0, form="%+d"),
)  # fmt: skip
def roll(play: "Play", count: int, sides: int, modifier: int) -> None:
    play.roll(count, sides)


@action(
    ACTIONS, 5, "foe", "Add foe", "", PARTY_WIDE,
    seating.FOE_KIND,
    seating.FOE_COUNT,
    Ask("name", NAME, "Name?", default="", optional=True),
)  # fmt: skip
def foe(play: "Play", monster: "Any", count: int, name: str) -> None:
    seating.seat_foes(play, monster, count, name)


@action(ACTIONS, 6, "flee", "Flee", "{0} flees", TURN, roster.ACTOR, check=roster.has_a_fight)
def flee(play: "Play", creature: "Creature") -> None:
    play.set(creature, "state", FLED)


@action(
    ACTIONS, 7, "retreat", "Party flees", "The party flees", PARTY_WIDE, check=roster.has_a_fight
)  # fmt: skip
def retreat(play: "Play") -> None:
    if not play.table.game.delay_retreat(play):
        play.set(play.table, "treasure", 0)
        seating.end_fight(play)
