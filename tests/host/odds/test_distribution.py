from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from hitdice.core.dice.notation import parse
from hitdice.core.dice.rolling import Roll
from hitdice.odds import distribution as spreads
from hitdice.odds.histogram import MAX_ROWS, bands
from hitdice_rules.dice import Dice, Generator
from tests.host.odds.icepool_rolls import LARGE, SMALL
from tests.tiers import FULL


def spread(text):
    return spreads.distribution_of(parse(text).formula)


def chances(text):
    found = spread(text)
    assert found.exact
    return {total: Fraction(ways, found.rolls) for total, ways in found.ways.items()}


@pytest.mark.parametrize("text", SMALL | LARGE)
def test_agrees_with_icepool(text):
    expected = (SMALL | LARGE)[text]()
    assert chances(text) == {total: expected.probability(total) for total in expected}


@pytest.mark.parametrize("text", [*SMALL, "3d6r1e>4mi3kl2>=4"])
def test_seeded_rolls_come_out_as_often_as_the_odds_say(text):
    """No gap between the two cumulative shares is wider than 1 fair run in 10,000 would leave."""
    trials, expression, found = 50_000 if FULL else 3000, parse(text), spread(text)
    dice = Dice(Generator(text.encode()))
    seen, so_far = Counter(Roll(expression, dice).totals[0] for _ in range(trials)), 0
    assert seen.keys() <= found.ways.keys()
    for total, ways in found.ways.items():
        so_far += seen[total] / trials - ways / found.rolls
        assert abs(so_far) < 2.23 / sqrt(trials)


@pytest.mark.parametrize("text", ["4d4kh2>=3", "4d4kl3<3", "4d4dl1=2", "2d4kl1*3-2d4"])
def test_agrees_with_rolling_every_way(text):
    rolls = product(range(1, 5), repeat=4)
    totals = Counter(Roll(parse(text), Dice(None, faces)).totals[0] for faces in rolls)
    assert chances(text) == {total: Fraction(ways, 256) for total, ways in totals.items()}


def test_an_exploding_die_can_succeed_twice():
    assert chances("1d10!>=8")[2] == Fraction(1, 10) * (Fraction(2, 10) + Fraction(7, 100))


def test_what_is_too_large_to_count_is_sampled_and_says_so(monkeypatch):
    expression = "5d6!kh3-2d8kl1+4"
    exact = spread(expression)
    monkeypatch.setattr(spreads, "MAX_STEPS", 10)
    monkeypatch.setattr(spreads, "MAX_SAMPLES", 10_000)
    sampled = spread(expression)
    assert (sampled.exact, sampled.rolls) == (False, 10_000)
    assert abs(sampled.mean() - exact.mean()) < 4 * exact.deviation() / 100


@pytest.mark.parametrize(
    "text", ["1d1", "3d6", "1d100", "40d20", "2d6!-30", "3d6*10", "1d9*99+1d2"]
)
def test_histogram_bands_hold_every_roll_once(text):
    found = spread(text)
    drawn = bands(found)
    assert len(drawn) <= MAX_ROWS + 3
    assert sum(ways for _, _, ways in drawn) == found.rolls
    assert all(Fraction(ways, found.rolls) == found.between(low, high) for low, high, ways in drawn)
