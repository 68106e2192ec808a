"""How an expression's totals are spread: counted exactly, or sampled when that is too much work."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb, sqrt
from operator import sub
from random import Random
from typing import NamedTuple

from hitdice.odds.formatting import TooLarge
from hitdice.progress import Tick, quiet
from hitdice_rules.dice_pool import MAX_EXPLOSIONS, DicePool, within
from hitdice_rules.formula import Formula, calculate

MAX_STEPS = 12_000_000  # additions of small numbers: a few seconds
SAMPLED_DICE = 1_000_000
MAX_SAMPLES = 100_000

Ways = dict[int, int]  # total -> the equally likely rolls that give it
Worths = Counter[tuple[int, int]]  # likewise for one die's (rank, score)


@dataclass
class Distribution:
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


class _Plain(NamedTuple):
    """A sum of plain dice, which is counted only once it is whole."""

    least: int
    pools: list[tuple[int, int]]  # (dice, sides)


class _Count:
    """Exact counting, within a budget."""

    def __init__(self, tick: Tick) -> None:
        self.tick = tick
        self.steps = 0

    def afford(self, steps: int) -> None:
        if self.steps + steps > MAX_STEPS:
            raise TooLarge

    def spend(self, steps: int) -> None:
        self.afford(steps)
        self.steps += steps
        self.tick(self.steps, MAX_STEPS)

    def join(
        self, operator: str, first: "Ways | _Plain", second: "Ways | _Plain"
    ) -> "Ways | _Plain":
        if isinstance(first, _Plain) and isinstance(second, _Plain) and operator in "+-":
            span = sum(count * (sides - 1) for count, sides in second.pools)
            least = second.least if operator == "+" else -second.least - span  # it is symmetrical
            return _Plain(first.least + least, first.pools + second.pools)
        first, second = self.ways(first), self.ways(second)
        if operator == "-":
            operator, second = "+", {-total: ways for total, ways in second.items()}
        if operator == "+" and _is_dense(first) and _is_dense(second):
            return self.add(first, second)
        row = len(second) * (2 + _words(first) * _words(second) // 16)
        self.afford(row * len(first))
        both: Ways = {}
        for total, ways in first.items():
            self.spend(row)
            for its_total, its_ways in second.items():
                joined = calculate(operator, total, its_total)
                both[joined] = both.get(joined, 0) + ways * its_ways
        return both

    def add(self, first: Ways, second: Ways) -> Ways:
        """One product of two long integers, whose digits are the ways, does it all at once."""
        size = (sum(first.values()) * sum(second.values())).bit_length() // 8 + 1  # of a digit
        spans = [range(min(ways), max(ways) + 1) for ways in (first, second)]
        self.spend(int((size * max(map(len, spans))) ** 1.585) // 400)  # Karatsuba's method
        one, other = (
            int.from_bytes(b"".join(ways.get(total, 0).to_bytes(size) for total in span))
            for ways, span in zip((first, second), spans, strict=True)
        )
        length = len(spans[0]) + len(spans[1]) - 1
        digits = (one * other).to_bytes(size * length)
        found = (int.from_bytes(digits[at * size : at * size + size]) for at in range(length))
        return {total: ways for total, ways in enumerate(found, spans[0][0] + spans[1][0]) if ways}

    def ways(self, part: "Ways | _Plain") -> Ways:
        if isinstance(part, _Plain):
            return dict(enumerate(self.plain(part.pools), part.least))
        return part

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

    def best(self, pool: DicePool, outcomes: list[tuple[int, int]]) -> Ways:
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

    def pool(self, pool: DicePool) -> "Ways | _Plain":
        if not pool.data[2:]:
            return _Plain(pool.count * pool.value(1), [(pool.count, pool.sides)])
        outcomes = self.outcomes(pool)
        if pool.kept < pool.count:
            return self.best(pool, outcomes[::-1] if pool.highest else outcomes)
        die: Ways = {}
        for score, ways in outcomes:
            die[score] = die.get(score, 0) + ways
        return self.power(die, pool.count)

    def outcomes(self, pool: DicePool) -> list[tuple[int, int]]:
        """(score, ways) for each way that one die can end, from its lowest rank up."""
        faces = _standing_faces(pool)
        every = sum(faces.values())
        ranked = pool.kept < pool.count
        ending: Worths = Counter()
        exploding: Worths = Counter()
        for face, ways in faces.items():
            rank, score = pool.rank_and_score([face])
            (exploding if within(pool.explode, face) else ending)[rank * ranked, score] += ways
        ended: Worths = Counter()
        going = Counter({(0, 0): 1})
        for left in reversed(range(MAX_EXPLOSIONS + 1 if exploding else 1)):
            self.spend(len(going) * (len(ending) + len(exploding)))
            _chain(going, ending if left else ending + exploding, every**left, ended)
            going = _chain(going, exploding, 1, Counter())
        return [(score, ways) for (_, score), ways in sorted(ended.items())]

    def formula(self, formula: Formula) -> Ways:
        pools = [self.pool(pool) for pool in formula.pools]
        return self.ways(formula.evaluate(pools, lambda number: _Plain(number, []), self.join))


def _is_dense(ways: Ways) -> bool:
    return len(ways) > 1 and max(ways) - min(ways) < 3 * len(ways)


def _standing_faces(pool: DicePool) -> Ways:
    """The ways to each face, once any rerolls are over."""
    faces = range(1, pool.sides + 1)
    stands = {face: int(not within(pool.reroll, face)) for face in faces}
    if pool.once:
        rerolled = pool.sides - sum(stands.values())
        return {face: stands[face] * pool.sides + rerolled for face in faces}
    return {face: 1 for face in faces if stands[face]}


def _chain(so_far: Worths, more: Worths, weight: int, into: Worths) -> Worths:
    """Add the ways for a die that has come so far to show one more face."""
    for (rank, score), ways in so_far.items():
        for (its_rank, its_score), its_ways in more.items():
            into[rank + its_rank, score + its_score] += ways * its_ways * weight
    return into


def _words(ways: Ways) -> int:
    """The size of the largest count, in the 30-bit digits that Python works in."""
    return max(ways.values()).bit_length() // 30 + 1


def _sample(formula: Formula, tick: Tick) -> Ways:
    random = Random(formula.text())

    def throw(count: int, sides: int, _: str) -> list[int]:
        return random.choices(range(1, sides + 1), k=count)

    samples = min(MAX_SAMPLES, SAMPLED_DICE // sum(pool.likely_faces() for pool in formula.pools))
    totals: Counter[int] = Counter()
    for at in range(samples):
        tick(at, samples)
        totals[formula.total([pool.roll(throw) for pool in formula.pools])] += 1
    return totals


def distribution_of(formula: Formula, tick: Tick = quiet) -> Distribution:
    """Of one repeat."""
    try:
        ways, exact = _Count(tick).formula(formula), True
    except TooLarge:
        ways, exact = _sample(formula, tick), False
    return Distribution(dict(sorted(ways.items())), exact)
