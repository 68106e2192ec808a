"""The journal over an ordinary folder, as the virtual device runs it."""

import errno
import os

import pytest

from hitdice_device.storage import files, fill
from hitdice_device.storage.journal import Journal
from hitdice_device.storage.log import INLINE, SEGMENT, header
from hitdice_device.storage.store import NotSaved
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import MAX_RECORD_BYTES, Record
from hitdice_rules.refusal import Damaged, TooNew
from tests.firmware.storage.helpers import FolderBoard, fill_stream, play, settle, started, state_of
from tests.rigs.random_play import RandomPlayer, TypicalPlayer


@pytest.fixture
def board(tmp_path):
    return FolderBoard(tmp_path)


@pytest.fixture
def laptop():
    """Another campaign, and its lines."""
    ledger = Ledger.start("step", "laptop")
    return ledger, [record.line for record in TypicalPlayer(ledger).play(300)]


def send(journal, stream, size=200):
    staged = fill.Fill(journal)
    for at in range(0, len(stream), size):
        staged.write(stream[at : at + size])
    staged.finish()


def test_a_blank_board_has_no_campaign_and_writes_nothing(board, tmp_path):
    journal = Journal(board)
    assert (journal.ledger, journal.notices, journal.locked) == (None, [], "")
    assert not journal.do_upkeep() and journal.fetch(1) is None and journal.chain_at(0) is None
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_restart_after_any_action_gives_the_same_ledger(board, tmp_path, game):
    journal = started(board, game)
    player = RandomPlayer(journal.ledger, 3)
    for count in range(260):
        journal.append(player.next_record())
        if count > 130:
            journal.do_upkeep()
        assert state_of(Journal(board).ledger) == state_of(journal.ledger)
        assert len(files.read(journal.folder + "/tail")) <= INLINE
    assert all(path.stat().st_size <= SEGMENT for path in tmp_path.glob("campaign/log/*"))


def test_every_record_and_chain_can_be_read_back(board):
    journal = started(board)
    chains = [journal.ledger.chain]
    lines = play(journal, 300)
    chains += [int(line[:8], 16) for line in lines]
    assert [journal.fetch(number).line for number in range(300, 0, -1)] == lines[::-1]
    assert [journal.chain_at(number) for number in range(301)] == chains
    assert [journal.fetch(number) for number in (-1, 0, 301)] == [None] * 3
    assert journal.chain_at(301) is None and journal.notices == []


def test_lines_may_be_read_slowly_while_play_goes_on(board):
    journal = started(board)
    lines = play(journal, 120)
    read = []
    for line in journal.lines(1):
        read.append(line)
        if len(lines) < 300:
            lines += play(journal, 1)
    assert read == lines


def test_a_name_that_looks_like_a_record_is_not_taken_for_one(board):
    journal = started(board)
    journal.append(journal.ledger.perform("add", ["Fighty", "deadbeef[2,3]"], Dice()))
    (line,) = play(journal, 1)
    assert journal.fetch(2).line == line


def test_the_longest_record_is_saved_between_short_ones(board):
    journal = started(board)
    lines = play(journal, 3)
    long = Record(4, 19, ["x" * (MAX_RECORD_BYTES - 30)], [], []).seal(journal.ledger.chain)
    journal.append(long)
    lines += [long.line, *play(journal, 3)]
    assert list(Journal(board).lines(1)) == lines


@pytest.mark.parametrize(
    "number, changes, chain_error", [(5, [], 0), (4, [-1, 0, 99, 100], 0), (4, [], 1)]
)
def test_a_record_that_does_not_follow_is_never_saved(board, number, changes, chain_error):
    journal = started(board)
    play(journal, 3)
    before = state_of(journal.ledger)
    with pytest.raises(Damaged):
        journal.append(Record(number, 19, [], [], changes).seal(journal.ledger.chain ^ chain_error))
    assert state_of(journal.ledger) == state_of(Journal(board).ledger) == before


def test_ctrl_c_is_held_off_for_every_write(board, laptop, monkeypatch):
    seen = []

    def watched(function):
        return lambda *args: seen.append(board.shielded) or function(*args)

    for module, name in [(files, "write"), (files, "rename"), (os, "mkdir"), (os, "remove")]:
        monkeypatch.setattr(module, name, watched(getattr(module, name)))
    journal = started(board)
    play(journal, 200)
    journal.mark_synced(200)
    send(journal, fill_stream(*laptop, 48))
    fill.start(journal, Ledger.start("pool", "third"))
    assert len(seen) > 200 and all(seen) and not board.shielded


