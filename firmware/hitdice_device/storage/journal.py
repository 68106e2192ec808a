"""The campaign on flash: saves each record before it counts, and opens whatever a cut left."""

import os

from hitdice_device.storage import files
from hitdice_device.storage.log import HEADER, INLINE, Log, snapshot_ledger
from hitdice_rules.record import FORMAT, checksum, parse
from hitdice_rules.refusal import Damaged, Refused, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from hitdice_device.hardware import Hardware
    from hitdice_device.storage.fill import Fill
    from hitdice_rules.generator import Generator
    from hitdice_rules.ledger import Ledger
    from hitdice_rules.record import Record

# What a boot would have to replay is counted in bytes, and each record as so many more.
_RECORD = 80
_SNAPSHOT_DUE = 7000
_SNAPSHOT_OVERDUE = 10000
_FOLD_DUE = INLINE - 80  # a usual record would no longer fit
_MARK_STEP = 64  # a sync after every action must not cost a write each time
ROOMY = 128 * 1024  # with this much free flash, and
FEW_SEGMENTS = 120  # no more segments than this, trimming has nothing to say


class NotSaved(Refused):
    """Flash would not take it. Nothing has changed."""


class Journal:
    """`ledger` is None before any campaign, and is a new object after `start` or a fill."""

    log: Log

    def __init__(self, hardware: "Hardware") -> None:
        self.hardware = hardware
        self.folder = hardware.folder + "/campaign"
        self.ledger: Ledger | None = None
        self.notices: list[str] = []
        self.locked = ""  # why flash must be left alone
        self.told: list[str] = []
        self.staging: Fill | None = None
        self.meanwhile: Callable[[], object] = tuple  # called now and then during long work
        # Set when the ledger or the log is touched, and cleared by a caller that has finished.
        self.midway = False
        self.rolling: Generator | None = None
        self._shields = 0
        self.open()

    def __enter__(self) -> None:
        """Keeps Ctrl-C out of littlefs."""
        self._shields += 1
        self.midway = True
        self.hardware.port.shield(True)

    def __exit__(self, *_: object) -> None:
        self._shields -= 1
        self.hardware.port.shield(self._shields > 0)

    def open(self) -> None:
        self.ledger = None
        self.pulled = -1  # see `synced`
        self._drafted: int | None = None  # the head of a snapshot that is not yet `state`
        self._check_space = True
        with self:
            files.finish_renames(self.hardware.folder)
        try:
            names = os.listdir(self.hardware.folder)
            if "ready" in names:
                from hitdice_device.storage.fill import swap

                swap(self)
            elif "campaign" not in names:
                return
            try:
                self.load()
            except (Damaged, OSError):
                from hitdice_device.storage.recovery import recover

                recover(self)
        except TooNew:
            self.locked = "A newer Hit Dice saved this campaign. Run hitdice flash to update."
        except (Damaged, NotSaved, OSError):
            self.locked = "The campaign cannot be opened. Run hitdice doctor."

    def reopen(self) -> bool:
        """Go by what is on flash, after work was cut short. True if the ledger in RAM was right."""
        if not self.midway:
            return True
        old = self.ledger
        try:
            self.open()
        except MemoryError:
            self.ledger = old  # for the next try to compare with
            raise
        new = self.ledger
        if not (old and new):
            return old is new
        sound = (old.chain, old.done, old.undone) == (new.chain, new.done, new.undone)
        if sound and old.state_hash() == new.state_hash():
            self.ledger = old  # screens refer to its creatures
        return self.ledger is old

    def position(self) -> "tuple[str, int] | None":
        """It differs after anything has been saved."""
        return (self.ledger.campaign, self.ledger.chain) if self.ledger else None

    def load(self) -> None:
        """Read the snapshot and the records after it, or raise."""
        self.log = Log(self.folder)
        try:
            self.log.find_last()
            ledger = snapshot_ledger(files.pieces(self.folder + "/state"))
            self.saved = ledger.head
            self._debt = self.log.replay(ledger) + _RECORD * (ledger.head - self.saved)
        finally:
            self.log.forget()
        self.ledger = ledger

    def generator(self) -> "Generator":
        # Made at the first roll, so that the moment of a human press is part of the seed.
        if not self.rolling:
            from hitdice_device.storage import seed

            self.rolling = seed.generator(self.hardware, self.position())
        return self.rolling

    def tell(self, notice: str) -> None:
        """Pass a sentence to the display, once in a boot."""
        if notice not in self.told:
            self.told.append(notice)
            self.notices.append(notice)

    def start(self, ledger: "Ledger") -> None:
        """Begin a campaign. The one before it is kept as `previous`."""
        from hitdice_device.storage.fill import start

        start(self, lambda: ledger)

    def fill(self) -> "Fill":
        """Begin to stage a campaign that will replace this one. Abandons any earlier fill."""
        from hitdice_device.storage.fill import Fill

        return Fill(self)

    def append(self, record: "Record") -> None:
        """Save the record, then apply it. NotSaved and Damaged change nothing."""
        ledger = self.ledger
        if not ledger:
            raise NotSaved(self.locked or "There is no campaign")
        if record.number != ledger.head + 1 or record.chain != checksum(record.line, ledger.chain):
            raise Damaged("a record is out of place")
        # One that does not fit must never reach flash, where it would fail at every boot.
        self.midway = True
        ledger.table.apply(record.changes)
        ledger.table.revert(record.changes)
        if ledger.format < FORMAT:
            self._migrate(ledger)
        if self._debt > _SNAPSHOT_OVERDUE or self._drafted:  # play has left no pause
            while self.idle():
                pass
        self.write(self.log.add, record)
        ledger.append(record)
        self._debt += _RECORD + len(record.line)

    def _migrate(self, ledger: "Ledger") -> None:
        """Rewrite an older release's snapshot in today's format. Its records need no change.

        This comes before any new record, so that older firmware leaves the campaign alone.
        """
        self.write(self.draft_snapshot)
        self.write(self.adopt_snapshot)
        ledger.format = FORMAT

    def write(self, writer: "Callable[..., object]", *args: "Any") -> None:
        """Call something that writes to flash and is safe to repeat, making room if it fails."""
        if self.locked:
            raise NotSaved(self.locked)
        with self:
            failures = 0
            while True:
                try:
                    writer(*args)
                    return
                except OSError as error:
                    failures += 1
                    # littlefs can overlook blocks that were freed lately, until it has failed once.
                    if failures % 2 == 0:
                        from hitdice_device.storage.trimming import after_failure

                        after_failure(self, error)

    def idle(self) -> bool:
        """Do one piece of upkeep, of about one erase. False if there was none to do."""
        if not self.ledger:
            return False
        log = self.log
        log.forget()
        try:
            if self.ledger.format < FORMAT:
                self._migrate(self.ledger)
            elif self._drafted is not None:
                self.write(self.adopt_snapshot)
            elif len(log.tail) > (HEADER if self._debt > _SNAPSHOT_OVERDUE else _FOLD_DUE):
                self.write(log.fold)
            elif self._debt > _SNAPSHOT_DUE and log.folded == log.head:
                self.write(self.draft_snapshot)
            elif self._check_space:
                self._check_space = False
                if len(log.starts) > FEW_SEGMENTS or self.hardware.system.free_flash() < ROOMY:
                    from hitdice_device.storage.trimming import trim_ahead

                    self._check_space = trim_ahead(self)
            else:
                return False
        except (NotSaved, OSError):  # the next save will say so, if it matters
            return False
        return True

    def draft_snapshot(self) -> None:
        """Recovery counts on a snapshot's records being in segments, not in the tail."""
        assert self.ledger
        self._drafted = None
        self.log.fold()
        self.log.mark_place()
        self.meanwhile()
        lines = []
        for line in self.ledger.snapshot():
            lines.append(line + b"\n")
            self.meanwhile()
        files.write(self.folder + "/state.new", lines)
        self._drafted = self.ledger.head
        self._debt = 0

    def adopt_snapshot(self) -> None:
        assert self._drafted is not None
        path = self.folder + "/state"
        if "state" in os.listdir(self.folder):
            files.rename(path, path + ".old")
        files.rename(path + ".new", path)
        self.saved, self._drafted = self._drafted, None
        self._check_space = True

    @property
    def oldest(self) -> int:
        """The number of the oldest record kept, or of the next one if none is."""
        return self.log.starts[0] if self.ledger else 1

    def lines(self, number: int) -> "Iterator[bytes]":
        """Checked lines from this number on, without newlines, up to the head or a gap."""
        mended = 0
        while self.ledger and (number > self.saved or number >= self.oldest):
            try:
                for line in self.log.read(number):
                    yield line
                    number += 1
                return
            except (Damaged, OSError):
                if number == mended:
                    return
                from hitdice_device.storage.recovery import mend_history

                mend_history(self, number)
                mended = number

    def _line(self, number: int) -> bytes:
        for line in self.lines(number):
            if len(line) > INLINE:  # reading it will take all the room that there is
                self.log.forget()
            return line
        return b""

    def fetch(self, number: int) -> "Record | None":
        line = self._line(number)
        return parse(line) if line else None

    def first_kept(self, number: int) -> int:
        """This number if its record is kept, or else the number after the gap that it is in."""
        while self.ledger and number <= self.log.folded and not self._line(number):
            number = min([at for at in self.log.starts if at > number] + [self.log.folded + 1])
        return number

    def chain_at(self, number: int) -> int | None:
        """The chain after this record, if it or the next one is kept."""
        if not self.ledger:
            return None
        if number == self.ledger.head:
            return self.ledger.chain
        for line in self.lines(number):
            return int(line[:8].decode(), 16)
        if number + 1 in self.log.starts and self._line(number + 1):
            first = self.log.segment(number + 1, number + 1)[0]
            return int(first[HEADER - 9 : HEADER - 1].decode(), 16)
        return None

    @property
    def synced(self) -> int:
        """A laptop has the records up to this one. A restart may round it down."""
        if self.pulled < 0:
            self.pulled = files.number(self.folder + "/synced")
        return self.pulled

    def mark_synced(self, number: int) -> None:
        if self.ledger and self.synced < number <= self.ledger.head:
            due, self.pulled = number // _MARK_STEP > self.pulled // _MARK_STEP, number
            if due:
                self.save_synced()

    def save_synced(self) -> None:
        try:
            self.write(files.write, self.folder + "/synced", b"%d\n" % self.pulled)
        except NotSaved:  # the worst that follows is a needless warning
            pass

    def make_room(self, size: int) -> bool:
        """Free enough flash for a file of this size, if that leaves enough of the history."""
        from hitdice_device.storage.trimming import make_room

        return make_room(self, size)
