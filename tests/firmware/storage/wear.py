"""Counts erases over 1,000 actions on real littlefs. Run by MicroPython; prints JSON.

Arguments: game, `idle` or `busy` (whether upkeep runs between actions), history before the count,
players, most foes.
"""

import json
import sys

from hitdice_device.storage import fill
from hitdice_device.storage.journal import Journal
from hitdice_rules.ledger import Ledger
from tests.firmware.storage.flash_chip import Board
from tests.rigs.random_play import TypicalPlayer

ACTIONS = 1000
TAKEN = 260 * 1024  # so that trimming begins before the flash is quite full


def measure(game, pauses, history, party, foes):
    board = Board(taken=TAKEN, clock=True)
    flash = board.flash
    journal = Journal(board)
    fill.start(journal, Ledger.start(game, "wear"))
    player = TypicalPlayer(journal.ledger, 1, party=party, foes=foes)
    for count in range(history + ACTIONS):
        if count in (0, history):
            first, size, slow_saves, replay, pieces = flash.erases, 0, 0, 0, [0]
        record = player.next_record()
        size += len(record.line) + 1
        before = flash.erases
        journal.append(record)
        slow_saves += flash.erases > before
        replay = max(replay, journal.ledger.head - journal.snapshot_head)
        while pauses:
            before = flash.erases
            if not journal.do_upkeep():
                break
            pieces.append(flash.erases - before)
    return {
        "erases": (flash.erases - first) / ACTIONS,
        "record_bytes": size / ACTIONS,
        "saves_with_an_erase": slow_saves / ACTIONS,
        "most_erases_in_a_pause": max(pieces),
        "pauses_with_more_than_one": len([n for n in pieces if n > 1]) / len(pieces),
        "longest_replay": replay,
        "kept": journal.ledger.head - journal.oldest + 1,
        "notices": journal.notices,
    }


if __name__ == "__main__":
    game, mode, *numbers = sys.argv[1:]
    print(json.dumps(measure(game, mode == "idle", *map(int, numbers))))
