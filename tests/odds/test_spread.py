from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from hitdice.core.expression import MOST_EXPLOSIONS, parse, throw
from hitdice.odds import spread as spreads
from hitdice.odds.histogram import MOST_ROWS, bands
from hitdice.odds.spread import spread
from hitdice_rules.dice import Dice


def chances(text):
    found = spread(parse(text))
    assert found.exact
    return {total: Fraction(ways, found.rolls) for total, ways in found.ways.items()}


def exploding(sides):
    return d(sides).explode(depth=MOST_EXPLOSIONS)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("20d6+3", lambda: 20 @ d(6) + 3),
        ("2d6-3d4+1d1", lambda: 2 @ d(6) - 3 @ d(4) + 1),
        ("10d10kh4", lambda: d(10).highest(10, 4)),
        ("5d8dh2-2d20kh1", lambda: d(8).lowest(5, 3) - d(20).highest(2, 1)),
        ("3d6!", lambda: 3 @ exploding(6)),
        ("3d4!kh2", lambda: exploding(4).highest(3, 2)),
        ("12d10>=8", lambda: 12 @ (d(10) >= 8)),
        ("3d6*10+1d4*0", lambda: (3 @ d(6)) * 10),
        ("3d6>0", lambda: 3 @ (d(6) > 0)),
    ],
)
def test_agrees_with_icepool(text, die):
    expected = die()
    assert chances(text) == {total: expected.probability(total) for total in expected}


@pytest.mark.parametrize("text", ["4d4kh2>=3", "4d4kl3<3", "4d4dl1=2", "2d4kl1*3-2d4"])
def test_agrees_with_rolling_every_way(text):
    rolls = product(range(1, 5), repeat=4)
    totals = Counter(throw(parse(text), Dice(None, faces)).total for faces in rolls)
    assert chances(text) == {total: Fraction(ways, 256) for total, ways in totals.items()}


def test_an_exploding_die_can_succeed_twice():
    assert chances("1d10!>=8")[2] == Fraction(1, 10) * (Fraction(2, 10) + Fraction(7, 100))


def test_what_is_too_large_to_count_is_sampled_and_says_so(monkeypatch):
    expression = parse("5d6!kh3-2d8kl1+4")
    exact = spread(expression)
    monkeypatch.setattr(spreads, "MOST_STEPS", 10)
    monkeypatch.setattr(spreads, "MOST_SAMPLES", 10_000)
    sampled = spread(expression)
    assert (sampled.exact, sampled.rolls) == (False, 10_000)
    assert abs(sampled.mean() - exact.mean()) < 4 * exact.deviation() / 100


@pytest.mark.parametrize(
    "text", ["1d1", "3d6", "1d100", "40d20", "2d6!-30", "3d6*10", "1d9*99+1d2"]
)
def test_histogram_bands_hold_every_roll_once(text):
    found = spread(parse(text))
    drawn = bands(found)
    assert len(drawn) <= MOST_ROWS + 3
    assert sum(ways for _, _, ways in drawn) == found.rolls
    assert all(Fraction(ways, found.rolls) == found.between(low, high) for low, high, ways in drawn)
