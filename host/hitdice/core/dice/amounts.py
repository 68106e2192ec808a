"""A prepared amount of gold: a number, or one pool with what it is multiplied by and added to."""

from hitdice.campaign.library import Amount
from hitdice.core import parsing
from hitdice.core.dice.notation import parse
from hitdice.errors import Problem
from hitdice.words import fold
from hitdice_rules.formula import calculate

Line = tuple[int, int]  # so many times the pool, plus so much


def _joined(operator: str, left: Line, right: Line) -> Line:
    if operator in "+-":
        return calculate(operator, left[0], right[0]), calculate(operator, left[1], right[1])
    if operator == "/":
        raise Problem("")
    return left[0] * right[1] + left[1] * right[0], left[1] * right[1]


def gold(text: str) -> Amount:
    """30, 2d6, 2d6x10 or (1d4+1)*100 gp."""
    bare = fold(text).removesuffix("gold").removesuffix("gp").strip()
    if (number := parsing.attempt(parsing.number, bare)) is not None:
        return number
    try:
        expression = parse(bare)
        formula = expression.formula
        pool, *others = formula.pools
        if not (others or pool.data[2:] or pool.fate or expression.label or formula.test):
            times, plus = formula.evaluate([(1, 0)], lambda number: (0, number), _joined)
            if formula.repeats == 1 and times > 0:
                return [pool.count, pool.sides] + [times, plus] * ((times, plus) != (1, 0))
    except Problem:
        pass
    raise parsing.Unreadable(f'"{text}" is not an amount of gold, such as 30, 2d6x10 or 1d4+1')
