"""Cuts the power at each write and erase of a script, on real littlefs. Run by MicroPython.

Arguments: game, one of `CHIPS`, actions, and n to try one cut in n (1 for all of them).
Prints the number of cuts by what they interrupted, as JSON, or fails at the first bad restart.
"""

import gc
import json
import sys
from binascii import crc32

from hitdice_device.link.requests import Requests
from hitdice_device.storage import fill, seed, trimming
from hitdice_device.storage.journal import Journal
from hitdice_device.storage.store import NotSaved
from hitdice_rules import wire
from hitdice_rules.dice import Generator
from hitdice_rules.ledger import Ledger
from tests.firmware.storage.flash_chip import BLOCK, PICO, SMALL, Board
from tests.firmware.storage.helpers import fill_stream, state_of
from tests.rigs.random_play import RandomPlayer

EPISODE = 8  # steps between restarts of the uninterrupted run
# Blocks, blocks that other files take, actions kept, and actions played before the first cut.
# A roomy chip trims ahead of need, during a pause, and a cramped one only when a write fails: both
# within a few hundred actions. An aged one is as a user has it, after a year of play.
CHIPS = {
    "roomy": (PICO, PICO - 34, 100, 0),
    "cramped": (SMALL, SMALL - 26, trimming.KEPT, 0),
    "aged": (PICO, 64, trimming.KEPT, 11_000),
}
SPACE_NOTICES = "Storage is "


def script(game, actions):
    """Steps of (kind, argument, state after it, every line so far)."""
    ledger = Ledger.start(game, "first", advanced=True)
    player = RandomPlayer(ledger, 1, wrong=0)
    lines = []
    yield "start", list(ledger.snapshot()), state_of(ledger), lines
    for count in range(1, actions):
        if count == actions - 20:
            ledger = Ledger.start(game, "second")
            player, lines = RandomPlayer(ledger, 2, wrong=0), []
            yield "start", list(ledger.snapshot()), state_of(ledger), lines
        if count in (60, actions - 40):  # the laptop has played on, and sends the undo window
            lines += [record.line for record in player.play(5)]
            yield "fill", fill_stream(ledger, lines, 48), state_of(ledger), lines
        pushed = count % 50 > 40
        record = player.next_record("L%05d" % count if pushed else "")
        ledger.append(record)
        lines.append(record.line)
        kind = "push" if pushed else "undo" if record.code <= 2 else "save"
        yield kind, record.line, state_of(ledger), lines
        if count % 50 == 49:
            yield "mark", ledger.head, state_of(ledger), lines
        if not 100 < count % 300 < 230:  # a long stretch with no pause forces upkeep on a save
            yield "pause", None, state_of(ledger), lines


class Laptop:
    """Sends real frames to the firmware's end of the link, and stands in for its screens."""

    def __init__(self, journal):
        self.requests = Requests(journal.hardware, journal, self)

    def ask(self, *request):
        frame, _ = self.requests.answer(wire.encode([1, 0] + list(request)))
        reply = wire.decode(frame)[1]
        if reply[1] == "no":
            raise NotSaved(reply[3])
        return reply[2]

    def send(self, data, *request):
        for at in range(0, len(data), wire.CHUNK):
            self.ask(*request, at, len(data), wire.pack(data[at : at + wire.CHUNK]))

    def is_player_typing(self, *_):
        return False

    show_record = close_screens = show_progress = is_player_typing


def take(journal, kind, argument):
    laptop = Laptop(journal)
    if kind == "start":
        fill.start(journal, Ledger.restore(argument))
    elif kind == "fill":
        if journal.ledger:  # as a laptop does, once it has made its backup
            laptop.ask("done", journal.ledger.head)
        laptop.send(argument, "put", "campaign")
        laptop.ask("keep", "campaign", crc32(argument), *laptop.ask("head"))
    elif kind == "push":
        laptop.send(argument, "push", *laptop.ask("head"))
    elif kind == "mark":
        laptop.ask("done", argument)
    elif kind == "pause":
        while journal.do_upkeep():
            pass
    else:
        journal.append(journal.ledger.read(argument))


def boot(board):
    journal = Journal(board)
    seed.generator(board)
    return journal


