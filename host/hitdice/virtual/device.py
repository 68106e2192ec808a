"""The virtual device: a `Bench` with a board profile, a TCP port and a locked flash folder."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from hitdice.boards import BoardProfile, load_board
from hitdice.errors import Problem
from hitdice.virtual.bench import PAUSE, Bench
from hitdice.virtual.port import SocketPort

_FRAME_SECONDS = 0.03
# The keyboard's key for each extra button that a board may have.
EXTRA_KEYS = {"r": "roll", "z": "undo", "y": "redo"}
EXTRA_KEYS |= {"4": "d4", "6": "d6", "8": "d8", "1": "d10", "2": "d12", "0": "d20", "9": "d100"}


class VirtualDevice:
    """A simulated board that any thread may use. Open it with `with`.

    Its port is served by calls to `serve`, or by a background thread after `start`.
    """

    def __init__(
        self,
        flash: Path,
        board: BoardProfile | None = None,
        listen: tuple[str, int] = ("127.0.0.1", 0),
        seed: int | None = None,
    ) -> None:
        self.flash = flash
        self.board = board or load_board()
        self.failure: Exception | None = None  # the exception that stopped the background thread
        self._lock = threading.RLock()
        self._stopping = threading.Event()
        with ExitStack() as stack:
            self.port = SocketPort(*listen)
            stack.callback(self.port.close)
            stack.enter_context(_lock_flash_folder(flash))
            self.bench = Bench(
                str(flash),
                seed,
                self.board.buttons,
                self.port,
                self.board.name,
                bool(self.board.buzzer),
            )
            self._closing = stack.pop_all()
        self.url = self.port.url

    def __enter__(self) -> "VirtualDevice":
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._closing.close()

    def start(self) -> None:
        """Start a background thread that runs the device in real time."""
        thread = threading.Thread(target=self._run, name="virtual device", daemon=True)
        thread.start()
        self._closing.callback(thread.join)

    def serve(self, seconds: float, ms: int | None = None) -> None:
        """Wait up to `seconds` for input on the port, and then run the firmware.

        The device's clock advances by `ms`, or by the real time taken if that is None.
        """
        began = time.monotonic()
        self.port.wait(seconds)
        if ms is None:
            # The limit avoids simulating, tick by tick, all the time that a laptop was asleep.
            ms = min(round((time.monotonic() - began) * 1000), 1000)
        self.wait(ms)

    def wait(self, ms: int) -> None:
        """Advance the device's clock by `ms`, without waiting in real time."""
        with self._lock:
            self.bench.wait(ms)

    def press(self, *names: str, pause: int = PAUSE) -> None:
        with self._lock:
            self.bench.press(*names, pause=pause)

    def hold(self, name: str, ms: int | None = None, pause: int = PAUSE) -> None:
        with self._lock:
            self.bench.hold(name, ms, pause)

    def power_cycle(self) -> None:
        with self._lock:
            self.port.unplug()
            self.bench.power_cycle()

    def unplug(self) -> None:
        """Disconnect the laptop, and leave the device running."""
        with self._lock:
            self.port.unplug()

    @contextmanager
    def paused(self) -> Iterator[Bench]:
        """Yield the bench, and keep other threads from running the firmware meanwhile."""
        with self._lock:
            yield self.bench

    def display_state(self) -> tuple[bytes, int]:
        """Return the display's pixels and its brightness level."""
        with self._lock:
            return self.bench.frame, self.bench.display.level

    def _run(self) -> None:
        try:
            while not self._stopping.is_set():
                self.serve(_FRAME_SECONDS)
        except Exception as error:
            self.failure = error
            self.unplug()


@contextmanager
def _lock_flash_folder(flash: Path) -> Iterator[None]:
    """Create and lock the folder, so that no other virtual device can use it."""
    lock = FileLock(flash / ".lock", timeout=0, thread_local=False)
    try:
        flash.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Problem(
            f"Another virtual device is using {flash}.", "Close it, or give this one --flash DIR."
        ) from None
    except OSError as error:
        cause = "it is a file" if flash.is_file() else (error.strerror or "").lower()
        raise Problem(
            f"Cannot keep the device's flash in {flash}: {cause}.",
            "Give --flash a folder that you can write to.",
        ) from error
    try:
        yield
    finally:
        lock.release()
