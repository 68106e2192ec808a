"""Replaces the campaign: staged as `incoming`, checked, renamed `ready`, then swapped in."""

import os
from binascii import crc32

from hitdice_device import heap, memory
from hitdice_device.storage import files, folders
from hitdice_device.storage.journal import NotSaved
from hitdice_device.storage.log import HEADER, MARK, SEGMENT, Log, header, snapshot_ledger
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import LONGEST, parse
from hitdice_rules.refusal import Damaged, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.storage.journal import Journal

_LARGEST_SNAPSHOT = 2 * LONGEST
_START = 32  # bytes of a line that stay together: its checksum and number, or its game
_BATCH = 4092  # a block's worth, since each write costs an erase however small it is


class Fill:
    """Takes a snapshot's lines and then, if there is history, `HD1 <chain before>` and records.

    Every line ends with a newline. The records must reach the snapshot's head or begin just after
    it, and any beyond it are applied. Damaged, TooNew and NotSaved leave the campaign as it was.
    """

    def __init__(self, journal: "Journal") -> None:
        self._journal = journal
        self._folder = journal.hardware.folder + "/incoming"
        # In pieces, since a busy heap may have no room for a long line in one.
        self._line: list[bytes] = []
        self._waiting: list[bytes] = []  # lines for the end of the file at `_path`
        self._path = self._folder + "/state"
        self._written = self._size = self._taken = 0
        self._chain: int | None = None  # None while the snapshot is coming
        self._number = 0
        self._game: list[bytes] = []  # its name, which is the first text in a snapshot
        self._false_start: bool | None = None  # until the old ledger is put down
        journal.staging = self
        self._guarded(self._clear)

    def _clear(self) -> None:
        root = self._journal.hardware.folder
        folders.discard(root, "incoming")
        os.mkdir(self._folder)
        os.mkdir(self._folder + "/log")

    def _guarded(self, step: "Callable[..., None]", *args: object) -> None:
        if self._journal.staging is not self:
            raise NotSaved("The transfer was abandoned")
        try:
            self._journal.write(step, *args)
        except Exception:
            self.abandon()
            raise

    def abandon(self) -> None:
        """What was staged goes at the next fill, or when its room is needed."""
        if self._journal.staging is self:
            self._journal.staging = None
        self._waiting, self._line = [], []

    def write(self, chunk: bytes) -> None:
        """Take the next bytes, cut anywhere."""
        try:
            for at, piece in enumerate(chunk.split(b"\n")):
                if at:
                    line, self._line = self._line, []
                    self._take(line)
                if self._line and len(self._line[-1]) < _START:
                    piece = self._line.pop() + piece
                self._line.append(piece)
            if sum(map(len, self._line)) > LONGEST:
                raise Damaged("a line is too long")
        except (Damaged, NotSaved):
            self.abandon()
            raise

    def _take(self, line: list[bytes]) -> None:
        start, size = line[0], sum(map(len, line))
        if self._chain is not None:
            self._begin_segment_for(line, size, self._chain)
        elif start.startswith(MARK):
            self._flush()
            try:
                self._chain = int(start[len(MARK) :].decode(), 16) & 0xFFFFFFFF
            except ValueError:
                raise Damaged("a header is damaged")
            return
        elif self._size + size > _LARGEST_SNAPSHOT:
            raise Damaged("the snapshot is too long")
        self._game = self._game or start.split(b'"', 2)[1:2]
        self._waiting += line + [b"\n"]
        self._size += size + 1
        if self._size - self._written > _BATCH:
            self._flush()

    def _begin_segment_for(self, line: list[bytes], size: int, chain: int) -> None:
        number = self._number + 1 if self._number else parse(b"".join(line), chain).number
        self._chain = crc32(line[0][8:], chain)
        for piece in line[1:]:
            self._chain = crc32(piece, self._chain)
        if not 0 < number < 10**8 or not line[0].startswith(b"%08x[%d," % (self._chain, number)):
            raise Damaged("a record is damaged")
        if not self._number or self._size + size >= SEGMENT:
            self._flush()
            self._path = "%s/log/%08d" % (self._folder, number)
            self._waiting = [header(chain)]
            self._written, self._size = 0, HEADER
        self._number = number

    def _flush(self) -> None:
        if self._waiting:
            self._taken += self._size - self._written
            # However long it runs on, a fill must not eat the history that is here.
            if self._taken > _LARGEST_SNAPSHOT and not self._journal.make_room(0):
                raise NotSaved("Not saved: the memory is full")
            self._guarded(files.write, self._path, self._waiting, self._written)
            self._waiting, self._written = [], self._size

    def put_down(self) -> None:
        if self._false_start is None:
            self._false_start = _put_down(self._journal)

    def finish(self) -> None:
        """Check all that came, and make it the campaign."""
        try:
            if any(self._line):
                raise Damaged("the last line is unfinished")
            self._flush()
            self.put_down()
            for name, _ in GAMES:  # `_check` would import it with 2 KB less stack
                if [name.encode()] == self._game:
                    load_game(name)
            self._guarded(self._check)
        except Exception:
            self.abandon()
            if self._false_start is not None:
                self._journal.open()
            raise
        self.abandon()
        _take_over(self._journal, bool(self._false_start))

    def _check(self) -> None:
        log = Log(self._folder)
        if self._number:
            log.find_last()
        files.write(self._folder + "/state.old", files.pieces(self._folder + "/state"))
        ledger = snapshot_ledger(files.pieces(self._folder + "/state"))
        if not self._number:
            files.write(log.path(ledger.head + 1), header(ledger.chain))
            log.find_last()
        files.write(self._folder + "/tail", header(ledger.chain))
        log.replay(ledger)
        log.mark_place()
        files.write(self._folder + "/synced", b"%d\n" % ledger.head)
        files.rename(self._folder, self._journal.hardware.folder + "/ready")


