"""`undo 37` counts actions, and may have been meant for the log's number 37."""

import pytest


@pytest.fixture
def looted(pool):
    pool(*[f"loot {gold}" for gold in range(1, 9)])
    return pool


def test_a_terminal_is_asked_first_about_more_than_a_handful(looted):
    asked = looted.refused("undo 7", typed="\n")
    assert "Undo all 7 actions as far as number 5 (The party loots 2 gold)? [y/N]" in asked
    assert looted.run("undo 7", typed="y\n").status == 0
    assert "Redo all 6" in looted.refused("redo 6", typed="n\n")
    assert looted.json("status")["haul"] == 1


@pytest.mark.parametrize(
    ("line", "typed", "haul"), [("undo 5", "", 6), ("undo 7 --yes", "", 1), ("undo 7", None, 1)]
)
def test_a_handful_a_yes_and_a_script_are_not_asked(looted, line, typed, haul):
    assert looted.run(line, typed).status == 0
    assert looted.json("status")["haul"] == haul