class Trial:
    """One episode, from an image of the flash and the state that it holds."""

    def __init__(self, board, image, before, steps):
        self.board, self.image, self.steps = board, image, steps
        self.states = [before] + [step[2] for step in steps]

    def uninterrupted(self):
        """What each write or erase belongs to. Leaves the flash as the episode does."""
        board = self.board
        board.restart(self.image)
        start = board.flash.operations
        journal = boot(board)
        labels = ["boot"] * (board.flash.operations - start)
        self.oldest = [journal.oldest]
        for kind, argument, state, _ in self.steps:
            was = journal.ledger and (journal.oldest, journal.snapshot_head, journal.log.flushed)
            take(journal, kind, argument)
            assert state_of(journal.ledger) == state
            assert not board.shielded
            if kind not in ("start", "fill"):
                now = journal.oldest, journal.snapshot_head, journal.log.flushed
                upkeep = [n for n, a, b in zip(("trim", "snapshot", "fold"), was, now) if a != b]
                kind = upkeep[0] if upkeep else kind
            labels += [kind] * (board.flash.operations - start - len(labels))
            self.oldest.append(journal.oldest)
        return labels

    def cut(self, operation, half):
        """Gives the number of further cuts that it made while the board was starting again."""
        board = self.board
        board.restart(self.image)
        board.flash.cut(operation, half)
        journal = boot(board)
        done = 0  # steps that returned, so that their results were shown
        while not board.flash.dead:
            try:
                take(journal, *self.steps[done][:2])
            except (NotSaved, OSError):
                assert board.flash.dead
                break
            done += 1
        wreck = board.flash.blocks[:]
        board.restart()
        start = board.flash.operations
        Journal(board)
        writes = board.flash.operations - start
        for again in range(writes):
            board.restart(wreck)
            board.flash.cut(again, half)
            Journal(board)
            self.check(done)
        board.restart(wreck)
        self.check(done)
        return writes

    def check(self, done):
        self.board.restart()
        journal = Journal(self.board)
        assert not journal.locked, journal.locked
        assert all(n.startswith(SPACE_NOTICES) for n in journal.notices), journal.notices
        state, before = state_of(journal.ledger), self.states[done]
        if state and before and state[:2] == b"[2" and state[2:-8] == before[2:-8]:
            state = before  # the upgrade was saved, and not yet the action that needs it
        assert state in self.states[done : done + 2], "the state is neither before nor after"
        if state != self.states[done]:
            done += 1
        assert journal.oldest <= max(self.oldest[done : done + 2]), "history went early"
        for kind, argument, _, _ in self.steps[done:]:  # play goes on from there
            take(journal, kind, argument)
        self.board.restart()
        journal = Journal(self.board)
        assert state_of(journal.ledger) == self.states[-1]
        lines = self.steps[-1][3][journal.oldest - 1 : journal.ledger.head]
        assert list(journal.lines(journal.oldest)) == lines, "the history differs"
        assert not journal.notices, journal.notices


def run(game, chip, actions, one_in):
    blocks, taken, trimming.KEPT, age = CHIPS[chip]
    board = Board(blocks, taken * BLOCK)
    lots = Generator(b"cuts")
    gc.threshold(16 << 20)  # or the steps are strewn over the heap, and their list cannot grow
    steps = list(script(game, age + actions))
    image, state, cuts = board.flash.blocks[:], None, {"restart": 0}
    for at in range(0, len(steps), EPISODE):
        trial = Trial(board, image, state, steps[at : at + EPISODE])
        labels = trial.uninterrupted()
        image, state = board.flash.blocks[:], trial.states[-1]
        if at < len(steps) * age // (age + actions):
            continue
        for operation, label in enumerate(labels):
            rarity = one_in if label in ("boot", "save", "fold") else (one_in + 4) // 5
            for half in (False, True):
                if lots.face(rarity) == 1 or label not in cuts:
                    try:
                        cuts["restart"] += trial.cut(operation, half)
                    except Exception:
                        print("at step", at, "operation", operation, label, "half:", half)
                        raise
                    cuts[label] = cuts.get(label, 0) + 1
    return cuts


if __name__ == "__main__":
    print(json.dumps(run(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))))
