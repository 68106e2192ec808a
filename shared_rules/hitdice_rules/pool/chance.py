"""The chance that one pool of dice beats another.

A board shows the chance while the cursor moves over targets, so the calculation must be quick.
"""

from math import erf, sqrt

from hitdice_rules import const
from hitdice_rules.exact import percent

# With more dice than this in the two pools together, the chance is estimated.
_MAX_EXACT_DICE = const(10)


def _choose(n: int, k: int) -> int:
    """Return the number of ways to choose k things from n."""
    ways = 1
    for step in range(1, k + 1):
        ways = ways * (n - k + step) // step
    return ways


def to_hit(count: int, sides: int, foe_count: int, foe_sides: int, ties: bool) -> tuple[int, bool]:
    """Return the attacker's chance to hit as a percentage, and whether it was found exactly.

    The attacker rolls `count` dice with `sides` sides, and the defender `foe_count` dice with
    `foe_sides`. `ties` is True if the attacker wins on equal totals.
    """
    dice = count + foe_count
    # Score each attacking die by how far it is above 1, and each defending die by how far it is
    # below its highest face. The attack misses if the scores add up to `miss_limit` or less.
    miss_limit = foe_count * foe_sides - count - (1 if ties else 0)
    max_score = count * (sides - 1) + foe_count * (foe_sides - 1)
    if not 0 <= miss_limit < max_score:
        return (100 if miss_limit < 0 else 0), True
    if dice > _MAX_EXACT_DICE:
        # Use the normal approximation. `spread` is the standard deviation times the root of 2.
        spread = sqrt((count * (sides * sides - 1) + foe_count * (foe_sides * foe_sides - 1)) / 6)
        estimate = round(50 - 50 * erf((miss_limit + 0.5 - max_score / 2) / spread))
        return min(99, max(1, estimate)), False
    # Count the rolls that miss by inclusion-exclusion. Each term counts the scores within the
    # limit in which at least `attack_over` and `defence_over` chosen dice exceed their maximum.
    misses = 0
    for attack_over in range(min(count, miss_limit // sides) + 1):
        remaining = miss_limit - attack_over * sides
        for defence_over in range(min(foe_count, remaining // foe_sides) + 1):
            ways = _choose(count, attack_over) * _choose(foe_count, defence_over)
            ways *= _choose(remaining - defence_over * foe_sides + dice, dice)
            misses += -ways if (attack_over + defence_over) % 2 else ways
    total = sides**count * foe_sides**foe_count
    return percent(total - misses, total), True
