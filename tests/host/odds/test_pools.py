import json
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.odds import icepool_duel, icepool_hit
from hitdice.core.parsing import pool
from hitdice.odds.formatting import fraction_text, one_in, percent, wilson
from hitdice.odds.pools import duel, duel_decimal, hit

KNOWN = json.loads(Path(__file__).with_name("known_odds.json").read_text())


def pools(most):
    return st.tuples(st.integers(1, most), st.sampled_from([2, 3, 4, 6, 8, 10, 12, 20]))


@pytest.mark.parametrize(("first", "second", "p"), KNOWN["hit"])
def test_known_hits(first, second, p):
    assert fraction_text(hit(pool(first), pool(second))) == p


@pytest.mark.parametrize(("first", "second", "p"), KNOWN["duel"], ids=lambda text: text[:9])
def test_known_duels(first, second, p):
    assert fraction_text(duel(pool(first), pool(second))) == p


@given(pools(12), pools(12), st.booleans())
def test_hit_agrees_with_icepool(first, second, ties):
    assert hit(first, second, ties) == icepool_hit(first, second, ties)


@settings(max_examples=30)
@given(pools(4), pools(4), st.booleans())
def test_duel_agrees_with_icepool(first, second, ties):
    expected = icepool_duel(first, second, ties)
    assert duel(first, second, ties) == expected
    assert duel_decimal(first, second, ties) == pytest.approx(float(expected))


def test_the_largest_pools_win_lose_or_tie():
    first, second = (100, 1000), (100, 999)
    assert hit(first, second) + hit(second, first, ties=True) == 1


def test_a_fraction_may_be_longer_than_python_will_print():
    limit = sys.get_int_max_str_digits()
    assert fraction_text(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
    assert sys.get_int_max_str_digits() == limit


def test_only_what_is_certain_is_shown_as_certain():
    tiny = Fraction(1, 10**400)
    shown = [percent(chance) for chance in (0, tiny, Fraction(1, 3), 1 - tiny, 1)]
    assert shown == ["0%", "<0.1%", "33.3%", ">99.9%", "100%"]
    assert [one_in(Fraction(1, 216)), one_in(tiny)] == ["1 in 216", "1 in 10^400"]


def test_wilson_interval():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)
