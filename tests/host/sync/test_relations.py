"""Ends that are empty, replaced, behind, damaged, forked, or of another campaign or version."""

import shutil
from pathlib import Path

import pytest

from hitdice.campaign import history
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.sync.conflicts import Conflict, ForkConflict
from hitdice.transport.client import LinkLost
from hitdice_device.link import requests
from hitdice_rules import wire
from tests.rigs.simulated_link.ends import (
    HeadlessBoard,
    Laptop,
    assert_in_step,
    flash_of,
    library_of,
    pair,
    play,
    trim,
)

LIBRARY = [b'["library",3]'] + [f'["monster",["Höhlenbär {n}",2,8,0]]'.encode() for n in range(200)]


@pytest.fixture
def ends(tmp_path):
    return pair(tmp_path)


def lose_reply_to(verb):
    """Cuts the cable just as the board's answer to this request is on its way."""

    def meddle(index, to_board, frame):
        if not to_board and f'"{verb}"'.encode() in frame:
            raise OSError("unplugged")
        return frame

    return meddle


def test_a_laptop_with_no_campaign_adopts_the_boards_with_every_action(ends):
    table, laptop = ends
    assert laptop.ids() == ["1", "2", "3"]
    assert_in_step(table, laptop)


def test_two_ends_with_nothing_make_nothing(tmp_path):
    with pytest.raises(NoCampaign):
        Laptop(tmp_path / "dm").sync(HeadlessBoard(tmp_path / "flash"))
    assert not (tmp_path / "dm").exists()


def test_an_empty_laptop_is_filled_whatever_its_game_and_its_rolls_are_backed_up(ends, tmp_path):
    table, _ = ends
    laptop = Laptop(tmp_path / "new", "step")
    laptop.do("roll")
    report = laptop.sync(table)
    assert report.filled == "laptop"
    assert Laptop(report.backups[0]).titles() == ["Roll 1d20"]
    assert_in_step(table, laptop)


@pytest.mark.parametrize("game", [None, "pool", "step"])
def test_an_empty_board_is_filled(tmp_path, game):
    table, laptop = (
        HeadlessBoard(tmp_path / "flash", game),
        Laptop(tmp_path / "dm", "step", morale="on"),
    )
    if game:
        table.do("roll")
    for name in ("Éowyn", "D'Arcy", "李", "王", '#HD1 "\\'):
        laptop.do("add", 8, name)
    report = laptop.sync(table)
    assert (report.filled, len(report.backups)) == ("board", 1 if game else 0)
    table.reset()
    assert_in_step(table, laptop)


def test_a_campaign_whose_only_creature_was_undone_is_not_empty(ends, tmp_path):
    full_table, full_laptop = ends
    table, laptop = (
        HeadlessBoard(tmp_path / "other", "pool", "other"),
        Laptop(tmp_path / "new", "pool"),
    )
    for end in (table, laptop):
        end.do("add")
        end.do("undo")
    for one, other in ((laptop, full_table), (full_laptop, table)):
        with pytest.raises(Conflict):
            one.sync(other)


def test_a_replacement_board_gets_the_table_the_library_and_all_it_can_undo(ends, tmp_path):
    table, laptop = ends
    play(table, 150)
    laptop.sync(table)
    laptop.read(lambda campaign: campaign.set_library(LIBRARY))
    laptop.do("foe", "Goblin")
    spare = HeadlessBoard(tmp_path / "spare")
    laptop.sync(spare)
    assert_in_step(spare, laptop)
    assert library_of(spare) == LIBRARY
    for _ in range(48):
        spare.do("undo")
    assert laptop.sync(spare).pulled == 48
    assert "Goblin" not in laptop.names()


def test_the_library_is_sent_only_when_it_differs_and_a_laptop_without_one_leaves_it(ends):
    table, laptop = ends
    laptop.read(lambda campaign: campaign.set_library(LIBRARY))
    assert [laptop.sync(table).library, laptop.sync(table).library] == [True, False]
    Laptop(laptop.path.with_name("second")).sync(table)
    assert library_of(table) == LIBRARY


