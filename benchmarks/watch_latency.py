"""How long the DM screen and the device take to show each other's actions.

    python benchmarks/watch_latency.py

`hitdice watch` runs as its own process in an 80x24 pseudo-terminal, so this needs Linux or
macOS. The virtual device runs in this one. A time ends when the result's bytes reach the
terminal, or when the device has saved it and begun to show it.
"""

import os
import pty
import select
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hitdice.campaign.store import LAPTOP_UNDO_DEPTH, Campaign
from hitdice.core.session import Session
from hitdice.virtual.device import VirtualDevice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import read_roll

TRIES = 30
PAUSE = 0.7  # seconds between actions, in which the DM screen starts to compute the odds
TABLES = {"4 against 3": (4, 3), "12 against 24": (12, 24)}


class Terminal:
    """Reads what `hitdice watch` writes to its pseudo-terminal."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.written = b""

    def seconds_until(self, condition: Callable[[], bool], start: float | None = None) -> float:
        """Read the output until the condition holds.

        Returns the seconds since `start`, or since now.
        """
        began = start or time.monotonic()
        self.written = b""
        while not condition():
            if time.monotonic() - began > 60:
                raise TimeoutError(self.written[-500:])
            if select.select([self.descriptor], [], [], 0.002)[0]:
                self.written += os.read(self.descriptor, 1 << 16)
        return time.monotonic() - began

    def has_printed(self, words: str) -> bool:
        return words.encode() in self.written

    def pause(self) -> None:
        end = time.monotonic() + PAUSE
        self.seconds_until(lambda: time.monotonic() > end)


def create_campaign(path: Path, players: int, foes: int) -> None:
    start = Ledger.start("pool", "benchmark", depth=LAPTOP_UNDO_DEPTH)
    with Session(Campaign.create(path, start)) as session, session.draft() as draft:
        for number in range(players):
            draft.do("add", {"class": "Fighty", "name": f"Player {number}", "level": 20})
        draft.do("custom", {"hd": 20, "die": 10, "name": "Giant", "count": foes})


def head_of(device: VirtualDevice) -> int:
    with device.paused() as bench:
        return bench.app.journal.ledger.head if bench.app.journal.ledger else 0


def press_until_attack(device: VirtualDevice, clock: Callable[[], float] = time.monotonic) -> float:
    """Press OK until an attack is saved, and return the time of that last press.

    An earlier press may only open the turn card of a player.
    """
    before = head_of(device)
    while True:
        device.wait(1000)
        start = clock()
        device.press("ok", pause=0)
        if head_of(device) > before:
            return start


def measure(device: VirtualDevice, terminal: Terminal) -> dict[str, list[float]]:
    """Return the seconds that each action takes to reach the other end, in both directions."""
    head = partial(head_of, device)

    def totals() -> str:
        with device.paused() as bench:
            record = bench.app.journal.fetch(head())
        assert record
        return " vs ".join(str(sum(read_roll(roll).faces)) for roll in record.rolls)

    terminal.seconds_until(partial(terminal.has_printed, "in sync"))
    to_screen, to_device = [], []
    for _ in range(TRIES):
        terminal.pause()
        start = press_until_attack(device)
        to_screen.append(terminal.seconds_until(partial(terminal.has_printed, totals()), start))
        terminal.pause()
        wanted = head() + 1
        start = time.monotonic()
        os.write(terminal.descriptor, b"n")  # takes the suggested action
        to_device.append(terminal.seconds_until(lambda: head() >= wanted, start))  # noqa: B023
    return {"press to DM screen": to_screen, "key to device": to_device}


def main() -> None:
    for label, (players, foes) in TABLES.items():
        with TemporaryDirectory() as folder, VirtualDevice(Path(folder, "flash"), seed=1) as device:
            create_campaign(Path(folder, "campaign.hitdice"), players, foes)
            device.start()
            controller, terminal = pty.openpty()
            command = [sys.executable, "-m", "hitdice", "--port", device.url, "watch"]
            settings = {**os.environ, "HITDICE_HOME": folder, "COLUMNS": "80", "LINES": "24"}
            with subprocess.Popen(
                command, stdin=terminal, stdout=terminal, stderr=terminal, env=settings
            ) as watch:
                try:
                    found = measure(device, Terminal(controller))
                finally:
                    watch.kill()
        for way, times in found.items():
            median, worst = statistics.median(times) * 1000, max(times) * 1000
            print(f"{label}, {way}: median {median:.0f} ms, worst of {TRIES} {worst:.0f} ms")


if __name__ == "__main__":
    main()
