"""Parses amounts that may be dice.

One that a command takes is rolled at once, so it may be any dice expression. Gold that is prepared
for a room or a monster is rolled later, perhaps by a board, so it is a number, or one pool of dice
with an optional multiplier and a number to add.
"""

import re

from hitdice.campaign.library import Amount, amount_text
from hitdice.core import parsing
from hitdice.core.dice.notation import Expression, parse
from hitdice.errors import Problem
from hitdice_rules.formula import calculate

Linear = tuple[int, int]  # (multiplier, addend), meaning multiplier × the pool's total + addend
NumberOrDice = int | Expression  # `Batch.rolled` turns it into a number
AMOUNT_FIELDS = ("gold", "xp", "haul")  # the fields that may be set to a roll


def number_or_dice(text: str) -> NumberOrDice:
    """Parse a whole number, or dice that give one total, such as 1d4+1. Else raise Unreadable."""
    if (number := parsing.try_parse(parsing.number, text)) is not None:
        return number
    try:
        expression = parse(text)
        formula = expression.formula
        if not (expression.label or formula.test or formula.repeats > 1):
            return expression
    except Problem:
        pass
    raise parsing.Unreadable(f'"{text}" is not a whole number, or dice such as 1d4+1')


def gold_or_dice(text: str) -> NumberOrDice:
    """Parse gold as `number_or_dice` does. It may have a unit, as in 2d6x10 gp."""
    return number_or_dice(without_unit(text))


def without_unit(text: str) -> str:
    return re.sub(r"(?i)\s*(gold|gp)\s*$", "", text)


def split_sign(text: str) -> tuple[str, str]:
    """Return the "+" or "-" that starts an amount, or else "", and the rest of the text."""
    if text.startswith(("+", "-", "−")):
        return "+" if text[0] == "+" else "-", text[1:]
    return "", text


def from_count(count: parsing.Count) -> NumberOrDice:
    return count if isinstance(count, int) else parse(amount_text(list(count)))


def _combine(operator: str, left: Linear, right: Linear) -> Linear:
    """Return the result of applying an arithmetic operator to two parts of an amount."""
    if operator in "+-":
        return calculate(operator, left[0], right[0]), calculate(operator, left[1], right[1])
    if operator == "/":
        raise Problem("")  # an Amount cannot hold a division; the caller supplies the message
    # There is only one pool, so at least one of the two multipliers is 0.
    return left[0] * right[1] + left[1] * right[0], left[1] * right[1]


def prepared_amount(text: str) -> Amount:
    """Parse an amount such as 30, 2d6, 2d6x10 or (1d4+1)*100 gp, or raise Unreadable."""
    if (number := parsing.try_parse(parsing.number, without_unit(text))) is not None:
        return number
    try:
        expression = parse(without_unit(text))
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
