"""Cases that need real littlefs and a chip that fills up. Run by MicroPython, one by name."""

import os
import sys

from hitdice_device.storage import files, fill, recovery, trimming
from hitdice_device.storage.journal import Journal
from hitdice_device.storage.log import header
from hitdice_device.storage.store import NotSaved
from hitdice_rules.ledger import Ledger
from tests.firmware.storage.flash_chip import SMALL, Board
from tests.firmware.storage.helpers import INSTALLED, flip, play, started, state_of
from tests.rigs.random_play import TypicalPlayer


def kept(journal):
    return journal.ledger.head - journal.oldest + 1


def restarted(board):
    board.restart()
    return Journal(board)


def fill_up(board):
    """Take every free block, as another program's files might."""
    board.take(board.free_flash() - 8192)
    for count in range(9):
        try:
            board.take(1024, "crumb%d" % count)
        except OSError:
            return
    raise AssertionError("the flash would not fill")


def a_small_flash_keeps_the_newest_5000_actions_and_warns_before_any_go():
    board = Board(SMALL, taken=INSTALLED)
    journal = started(board, "step")  # the game with the longer records
    player = TypicalPlayer(journal.ledger)
    while not journal.notices:
        play(journal, 1, player)
    assert journal.notices == [trimming.WARNING] and journal.oldest == 1
    warned = journal.ledger.head
    while journal.oldest == 1:
        play(journal, 1, player)
    assert journal.ledger.head - warned > 300
    assert journal.notices == [trimming.WARNING, trimming.TRIMMED]
    for _ in range(500):
        play(journal, 1, player)
        assert kept(journal) >= 5000
    again = restarted(board)
    assert state_of(again.ledger) == state_of(journal.ledger)
    assert len(list(again.lines(again.oldest))) == kept(journal)
    play(again, 1)
    assert trimming.WARNING not in again.notices
    assert not again.make_room(40 * 1024) and kept(again) >= 5000
    again.mark_synced(again.ledger.head)
    assert not again.make_room(300 * 1024) and kept(again) >= 5000
    assert again.make_room(40 * 1024) and kept(again) > 3500
    board.take(40 * 1024, "library")


def history_that_a_laptop_has_goes_without_a_word():
    trimming.KEPT = 1000
    board = Board(64)
    journal = started(board)
    for _ in range(25):
        play(journal, 100)
        journal.mark_synced(journal.ledger.head)
        assert not journal.notices, journal.notices
        journal = restarted(board)
    assert journal.oldest > 1


def the_previous_campaign_goes_before_any_history():
    trimming.KEPT = 100
    board = Board(48)
    journal = started(board)
    play(journal, 300)
    journal.mark_synced(300)
    fill.start(journal, Ledger.start("pool", "next"))
    assert "previous" in os.listdir(board.folder)
    while journal.oldest == 1:
        had_previous = "previous" in os.listdir(board.folder)
        play(journal, 1)
    assert not had_previous


def an_earlier_campaign_that_no_laptop_has_is_kept_and_asked_about():
    trimming.KEPT = 100
    board = Board(48)
    journal = started(board)
    play(journal, 300)
    journal.mark_synced(299)
    fill.start(journal, Ledger.start("pool", "next"))
    play(journal, 2000)
    assert journal.oldest > 1 and trimming.SYNC_OR_DROP in journal.notices
    fill.restore_previous(journal)
    assert journal.ledger.head == 300


def nothing_is_dropped_for_a_file_that_cannot_fit():
    board = Board(48)
    journal = started(board)
    play(journal, 300)
    journal.mark_synced(300)
    fill.start(journal, Ledger.start("pool", "next"))
    assert not journal.make_room(1 << 20) and "previous" in os.listdir(board.folder)
    size = board.free_flash() - 16 * 1024
    assert journal.make_room(size) and "previous" not in os.listdir(board.folder)
    board.take(size)


def play_goes_on_by_trimming_when_other_files_fill_the_flash():
    board = Board(64)
    journal = started(board)
    play(journal, 600)
    fill_up(board)
    lines = play(journal, 1500)
    assert trimming.TRIMMED in journal.notices and 300 < kept(journal) < 1000
    again = restarted(board)
    assert state_of(again.ledger) == state_of(journal.ledger)
    assert list(again.lines(again.oldest)) == lines[-kept(again) :]


def an_action_is_refused_when_nothing_can_be_freed():
    board = Board(40)
    journal = started(board)
    player = TypicalPlayer(journal.ledger)
    play(journal, 10, player)
    fill_up(board)
    try:
        for _ in range(50):
            before = state_of(journal.ledger)
            play(journal, 1, player)
        raise AssertionError("the flash took 50 more actions")
    except NotSaved as refusal:
        assert "full" in refusal.reason
    assert state_of(journal.ledger) == before and not board.shielded
    try:
        fill.start(journal, Ledger.start("step", "next"))
        raise AssertionError("the flash took a new campaign")
    except NotSaved:
        pass
    assert state_of(journal.ledger) == before
    assert state_of(Journal(board).ledger) == before
    board.give_back()
    play(journal, 100, player)
    assert state_of(restarted(board).ledger) == state_of(journal.ledger)


def an_endless_fill_stops_short_of_the_history():
    board = Board(64)
    journal = started(board)
    lines = play(journal, 500)
    other = Ledger.start("pool", "endless")
    staged = fill.Fill(journal)
    staged.write(state_of(other) + b"\n" + header(other.chain))
    try:
        for record in TypicalPlayer(other).play(10000):
            staged.write(record.line + b"\n")
        raise AssertionError("the flash took it all")
    except NotSaved:
        pass
    lines += play(journal, 500)
    assert list(restarted(board).lines(1)) == lines


def damage_is_mended_on_a_full_flash():
    board = Board(64)
    journal = started(board)
    play(journal, 700)
    flip(journal.folder + "/state", 40)
    fill_up(board)
    again = restarted(board)
    assert state_of(again.ledger) == state_of(journal.ledger)
    assert recovery.REPAIRED in again.notices


def a_save_is_one_write_and_a_boot_reads_no_old_history():
    board = Board()
    journal = started(board)
    play(journal, 1500)
    touched = []
    read, write = files.pieces, files.write
    files.pieces = lambda path: touched.append(path) or read(path)
    files.write = lambda path, *rest: touched.append(path) or write(path, *rest)
    journal = restarted(board)
    assert len(touched) <= 7 and not journal.log._listed, touched
    assert len(journal.log.starts) > 12
    player = TypicalPlayer(journal.ledger)
    for _ in range(100):
        play(journal, 1, player)
        touched.clear()
        journal.append(player.next_record())
        assert len(touched) == 1, touched


def a_cut_in_renaming_a_neighbour_does_not_hide_the_campaign():
    board = Board(40)
    journal = started(board)
    play(journal, 5)
    files.write(board.folder + "/board.json", b"{}")  # listed just before `campaign`
    os.mkdir(board.folder + "/elsewhere")
    image = board.flash.blocks[:]
    for operation in range(4):
        board.restart(image)
        board.flash.cut(operation)
        try:
            os.rename(board.folder + "/board.json", board.folder + "/elsewhere/board.json")
        except OSError:
            pass
        assert state_of(restarted(board).ledger) == state_of(journal.ledger)


globals()[sys.argv[1]]()
print("done")
