from random import Random

import pytest

from hitdice.odds import luck
from hitdice_rules.record import Record
from hitdice_rules.table import SECRET
from hitdice_rules.table import TABLE as NOBODY
from tests.host.odds.prepared_tables import pool

TABLE = pool().foes("Orc").table


def counted(*rolls, verb="attack"):
    tally = luck.Luck()
    tally.add(Record(1, TABLE.game.action(verb).code, [], list(rolls), []), TABLE)
    return tally.report()


@pytest.mark.parametrize(
    ("value", "freedom", "tail"),
    [
        (3.841, 1, 0.05),
        (5.991, 2, 0.05),
        (15.086, 5, 0.01),
        (30.144, 19, 0.05),
        (148.23, 99, 0.001),
    ],
)
def test_chi_squared_matches_the_tables(value, freedom, tail):
    assert luck.chi_squared_tail(value, freedom) == pytest.approx(tail, rel=2e-3)


def test_too_few_rolls_get_no_verdict_however_bad():
    (die,), (roller,) = counted([0, 6] + [1] * 29)
    assert (die.p, die.significant, roller.p, roller.significant) == (None, False, None, False)


def test_a_loaded_real_die_does_not_accuse_the_generator():
    dice, rollers = counted([0, 6] + [1, 2, 3, 4, 5, 6] * 20, [0, -6] + [1, 1, 1, 2, 3, 6] * 20)
    assert [(die.real, die.significant) for die in dice] == [(False, False), (True, True)]
    assert [(one.real, one.significant) for one in rollers] == [(False, False), (True, True)]
    assert rollers[0].luckier_than() == 0.5 and rollers[1].z() < 0


def test_ones_are_lucky_in_a_search():
    _, (roller,) = counted([3, 6] + [1] * 40, verb="search")
    assert roller.name == "D" and roller.significant and roller.z() > 0


@pytest.mark.parametrize("slot", [SECRET, NOBODY])
def test_a_treasures_dice_are_nobodys_luck(slot):
    (die,), rollers = counted([slot, 6] + [6] * 40)
    assert die.significant and rollers == []


def test_one_rare_result_among_many_tests_is_expected():
    alone, crowd = [luck.Test(p=0.004)], [luck.Test(p=p) for p in (0.004, 0.3, 0.6, 0.0001)]
    luck.mark_significant(alone)
    luck.mark_significant(crowd)
    assert [test.significant for test in alone + crowd] == [True, False, False, False, True]


def test_fair_dice_are_seldom_accused():
    random, alarms = Random(1), 0
    for _ in range(1000):
        sizes = enumerate((10, 4, 8, 6, 12))
        rolls = [[slot, n, *random.choices(range(1, n + 1), k=80)] for slot, n in sizes]
        alarms += any(test.significant for tests in counted(*rolls) for test in tests)
    assert alarms <= 20
