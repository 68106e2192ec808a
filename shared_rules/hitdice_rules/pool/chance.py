"""The chance that one pool beats another, quickly enough for a cursor."""

from math import erf, sqrt

from hitdice_rules.exact import percent

MAX_EXACT_DICE = 10


def _choose(n: int, k: int) -> int:
    ways = 1
    for step in range(1, k + 1):
        ways = ways * (n - k + step) // step
    return ways


def to_hit(count: int, sides: int, against: int, its_sides: int, ties: bool) -> tuple[int, bool]:
    """A percentage, and whether it was found exactly or from the normal curve."""
    dice = count + against
    # Counting the attacker's faces up from 0 and the defender's down from the top, an attack
    # misses when all of the dice together show at most this.
    most = against * its_sides - count - (1 if ties else 0)
    top = count * (sides - 1) + against * (its_sides - 1)
    if not 0 <= most < top:
        return (100 if most < 0 else 0), True
    if dice > MAX_EXACT_DICE:
        spread = sqrt((count * (sides * sides - 1) + against * (its_sides * its_sides - 1)) / 6)
        return min(99, max(1, round(50 - 50 * erf((most + 0.5 - top / 2) / spread)))), False
    misses = 0
    for over in range(min(count, most // sides) + 1):
        left = most - over * sides
        for its_over in range(min(against, left // its_sides) + 1):
            ways = _choose(count, over) * _choose(against, its_over)
            ways *= _choose(left - its_over * its_sides + dice, dice)
            misses += -ways if (over + its_over) % 2 else ways
    total = sides**count * its_sides**against
    return percent(total - misses, total), True
