"""`amend` leaves the table as if the action had gone that way the first time."""

import pytest

from hitdice.core.session import Target, open_session
from hitdice.sync.amending import corrected
from hitdice_rules.refusal import Refused
from tests.dm.files import played
from tests.rules.random_play import RandomPlayer
from tests.sync.ends import assert_in_step, pair
from tests.tiers import FULL


@pytest.fixture
def fight(pool):
    """Action 4 is a hit on the Orc Chief."""
    pool("add Ann --class Fighty --level 2", "add Bob --class Holy", "foe 'Orc Chief'")
    pool("attack Ann Orc --dice 9,9,1,1", "roll 1d6 --dice 3")
    pool("attack Bob Orc --dice 8,2", "end 30", "set Ann gold 5")
    return pool


def test_later_actions_are_taken_again_and_those_that_no_longer_fit_are_named(fight):
    done = fight.json("amend 4 --dice 1,1,9,9")
    assert [(one["number"], one["title"]) for one in done["misfits"]] == [
        (6, "Bob attacks Orc Chief"),
        (7, "The fight ends"),
    ]
    assert "It now gives MISS." in done["changes"] and "2d10" in done["misfits"][0]["reason"]
    assert (fight["Bob"]["xp"], fight["Ann"]["gold"], done["haul"]) == ("0", "5", 0)
    assert fight.json("verify")["other_rules"] == []


def test_it_is_one_step_to_undo_and_stays_in_the_log(fight):
    before = fight.creatures()
    fight("amend 4 --drop")
    log = fight("log")
    assert "(dropped by 9)" in log and "Dropped: Ann attacks Orc Chief" in log
    fight("undo")
    assert fight.creatures() == before and "dropped by" not in fight("log")


def test_a_dry_run_and_a_no_change_nothing(fight):
    head = fight.json("status")["head"]
    assert "Bob's xp -100" in fight("amend 4 --drop --dry-run")
    ran = fight.run("amend 4 --drop", typed="n\n")
    assert ran.status == 1 and "No longer fits: 6" in ran.out
    assert fight.json("status")["head"] == head
    assert fight.run("amend 4 --drop", typed="y\n").status == 0


def test_a_second_amendment_keeps_the_first(fight):
    fight("amend 8 --drop", "amend 6 --dice 1,9")
    assert (fight["Ann"]["gold"], fight["Bob"]["xp"]) == ("0", "0")
    fight("amend 6 --dice 8,2")
    assert (fight["Ann"]["gold"], fight["Bob"]["xp"]) == ("0", "100")


def test_the_recap_and_the_report_tell_the_amended_story(pool):
    pool("add Ann --class Fighty", "foe Orc", "attack Orc Ann --dice 9,1", "flee Orc", "end")
    assert "Ann dies" in pool("recap")
    pool("amend 3 --dice 1,9")
    assert "dies" not in pool("recap") and pool.json("report")["deaths"] == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("99 --drop", "no action 99"),
        ("4 --dice 1", "Too few"),
        ("4 --dice 1,1,1,1,1", "Too many"),
        ("4 --dice 11,1,1,1", "cannot show"),
        ("1 --dice 3", "No dice"),
        ("9 --drop", "was undone"),
        ("10 --drop", "number 9"),
    ],
)
def test_what_cannot_be_amended_says_why(fight, line, words):
    fight("day", "undo")
    assert words in fight.refused("amend " + line)


def test_an_amendment_that_meets_new_play_on_the_board_covers_that_too(tmp_path):
    table, laptop = pair(tmp_path)
    table.do("attack", "@Brand", "@Owlbear", faces=[9, 1, 1, 1])
    laptop.sync(table)
    with laptop.session() as session:
        session.amend(4, 0)
    table.do("harm", "@Owlbear")
    assert "now covers" in " ".join(laptop.sync(table).notes)
    assert_in_step(table, laptop)
    assert table.ledger.table.creatures[-1].hit_dice == 2
    table.do("undo")
    assert table.ledger.table.creatures[-1].hit_dice == 1


@pytest.mark.parametrize("game", ["pool", "step"])
@pytest.mark.parametrize("seed", range(40 if FULL else 3))
def test_any_history_can_be_amended_and_its_corrected_form_leads_to_the_table(hit, game, seed):
    played("a.hitdice", game, RandomPlayer, seed, 150)
    with open_session(Target("a.hitdice", offline=True)) as session:
        campaign, before = session.campaign, session.ledger.state_hash()
        live = [move.number for move in session.ledger.done]
        same = session.amend(live[0], campaign.fetch(live[0]).rolls)[0]
        assert (same.record.changes, same.misfits, session.ledger.state_hash()) == ([], [], before)
        for number in live[-3::-17]:
            try:
                session.amend(number, 0)
            except Refused as refusal:
                assert "already" in refusal.reason
            for entry in corrected(campaign):
                table = entry.table
            assert [one.row() for one in table.creatures] == [
                one.row() for one in session.table.creatures
            ]
            assert (table.row(), table.remembered) == (
                session.table.row(),
                session.table.remembered,
            )
    hit(
        "-c a.hitdice verify", "-c a.hitdice log --all", "-c a.hitdice report", "-c a.hitdice recap"
    )
