"""Replaces the campaign: staged as `incoming`, checked, renamed `ready`, then swapped in."""

import os
from binascii import crc32

from hitdice_device.storage import files, folders
from hitdice_device.storage.log import HEADER, MARK, SEGMENT, Log, header, snapshot_ledger
from hitdice_device.storage.store import NotSaved
from hitdice_device.storage.swap import close_campaign, only_previous_is_unsynced, swap
from hitdice_rules import const
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import MAX_RECORD_BYTES, parse
from hitdice_rules.refusal import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.storage.journal import Journal

_LARGEST_SNAPSHOT = 2 * MAX_RECORD_BYTES
_START = const(32)  # bytes of a line that stay together: its checksum and number, or its game
_BATCH = const(4092)  # a block's worth, since each write costs an erase however small it is
_MAX_PIECES = const(256)  # in a batch, or very short lines would fill the RAM with a list


class Fill:
    """Takes a snapshot's lines and then, if there is history, `HD1 <chain before>` and records.

    Every line ends with a newline. The records must reach the snapshot's head or begin just after
    it, and any beyond it are applied. Damaged, TooNew and NotSaved leave the campaign as it was.
    """

    def __init__(self, journal: "Journal") -> None:
        self._journal = journal
        self._folder = journal.hardware.folder + "/incoming"
        # The unfinished line, in pieces, since the heap may have no room for a long one whole.
        self._line: list[bytes] = []
        self._unwritten: list[bytes] = []  # lines for the end of the file at `_path`
        self._path = self._folder + "/state"
        self._written = self._size = self._total_written = 0
        self._chain: int | None = None  # None while the snapshot is coming
        self._number = 0
        self._game: list[bytes] = []  # its name, which is the first text in a snapshot
        self._old_campaign_is_unused: bool | None = None  # until that campaign is closed
        journal.staged_fill = self
        self._write_or_abandon(self._clear)

    def _clear(self) -> None:
        root = self._journal.hardware.folder
        folders.delete(root, "incoming")
        os.mkdir(self._folder)
        os.mkdir(self._folder + "/log")

    def _write_or_abandon(self, step: "Callable[..., None]", *args: object) -> None:
        if self._journal.staged_fill is not self:
            raise NotSaved("The transfer was abandoned")
        try:
            self._journal.write(step, *args)
        except Exception:
            self.abandon()
            raise

    def abandon(self) -> None:
        """The staged files are deleted at the next fill, or when their space is needed."""
        if self._journal.staged_fill is self:
            self._journal.staged_fill = None
        self._unwritten, self._line = [], []

    def write(self, chunk: bytes) -> None:
        """Take the next bytes, cut anywhere."""
        try:
            if b"\n\n" in chunk:  # a list of so many lines could be larger than the free RAM
                raise Damaged("a line is empty")
            for at, piece in enumerate(chunk.split(b"\n")):
                if at:
                    line, self._line = self._line, []
                    self._take(line)
                if self._line and len(self._line[-1]) < _START:
                    piece = self._line.pop() + piece
                self._line.append(piece)
            if sum(map(len, self._line)) > MAX_RECORD_BYTES:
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
        self._unwritten += line + [b"\n"]
        self._size += size + 1
        if self._size - self._written > _BATCH or len(self._unwritten) > _MAX_PIECES:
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
            self._unwritten = [header(chain)]
            self._written, self._size = 0, HEADER
        self._number = number

    def _flush(self) -> None:
        if self._unwritten:
            self._total_written += self._size - self._written
            # An upload with no end must not push out the present campaign's history.
            if self._total_written > _LARGEST_SNAPSHOT and not self._journal.make_room(0):
                raise NotSaved("Not saved: the storage is full")
            self._write_or_abandon(files.write, self._path, self._unwritten, self._written)
            self._unwritten, self._written = [], self._size

    def close_old_campaign(self) -> bool:
        """True if it was never used."""
        if self._old_campaign_is_unused is None:
            self._old_campaign_is_unused = close_campaign(self._journal)
        return self._old_campaign_is_unused

    def finish(self) -> None:
        """Check all that came, and make it the campaign."""
        try:
            if any(self._line):
                raise Damaged("the last line is unfinished")
            self._flush()
            self.close_old_campaign()
            for name, _ in GAMES:  # within `_check`, too little stack is left for the import
                if [name.encode()] == self._game:
                    load_game(name)
            self._write_or_abandon(self._check)
        except Exception:
            self.abandon()
            if self._old_campaign_is_unused is not None:
                self._journal.open()
            raise
        self.abandon()
        _swap_and_open(self._journal, self.close_old_campaign())

    def _check(self) -> None:
        """Load the staged campaign, write its remaining files, and rename it to `ready`."""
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
        log.save_bookmark()
        files.write(self._folder + "/synced", b"%d\n" % ledger.head)
        files.rename(self._folder, self._journal.hardware.folder + "/ready")


def start(journal: "Journal", ledger: Ledger) -> None:
    """Begin a campaign. The one before it is kept as `previous`, unless it was never used."""
    fill = Fill(journal)
    old_campaign_is_unused = fill.close_old_campaign()
    root = journal.hardware.folder
    if "campaign" in os.listdir(root):  # so that no laptop takes the new one for a blank board's
        journal.write(files.write, root + "/incoming/started", b"1\n")
    # `swap` would keep `previous` in this case, but a player has agreed to its deletion.
    if not old_campaign_is_unused and only_previous_is_unsynced(root):
        delete_previous(journal)
    for line in ledger.snapshot():
        fill.write(line + b"\n")
    fill.finish()
    journal.ledger = ledger  # the caller's own object, in place of the equal one read back


def start_game(journal: "Journal", game: str = GAMES[0][0]) -> None:
    """Begin a campaign of this game, unless the present one is of it and has never been used."""
    ledger = journal.ledger
    if not (ledger and ledger.game.name == game and ledger.is_blank()):
        campaign = "".join(["%02x" % (journal.generator().face(256) - 1) for _ in range(6)])
        start(journal, Ledger.start(game, campaign, usual=True))


def has_previous(journal: "Journal") -> bool:
    return not journal.locked and "previous" in os.listdir(journal.hardware.folder)


def delete_previous(journal: "Journal") -> None:
    journal.write(folders.delete, journal.hardware.folder, "previous")


def restore_previous(journal: "Journal") -> None:
    """Exchange the campaign with the one before it."""
    root = journal.hardware.folder
    if not has_previous(journal):
        raise NotSaved("There is no earlier campaign")
    journal.staged_fill = None
    journal.write(files.rename, root + "/previous", root + "/ready")
    _swap_and_open(journal, close_campaign(journal))


def _swap_and_open(journal: "Journal", old_campaign_is_unused: bool) -> None:
    try:
        swap(journal, old_campaign_is_unused)
    except OSError:
        pass  # opening tries again, and locks the journal if it cannot
    journal.open()
    if journal.locked:
        raise NotSaved(journal.locked)
