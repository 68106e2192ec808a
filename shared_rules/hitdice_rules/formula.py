"""A dice formula: pools and numbers joined by arithmetic, with an optional target and repeats.

A formula's data is [repeats, comparison, target, step, …]. If the comparison is empty, the total is
not tested. The steps are in postfix order, so that a board needs no recursion. A step is one of:

    a number or a pool's data   an operand
    "+", "-", "*" or "/"        joins the two operands before it
    "~"                         negates the operand before it
    "("                         puts the operand before it in brackets
    "[" and a label             labels the operand before it
"""

from hitdice_rules import const
from hitdice_rules.dice_pool import DicePool, span, within
from hitdice_rules.record import COUNTS, DROPPED, MAX_DICE, SUCCEEDS
from hitdice_rules.refusal import Refused, require_integer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, TypeVar

    from hitdice_rules.dice_pool import Die, RollDice, Span

    T = TypeVar("T")
    FormulaData = list[Any]  # as this module's docstring describes it
    RolledPools = list[list[Die]]  # one repeat's dice, pool by pool
    MarkedFace = tuple[int, int, int]  # sides (0 for a Fate die), face and mark

MAX_REPEATS = 20
_MAX_FACES = const(300)  # on average, with rerolls and explosions
FIRST_STEP = 3  # the index of the first step in a formula's data
_OPERATORS = const(("+", "-", "*", "/"))


def simple_formula(count: int, sides: "int | str", modifier: int = 0) -> "FormulaData":
    """Return the data of a formula such as 2d6+1."""
    return [1, "", 0, [count, sides]] + modifier_steps(modifier)


def modifier_steps(modifier: int) -> "FormulaData":
    """Return the steps that add `modifier` to the operand before them."""
    if not modifier:
        return []
    return [abs(modifier), "-" if modifier < 0 else "+"]


def calculate(operator: str, left: int, right: int) -> int:
    """Return the result of one arithmetic operator. Division rounds down."""
    if operator == "*":
        return left * right
    if operator == "/":
        return left // right
    return left + right if operator == "+" else left - right


