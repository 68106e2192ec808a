"""The campaign in flash: saves each record before it is applied, and survives any power cut."""

import os

from hitdice_device.storage import files
from hitdice_device.storage.log import HEADER, INLINE
from hitdice_device.storage.store import FEW_SEGMENTS, RECORD_COST, NotSaved, Store
from hitdice_rules import const
from hitdice_rules.record import FORMAT, checksum, parse
from hitdice_rules.refusal import Damaged, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hitdice_device.hardware import Hardware
    from hitdice_rules.generator import Generator
    from hitdice_rules.ledger import Ledger
    from hitdice_rules.record import Record

# Limits of `Store.replay_cost`. The first waits for a pause in play, and the second does not.
_SNAPSHOT_DUE = const(7000)
_SNAPSHOT_OVERDUE = const(10000)
_FLUSH_DUE = INLINE - 80  # a usual record would no longer fit in the tail
_AMPLE_FLASH = const(128 * 1024)  # with this much free, there is no need to load `trimming`


class Journal(Store):
    """The modules for rare work, such as `recovery`, are imported only when there is some."""

    def __init__(self, hardware: "Hardware") -> None:
        super().__init__(hardware)
        self.seeded_generator: Generator | None = None
        self.open()

    def open(self) -> None:
        """Load the campaign, finishing or repairing whatever a power cut or damage has left."""
        self.ledger = self.new_snapshot_head = None
        self.cached_synced = -1
        self._space_check_due = True
        with self:
            files.finish_renames(self.hardware.folder)
        try:
            names = os.listdir(self.hardware.folder)
            if "ready" in names:
                from hitdice_device.storage.swap import close_campaign, swap

                swap(self, close_campaign(self))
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

    def generator(self) -> "Generator":
        """The dice. They are seeded at the first roll, so the time of a press is in the seed."""
        if not self.seeded_generator:
            from hitdice_device.storage import seed

            position = (self.ledger.campaign, self.ledger.chain) if self.ledger else None
            self.seeded_generator = seed.generator(self.hardware, position)
        return self.seeded_generator

    def append(self, record: "Record") -> None:
        """Save the record, then apply it. NotSaved and Damaged change nothing."""
        ledger = self.ledger
        if not ledger:
            raise NotSaved(self.locked or "There is no campaign")
        if record.number != ledger.head + 1 or record.chain != checksum(record.line, ledger.chain):
            raise Damaged("a record is out of place")
        # A record that does not fit the table must not reach flash, or every boot would fail.
        ledger.table.apply(record.changes)
        ledger.table.revert(record.changes)
        if ledger.format < FORMAT:
            self._migrate(ledger)
        if self.replay_cost > _SNAPSHOT_OVERDUE or self.new_snapshot_head:  # play has not paused
            while self.do_upkeep():
                pass
        self.write(self.log.add, record)
        ledger.append(record)
        self.replay_cost += RECORD_COST + len(record.line)

    def _migrate(self, ledger: "Ledger") -> None:
        """Rewrite an older release's snapshot in today's format. Its records need no change.

        This comes before any new record, so that older firmware leaves the campaign alone.
        """
        self.write(self.write_snapshot)
        self.write(self.commit_snapshot)
        ledger.format = FORMAT

    def do_upkeep(self) -> bool:
        """Do one piece of upkeep, of about one erase. False if there was none to do."""
        if not self.ledger:
            return False
        log = self.log
        log.clear_cache()
        overdue = self.replay_cost > _SNAPSHOT_OVERDUE
        try:
            if self.ledger.format < FORMAT:
                self._migrate(self.ledger)
            elif self.new_snapshot_head is not None:
                self.write(self.commit_snapshot)
                self._space_check_due = True
            elif len(log.tail) > (HEADER if overdue else _FLUSH_DUE):
                self.write(log.flush_tail)
            elif self.replay_cost > _SNAPSHOT_DUE and log.flushed == log.head:
                self.write(self.write_snapshot)
            elif self._space_check_due:
                self._check_space()
            else:
                return False
        except (NotSaved, OSError):  # if the fault lasts, the next save reports it
            return False
        return True

    def _check_space(self) -> None:
        self._space_check_due = False
        segments = len(self.log.starts)
        self.on_progress()
        if segments > FEW_SEGMENTS or self.hardware.system.free_flash() < _AMPLE_FLASH:
            from hitdice_device.storage.trimming import trim_early

            self._space_check_due = trim_early(self)

    def free_space(self, error: OSError) -> None:
        from hitdice_device.storage.trimming import free_space

        free_space(self, error)

    def make_room(self, size: int) -> bool:
        """Free enough flash for a file of this size, if that leaves enough of the history."""
        from hitdice_device.storage.trimming import make_room

        return make_room(self, size)

    @property
    def oldest(self) -> int:
        """The number of the oldest record kept, or of the next one if none is."""
        return self.log.starts[0] if self.ledger else 1

    def lines(self, number: int) -> "Iterator[bytes]":
        """Checked lines from this number on, without newlines, up to the head or a gap."""
        repaired_at = 0
        while self.ledger and (number > self.snapshot_head or number >= self.oldest):
            try:
                for line in self.log.read(number):
                    yield line
                    number += 1
                return
            except (Damaged, OSError):
                if number == repaired_at:
                    return
                from hitdice_device.storage.recovery import repair_history

                repair_history(self, number)
                repaired_at = number

    def _line(self, number: int) -> bytes:
        """This record's line, or nothing if it is not kept."""
        for line in self.lines(number):
            if len(line) > INLINE:  # do not hold a long record twice while it is parsed
                self.log.clear_cache()
            return line
        return b""

    def fetch(self, number: int) -> "Record | None":
        line = self._line(number)
        return parse(line) if line else None

    def first_kept(self, number: int) -> int:
        """This number if its record is kept, or else the number after the gap that it is in."""
        while self.ledger and number <= self.log.flushed and not self._line(number):
            number = min([at for at in self.log.starts if at > number] + [self.log.flushed + 1])
        return number

    def chain_at(self, number: int) -> int | None:
        """The chain after this record, if it or the next one is kept."""
        if not self.ledger:
            return None
        if number == self.ledger.head:
            return self.ledger.chain
        if line := self._line(number):
            return int(line[:8].decode(), 16)
        if number + 1 in self.log.starts and self._line(number + 1):
            first = self.log.segment(number + 1, number + 1)[0]
            return int(first[HEADER - 9 : HEADER - 1].decode(), 16)
        return None
