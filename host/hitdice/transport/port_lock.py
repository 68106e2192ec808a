"""A file lock that lets only one hitdice process at a time use a serial port.

A process that holds the port for a long time also writes a note that names the campaign it syncs.
"""

import os
from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hitdice.home import data_folder
from hitdice.transport.ports import PortBusy, canonical_name, scaled_timeout


class PortLock:
    """The lock on one port. The operating system frees it when its process ends or crashes."""

    def __init__(self, port: str) -> None:
        stem = data_folder() / "ports" / f"{crc32(os.fsencode(canonical_name(port))):08x}"
        self._campaign_note = stem.with_suffix(".kept")
        self._lock = FileLock(stem.with_suffix(".lock"), thread_local=False)

    def take(self, seconds: float = 0) -> bool:
        """Wait up to `seconds` for the lock. Return False if another process still holds it."""
        try:
            self._campaign_note.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(seconds, poll_interval=0.01)
            self._campaign_note.unlink(missing_ok=True)
        except Timeout:
            return False
        except OSError:
            pass  # the lock file cannot be written, so rely on the port's own exclusive mode
        return True

    def keep_for(self, campaign: Path) -> None:
        """Note that this process will keep the port, and will sync this campaign.

        Other processes then need not wait for the port: this process sends what they write.
        """
        with suppress(OSError):
            self._campaign_note.write_bytes(os.fsencode(os.path.realpath(campaign)))

    def holder_campaign_path(self) -> str:
        """Return the real path of the campaign that the holder passed to `keep_for`, or ""."""
        try:
            return os.fsdecode(self._campaign_note.read_bytes())
        except OSError:
            return ""

    def release(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._campaign_note.unlink(missing_ok=True)
            self._lock.release()


@contextmanager
def exclusive_use(port: str) -> Iterator[None]:
    """Hold the port's lock during a `with` block. Raise PortBusy if it cannot be taken."""
    lock = PortLock(port)
    if not lock.take(scaled_timeout(2)):
        raise PortBusy(
            f"{port} is in use by another hitdice command.",
            "Close hitdice watch, table or demo, or let a sync finish, and try again.",
        )
    try:
        yield
    finally:
        lock.release()
