"""Cuts the power at each write and erase of recovery from damage. Run by MicroPython.

Arguments: game, and n to try one cut in n. Prints the number of cuts by kind of damage, as JSON.
"""

import json
import os
import sys

from hitdice_device.storage import files
from hitdice_device.storage.journal import Journal
from tests.firmware.storage.flash_chip import Board
from tests.firmware.storage.helpers import flip, play, started, state_of, whole_history, wreck


def damages(journal):
    log, folder = journal.log, journal.folder
    recent = journal.snapshot_head + 3
    segment = log.path(max(start for start in log.starts if start <= recent))
    return {
        "byte in the tail": lambda: flip(folder + "/tail", 30),
        "missing tail": lambda: os.remove(folder + "/tail"),
        "recent record": lambda: wreck(segment, recent),
        "old record": lambda: wreck(log.path(1), 20),
        "snapshot": lambda: flip(folder + "/state", 50),
        "snapshot and record": lambda: (flip(folder + "/state", 50), wreck(segment, recent)),
        "both snapshots": lambda: (flip(folder + "/state", 3), flip(folder + "/state.old", 3)),
    }


def outcome(board):
    """Start, read all the history, and give all that matters of the result."""
    journal = Journal(board)
    history = whole_history(journal)
    kept = board.folder + ("/damaged" if journal.ledger else "/damaged.1")
    copies = [files.read(kept + "/" + name) for name in sorted(os.listdir(kept)) if name != "log"]
    losses = files.numbers(journal.folder + "/shortened")
    return state_of(journal.ledger), history, journal.locked, copies, losses


def run(game, one_in):
    board = Board(64)
    flash = board.flash
    journal = started(board, game)
    play(journal, 200)
    while (
        journal.log.flushed < journal.snapshot_head + 20 or journal.log.head == journal.log.flushed
    ):
        play(journal, 1)
    sound = flash.blocks[:]
    cuts = {}
    for name, damage in damages(journal).items():
        board.restart(sound)
        damage()
        image = flash.blocks[:]
        board.restart()
        start = flash.operations
        expected = outcome(board)
        assert expected[3] and not expected[2]
        trials = [(at, half) for at in range(flash.operations - start) for half in (False, True)]
        cuts[name] = 0
        for at in range(0, len(trials), one_in):
            board.restart(image)
            flash.cut(*trials[at])
            try:
                outcome(board)
            except OSError:
                pass
            assert flash.dead
            board.restart()
            assert outcome(board) == expected, (name, trials[at])
            cuts[name] += 1
    return cuts


print(json.dumps(run(sys.argv[1], int(sys.argv[2]))))
