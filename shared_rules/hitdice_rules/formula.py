"""Any roll: pools and numbers with arithmetic between them, perhaps tested, perhaps repeated.

As data it is [repeats, comparison, target, step, …]. With no comparison the total is not tested.
The steps are in postfix order, so that a board needs no recursion. Each is a number, a pool's
data, one of + - * / for the two before it, or for the one before it "~" to negate it, "(" to
bracket it, or "[" and a label.
"""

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
MAX_FACES = 300  # on average, with rerolls and explosions
FIRST_STEP = 3  # where they start in the data
_OPERATORS = ("+", "-", "*", "/")


def simple_formula(count: int, sides: "int | str", modifier: int = 0) -> "FormulaData":
    """The data of NdM+K."""
    return [1, "", 0, [count, sides]] + modifier_steps(modifier)


def modifier_steps(modifier: int) -> "FormulaData":
    return [abs(modifier), "+-"[modifier < 0]] if modifier else []


def calculate(operator: str, left: int, right: int) -> int:
    """Division rounds down."""
    if operator == "*":
        return left * right
    return left // right if operator == "/" else left + right if operator == "+" else left - right


class Formula:
    def __init__(self, data: "FormulaData") -> None:
        """Refuses one that is past a limit."""
        self.data = data
        self.repeats, self.comparison, self.target = data[:FIRST_STEP]
        self.test: Span | None = span(self.comparison, self.target) if self.comparison else None
        self.pools = [DicePool(step) for step in data[FIRST_STEP:] if isinstance(step, list)]
        require_integer(self.repeats, 1, MAX_REPEATS, "number of repeats")
        if not 0 < self.repeats * sum([pool.count for pool in self.pools]) <= MAX_DICE:
            raise Refused("The limit for one roll is %d dice" % MAX_DICE, "Roll fewer.")
        if self.repeats * sum([pool.likely_faces() for pool in self.pools]) > MAX_FACES:
            raise Refused(
                "That would throw over %d dice in all" % MAX_FACES,
                "Roll fewer, or let fewer faces reroll or explode.",
            )

    def evaluate(
        self,
        pools: "list[T]",
        number: "Callable[[int], T]",
        join: "Callable[[str, T, T], T]",
        dress: "Callable[[str, T], T] | None" = None,
    ) -> "T":
        """Work the steps out with something in the place of each pool, and of each number.

        `dress` takes the steps that apply to one thing. Without it, "~" is 0 minus that.
        """
        stack, unused = [], iter(pools)
        for step in self.data[FIRST_STEP:]:
            if isinstance(step, list):
                stack.append(next(unused))
            elif isinstance(step, int):
                stack.append(number(step))
            elif step in _OPERATORS:
                right = stack.pop()
                stack[-1] = join(step, stack[-1], right)
            elif dress:
                stack[-1] = dress(step, stack[-1])
            elif step == "~":
                stack[-1] = join("-", number(0), stack[-1])
        [result] = stack
        return result

    def arithmetic_text(self, pools: list[str], gap: str = "") -> str:
        """The arithmetic, with these texts for its pools, and `gap` around each operator."""
        return self.evaluate(pools, str, lambda step, a, b: a + gap + step + gap + b, _unary_text)

    def text(self, in_words: bool = False) -> str:
        """What the laptop reads back as this very formula."""
        worded = in_words and any(pool.data[2:] for pool in self.pools)
        text = self.arithmetic_text([pool.text(in_words) for pool in self.pools], " " * worded)
        if self.test:
            last = self.pools[-1]
            ends = text.endswith(last.text(in_words))
            if ends and (last.can_count(self.test) or last.data[-3:-2] == ["!"]):
                text = "(%s)" % text  # or the comparison would seem to be for each face
            text += "%s%s%d" % (" " * in_words, self.comparison, self.target)
        return "%dx%s%s" % (self.repeats, " " * in_words, text) if self.repeats > 1 else text

    def roll(self, throw: "RollDice") -> "list[RolledPools]":
        return [[pool.roll(throw) for pool in self.pools] for _ in range(self.repeats)]

    def marked_faces(self, landed: "RolledPools") -> "Iterator[MarkedFace]":
        """Every face. One that was raised to a least face shows what it counts as."""
        for pool, dice in zip(self.pools, landed):
            kept, sides = set(pool.kept_indexes(dice)), 0 if pool.fate else pool.sides
            for at, die in enumerate(dice):
                for face in die:
                    mark = SUCCEEDS if pool.success and face > 0 and pool.score(face) else COUNTS
                    mark = mark if face > 0 and at in kept else DROPPED
                    yield sides, pool.value(face) if face > 0 else -face, mark

    def subtotals(self, landed: "RolledPools") -> list[int]:
        return [pool.total(dice) for pool, dice in zip(self.pools, landed)]

    def total(self, landed: "RolledPools") -> int:
        return self.evaluate(self.subtotals(landed), int, calculate)

    def passes(self, total: int) -> bool:
        return bool(self.test and within(self.test, total))

    def verdict(self, totals: list[int]) -> str:
        passed = len([total for total in totals if self.passes(total)])
        if self.test and totals[1:]:
            return "%d of %d SUCCEED" % (passed, len(totals))
        return "SUCCESS" if passed else "FAILURE" if self.test else ""

    def modifier(self) -> int:
        """The number that is added last of all, if one is."""
        number, operator = self.data[-2:]
        return (
            calculate(operator, 0, number) if type(number) is int and operator in ("+", "-") else 0
        )

    def counts_successes(self) -> bool:
        """Whether its total is a number of successes."""
        return all(pool.success for pool in self.pools)


def _unary_text(step: str, text: str) -> str:
    return "-" + text if step == "~" else "(%s)" % text if step == "(" else text + step + "]"
