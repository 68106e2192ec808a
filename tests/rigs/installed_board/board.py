"""A board with the firmware installed, as a test works it: buttons, glass, flash and a cable.

The two kinds are `Pico` in `rigs/emulated_chip` and `UnixPico` in `rigs/unix_board`. Every time is
in the board's own milliseconds, and the board stands still between calls.
"""

import random
from functools import cache

from hitdice.boards import load_board
from hitdice.install.payload import firmware_files
from hitdice.sync.exchange import Exchange
from hitdice.sync.report import Report
from hitdice.transport.client import BoardClient
from tests.rigs.display_controllers import MODELS

# Free when MicroPython starts: a Pico's heap under MicroPython 1.29, less 8 KB for a mod.
HEAP = 216 * 1024

FILL_THE_HEAP_ON_BACK = {
    "/main.py": b"""
import hitdice_rules.ledger
from hitdice_device.boot import main
from hitdice_device.screens.home import Home
def back(home):
    home.held = []
    while True:
        home.held.append(bytes(500))
Home.back = back
main()
"""
}


@cache
def _firmware(board):
    return firmware_files(load_board(board))


def firmware(board="pico"):
    """What `hitdice flash` installs: {path on the board: bytes}."""
    return dict(_firmware(board))


def folder_files(folder, at="/hitdice"):
    """A virtual device's flash folder, as files to start a board with."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {f"{at}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


class Rig:
    """A subclass has `now`, `cable`, `run`, `files`, `power_cycle` and `_set_pin`."""

    def __init__(self, board, panel=None):
        self.board = load_board(board)
        self._wiring = self.board.display | (panel or {})
        self._pins = self.board.buttons | self.board.encoder
        self.panel = MODELS[self._wiring["controller"]]()
        self._chance = random.Random(0)
        self.changed_at = 0  # when a pixel last changed
        self.changes = []  # each such time, since this was last emptied

    def _note_change(self):
        self.changed_at = self.now
        self.changes.append(self.now)

    def run_until(self, condition, limit=5000, step=5):
        end = self.now + limit
        while not condition():
            assert self.now < end, f"still waiting after {limit} ms: {self.cable.received[-999:]}"
            self.run(step)

    def settle(self, quiet=300, limit=10000):
        """Run until the panel is lit and has not changed for `quiet`. Gives `changed_at`."""
        start = self.now
        self.run_until(
            lambda: self.panel.lit and self.now - max(start, self.changed_at) >= quiet, limit, 10
        )
        return self.changed_at

    def _level(self, name, closed):
        return closed == (name in self.board.options.get("active_high", ()))

    def set_contact(self, name, closed, after=0, bounce=0):
        """Schedule a button or an encoder's a or b to move, chattering for `bounce`."""
        extra = 2 * self._chance.randint(1, 3) if bounce else 0
        lags = [0, *sorted(self._chance.uniform(0, bounce) for _ in range(extra))]
        for count, lag in enumerate(lags):
            self._set_pin(self._pins[name], self._level(name, closed != count % 2), after + lag)

    def schedule(self, name, after=0, hold=50, bounce=3):
        """Schedule a whole press without running the board."""
        self.set_contact(name, True, after, bounce)
        self.set_contact(name, False, after + hold, bounce)

    def press(self, name, hold=50, bounce=3, quiet=300):
        """Press, release and settle. Gives the time to the last changed pixel, or None."""
        start = self.now
        self.schedule(name, 0, hold, bounce)
        self.run(hold + bounce)
        self.settle(quiet)
        return self.changed_at - start if self.changed_at > start else None

    def frame(self):
        """The glass, as 1,024 bytes of MONO_VLSB."""
        return self.panel.frame()

    def link(self):
        """The host's end of the link. It keeps the board's time, so its real timeouts apply."""
        self.run_until(lambda: self.cable.connected)
        return BoardClient(_UsbLine(self), "usb")

    def sync(self, laptop, use=""):
        report = Report()
        Exchange(self.link(), laptop.path, report).run(use, greeted=True)
        return report


class _UsbLine:
    def __init__(self, pico):
        self.pico = pico

    def send(self, data):
        self.pico.cable.send(data)

    def receive(self):
        self.pico.run(1)  # a USB frame
        data = bytes(self.pico.cable.received)
        self.pico.cable.received.clear()
        return data

    def now(self):
        return self.pico.now / 1000

    def close(self):
        pass