def test_a_second_laptop_follows_the_first_ones_library_and_can_restore_it(ends, tmp_path):
    table, first = ends
    second = Laptop(tmp_path / "second")
    for lines in (LIBRARY[:2], LIBRARY[:3]):
        first.read(lambda campaign, lines=lines: campaign.set_library(lines))
        first.sync(table)
        assert not second.sync(table).library
        assert second.read(Campaign.library) == lines
    spare = HeadlessBoard(tmp_path / "spare")
    second.sync(spare)
    assert library_of(spare) == LIBRARY[:3]


def test_another_campaigns_library_goes_with_it_into_the_backup(ends, tmp_path):
    table, old = ends
    old.read(lambda campaign: campaign.set_library(LIBRARY))
    old.sync(table)
    new = Laptop(tmp_path / "new", "step")
    [backup] = new.sync(table, "laptop").backups
    assert library_of(table) == LIBRARY[:1]
    assert Laptop(backup).read(Campaign.library) == LIBRARY


def test_a_library_that_does_not_fit_leaves_the_old_one(ends):
    table, laptop = ends
    laptop.read(lambda campaign: campaign.set_library(LIBRARY[:2]))
    laptop.sync(table)
    laptop.read(lambda campaign: campaign.set_library(LIBRARY))
    table.system.flash_size = 1
    with pytest.raises(Problem, match="no room for the library"):
        laptop.sync(table)
    assert library_of(table) == LIBRARY[:2]


def test_two_laptops_take_turns_with_one_board(ends, tmp_path):
    table, first = ends
    second = Laptop(tmp_path / "second")
    second.sync(table)
    for turn in range(3):
        first.do("foe", "Goblin")
        second.do("foe", "Orc")
        table.do("roll")
        for laptop in (first, second, first)[turn % 2 :]:
            assert laptop.sync(table).set_aside == []
    second.sync(table)
    assert len(first.names()) == 9
    assert first.ids() == second.ids()
    assert_in_step(table, second)


def test_a_copied_file_does_not_double_its_pending_actions(ends, tmp_path):
    table, first = ends
    first.do("foe", "Goblin")
    second = Laptop(shutil.copy(first.path, tmp_path / "second"))
    table.do("roll")
    first.sync(table)
    second.sync(table)
    assert second.names().count("Goblin") == 1 == len(second.names()) - 3


def test_a_lost_acknowledgement_doubles_nothing(ends):
    table, laptop = ends
    laptop.do("foe", "Goblin")
    laptop.do("foe", "Orc")
    with pytest.raises(LinkLost):
        laptop.sync(table, meddle=lose_reply_to("push"))
    table.do("roll")
    report = laptop.sync(table)
    assert (report.pulled, report.pushed, report.set_aside) == (1, 1, [])
    assert laptop.names()[3:] == ["Goblin", "Orc"]


def test_a_fill_whose_acknowledgement_was_lost_doubles_nothing(tmp_path):
    table, laptop = HeadlessBoard(tmp_path / "flash"), Laptop(tmp_path / "dm", "pool")
    with laptop.session() as session, session.draft() as draft:
        for verb in ["add"] + ["roll"] * 120 + ["add"]:
            draft.do(verb)
    with pytest.raises(LinkLost):
        laptop.sync(table, meddle=lose_reply_to("keep"))
    table.do("add")
    laptop.do("foe", "Orc")
    assert laptop.sync(table).sentences() == []
    assert (laptop.ledger.head, len(laptop.names())) == (124, 4)
    assert_in_step(table, laptop)


def test_a_press_during_a_fill_is_not_overwritten(tmp_path):
    table, laptop = HeadlessBoard(tmp_path / "flash", "pool"), Laptop(tmp_path / "dm", "pool")
    laptop.do("add")

    def meddle(index, to_board, frame):
        if to_board and b'"keep"' in frame:
            table.do("add", "Holy", "Late")
        return frame

    with pytest.raises(Conflict):
        laptop.sync(table, meddle=meddle)
    assert table.ledger.table.creatures[0].name == "Late"


