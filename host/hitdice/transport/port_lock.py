"""Lets hitdice processes take turns at a port, and tells each who has it."""

import os
from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hitdice.home import data_folder
from hitdice.transport.ports import PortBusy, canonical_name, scaled_timeout


class PortLock:
    """The system frees the lock when its process dies, however that happens."""

    def __init__(self, port: str) -> None:
        stem = data_folder() / "ports" / f"{crc32(os.fsencode(canonical_name(port))):08x}"
        self._note = stem.with_suffix(".kept")
        self._lock = FileLock(stem.with_suffix(".lock"), thread_local=False)

    def take(self, seconds: float = 0) -> bool:
        try:
            self._note.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(seconds, poll_interval=0.01)
            self._note.unlink(missing_ok=True)
        except Timeout:
            return False
        except OSError:
            pass  # with nowhere to keep a lock, the port's own must do
        return True

    def keep_for(self, campaign: Path) -> None:
        """Tell the others not to wait: this process stays, and will push what they write."""
        with suppress(OSError):
            self._note.write_bytes(os.fsencode(os.path.realpath(campaign)))

    def kept_for(self) -> str:
        """The real path of the campaign that the holder keeps in step, if it is there to stay."""
        try:
            return os.fsdecode(self._note.read_bytes())
        except OSError:
            return ""

    def release(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._note.unlink(missing_ok=True)
            self._lock.release()


@contextmanager
def exclusive_use(port: str) -> Iterator[None]:
    """Keeps other hitdice commands off a board while it is being worked on."""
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
