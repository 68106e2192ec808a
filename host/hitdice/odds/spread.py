"""How an expression's totals are spread: counted exactly, or sampled when that is too much work."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb, sqrt
from operator import sub
from random import Random

from hitdice.core.expression import MOST_EXPLOSIONS, Expression, Pool
from hitdice.odds.figures import TooLarge
from hitdice.progress import Tick, quiet

MOST_STEPS = 12_000_000  # additions of small numbers: a few seconds
SAMPLED_DICE = 2_000_000
MOST_SAMPLES = 100_000

Ways = dict[int, int]  # total -> the equally likely rolls that give it


@dataclass
class Spread:
    ways: Ways  # in order of total
    exact: bool

    def __post_init__(self) -> None:
        self.rolls = sum(self.ways.values())

    def between(self, low: float, high: float) -> Fraction:
        inside = sum(ways for total, ways in self.ways.items() if low <= total <= high)
        return Fraction(inside, self.rolls)

    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.rolls)

    def deviation(self) -> float:
        squares = sum(total * total * ways for total, ways in self.ways.items())
        return sqrt(Fraction(squares, self.rolls) - self.mean() ** 2)

    def quantile(self, share: Fraction) -> int:
        """The least total that this share of rolls do not exceed."""
        wanted = -(-self.rolls * share.numerator // share.denominator)
        running = zip(self.ways, accumulate(self.ways.values()), strict=True)
        return next(total for total, so_far in running if so_far >= wanted)


class _Count:
    """Exact counting, within a budget."""

    def __init__(self, tick: Tick) -> None:
        self.tick = tick
        self.steps = 0

    def afford(self, steps: int) -> None:
        if self.steps + steps > MOST_STEPS:
            raise TooLarge

    def spend(self, steps: int) -> None:
        self.afford(steps)
        self.steps += steps
        self.tick(self.steps, MOST_STEPS)

    def add(self, first: Ways, second: Ways) -> Ways:
        short, long = sorted((first, second), key=len)
        row = len(long) * (2 + _words(first) * _words(second) // 16)
        self.afford(row * len(short))
        both: Ways = {}
        for total, ways in short.items():
            self.spend(row)
            for its_total, its_ways in long.items():
                both[total + its_total] = both.get(total + its_total, 0) + ways * its_ways
        return both

    def plain(self, pools: list[tuple[int, int]]) -> list[int]:
        """The ways for (dice, sides) pools, from the lowest total up, by a sliding window."""
        ways = [1]
        for count, sides in sorted(pools, key=lambda pool: pool[1]):
            for _ in range(count):
                self.spend(len(ways) + sides)
                ways = list(accumulate(map(sub, ways + [0] * (sides - 1), [0] * sides + ways)))
        return ways

    def power(self, die: Ways, count: int) -> Ways:
        """The sum of like dice, by Miller's recurrence for a power of a polynomial."""
        if count == 1:
            return die
        low = min(die)
        rises = sorted((total - low, ways) for total, ways in die.items() if total > low)
        row = len(rises) * (1 + _words(die) ** 2 * count // 64)
        span = count * (max(die) - low)
        self.afford(row * span)
        found = [die[low] ** count]
        for at in range(1, span + 1):
            self.spend(row)
            parts = (((count + 1) * r - at) * ways * found[at - r] for r, ways in rises if r <= at)
            found.append(sum(parts) // (at * die[low]))
        return {low * count + at: ways for at, ways in enumerate(found) if ways}

    def best(self, pool: Pool, outcomes: list[tuple[int, int]]) -> Ways:
        """Deal out the dice to each outcome in turn, the best first, until enough are kept."""
        worse = sum(ways for _, ways in outcomes)
        size = 2 + (worse.bit_length() * pool.count // 256) ** 2
        dealt: list[Ways] = [{0: 1}] + [{} for _ in range(pool.kept)]
        for score, ways in outcomes:
            worse -= ways
            for so_far in reversed(range(pool.kept)):
                left, wanted = pool.count - so_far, pool.kept - so_far
                self.spend((len(dealt[so_far]) + 2) * wanted * size)
                enough = (ways + worse) ** left - worse**left
                for more in range(1, wanted + 1):
                    choices = comb(left, more) * ways**more if more < wanted else enough
                    enough -= choices * worse ** (left - more)
                    into = dealt[so_far + more]
                    for total, its_ways in dealt[so_far].items():
                        total += more * score
                        into[total] = into.get(total, 0) + its_ways * choices
        return dealt[-1]

    def pool(self, pool: Pool) -> Ways:
        if _is_plain(pool):
            return dict(enumerate(self.plain([(pool.count, pool.sides)]), pool.count))
        outcomes = _outcomes(pool)
        if pool.kept < pool.count:
            return self.best(pool, outcomes[::-1] if pool.highest else outcomes)
        die: Ways = {}
        for score, ways in outcomes:
            die[score] = die.get(score, 0) + ways
        return self.power(die, pool.count)

    def expression(self, expression: Expression) -> Ways:
        lowest, plain, others = 0, [], []
        for term in expression.terms:
            pool = term.pool
            if not pool or not term.factor:
                lowest += term.factor
            elif abs(term.factor) == 1 and _is_plain(pool):
                lowest += pool.count if term.factor == 1 else -pool.count * pool.sides
                plain.append((pool.count, pool.sides))
            else:
                others.append({term.factor * n: ways for n, ways in self.pool(pool).items()})
        ways = dict(enumerate(self.plain(plain), lowest))
        for other in others:
            ways = self.add(ways, other)
        return ways


def _is_plain(pool: Pool) -> bool:
    return pool.kept == pool.count and not pool.explodes and not pool.success


def _words(ways: Ways) -> int:
    """The size of the largest count, in the 30-bit digits that Python works in."""
    return max(ways.values()).bit_length() // 30 + 1


def _outcomes(pool: Pool) -> list[tuple[int, int]]:
    """(score, ways) for each way that one die can end, from its lowest total up."""
    most = MOST_EXPLOSIONS if pool.explodes else 0
    return [
        (pool.score([pool.sides] * explosions + [face]), pool.sides ** (most - explosions))
        for explosions in range(most + 1)
        for face in range(1, pool.sides + (explosions == most))
    ]


def _sample(expression: Expression, tick: Tick) -> Ways:
    random = Random(expression.text)
    terms = [(term.factor, term.pool) for term in expression.terms if term.pool]
    fixed = sum(term.factor for term in expression.terms if not term.pool)
    samples = min(MOST_SAMPLES, SAMPLED_DICE // sum(pool.count for _, pool in terms))
    totals = [fixed] * samples
    for number, (factor, pool) in enumerate(terms):
        scores, weights = zip(*_outcomes(pool), strict=True)
        running = list(accumulate(ways / weights[0] for ways in weights))
        for at in range(samples):
            tick(number * samples + at, len(terms) * samples)
            dice = random.choices(range(len(scores)), cum_weights=running, k=pool.count)
            dice.sort(reverse=pool.highest)
            totals[at] += factor * sum(scores[die] for die in dice[: pool.kept])
    return Counter(totals)


def spread(expression: Expression, tick: Tick = quiet) -> Spread:
    try:
        ways, exact = _Count(tick).expression(expression), True
    except TooLarge:
        ways, exact = _sample(expression, tick), False
    return Spread(dict(sorted(ways.items())), exact)
