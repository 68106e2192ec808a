"""Parses the amount of gold that the DM prepares for a room or a monster.

An amount is a number, or one pool of dice with an optional multiplier and a number to add.
"""

from hitdice.campaign.library import Amount
from hitdice.core import parsing
from hitdice.core.dice.notation import parse
from hitdice.errors import Problem
from hitdice.words import fold
from hitdice_rules.formula import calculate

Linear = tuple[int, int]  # (multiplier, addend), meaning multiplier × the pool's total + addend


def _combine(operator: str, left: Linear, right: Linear) -> Linear:
    """Return the result of applying an arithmetic operator to two parts of an amount."""
    if operator in "+-":
        return calculate(operator, left[0], right[0]), calculate(operator, left[1], right[1])
    if operator == "/":
        raise Problem("")  # an Amount cannot hold a division; `gold` supplies the message
    # There is only one pool, so at least one of the two multipliers is 0.
    return left[0] * right[1] + left[1] * right[0], left[1] * right[1]


def gold(text: str) -> Amount:
    """Parse an amount such as 30, 2d6, 2d6x10 or (1d4+1)*100 gp, or raise Unreadable."""
    without_unit = fold(text).removesuffix("gold").removesuffix("gp").strip()
    if (number := parsing.try_parse(parsing.number, without_unit)) is not None:
        return number
    try:
        expression = parse(without_unit)
        formula = expression.formula
        pool, *other_pools = formula.pools
        if not (other_pools or pool.modifiers() or pool.fate or expression.label or formula.test):
            multiplier, addend = formula.evaluate([(1, 0)], lambda number: (0, number), _combine)
            if formula.repeats == 1 and multiplier > 0:
                if (multiplier, addend) == (1, 0):
                    return [pool.count, pool.sides]
                return [pool.count, pool.sides, multiplier, addend]
    except Problem:
        pass
    raise parsing.Unreadable(f'"{text}" is not an amount of gold, such as 30, 2d6x10 or 1d4+1')