def test_half_a_write_to_a_full_disk_is_taken_back(board, monkeypatch):
    class FullDisk:
        def __init__(self, path, mode):
            self.file = open(path, mode)  # noqa: SIM115

        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.file.close()

        def write(self, data):
            self.file.write(data[:20])
            raise OSError(errno.ENOSPC, "No space left on device")

    journal = started(board)
    for _ in range(12):
        with monkeypatch.context() as patch, pytest.raises(NotSaved, match="full"):
            patch.setattr(files, "open", FullDisk, raising=False)
            play(journal, 1)
        play(journal, 1)
        again = Journal(board)
        assert state_of(again.ledger) == state_of(journal.ledger) and not again.notices


def test_a_false_report_of_full_flash_costs_nothing(board, monkeypatch):
    def full_once(*_):
        monkeypatch.undo()
        raise OSError(errno.ENOSPC, "No space left on device")

    journal = started(board)
    play(journal, 5)
    fill.start(journal, Ledger.start("pool", "next"))
    monkeypatch.setattr(files, "write", full_once)
    play(journal, 1)
    assert journal.ledger.head == 1 and fill.has_previous(journal)


def test_the_mark_of_a_sync_survives_a_restart_and_never_runs_ahead(board):
    journal = started(board)
    play(journal, 150)
    for number in (140, 141, 20, 999):
        journal.mark_synced(number)
    assert journal.synced == 141
    assert 128 <= Journal(board).synced <= 141


@pytest.mark.parametrize("window, size", [(48, 1), (48, 200), (299, 5000)])
def test_a_fill_brings_the_state_and_the_undo_window(board, laptop, window, size):
    ledger, lines = laptop
    journal = started(board)
    send(journal, fill_stream(ledger, lines, window), size)
    for opened in (journal, Journal(board)):
        assert state_of(opened.ledger) == state_of(ledger)
        assert list(opened.lines(opened.oldest)) == lines[-window:]
        assert opened.chain_at(300 - window) == int(lines[-window - 1][:8], 16)
        assert opened.synced == 300
    for _ in range(20):
        journal.append(journal.ledger.undo(journal.fetch))


def test_a_fill_may_be_an_early_snapshot_and_the_records_since(board, laptop):
    ledger, lines = laptop
    first = Ledger.start("step", "laptop")
    journal = Journal(board)
    send(journal, state_of(first) + b"\n" + header(first.chain) + b"\n".join(lines) + b"\n")
    settle(journal)
    assert state_of(journal.ledger) == state_of(ledger) and journal.snapshot_head == 300


@pytest.mark.parametrize(
    "spoil",
    [
        lambda stream: b"",
        lambda stream: stream[:-1],
        lambda stream: stream[:500],
        lambda stream: stream[: stream.rindex(b"\n", 0, -1) + 1],
        lambda stream: stream.replace(b"[280,", b"[281,"),
        lambda stream: stream.replace(b"laptop", b"lapdog"),
        lambda stream: stream.replace(b"HD1 ", b"HD1 zz"),
        lambda stream: stream + b"\n",
        lambda stream: stream + b"x" * 30000,
        lambda stream: b"[]\n" * 30000,
    ],
)
def test_a_bad_fill_changes_nothing(board, laptop, spoil):
    journal = started(board)
    play(journal, 10)
    before = state_of(journal.ledger)
    with pytest.raises(Damaged):
        send(journal, spoil(fill_stream(*laptop, 48)))
    assert state_of(journal.ledger) == state_of(Journal(board).ledger) == before
    send(journal, fill_stream(*laptop, 48))
    assert journal.ledger.campaign == "laptop"


def test_a_fill_in_a_newer_format_is_refused(board, monkeypatch):
    journal = started(board)
    with monkeypatch.context() as patch:
        patch.setattr("hitdice_rules.ledger.FORMAT", 4)
        stream = state_of(Ledger.start("pool", "future")) + b"\n"
    with pytest.raises(TooNew):
        send(journal, stream)
    assert Journal(board).ledger.campaign == "test"


def test_a_fill_that_was_overtaken_cannot_finish(board, laptop):
    journal = started(board)
    staged = fill.Fill(journal)
    staged.write(fill_stream(*laptop, 48))
    fill.start(journal, Ledger.start("pool", "by buttons"))
    with pytest.raises(NotSaved):
        staged.finish()
    assert Journal(board).ledger.campaign == "by buttons"


def test_the_campaign_before_outlasts_false_starts_and_can_be_brought_back(board):
    journal = started(board)
    assert not fill.has_previous(journal)
    lines = play(journal, 30)
    for game in ("step", "pool", "step"):
        fill.start(journal, Ledger.start(game, "next"))
    play(journal, 2)
    fill.restore_previous(journal)
    assert list(journal.lines(1)) == lines
    fill.restore_previous(journal)
    assert (journal.ledger.campaign, journal.ledger.head) == ("next", 2)
