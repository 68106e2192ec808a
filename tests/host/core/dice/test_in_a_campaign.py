"""Saved rolls, and what the rest of a campaign makes of a formula."""

import pytest

from tests.rigs.command_line import Shell
from tests.rigs.virtual_board.fingers import Fingers

SAVED = [
    {"name": "Sword", "expression": "1d20+5"},
    {"name": "Ability score", "expression": "4d6dl1"},
]


@pytest.fixture
def hit():
    hit = Shell()
    hit("new --game pool", "rolls add Sword d20+5", "rolls add 'Ability score' 4d6 drop lowest")
    return hit


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("sword", "1d20+5", "Sword"),
        ("abil", "4d6dl1", "Ability score"),
        ("SWORD +2 adv", "2d20kh1+5+2", "Sword"),
        ("sword at the ogre", "1d20+5", "Sword at the ogre"),
    ],
)
def test_a_saved_roll_is_rolled_by_name(hit, typed, text, label):
    rolled = hit.json(f"roll {typed}")
    assert (rolled["expression"], rolled["label"]) == (text, label)


def test_rolls_are_listed_changed_and_removed(hit):
    assert hit.json("rolls")["rolls"] == SAVED
    assert hit.json("odds roll sword")["totals"][0]["total"] == 6
    hit("rolls add sword 1d20+6", "rolls remove ability")
    assert hit.json("rolls")["rolls"] == [{"name": "sword", "expression": "1d20+6"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rolls add 2d6 1d4", "would be read as dice"),
        ("rolls add Axe 2d20cs", "Critical ranges"),
        ("rolls remove Axe", "hitdice rolls"),
        ("roll swrod", "Did you mean Sword"),
    ],
)
def test_a_refusal_keeps_them(hit, line, cause):
    assert cause in hit.refused(line)
    assert hit.json("rolls")["rolls"] == SAVED


def test_one_too_many_is_refused(hit):
    hit(*[f"rolls add 'Spell {number}' 1d6" for number in range(22)])
    assert "24" in hit.refused("rolls add Axe 1d8")
    assert len(hit.json("rolls")["rolls"]) == 24


def test_they_come_back_from_an_export(hit, tmp_path):
    hit("roll 2d6r1kh1+4dF --dice 1,2,6,-1,0,1,1", ["export", "-o", str(tmp_path / "all.json")])
    other = Shell(f"--offline -c '{tmp_path / 'other.hitdice'}'")
    other(["import", str(tmp_path / "all.json")])
    assert other.json("rolls")["rolls"] == SAVED
    assert other.json("log")["actions"] == hit.json("log")["actions"]


def test_the_log_luck_verify_and_undo_know_a_formula(hit):
    hit("roll 2d6r1kh1+4dF omen --dice 1,2,6,-1,0,1,1")
    assert "2d6r1kh1+4dF omen: 7" in hit("log")
    assert [(die["die"], die["rolls"]) for die in hit.json("luck")["dice"]] == [(3, 4), (6, 3)]
    assert hit.json("verify")["ok"]
    assert "2d6r1kh1+4dF omen" in hit("undo")


def test_a_saved_roll_reaches_the_board_and_looks_there_as_the_laptops_does(hit, virtual_device):
    linked = Shell(f"--port {virtual_device.url}")
    linked("add Ann --class Fighty")
    with virtual_device.paused() as bench:
        Fingers(bench).menu("Roll dice", "Ability score")
        ours = bench.lines()[:-1]
    rolled = linked.json("log")["actions"][-1]
    assert ours[0] == "Ability score: 4d6 drop lowest"
    linked(f"roll ability --dice {','.join(map(str, rolled['rolls'][0]['faces']))}")
    with virtual_device.paused() as bench:
        bench.wait(2000)
        assert bench.app.ui.ledger.head == rolled["number"] + 1
        assert bench.lines()[:-1] == [ours[0] + " real", *ours[1:]]
