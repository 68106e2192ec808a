"""Plays a button script on the virtual device, and serves the device's port meanwhile."""

import io
import queue
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from hitdice import optional
from hitdice.errors import Problem
from hitdice.text import MEGABYTE, guess_encoding
from hitdice.virtual.bench import PAUSE
from hitdice.virtual.device import VirtualDevice
from hitdice.virtual.script import parse

_POLL_SECONDS = 0.01
# The device's clock stands still for this long between lines, so that a script which arrives
# promptly gives the same pictures however busy the laptop is.
_GRACE_SECONDS = 0.5


def read_lines(descriptor: int) -> Iterator[str]:
    """Yield a file descriptor's lines as they arrive. The first bytes decide the encoding."""
    with open(descriptor, "rb", MEGABYTE, closefd=False) as raw:
        for line in io.TextIOWrapper(raw, guess_encoding(raw.peek()), "replace"):  # type: ignore[attr-defined]
            yield line.rstrip("\n")


class ScriptPlayer:
    """Runs a script's steps on a virtual device.

    The `screen` step passes the screen's lines to `say`. With `fast`, waits take no real time.
    """

    def __init__(self, device: VirtualDevice, say: Callable[[list[str]], None], fast: bool) -> None:
        self._device = device
        self._say = say
        self._fast = fast
        self._bytes_seen = 0  # how many bytes the port had received at the last step

    def play(self, lines: Iterator[str]) -> None:
        for number, line in enumerate(self._serve_between_lines(lines), 1):
            try:
                for step in parse(line, self._device.board.buttons):
                    self._run_step(*step)
                if crashes := self._device.bench.crashes:
                    raise Problem(
                        f"The firmware crashed: {crashes[0]!r}.",
                        "Run it again with --flash DIR, and report DIR/crash.txt.",
                    )
            except Problem as problem:
                raise Problem(f"Line {number}: {problem.cause}", problem.remedy) from problem

    def _serve_between_lines(self, lines: Iterator[str]) -> Iterator[str]:
        """Yield each line when it arrives, and serve the device's port while waiting for it."""
        arrived: queue.Queue[str | OSError | None] = queue.Queue(maxsize=1000)

        def fetch() -> None:
            try:
                for line in lines:
                    arrived.put(line)
                arrived.put(None)
            except OSError as error:
                arrived.put(error)

        threading.Thread(target=fetch, daemon=True).start()
        while True:
            began = time.monotonic()
            while arrived.empty():
                self._device.serve(
                    _POLL_SECONDS, None if time.monotonic() - began > _GRACE_SECONDS else 0
                )
            line = arrived.get()
            if line is None:
                return
            if isinstance(line, OSError):
                raise Problem(f"Cannot read the script: {line.strerror}.", "Pipe in a text file.")
            yield line

    def _run_step(self, verb: str, word: str, number: int) -> None:
        device = self._device
        if device.port.received != self._bytes_seen:
            # Pause, because the firmware ignores an OK that comes just after a laptop's action.
            self._bytes_seen = device.port.received
            device.wait(PAUSE)
        if verb == "press":
            device.press(*[word] * number)
        elif verb == "hold":
            device.hold(word, number or None)
        elif verb == "wait":
            self._wait(number)
        elif verb == "shot":
            self._save_screenshot(Path(word).expanduser())
        elif verb == "restart":
            device.power_cycle()
        elif verb == "screen":
            self._say(device.bench.lines())
        elif verb == "expect" and not device.bench.shows(word):
            raise Problem(f"The screen does not say {word!r}.", f"It says {device.bench.text()!r}.")

    def _wait(self, ms: int) -> None:
        if self._fast:
            self._device.wait(ms)
            return
        due = time.monotonic()
        for elapsed in range(0, ms, 50):
            tick = min(50, ms - elapsed)
            due += tick / 1000
            while (remaining := due - time.monotonic()) > 0:
                self._device.serve(remaining, 0)
            self._device.wait(tick)

    def _save_screenshot(self, path: Path) -> None:
        optional.require("PIL")
        from hitdice.virtual.picture import picture

        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            picture(*self._device.display_state()).save(path, "PNG", optimize=True)
        except (OSError, ValueError) as error:
            raise Problem(
                f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.",
                "Name a file in a folder that you can write to.",
            ) from error
