"""Finds the exact odds of one pool of dice against another: for one attack, and for a duel.

A Pool is (dice, sides). An attack hits if the attacker's total is greater, and a hit removes one of
the defender's dice. In a duel the two sides take turns until one has no dice left. These are rules
P3 and P5 in docs/rules.md.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb, log2, prod

from hitdice.core.parsing import Pool
from hitdice.progress import Tick, ignore_progress

# The chances of which side lands the next hit, as four numerators and their denominator:
# (first, second) if the first side attacks next, then (first, second) if the second side does.
Exchange = tuple[int, int, int, int, int]


def _ways_at_most(limit: int, first: Pool, second: Pool) -> int:
    """Return the ways for both pools together to total at most `limit`, counting faces from 0.

    For dice with no highest face, this is a stars-and-bars count. Inclusion-exclusion then removes
    the rolls in which some dice are `over` their highest face.
    """
    first_dice, first_sides = first
    second_dice, second_sides = second
    dice = first_dice + second_dice
    second_terms = [(-1) ** over * comb(second_dice, over) for over in range(second_dice + 1)]
    weights: dict[int, int] = {}  # by how much of the limit remains
    for over in range(min(first_dice, limit // first_sides) + 1):
        first_term = (-1) ** over * comb(first_dice, over)
        remainders = range(limit - over * first_sides, -1, -second_sides)
        for remainder, second_term in zip(remainders, second_terms, strict=False):
            weights[remainder] = weights.get(remainder, 0) + first_term * second_term
    return sum(weight * comb(remainder + dice, dice) for remainder, weight in weights.items())


def _count_hits(attacker: Pool, defender: Pool, ties: bool) -> tuple[int, int]:
    """Return the number of rolls in which the attack hits, and the number of possible rolls."""
    attack_dice, attack_sides = attacker
    defence_dice, defence_sides = defender
    rolls: int = attack_sides**attack_dice * defence_sides**defence_dice
    # Count the attacker's faces down from the highest, and the defender's up from the lowest. The
    # attack hits if these counts total at most `limit`.
    limit = attack_dice * attack_sides - defence_dice - (0 if ties else 1)
    # That total's distribution is symmetric, so count the misses instead if that is less work.
    miss_limit = attack_dice * (attack_sides - 1) + defence_dice * (defence_sides - 1) - 1 - limit
    if miss_limit < limit:
        return rolls - _ways_at_most(miss_limit, attacker, defender), rolls
    return _ways_at_most(limit, attacker, defender), rolls


def hit(attacker: Pool, defender: Pool, ties: bool = False) -> Fraction:
    """Return the chance that one attack hits. If `ties` is true, the attacker wins a tie."""
    return Fraction(*_count_hits(attacker, defender, ties))


@lru_cache(maxsize=1 << 14)
def hit_chance(attacker: Pool, defender: Pool, ties: bool) -> float:
    """Return the same chance as `hit`, as a cached float."""
    hits, rolls = _count_hits(attacker, defender, ties)
    return hits / rolls


def _exchanges(
    first: Pool, second: Pool, ties: bool, first_dice: int, tick: Tick
) -> Iterator[Exchange]:
    """Yield an Exchange for `first_dice` dice against each count of the second's dice, from 1 up.

    The denominator is never 0, because at least one of any two pools can hit the other.
    """
    for second_dice in range(1, second[0] + 1):
        # Progress is squared, because the numbers grow with `first_dice` and take longer.
        tick((first_dice - 1 + second_dice / second[0]) ** 2, first[0] ** 2)
        first_hits, rolls = _count_hits((first_dice, first[1]), (second_dice, second[1]), ties)
        second_hits, _ = _count_hits((second_dice, second[1]), (first_dice, first[1]), ties)
        # A side "leads" if it attacks next and hits, and "replies" if it hits after a miss.
        first_leads = first_hits * rolls
        second_replies = (rolls - first_hits) * second_hits
        first_replies = (rolls - second_hits) * first_hits
        second_leads = second_hits * rolls
        yield first_leads, second_replies, first_replies, second_leads, first_leads + second_replies


def duel(first: Pool, second: Pool, ties: bool = False, tick: Tick = ignore_progress) -> Fraction:
    """Return the chance that the first pool, which attacks first, kills the second."""
    # This fills a grid of the first side's chances of winning, with a row for each count of its
    # dice and a column for each count of the second's. `win_attacking` holds the latest row, for
    # when the first side attacks next. `win_defending` is the last cell, for when the second does.
    #
    # A cell's denominator is the product of the denominators of all exchanges that can follow. So
    # the grid holds only numerators, and the fraction is reduced once at the end, not in each cell.
    win_attacking = [0] * second[0]
    column_products = [1] * second[0]
    for first_dice in range(1, first[0] + 1):
        win_defending = 1
        row_product = 1
        for column, exchange in enumerate(_exchanges(first, second, ties, first_dice, tick)):
            first_leads, second_replies, first_replies, second_leads, denominator = exchange
            after_hitting = win_defending * column_products[column]
            after_being_hit = win_attacking[column] * row_product
            win_attacking[column] = first_leads * after_hitting + second_replies * after_being_hit
            win_defending = first_replies * after_hitting + second_leads * after_being_hit
            column_products[column] *= denominator
            row_product *= denominator
    return Fraction(win_attacking[-1], prod(column_products))


def duel_digits(first: Pool, second: Pool) -> int:
    """Return roughly how many digits the denominator of `duel` has before it is reduced."""
    bits = (first[0] + 1) * log2(first[1]) + (second[0] + 1) * log2(second[1])
    return round(first[0] * second[0] * bits / log2(10))


def duel_decimal(
    first: Pool, second: Pool, ties: bool = False, tick: Tick = ignore_progress
) -> float:
    """Return the same chance as `duel` as a float, for pools whose exact fraction is too long."""
    win_attacking = [0.0] * second[0]
    for first_dice in range(1, first[0] + 1):
        win_defending = 1.0
        for column, exchange in enumerate(_exchanges(first, second, ties, first_dice, tick)):
            first_leads, second_replies, first_replies, second_leads, denominator = exchange
            after_hitting = win_defending
            after_being_hit = win_attacking[column]
            win_attacking[column] = (
                first_leads / denominator * after_hitting
                + second_replies / denominator * after_being_hit
            )
            win_defending = (
                first_replies / denominator * after_hitting
                + second_leads / denominator * after_being_hit
            )
    return win_attacking[-1]