def start(journal: "Journal", make: "Callable[[], Ledger]") -> None:
    """The ledger is made only when the old one has left room for its game."""
    fill = Fill(journal)
    fill.put_down()
    root = journal.hardware.folder
    if "campaign" in os.listdir(root):  # so that no laptop takes the new one for a blank board's
        journal.write(files.write, root + "/incoming/started", b"1\n")
    if not fill._false_start and _is_the_lesser_loss(root):  # but here a player has been asked
        journal.write(folders.discard, root, "previous")
    ledger = make()
    for line in ledger.snapshot():
        fill.write(line + b"\n")
    fill.finish()
    journal.ledger = ledger  # the caller's own object, in place of the equal one read back


def has_previous(journal: "Journal") -> bool:
    return not journal.locked and "previous" in os.listdir(journal.hardware.folder)


def bring_back(journal: "Journal") -> None:
    """Exchange the campaign with the one before it."""
    root = journal.hardware.folder
    if not has_previous(journal):
        raise NotSaved("There is no earlier campaign")
    if journal.staging:
        journal.staging.abandon()
    journal.write(files.rename, root + "/previous", root + "/ready")
    _take_over(journal, _put_down(journal))


def _take_over(journal: "Journal", false_start: bool) -> None:
    try:
        _swap(journal, false_start)
    except OSError:
        pass  # opening tries again, and locks the journal if it cannot
    journal.open()
    if journal.locked:
        raise NotSaved(journal.locked)


def _put_down(journal: "Journal") -> bool:
    """Let go of the ledger, since two might not fit. True if its campaign is blank."""
    try:
        if not journal.ledger:
            journal.load()
    except (Damaged, TooNew, OSError):
        return False
    false_start = bool(journal.ledger and journal.ledger.is_blank())
    if journal.ledger and journal.synced > files.number(journal.folder + "/synced"):
        journal.save_synced()  # it is usually kept rounded down
    journal.ledger, journal.midway = None, True
    memory.make_room(2 * heap.AMPLE)  # so that the next game gets this one's place
    return false_start


def swap(journal: "Journal") -> None:
    """Put `ready` in the campaign's place. A boot repeats this until it is done."""
    _swap(journal, _put_down(journal))


def _is_the_lesser_loss(root: str) -> bool:
    """A campaign that a laptop has must not push out an earlier one that is only here."""
    names = os.listdir(root)
    if "previous" not in names or "campaign" not in names:
        return False
    from hitdice_device.storage.earlier import is_only_here

    return is_only_here(root + "/previous") and not is_only_here(root + "/campaign")


def _swap(journal: "Journal", false_start: bool) -> None:
    root = journal.hardware.folder
    with journal:
        if "campaign" in os.listdir(root):
            if false_start or _is_the_lesser_loss(root):
                folders.discard(root, "campaign")
            else:
                folders.discard(root, "previous")
                files.rename(journal.folder, root + "/previous")
        files.rename(root + "/ready", journal.folder)
