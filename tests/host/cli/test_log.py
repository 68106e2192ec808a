"""The log: every die, and whose it was."""

import os
from unittest import mock

import pytest

from hitdice.campaign import shelf
from hitdice.campaign.paths import campaign_path
from hitdice.campaign.store import Campaign
from hitdice.sync.replacing import replacing
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.record import parse


def titles(hit, options=""):
    return [action["title"] for action in hit.json(f"log {options}")["actions"]]


def on_the_board(ledger, verb, *args):
    return ledger.perform(verb, list(args), Dice(Generator(os.urandom(8))))


@pytest.fixture
def fought(pool):
    pool("foe Orc", "attack Brand Orc --dice 9,2", "undo", "set Mira xp 5", "fireball Mira Orc")
    return pool


def test_an_undone_roll_stays_in_the_log(fought):
    assert "Brand attacks Orc: 9 vs 2, KILL  (undone)\n" in fought("log")
    assert "Brand: 1d10 [9] (real) · Orc: 1d10 [2] (real)" in fought("log")


def test_a_redone_roll_is_no_longer_marked(pool):
    assert "(undone)" not in pool("foe Orc", "attack Brand Orc", "undo 2", "redo 2", "log")


def test_undoing_too_many_undoes_none(pool):
    assert "hitdice undo 3" in pool.refused("undo 4")


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ("-n 1", ["Mira casts fireball at Orc"]),
        ("--undone", ["Brand attacks Orc"]),
        ("--source real", ["Brand attacks Orc"]),
        ("--source device", []),
        ("--rolls", ["Brand attacks Orc", "Mira casts fireball at Orc"]),
        ("--action set --action foe", ["Orc appears", "By hand: Mira's xp = 5"]),
        ("orc --action attack", ["Brand attacks Orc"]),
        ("Nobody", []),
    ],
)
def test_filters(fought, options, found):
    assert titles(fought, options) == found


def test_a_creature_that_has_left_the_table_is_still_found(pool):
    pool("foe Kobold", "flee Kobold", "end", "foe Orc")
    assert titles(pool, "kob") == ["Kobold appears", "Kobold flees", "The fight ends"]


def test_the_newest_and_the_whole_history_agree(fought):
    assert fought.json("log --all") == fought.json("log")
    assert fought.json("log -n 2")["more"] is True


def test_a_short_log_reads_only_the_newest_of_a_long_history(pool, monkeypatch):
    with Campaign.open(campaign_path(None)) as campaign, campaign.transaction():
        ledger, ahead, records = campaign.ledger(), campaign.ledger(), []
        for _ in range(3000):
            records.append(on_the_board(ahead, "roll"))
            ahead.append(records[-1])
        campaign.append(ledger, records)
    parsed = mock.Mock(wraps=parse)
    for module in ("hitdice_rules.ledger", "hitdice.campaign.history"):
        monkeypatch.setattr(f"{module}.parse", parsed)
    assert len(titles(pool, "-n 5")) == 5
    assert 5 <= parsed.call_count < 50


def test_gaps_pending_and_set_aside_actions_are_shown(pool):
    with Campaign.open(campaign_path(None)) as campaign, replacing(campaign, []):
        ledger = campaign.ledger()
        lost = ledger.perform("expression", ["1d6", "", 4, [[1, 6]]], Dice(None, [4]), "Abcdef")
        shelf.shelve(campaign, shelf.Shelved(lost, "Roll 1d6", 0, {}, "The table moved on"))
        for _ in range(7):
            ledger.append(on_the_board(ledger, "roll"))
        campaign.begin_stretch(ledger)
    assert "Gap: 7 actions (4 to 10)" in pool("log")
    lines = pool("loot 5", "log").splitlines()
    gap = next(at for at, line in enumerate(lines) if line.startswith("Gap"))
    assert lines[gap + 1] == "11  laptop  The party loots 5 gold  (pending)"
    assert lines[-2:] == ["  Roll 1d6  1d6 [4] (real)", "    The table moved on"]
    assert pool.json("log")["gaps"] == [{"first": 4, "last": 10}]
    assert titles(pool, "--pending") == ["The party loots 5 gold"]
    assert "Not yet on the board: 1 action.\nSet aside: 1 action" in pool("status")