def test_trimmed_history_leaves_a_marked_gap_and_pending_actions_in_doubt(ends):
    table, laptop = ends
    laptop.do("foe", "Goblin")
    with pytest.raises(LinkLost):
        laptop.sync(table, meddle=lose_reply_to("push"))
    play(table, 300)
    table.do("add")
    trim(table)
    report = laptop.sync(table, "both")
    assert [action.title for action in report.set_aside] == ["Goblin appears"]
    assert laptop.names() == ["Brand", "Mira", "Pip", "Owlbear", "Goblin"]
    gap = (table.journal.oldest, table.journal.oldest - 4)
    for walk in (history.forwards, history.backwards):
        gaps = laptop.read(lambda c, w=walk: [(e.record.number, e.gap) for e in w(c) if e.gap])
        assert gaps == [gap]
    assert laptop.ids()[:3] == ["1", "2", "3"]
    assert_in_step(table, laptop)
    laptop.do("undo")
    laptop.sync(table)
    assert_in_step(table, laptop)


def test_a_sync_tells_the_board_what_it_may_trim_unwarned(ends):
    table, _ = ends
    assert table.journal.synced == 3


@pytest.fixture(params=["another campaign", "a fork", "a fork with the board behind"])
def at_odds(request, ends, tmp_path):
    table, laptop = ends
    if request.param == "another campaign":
        other = HeadlessBoard(tmp_path / "other", "step", "other")
    else:
        other = HeadlessBoard(shutil.copytree(table.folder, tmp_path / "other"))
    other.do("add")
    other.do("roll")
    table.do("foe", "Orc")
    play(table, 3 if "behind" in request.param else 0)
    laptop.sync(table)
    laptop.do("foe", "Goblin")
    return other, laptop


def test_ends_at_odds_are_never_merged(at_odds):
    table, laptop = at_odds
    before = flash_of(table), laptop.path.read_bytes()
    with pytest.raises(Conflict, match="--use-board.*--use-laptop") as conflict:
        laptop.sync(table)
    assert (flash_of(table), laptop.path.read_bytes()) == before
    is_fork = table.ledger.campaign == laptop.ledger.campaign
    assert isinstance(conflict.value, ForkConflict) == is_fork


@pytest.mark.parametrize("use", ["board", "laptop"])
def test_the_chosen_end_wins_and_the_other_is_backed_up(at_odds, use):
    table, laptop = at_odds
    winner, loser = (table.ledger, laptop.ledger)[:: 1 if use == "board" else -1]
    [backup] = laptop.sync(table, use).backups
    assert laptop.ledger.chain == winner.chain
    assert list(Laptop(backup).ledger.snapshot()) == list(loser.snapshot())
    assert len(Laptop(backup).ids()) == loser.head
    assert_in_step(table, laptop)


@pytest.mark.parametrize("use", ["board", "laptop"])
def test_choosing_an_end_loses_nothing_where_a_merge_is_possible(ends, use):
    table, laptop = ends
    table.do("foe", "Orc")
    laptop.do("foe", "Goblin")
    laptop.sync(table, use)
    assert laptop.names()[3:] == ["Orc", "Goblin"]


def test_a_board_that_is_behind_is_sent_what_it_lacks(ends, tmp_path):
    table, laptop = ends
    old = HeadlessBoard(shutil.copytree(table.folder, tmp_path / "old"))
    table.do("add")
    laptop.sync(table)
    laptop.do("foe", "Orc")
    assert laptop.sync(old).pushed == 2
    assert_in_step(old, laptop)


def wreck(table, marker):
    """Overwrites much of the one line that holds this text, and restarts the board."""
    for path in Path(table.folder, "campaign").rglob("*"):
        if path.is_file() and (at := (data := path.read_bytes()).find(marker)) >= 0:
            path.write_bytes(data[:at] + b"?" * len(marker) + data[at + len(marker) :])
    table.reset()


