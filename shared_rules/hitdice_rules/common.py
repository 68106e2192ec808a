"""The everyday actions of both games. Shared actions' codes are 3 to 17, and 200 to 219."""

from hitdice_rules import roster, seating
from hitdice_rules.action import (
    DATA,
    DIE,
    NAME,
    NUMBER,
    PARTY_WIDE,
    TEXT,
    TURN,
    UNLISTED,
    USUAL_DICE,
    Action,
    Ask,
    action,
)
from hitdice_rules.record import MOST_DICE, MOST_SIDES
from hitdice_rules.refusal import Refused, listed, whole_number
from hitdice_rules.table import FLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Table

ACTIONS: list[Action] = []
MOST_ROOM = 999
MOST_GOLD = 1000000


def _is_some(table: "Table", gold: int, earlier: "list[Any]") -> None:
    if not gold:
        remedy = "End the fight to search the fallen." if table.spoils() else "Name an amount."
        raise Refused("There is no gold to take", remedy)


def _is_exact(table: "Table", change: "Any", earlier: "list[Any]") -> None:
    if change != "" and type(change) is not int:
        whole_number(listed(change, "change", 2)[0], -(10**15), 10**15, "numerator")
        whole_number(change[1], 1, MOST_GOLD, "denominator")


# For each game's `loot` and `set`.
LOOT = Ask(
    "gold", NUMBER, "Gold looted?", (0, MOST_GOLD),
    lambda table, _: min(table.treasure, MOST_GOLD), _is_some,
)  # fmt: skip
# If the value was typed as +200, this is 200. The laptop adds it afresh in a merge or `amend`.
CHANGE = Ask("change", DATA, "", default="", check=_is_exact, optional=True)


@action(
    ACTIONS, 3, "roll", "Roll dice", "", UNLISTED,
    Ask("count", NUMBER, "How many?", (1, MOST_DICE), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 20, form="d%d"),
    Ask("modifier", NUMBER, "Modifier?", (-999, 999), 0, form="%+d"),
)  # fmt: skip
def roll(play: "Play", count: int, sides: int, modifier: int) -> None:
    play.roll(count, sides)


def roll_prepared(play: "Play", pool: "Any") -> int:
    """Roll [dice, sides], and give the sum."""
    count, sides = listed(pool, "roll", 2)
    whole_number(count, 1, MOST_DICE, "number of dice")
    whole_number(sides, 1, MOST_SIDES, "number of sides")
    return sum(play.roll(count, sides))


@action(
    ACTIONS, 4, "expression", "Roll dice", "Roll {0} {1}", UNLISTED,
    Ask("expression", TEXT, ""),
    Ask("label", TEXT, "", default=""),
    Ask("total", DATA, ""),
    Ask("pools", DATA, ""),
)  # fmt: skip
def expression(play: "Play", text: str, label: str, total: int, pools: "list[Any]") -> None:
    """`pools` is a formula. In format 1 it is each throw's [dice, sides], and `total` is set."""
    if type(total) is not int:
        raise Refused("A total must be a whole number")
    if not (listed(pools, "roll") and type(pools[0]) is int):
        for pool in pools:
            roll_prepared(play, pool)
        return
    from hitdice_rules.formula import Formula

    try:
        formula = Formula(pools)
        for landed in formula.roll(lambda count, sides, why: play.roll(count, sides, None, why)):
            formula.total(landed)  # fails if the formula is malformed
    except (TypeError, ValueError, LookupError, ZeroDivisionError):
        listed(None, "roll")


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
        seating.leave(play)
