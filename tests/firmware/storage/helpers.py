"""What the storage tests share. Runs on both interpreters."""

from hitdice_device.storage import files, fill
from hitdice_device.storage.journal import Journal
from hitdice_device.storage.log import header
from hitdice_rules.ledger import Ledger
from tests.rigs.random_play import TypicalPlayer

INSTALLED = 324 * 1024  # of flash, by the firmware


class FolderBoard:
    """As much of `Hardware` as storage uses, over an ordinary folder."""

    def __init__(self, folder, entropy=b"stuck"):
        self.folder = str(folder)
        self.port = self.system = self
        self.shielded = False
        self.id = entropy

    def shield(self, on):
        self.shielded = on

    def free_flash(self):
        return 1 << 20

    def entropy(self):
        return self.id


def state_of(ledger):
    """Everything that a ledger holds, in a form that can be compared."""
    return ledger and b"\n".join(ledger.snapshot())


def settle(journal):
    while journal.do_upkeep():
        pass


def play(journal, count, player=None):
    """Save some actions, pausing after each, and give their lines."""
    player = player or TypicalPlayer(journal.ledger, journal.ledger.head)
    lines = []
    for _ in range(count):
        record = player.next_record()
        journal.append(record)
        lines.append(record.line)
        settle(journal)
    return lines


def started(board, game="pool", campaign="test"):
    journal = Journal(board)
    fill.start(journal, Ledger.start(game, campaign))
    return journal


def fill_stream(ledger, lines, window):
    """What a laptop sends to fill a board: a snapshot, and the last of these lines."""
    before = int(lines[-window - 1][:8].decode(), 16)
    return state_of(ledger) + b"\n" + header(before) + b"\n".join(lines[-window:]) + b"\n"


def whole_history(journal):
    """Every line that can be read, across any gaps."""
    lines = []
    number = journal.first_kept(1)
    while journal.ledger and number <= journal.ledger.head:
        run = list(journal.lines(number))
        assert run, "record %d is said to be kept" % number
        lines += run
        number = journal.first_kept(number + len(run))
    return lines


def flip(path, at, bits=0x55):
    data = bytearray(files.read(str(path)))
    data[at] ^= bits
    files.write(str(path), bytes(data))


def wreck(path, number):
    """Overwrite a whole record, which is past repair."""
    lines = files.read(str(path)).split(b"\n")
    (at,) = [at for at, line in enumerate(lines) if line[8:].startswith(b"[%d," % number)]
    lines[at] = b"\xff" * len(lines[at])
    files.write(str(path), b"\n".join(lines))
