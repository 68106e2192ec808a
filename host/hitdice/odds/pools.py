"""One pool against another: a single attack, and a duel to the death (P3, P5)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb, log2, prod

from hitdice.core.parsing import Pool
from hitdice.progress import Tick, quiet

Exchange = tuple[int, int, int, int, int]


def _at_most(most: int, first: Pool, second: Pool) -> int:
    """The ways for both pools, with faces counted from 0, to show at most this in all.

    Dice with no top face are a stars-and-bars count. Inclusion and exclusion then takes out
    the rolls in which some go over their top.
    """
    dice = first[0] + second[0]
    signed = [(-1) ** over * comb(second[0], over) for over in range(second[0] + 1)]
    weights: dict[int, int] = {}
    for over in range(min(first[0], most // first[1]) + 1):
        ways = (-1) ** over * comb(first[0], over)
        lefts = range(most - over * first[1], -1, -second[1])
        for left, its_ways in zip(lefts, signed, strict=False):
            weights[left] = weights.get(left, 0) + ways * its_ways
    return sum(ways * comb(left + dice, dice) for left, ways in weights.items())


def _hits(attacker: Pool, defender: Pool, ties: bool) -> tuple[int, int]:
    """The rolls in which the attack hits, and all rolls."""
    (count, sides), (against, its_sides) = attacker, defender
    rolls: int = sides**count * its_sides**against
    # Count the attacker's faces down from the top and the defender's up from the bottom: the
    # attack hits while together they are at most this. The sum is symmetric, so take the short end.
    most = count * sides - against - (0 if ties else 1)
    mirrored = count * (sides - 1) + against * (its_sides - 1) - 1 - most
    if mirrored < most:
        return rolls - _at_most(mirrored, attacker, defender), rolls
    return _at_most(most, attacker, defender), rolls


def hit(attacker: Pool, defender: Pool, ties: bool = False) -> Fraction:
    """`ties` gives a tie to the attacker."""
    return Fraction(*_hits(attacker, defender, ties))


@lru_cache(maxsize=1 << 14)
def hit_chance(attacker: Pool, defender: Pool, ties: bool) -> float:
    hits, rolls = _hits(attacker, defender, ties)
    return hits / rolls


def _exchanges(first: Pool, second: Pool, ties: bool, mine: int, tick: Tick) -> Iterator[Exchange]:
    """With `mine` Hit Dice left against each count of the second's, what the next hit will be.

    That is: (the first's hit, the second's) with the first to strike, the same pair with the
    second to strike, and the denominator of all four. Two pools cannot both be unable to hit.
    """
    for theirs in range(1, second[0] + 1):
        # The numbers grow with each row, so later rows take longer.
        tick((mine - 1 + theirs / second[0]) ** 2, first[0] ** 2)
        p, rolls = _hits((mine, first[1]), (theirs, second[1]), ties)
        q, _ = _hits((theirs, second[1]), (mine, first[1]), ties)
        lead, reply = p * rolls, (rolls - p) * q
        yield lead, reply, (rolls - q) * p, q * rolls, lead + reply


def duel(first: Pool, second: Pool, ties: bool = False, tick: Tick = quiet) -> Fraction:
    """The chance that the first pool, which strikes first, kills the second."""
    # A position's denominator is the product of those of all exchanges that can follow it. So
    # the table needs only whole numbers, and one reduction at the end, not one in every cell.
    to_strike = [0] * second[0]
    columns = [1] * second[0]
    for mine in range(1, first[0] + 1):
        exchanges = _exchanges(first, second, ties, mine, tick)
        to_be_struck, along = 1, 1
        for at, (lead, reply, answer, blow, below) in enumerate(exchanges):
            won, lost = to_be_struck * columns[at], to_strike[at] * along
            to_strike[at] = lead * won + reply * lost
            to_be_struck = answer * won + blow * lost
            columns[at] *= below
            along *= below
    return Fraction(to_strike[-1], prod(columns))


def duel_digits(first: Pool, second: Pool) -> int:
    """About how long the duel's fraction is before it is reduced."""
    bits = (first[0] + 1) * log2(first[1]) + (second[0] + 1) * log2(second[1])
    return round(first[0] * second[0] * bits / log2(10))


def duel_decimal(first: Pool, second: Pool, ties: bool = False, tick: Tick = quiet) -> float:
    """As `duel`, for pools whose fraction is too long to be worth finding."""
    to_strike = [0.0] * second[0]
    for mine in range(1, first[0] + 1):
        exchanges = _exchanges(first, second, ties, mine, tick)
        won = 1.0
        for at, (lead, reply, answer, blow, below) in enumerate(exchanges):
            lost = to_strike[at]
            to_strike[at] = lead / below * won + reply / below * lost
            won = answer / below * won + blow / below * lost
    return to_strike[-1]
