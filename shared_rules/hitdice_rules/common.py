"""The everyday actions of both games: rolling dice, adding foes and fleeing.

Codes 3 to 17 and 200 to 219 are reserved for actions that both games share.
"""

from hitdice_rules import checks, seating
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
from hitdice_rules.record import MAX_DICE, MAX_SIDES
from hitdice_rules.refusal import Refused, require_integer, require_list
from hitdice_rules.table import FLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.exact import Exact
    from hitdice_rules.formula import FormulaData
    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Monster, Table

ACTIONS: list[Action] = []
MAX_ROOM = 999  # the highest room number
MAX_GOLD = 1000000


def _require_gold(table: "Table", gold: int, earlier: object) -> None:
    if not gold:
        remedy = (
            "End the fight to search the fallen." if table.beaten_foes_gold() else "Name an amount."
        )
        raise Refused("There is no gold to take", remedy)


def _require_fraction(table: "Table", change: "Exact | str", earlier: object) -> None:
    """Raise Refused unless `change` is empty, an int or a valid [numerator, denominator]."""
    if change != "" and type(change) is not int:
        numerator, denominator = require_list(change, "change", 2)
        require_integer(numerator, -(10**15), 10**15, "numerator")
        require_integer(denominator, 1, MAX_GOLD, "denominator")


# The ask of each game's `loot` action. Its default is the gold on the floor.
LOOT = Ask(
    "gold", NUMBER, "Gold looted?", (0, MAX_GOLD),
    lambda table, _: min(table.treasure, MAX_GOLD), _require_gold,
)  # fmt: skip
# An ask of each game's `set` action. If the value was typed as +200, this argument is 200, so that
# the laptop can add it to the value as it then stands when a merge or `amend` reruns the action.
RELATIVE_AMOUNT = Ask("change", DATA, "", default="", check=_require_fraction, optional=True)


@action(
    ACTIONS, 3, "roll", "Roll dice", "", UNLISTED,
    Ask("count", NUMBER, "How many?", (1, MAX_DICE), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 20, form="d%d"),
    Ask("modifier", NUMBER, "Modifier?", (-999, 999), 0, form="%+d"),
)  # fmt: skip
def roll(play: "Play", count: int, sides: int, modifier: int) -> None:
    """Roll dice that affect nothing. `story.tell` adds the modifier to the total."""
    play.roll(count, sides)


def roll_and_sum(play: "Play", pool: object) -> int:
    """Check and roll a `pool` of [count, sides], and return the sum of the faces."""
    count, sides = require_list(pool, "roll", 2)
    require_integer(count, 1, MAX_DICE, "number of dice")
    require_integer(sides, 1, MAX_SIDES, "number of sides")
    return sum(play.roll(count, sides))


@action(
    ACTIONS, 4, "expression", "Roll dice", "Roll {0} {1}", UNLISTED,
    Ask("expression", TEXT, ""),
    Ask("label", TEXT, "", default=""),
    Ask("total", DATA, ""),
    Ask("pools", DATA, ""),
    Ask("amount", NUMBER, "", (0, 1), 0),
)  # fmt: skip
def expression(
    play: "Play", text: str, label: str, total: int, pools: "FormulaData", amount: int
) -> None:
    """Roll a dice expression, such as 4d6kh3+2, that affects nothing.

    `pools` is the data of a Formula. In a record of format 1, `pools` is instead a list of [count,
    sides], and `total` holds the result. `amount` is 1 if the next action's count or amount is
    this roll's total.
    """
    if type(total) is not int:
        raise Refused("A total must be a whole number")
    if not (require_list(pools, "roll") and type(pools[0]) is int):  # format 1
        for pool in pools:
            roll_and_sum(play, pool)
        return
    from hitdice_rules.formula import Formula

    try:
        formula = Formula(pools)
        for rolled in formula.roll(lambda count, sides, why: play.roll(count, sides, None, why)):
            formula.total(rolled)  # fails if the formula is malformed
    except (TypeError, ValueError, LookupError, ZeroDivisionError):
        require_list(None, "roll")  # always raises the refusal for malformed data


@action(
    ACTIONS, 5, "foe", "Add foe", "", PARTY_WIDE,
    seating.FOE_KIND,
    seating.FOE_COUNT,
    Ask("name", NAME, "Name?", default="", optional=True),
)  # fmt: skip
def foe(play: "Play", monster: "Monster", count: int, name: str) -> None:
    seating.seat_foes(play, monster, count, name)


@action(ACTIONS, 6, "flee", "Flee", "{0} flees", TURN, checks.ACTOR, check=checks.require_fight)
def flee(play: "Play", creature: "Creature") -> None:
    play.set(creature, "state", FLED)


@action(
    ACTIONS, 7, "retreat", "Party flees", "The party flees", PARTY_WIDE, check=checks.require_fight
)  # fmt: skip
def retreat(play: "Play") -> None:
    if not play.table.game.delay_retreat(play):
        seating.leave_room(play)
