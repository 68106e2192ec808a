"""Names match without regard to case or accents, and by unique prefix."""

import pytest

from hitdice.core import matching
from hitdice.errors import Problem

NAMES = [
    "Éowyn",
    "D'Arcy",
    "李",
    "王",
    "Orc",
    "Orc Chief",
    "Goblin 1",
    "Goblin 12",
    "Søren",
    "Straße",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("eowyn", "Éowyn"),
        ("E\u0301OWYN", "Éowyn"),
        ("d’arcy", "D'Arcy"),
        ("darcy", "D'Arcy"),
        ("李", "李"),
        (" ORC ", "Orc"),
        ("orc c", "Orc Chief"),
        ("orc-chief", "Orc Chief"),
        ("chief", "Orc Chief"),
        ("goblin 1", "Goblin 1"),
        ("gob1", "Goblin 1"),
        ("soren", "Søren"),
        ("STRASSE", "Straße"),
    ],
)
def test_a_name_is_found(typed, meant):
    assert matching.pick(typed, NAMES, "name") == meant


@pytest.mark.parametrize("typed", ["", " ", "\u0301", "wyn", "%", "."])
def test_nothing_matches_by_accident(typed):
    with pytest.raises(Problem, match="There is no"):
        matching.pick(typed, NAMES, "name")


def test_an_accent_tells_two_names_apart():
    assert [matching.pick(one, ["Éva", "Eva"], "name") for one in ("éva", "eva")] == ["Éva", "Eva"]


def test_an_ambiguous_prefix_lists_what_it_could_be(pool):
    pool("foe Goblin -n 2")
    assert "Goblin 1 or Goblin 2" in pool.refused("attack Brand gob")


def test_a_mistyped_name_gets_a_suggestion(pool):
    assert "Did you mean Brand?" in pool.refused("harm Barnd")
    assert "Did you mean Owlbear?" in pool.refused("foe Owlbare")
    assert "Did you mean Spelly?" in pool.refused("add Pip --class Speli")


def test_the_living_come_before_the_dead(pool):
    pool("foe Goblin -n 2", "harm gob1")
    assert "attacks Goblin 2" in pool("attack Brand gob")


def test_a_dead_foes_exact_name_never_means_someone_else(pool):
    pool("foe Orc", "foe 'Orc Chief'", "harm Orc")
    assert "Orc is dead" in pool.refused("attack Brand Orc")


def test_tend_means_the_one_who_is_down(step):
    step("add Pim", "harm Pim 3", "tend pi")
    assert step["Pim"]["fate"] == "tended"
