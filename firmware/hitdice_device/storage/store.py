"""The campaign's state in RAM and its files in flash, with the basic ways to read and write them.

`recovery`, `trimming` and `swap` work on a `Store`. `journal` builds on all four.
"""

import os

from hitdice_device.storage import files
from hitdice_device.storage.log import Log, snapshot_ledger
from hitdice_rules import const
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.hardware import Hardware
    from hitdice_rules.ledger import Ledger

RECORD_COST = 80  # replaying a record at boot takes as long as this many more bytes would
FEW_SEGMENTS = 120  # up to this many, history is trimmed only when flash is short
_SYNC_MARK_STEP = const(64)  # a sync after every action must not cost a write each time


class NotSaved(Refused):
    """The write to flash failed. Nothing has changed."""


def do_nothing() -> None:
    pass


class Store:
    """`ledger` is None until there is a campaign, and is a new object after each `load`."""

    log: Log

    def __init__(self, hardware: "Hardware") -> None:
        self.hardware = hardware
        self.folder = hardware.folder + "/campaign"
        self.ledger: Ledger | None = None
        self.notices: list[str] = []  # sentences that the display has yet to show
        self.past_notices: list[str] = []  # all that `notify` has been given since boot
        self.locked = ""  # if nothing may be written, the reason
        self.staged_fill: object = None  # the Fill that is writing the `incoming` folder
        self.on_progress: Callable[[], object] = do_nothing  # called during long work
        self.snapshot_head = 0  # the last record that the `state` file includes
        self.new_snapshot_head: int | None = None  # likewise `state.new`, until it is committed
        self.replay_cost = 0  # of the records after the newest snapshot, in bytes
        self.cached_synced = -1  # see `synced`
        self._shields = 0

    def __enter__(self) -> None:
        """Keep Ctrl-C from interrupting littlefs."""
        self._shields += 1
        self.hardware.port.shield(True)

    def __exit__(self, *_: object) -> None:
        self._shields -= 1
        self.hardware.port.shield(self._shields > 0)

    def load(self) -> None:
        """Read the snapshot and the records after it. Raises Damaged, TooNew or OSError."""
        self.log = Log(self.folder)
        try:
            self.log.find_last()
            ledger = snapshot_ledger(files.pieces(self.folder + "/state"))
            self.snapshot_head = ledger.head
            size = self.log.replay(ledger)
            self.replay_cost = size + RECORD_COST * (ledger.head - self.snapshot_head)
        finally:
            self.log.clear_cache()
        self.ledger = ledger

    def notify(self, notice: str) -> None:
        """Have the display show a sentence, unless it has done so since boot."""
        if notice not in self.past_notices:
            self.past_notices.append(notice)
            self.notices.append(notice)

    def write(self, writer: "Callable[..., object]", *args: "Any") -> None:
        """Call a function that writes to flash and is safe to repeat. Free space if it fails."""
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
                        self.free_space(error)

    def free_space(self, error: OSError) -> None:
        """Delete something so that a failed write is worth repeating, or raise NotSaved."""
        raise NotImplementedError

    def write_snapshot(self) -> None:
        """Write `state.new`. Recovery needs a snapshot's records in segments, not in the tail."""
        assert self.ledger
        self.new_snapshot_head = None
        self.log.flush_tail()
        self.on_progress()
        self.log.save_bookmark()
        lines = []
        for line in self.ledger.snapshot():
            lines.append(line + b"\n")
            self.on_progress()
        files.write(self.folder + "/state.new", lines)
        self.new_snapshot_head = self.ledger.head
        self.replay_cost = 0

    def commit_snapshot(self) -> None:
        """Rename `state` to `state.old`, and `state.new` to `state`."""
        assert self.new_snapshot_head is not None
        path = self.folder + "/state"
        if "state" in os.listdir(self.folder):
            files.rename(path, path + ".old")
            self.on_progress()
        files.rename(path + ".new", path)
        self.snapshot_head, self.new_snapshot_head = self.new_snapshot_head, None

    @property
    def synced(self) -> int:
        """A laptop has the records up to this one. A restart may round it down."""
        if self.cached_synced < 0:
            self.cached_synced = files.number(self.folder + "/synced")
        return self.cached_synced

    def mark_synced(self, number: int) -> None:
        if self.ledger and self.synced < number <= self.ledger.head:
            save_is_due = number // _SYNC_MARK_STEP > self.synced // _SYNC_MARK_STEP
            self.cached_synced = number
            if save_is_due:
                self.save_synced()

    def save_synced(self) -> None:
        try:
            self.write(files.write, self.folder + "/synced", b"%d\n" % self.cached_synced)
        except NotSaved:  # at worst, the board later warns of history that a laptop already has
            pass
