"""Finds the probability distribution of a dice formula's total.

The rolls that make each total are counted exactly. If that is too much work, the formula is sampled
instead.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb, sqrt
from operator import sub
from random import Random
from typing import NamedTuple

from hitdice.odds.formatting import TooLarge
from hitdice.progress import Tick, ignore_progress
from hitdice_rules.dice_pool import MAX_EXPLOSIONS, DicePool, within
from hitdice_rules.formula import Formula, calculate

MAX_STEPS = 12_000_000  # the budget for counting, in additions of small numbers: a few seconds
SAMPLED_DICE = 1_000_000  # the budget for sampling, in dice rolled
MAX_SAMPLES = 100_000

Ways = dict[int, int]  # total -> how many equally likely rolls have that total
# The same for one die, by (rank, score). The rank decides whether the die is kept, and the score
# is what the die adds to the total.
DieWays = Counter[tuple[int, int]]


@dataclass
class Distribution:
    ways: Ways  # in order of total
    exact: bool  # False if `ways` counts samples

    def __post_init__(self) -> None:
        self.rolls = sum(self.ways.values())

    def between(self, low: float, high: float) -> Fraction:
        """Return the chance of a total from `low` to `high`, inclusive."""
        inside = sum(ways for total, ways in self.ways.items() if low <= total <= high)
        return Fraction(inside, self.rolls)

    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.rolls)

    def deviation(self) -> float:
        """Return the standard deviation."""
        squares = sum(total * total * ways for total, ways in self.ways.items())
        return sqrt(Fraction(squares, self.rolls) - self.mean() ** 2)

    def quantile(self, share: Fraction) -> int:
        """Return the smallest total that at least this share of rolls do not exceed."""
        rolls_needed = -(-self.rolls * share.numerator // share.denominator)  # rounded up
        cumulative = zip(self.ways, accumulate(self.ways.values()), strict=True)
        return next(total for total, rolls in cumulative if rolls >= rolls_needed)


class _PlainSum(NamedTuple):
    """A sum of plain dice and constants. Its ways are counted only once all terms are collected."""

    least: int  # the lowest possible total
    pools: list[tuple[int, int]]  # (dice, sides)


class _ExactCounter:
    """Counts the ways to roll each total, and raises TooLarge if that exceeds MAX_STEPS."""

    def __init__(self, tick: Tick) -> None:
        self.tick = tick
        self.steps = 0

    def check_budget(self, steps: int) -> None:
        """Raise TooLarge unless the budget has room for this many more steps."""
        if self.steps + steps > MAX_STEPS:
            raise TooLarge

    def spend(self, steps: int) -> None:
        self.check_budget(steps)
        self.steps += steps
        self.tick(self.steps, MAX_STEPS)

    def combine(
        self, operator: str, first: "Ways | _PlainSum", second: "Ways | _PlainSum"
    ) -> "Ways | _PlainSum":
        """Return the result of applying an arithmetic operator to two parts of a formula."""
        if isinstance(first, _PlainSum) and isinstance(second, _PlainSum) and operator in "+-":
            span = sum(count * (sides - 1) for count, sides in second.pools)
            # A sum of plain dice is symmetrical, so subtracting it only shifts the totals.
            least = second.least if operator == "+" else -second.least - span
            return _PlainSum(first.least + least, first.pools + second.pools)
        first, second = self.to_ways(first), self.to_ways(second)
        if operator == "-":
            operator = "+"
            second = {-total: ways for total, ways in second.items()}
        if operator == "+" and _is_dense(first) and _is_dense(second):
            return self.convolve(first, second)
        row_cost = len(second) * (2 + _digit_count(first) * _digit_count(second) // 16)
        self.check_budget(row_cost * len(first))
        combined: Ways = {}
        for total, ways in first.items():
            self.spend(row_cost)
            for second_total, second_ways in second.items():
                result = calculate(operator, total, second_total)
                combined[result] = combined.get(result, 0) + ways * second_ways
        return combined

    def convolve(self, first: Ways, second: Ways) -> Ways:
        """Return the ways for the sum of two parts, which is the convolution of their ways.

        Each part is packed into a long integer, with one count in each fixed-size digit. The digits
        of the two integers' product are then the counts for the sum (Kronecker substitution).
        """
        digit_bytes = (sum(first.values()) * sum(second.values())).bit_length() // 8 + 1
        spans = [range(min(ways), max(ways) + 1) for ways in (first, second)]
        # Python multiplies long integers by Karatsuba's method, whose cost has this exponent.
        self.spend(int((digit_bytes * max(map(len, spans))) ** 1.585) // 400)
        packed_first, packed_second = (
            int.from_bytes(b"".join(ways.get(total, 0).to_bytes(digit_bytes) for total in span))
            for ways, span in zip((first, second), spans, strict=True)
        )
        length = len(spans[0]) + len(spans[1]) - 1
        product = (packed_first * packed_second).to_bytes(digit_bytes * length)
        counts = (
            int.from_bytes(product[start : start + digit_bytes])
            for start in range(0, len(product), digit_bytes)
        )
        lowest = spans[0][0] + spans[1][0]
        return {total: ways for total, ways in enumerate(counts, lowest) if ways}

    def to_ways(self, part: "Ways | _PlainSum") -> Ways:
        if isinstance(part, _PlainSum):
            return dict(enumerate(self.sum_plain_dice(part.pools), part.least))
        return part

    def sum_plain_dice(self, pools: list[tuple[int, int]]) -> list[int]:
        """Return the ways for a sum of (dice, sides) pools, from the lowest total up.

        Adding one die replaces each count with the sum of a sliding window of `sides` counts.
        """
        ways = [1]
        for count, sides in sorted(pools, key=lambda pool: pool[1]):
            for _ in range(count):
                self.spend(len(ways) + sides)
                ways = list(accumulate(map(sub, ways + [0] * (sides - 1), [0] * sides + ways)))
        return ways

    def sum_identical_dice(self, die: Ways, count: int) -> Ways:
        """Return the ways for the sum of `count` identical dice.

        This uses Miller's recurrence for a power of a polynomial. An `offset` is a distance above
        the lowest total, and a `rise` is a distance above one die's lowest score.
        """
        if count == 1:
            return die
        low = min(die)
        rises = sorted((total - low, ways) for total, ways in die.items() if total > low)
        row_cost = len(rises) * (1 + _digit_count(die) ** 2 * count // 64)
        span = count * (max(die) - low)
        self.check_budget(row_cost * span)
        counts = [die[low] ** count]
        for offset in range(1, span + 1):
            self.spend(row_cost)
            terms = (
                ((count + 1) * rise - offset) * ways * counts[offset - rise]
                for rise, ways in rises
                if rise <= offset
            )
            counts.append(sum(terms) // (offset * die[low]))
        return {low * count + offset: ways for offset, ways in enumerate(counts) if ways}

    def sum_kept_dice(self, pool: DicePool, outcomes: list[tuple[int, int]]) -> Ways:
        """Return the ways for a pool that keeps only some of its dice.

        `outcomes` holds one die's (score, ways), with those that are kept first at the front. For
        each outcome in turn, this considers how many of the remaining dice show it, until enough
        dice are kept.
        """
        worse_ways = sum(ways for _, ways in outcomes)
        step_cost = 2 + (worse_ways.bit_length() * pool.count // 256) ** 2
        # The ways to reach each total so far, indexed by how many dice have been kept.
        by_kept: list[Ways] = [{0: 1}] + [{} for _ in range(pool.kept)]
        for score, ways in outcomes:
            worse_ways -= ways
            for kept in reversed(range(pool.kept)):
                remaining = pool.count - kept
                needed = pool.kept - kept
                self.spend((len(by_kept[kept]) + 2) * needed * step_cost)
                # The ways in which at least `added` remaining dice show this outcome, and the
                # others show worse.
                at_least = (ways + worse_ways) ** remaining - worse_ways**remaining
                for added in range(1, needed + 1):
                    choices = comb(remaining, added) * ways**added if added < needed else at_least
                    at_least -= choices * worse_ways ** (remaining - added)
                    target = by_kept[kept + added]
                    for total, total_ways in by_kept[kept].items():
                        total += added * score
                        target[total] = target.get(total, 0) + total_ways * choices
        return by_kept[-1]

    def count_pool(self, pool: DicePool) -> "Ways | _PlainSum":
        """Return the ways for one pool of dice, or a _PlainSum if the pool has no modifiers."""
        if len(pool.data) <= 2:  # only a count and sides
            return _PlainSum(pool.count * pool.value(1), [(pool.count, pool.sides)])
        outcomes = self.die_outcomes(pool)
        if pool.kept < pool.count:
            return self.sum_kept_dice(pool, outcomes[::-1] if pool.highest else outcomes)
        die: Ways = {}
        for score, ways in outcomes:
            die[score] = die.get(score, 0) + ways
        return self.sum_identical_dice(die, pool.count)

    def die_outcomes(self, pool: DicePool) -> list[tuple[int, int]]:
        """Return (score, ways) for each result of one die and its explosions, lowest rank first."""
        faces = _faces_after_rerolls(pool)
        ways_per_roll = sum(faces.values())
        rank_matters = pool.kept < pool.count
        final_faces: DieWays = Counter()
        exploding_faces: DieWays = Counter()
        for face, ways in faces.items():
            rank, score = pool.rank_and_score([face])
            if not rank_matters:
                rank = 0
            if within(pool.explode, face):
                exploding_faces[rank, score] += ways
            else:
                final_faces[rank, score] += ways
        finished: DieWays = Counter()
        still_rolling = Counter({(0, 0): 1})
        for explosions_left in reversed(range(MAX_EXPLOSIONS + 1 if exploding_faces else 1)):
            self.spend(len(still_rolling) * (len(final_faces) + len(exploding_faces)))
            stopping_faces = final_faces if explosions_left else final_faces + exploding_faces
            # A die that stops early is weighted by the rolls that it skips, so that every way is
            # equally likely.
            _add_roll(still_rolling, stopping_faces, ways_per_roll**explosions_left, finished)
            still_rolling = _add_roll(still_rolling, exploding_faces, 1, Counter())
        return [(score, ways) for (_, score), ways in sorted(finished.items())]

    def count_formula(self, formula: Formula) -> Ways:
        pools = [self.count_pool(pool) for pool in formula.pools]
        return self.to_ways(
            formula.evaluate(pools, lambda number: _PlainSum(number, []), self.combine)
        )


def _is_dense(ways: Ways) -> bool:
    """Return whether there are several totals, which fill at least a third of their range."""
    return len(ways) > 1 and max(ways) - min(ways) < 3 * len(ways)


def _faces_after_rerolls(pool: DicePool) -> Ways:
    """Return the ways for one die to show each face, after any rerolls."""
    faces = range(1, pool.sides + 1)
    if not pool.reroll_once:
        return {face: 1 for face in faces if not within(pool.reroll, face)}
    # Count pairs of rolls. A face can follow any rerolled face, or be kept whatever would follow.
    rerolled = {face for face in faces if within(pool.reroll, face)}
    return {face: len(rerolled) + (0 if face in rerolled else pool.sides) for face in faces}


def _add_roll(so_far: DieWays, faces: DieWays, weight: int, result: DieWays) -> DieWays:
    """Add to `result` each outcome in `so_far` followed by each of `faces`, and return `result`."""
    for (rank, score), ways in so_far.items():
        for (face_rank, face_score), face_ways in faces.items():
            result[rank + face_rank, score + face_score] += ways * face_ways * weight
    return result


def _digit_count(ways: Ways) -> int:
    """Return the size of the largest count, in the 30-bit digits that Python's integers use."""
    return max(ways.values()).bit_length() // 30 + 1


def _sample(formula: Formula, tick: Tick) -> Ways:
    """Return how often each total comes up in random rolls, seeded by the formula."""
    random = Random(formula.text())

    def throw(count: int, sides: int, _: str) -> list[int]:
        return random.choices(range(1, sides + 1), k=count)

    samples = min(MAX_SAMPLES, SAMPLED_DICE // sum(pool.likely_faces() for pool in formula.pools))
    totals: Counter[int] = Counter()
    for done in range(samples):
        tick(done, samples)
        totals[formula.total([pool.roll(throw) for pool in formula.pools])] += 1
    return totals


def distribution_of(formula: Formula, tick: Tick = ignore_progress) -> Distribution:
    """Return the distribution of the formula's total, for one roll if the formula repeats."""
    try:
        ways = _ExactCounter(tick).count_formula(formula)
        exact = True
    except TooLarge:
        ways = _sample(formula, tick)
        exact = False
    return Distribution(dict(sorted(ways.items())), exact)
