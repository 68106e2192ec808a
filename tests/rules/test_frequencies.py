"""Seeded play through the real rules comes out as often as it should."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

from hitdice_rules.dice import Dice, Generator
from hitdice_rules.play import run
from hitdice_rules.pool.chance import to_hit
from hitdice_rules.story import tell
from hitdice_rules.table import DEAD
from tests.rigs.rule_scene import pool, step
from tests.rules.known_odds import DUEL, HIT, SEARCH, STEP_DOWN
from tests.tiers import FULL

TRIALS = 50000 if FULL else 2000


def assert_frequency(trial, chance, trials=TRIALS):
    """Within four standard errors, and exactly so for what is certain or impossible."""
    dice, p = Dice(Generator(b"frequencies")), float(Fraction(chance))
    frequency = sum(bool(trial(dice)) for _ in range(trials)) / trials
    assert abs(frequency - p) <= 4 * sqrt(p * (1 - p) / trials)


def pool_of(text):
    return [int(part) for part in text.split("d")]


def facing(first, second, **house_rules):
    return pool("", ["A", *pool_of(first), 0], ["B", *pool_of(second), 0], **house_rules)


def stepping(die, top, roll):
    s = step("Brand Pip", die=die)
    return s, ("attack", "Pip", None, "Brand", top - 3, roll)


@pytest.mark.parametrize(("first", "second", "chance"), HIT)
def test_attacks_hit_as_often_as_they_should(first, second, chance):
    s = facing(first, second)
    ids = [s["A"].id, s["B"].id]
    assert_frequency(lambda dice: tell(s.ledger.perform("attack", ids, dice), s.table).hits, chance)


@pytest.mark.parametrize(("first", "second", "chance"), DUEL)
def test_duels_are_won_as_often_as_they_should(first, second, chance):
    s = facing(first, second)

    def duel(dice):
        table = s.table.copy()
        attacker, target = table.creatures
        while attacker.state != DEAD:
            run(table, "attack", [attacker.id, target.id], dice, "duel")
            attacker, target = target, attacker
        return attacker.name == "B"

    assert_frequency(duel, chance, TRIALS // 2)


@pytest.mark.parametrize(("dice_pool", "chance"), SEARCH)
def test_searches_succeed_as_often_as_they_should(dice_pool, chance):
    s = pool("Pip", level=pool_of(dice_pool)[0])
    assert_frequency(lambda dice: s.ledger.perform("search", [s["Pip"].id], dice).outcome, chance)


@pytest.mark.parametrize(("die", "top", "roll", "chance"), STEP_DOWN)
def test_dice_step_down_as_often_as_they_should(die, top, roll, chance):
    s, (verb, *args) = stepping(die, top, roll)
    args = s.arguments(verb, args, {})
    assert_frequency(lambda dice: s.ledger.perform(verb, args, dice).changes, chance)


def shown(chance):
    """A percentage, rounded half up, that says 0 or 100 only if it means it."""
    chance = Fraction(chance)
    return int(chance * 100) if chance in (0, 1) else min(99, max(1, int(chance * 200 + 1) // 2))


@pytest.mark.parametrize(("first", "second", "chance"), HIT)
def test_the_chance_shown_for_a_pool_is_exact(first, second, chance):
    assert facing(first, second).chance("attack", "A", "B") == (shown(chance), True)


@pytest.mark.parametrize(("die", "top", "roll", "chance"), STEP_DOWN)
def test_the_chance_shown_for_a_step_is_exact(die, top, roll, chance):
    s, move = stepping(die, top, roll)
    assert s.chance(*move) == (shown(chance), True)


def test_the_chance_shown_follows_fireballs_house_rules_and_silver():
    assert pool("Mira", "Orc").chance("fireball", "Mira", "Orc") == (shown("65/120"), True)
    assert pool("Mira", "Orc", fireball="literal").chance("fireball", "Mira", "Orc") == (100, True)
    assert facing("1d6", "1d6", ties="attacker").chance("attack", "A", "B") == (shown("7/12"), True)
    s = step("Brand", "Werewolf", items=[["Épée", "weapon", 1, ["silver"]]])
    assert s.chance("declare", "Brand") == (75, True)
    assert s.chance("declare", "Brand", "Move") is None


def sums(count, sides):
    ways = Counter({0: 1})
    for _ in range(count):
        ways, before = Counter(), ways
        for total, number in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += number
    return ways


@pytest.mark.parametrize("ties", [False, True])
def test_the_chance_shown_agrees_with_counting_and_is_within_a_point_for_big_pools(ties):
    pools = {(n, d): sums(n, d) for n in (1, 2, 3, 5, 6, 12) for d in (4, 6, 10, 20)}
    for first, mine in pools.items():
        for second, theirs in pools.items():
            wins = sum(m * t for a, m in mine.items() for b, t in theirs.items() if a + ties > b)
            expected = shown(Fraction(wins, mine.total() * theirs.total()))
            percent, is_exact = to_hit(*first, *second, ties)
            assert abs(percent - expected) <= (0 if is_exact else 1), (first, second)