class Formula:
    """A formula, read from its data. The constructor raises Refused if it exceeds a limit.

    In the methods, `landed` is one repeat's dice: one item of the list that `roll` returns.
    """

    def __init__(self, data: "FormulaData") -> None:
        self.data = data
        self.repeats, self.comparison, self.target = data[:FIRST_STEP]
        # The totals that succeed, if the formula has a target.
        self.test: Span | None = span(self.comparison, self.target) if self.comparison else None
        self.pools = [DicePool(step) for step in data[FIRST_STEP:] if isinstance(step, list)]
        require_integer(self.repeats, 1, MAX_REPEATS, "number of repeats")
        if not 0 < self.repeats * sum([pool.count for pool in self.pools]) <= MAX_DICE:
            raise Refused("The limit for one roll is %d dice" % MAX_DICE, "Roll fewer.")
        if self.repeats * sum([pool.likely_faces() for pool in self.pools]) > _MAX_FACES:
            raise Refused(
                "That would throw over %d dice in all" % _MAX_FACES,
                "Roll fewer, or let fewer faces reroll or explode.",
            )

    def evaluate(
        self,
        pools: "list[T]",
        number: "Callable[[int], T]",
        join: "Callable[[str, T, T], T]",
        unary: "Callable[[str, T], T] | None" = None,
    ) -> "T":
        """Evaluate the steps with values of any type, such as totals or texts.

        `pools` holds a value for each pool, `number` converts a number to a value, and `join`
        applies an operator to two values. `unary` applies a "~", "(" or "[" step to one value.
        Without `unary`, "~" subtracts the value from 0, and the other two do nothing.
        """
        stack, remaining_pools = [], iter(pools)
        for step in self.data[FIRST_STEP:]:
            if isinstance(step, list):
                stack.append(next(remaining_pools))
            elif isinstance(step, int):
                stack.append(number(step))
            elif step in _OPERATORS:
                right = stack.pop()
                stack[-1] = join(step, stack[-1], right)
            elif unary:
                stack[-1] = unary(step, stack[-1])
            elif step == "~":
                stack[-1] = join("-", number(0), stack[-1])
        [result] = stack
        return result

    def arithmetic_text(self, pools: list[str], gap: str = "") -> str:
        """Return the arithmetic as text, with `pools` for its pools and `gap` around operators."""
        return self.evaluate(pools, str, lambda step, a, b: a + gap + step + gap + b, _unary_text)

    def text(self, in_words: bool = False) -> str:
        """Return notation that the laptop parses back to this same formula."""
        space = " " if in_words else ""
        has_words = in_words and any(len(pool.data) > 2 for pool in self.pools)  # any modifiers
        operator_gap = " " if has_words else ""
        text = self.arithmetic_text([pool.text(in_words) for pool in self.pools], operator_gap)
        if self.test:
            last = self.pools[-1]
            ends_with_pool = text.endswith(last.text(in_words))
            if ends_with_pool and (
                last.can_count_successes(self.test) or last.data[-3:-2] == ["!"]
            ):
                text = "(%s)" % text  # otherwise the comparison would be read as part of the pool
            text += "%s%s%d" % (space, self.comparison, self.target)
        return "%dx%s%s" % (self.repeats, space, text) if self.repeats > 1 else text

    def roll(self, throw: "RollDice") -> "list[RolledPools]":
        """Roll every pool once for each repeat, with `throw` supplying the faces."""
        return [[pool.roll(throw) for pool in self.pools] for _ in range(self.repeats)]

    def marked_faces(self, landed: "RolledPools") -> "Iterator[MarkedFace]":
        """Yield (sides, face, mark) for every face thrown. The mark says how to display it.

        A face that a minimum or a maximum changed is yielded as the value that it counts as.
        """
        for pool, dice in zip(self.pools, landed):
            kept = set(pool.kept_indexes(dice))
            sides = 0 if pool.fate else pool.sides
            for index, die in enumerate(dice):
                for face in die:
                    if face <= 0 or index not in kept:  # it was rerolled, or its die was dropped
                        mark = DROPPED
                    elif pool.success and pool.score(face):
                        mark = SUCCEEDS
                    else:
                        mark = COUNTS
                    yield sides, pool.value(face) if face > 0 else -face, mark

    def subtotals(self, landed: "RolledPools") -> list[int]:
        """Return each pool's total."""
        return [pool.total(dice) for pool, dice in zip(self.pools, landed)]

    def total(self, landed: "RolledPools") -> int:
        return self.evaluate(self.subtotals(landed), int, calculate)

    def passes(self, total: int) -> bool:
        """Return whether the formula has a target, and this total meets it."""
        return bool(self.test and within(self.test, total))

    def verdict(self, totals: list[int]) -> str:
        """Return the verdict on the repeats' totals, or "" if the formula has no target."""
        if not self.test:
            return ""
        passed = len([total for total in totals if self.passes(total)])
        if len(totals) > 1:
            return "%d of %d SUCCEED" % (passed, len(totals))
        return "SUCCESS" if passed else "FAILURE"

    def modifier(self) -> int:
        """Return the signed number that the last step adds, such as -1 for 2d6-1, or else 0."""
        number, operator = self.data[-2:]
        if type(number) is int and operator in ("+", "-"):
            return calculate(operator, 0, number)
        return 0

    def counts_successes(self) -> bool:
        """Return whether the total is a number of successes."""
        return all(pool.success for pool in self.pools)


def _unary_text(step: str, text: str) -> str:
    """Return an operand's text after a "~", "(" or "[" step."""
    if step == "~":
        return "-" + text
    if step == "(":
        return "(%s)" % text
    return text + step + "]"