@pytest.mark.parametrize("played_on", [False, True])
def test_an_action_lost_to_damaged_flash_is_put_back(ends, played_on):
    table, laptop = ends
    table.do("add", "Holy", "Unfortunate")
    table.do("foe", "Orc")
    laptop.sync(table)
    wreck(table, b"Unfortunate")
    assert len(table.ledger.table.creatures) == 4
    if played_on:
        table.do("attack", "@Brand", "@Owlbear", faces=[10, 1, 1, 1])
        table.do("roll")
        table.do("undo")
    laptop.do("foe", "Goblin")
    report = laptop.sync(table)
    assert "damaged flash" in " ".join(report.sentences())
    assert laptop.names() == ["Brand", "Mira", "Unfortunate", "Owlbear", "Orc", "Goblin"]
    assert table.ledger.table.creatures[3].hit_dice == (2 if played_on else 3)
    assert_in_step(table, laptop)


def test_a_board_whose_state_is_ruined_is_filled_again(ends):
    table, laptop = ends
    wreck(table, b'"theirs"')
    assert table.ledger is None
    laptop.sync(table)
    assert_in_step(table, laptop)


def test_a_hole_in_the_boards_old_history_is_a_gap(ends):
    table, laptop = ends
    table.do("add", "Holy", "Unfortunate")
    table.do("remove", "@Unfortunate")
    play(table, 200)
    wreck(table, b"Unfortunate")
    laptop.sync(table)
    assert 200 <= len(laptop.ids()) < table.ledger.head
    assert_in_step(table, laptop)
    newcomer = Laptop(laptop.path.with_name("newcomer"))
    assert newcomer.sync(table).pulled == len(laptop.ids())
    assert newcomer.titles() == laptop.titles()
    assert_in_step(table, newcomer)


@pytest.mark.parametrize("verbs", [[], ["day"]])
def test_tables_that_differ_under_the_same_history_are_caught(ends, verbs):
    table, laptop = ends
    table.ledger.table.day = 9
    for verb in verbs:
        table.do(verb)
    with pytest.raises(Conflict, match="do not fit" if verbs else "not the same state of play"):
        laptop.sync(table)
    laptop.sync(table, "laptop")
    assert_in_step(table, laptop)


def test_other_rules_only_warn(ends, monkeypatch):
    table, laptop = ends
    hello = requests.Requests.hello
    monkeypatch.setattr(requests.Requests, "hello", lambda self: hello(self) | {"rules": 1})
    laptop.do("add")
    [warning] = laptop.sync(table).sentences()
    assert "different rules" in warning
    assert_in_step(table, laptop)


def test_a_newer_protocol_is_refused(ends):
    table, laptop = ends

    def from_the_future(index, to_board, frame):
        tag = wire.decode(frame)[1][0]
        return frame if to_board else wire.encode([tag, "no", "protocol"], 2)

    with pytest.raises(Problem, match="protocol 2.*Upgrade hitdice"):
        laptop.sync(table, meddle=from_the_future)


def test_a_board_declines_a_newer_laptops_protocol(ends):
    table, _ = ends
    table.port.send(wire.encode([5, 0, "hello"], 2))
    table.settle()
    assert wire.decode(table.port.receive())[1][:3] == [5, "no", "protocol"]


@pytest.mark.parametrize("use", ["", "laptop"])
def test_flash_in_a_newer_format_is_left_untouched(ends, use):
    table, laptop = ends
    for path in Path(table.folder, "campaign").glob("state*"):
        path.write_bytes(b"[4" + path.read_bytes()[2:])
    table.reset()
    before = flash_of(table)
    with pytest.raises(Problem, match="newer Hit Dice"):
        laptop.sync(table, use)
    assert flash_of(table) == before
    assert laptop.read(Campaign.ledger).head == 3
