"""Runs the real firmware on simulated hardware, with a clock that the caller advances.

Runs on MicroPython too.
"""

import gc
import os

from hitdice.virtual.parts import MemoryPort, Panel, VirtualSystem
from hitdice.virtual.screen_text import read
from hitdice_device.drivers.keys import Keys
from hitdice_device.hardware import Hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hitdice_device.app import App
    from hitdice_device.hardware import Port

STANDARD_BUTTONS = ("up", "down", "ok", "back")
TAP = 40  # every time here is in milliseconds
HOLD = 1000
PAUSE = 600  # after a press: a player's pace, and time for the dice to stop tumbling
_RELEASE = 20  # after a key is released
_TICK = 50  # how far the clock moves at a time during a wait
_MAX_STEPS = 100_000

# What replaces each standard button on a board that lacks it. A gesture is another key, how long
# to press that key for a tap, and how long for a hold.
_SUBSTITUTE_GESTURES = {
    "up": (("key0", 500, HOLD),),
    "down": (("key0", TAP, TAP),),
    "ok": (("key1", TAP, TAP), ("push", TAP, TAP)),
    "back": (("key1", 500, 1500), ("push", 500, 1500), ("ok", 500, 1500)),
}


class Bench:
    """A simulated board that runs the firmware, and keeps its flash in `folder`.

    An exception in the firmware reaches the caller, unless `crashes` is set to a list. In that case
    the exception is added to the list, and play resumes as it does on a board.
    """

    def __init__(
        self,
        folder: str,
        seed: int | None = 0,
        buttons: "Iterable[str]" = STANDARD_BUTTONS,
        port: "Port | None" = None,
        board: str = "pico",
        buzzer: bool = False,
    ) -> None:
        self.folder = str(folder)
        try:
            os.stat(self.folder)
        except OSError:
            os.mkdir(self.folder)
        self.buttons = tuple(buttons)
        self.port = port or MemoryPort()
        self.system = VirtualSystem(self.folder, seed)
        self.presses = 0
        self.crashes: list[Exception] | None = None
        self._board, self._buzzer = board, buzzer
        self.app: App
        self.power_cycle()

    @property
    def frame(self) -> bytes:
        """The display's pixels: 128x64, in MONO_VLSB format."""
        return bytes(self.display.frame)

    def lines(self) -> "list[str]":
        """Return what is on the screen, as lines of text."""
        return read(self.app.view.cells)

    def text(self) -> str:
        return " ".join(self.lines())

    def shows(self, words: str) -> bool:
        """Return whether the screen's text contains these words, ignoring case."""
        return words.lower() in self.text().lower()

    def power_cycle(self) -> None:
        """Simulate a power cut: start the firmware again from the files in the folder."""
        from hitdice_device.app import App

        if hasattr(self, "app"):
            del self.app  # so that a limited heap need not hold both the old app and the new
            gc.collect()
        self.display = Panel()
        self.keys = Keys(self.buttons, self.system.now)
        self.hardware = Hardware(
            self._board, self.display, self.keys, self.port, self.system, self.folder, self._buzzer
        )
        self.app = App(self.hardware)
        self.settle()

    def settle(self) -> None:
        """Run the firmware's loop until it is idle, without advancing the clock."""
        for _ in range(_MAX_STEPS):
            try:
                if not self.app.step():
                    return
            except Exception as error:
                if self.crashes is None:
                    raise
                from hitdice_device import boot

                self.crashes.append(error)
                self.app = boot.start(self.hardware, None, boot.report(self.hardware, error))
        raise RuntimeError("the firmware never became idle")

    def wait(self, ms: int) -> None:
        """Advance the clock by `ms` in small ticks, running the firmware after each."""
        while True:
            # A long wait with no key held uses longer ticks, since it needs no fine timing.
            tick = min(ms, _TICK if ms <= 5000 or self.keys.held else 1000)
            self.system.clock += tick
            self.settle()
            ms -= tick
            if ms <= 0:
                return

    def press(self, *names: str, pause: int = PAUSE) -> None:
        """Tap each button in turn.

        Up, down, ok and back work on any board: a button that it lacks is replaced by a gesture.
        """
        for name in names:
            key, tap, _ = self._gesture(name)
            self._operate_key(key, tap, pause)

    def hold(self, name: str, ms: int | None = None, pause: int = PAUSE) -> None:
        key, _, hold = self._gesture(name)
        self._operate_key(key, hold if ms is None else ms, pause)

    def set_button(self, name: str, is_down: bool) -> None:
        """Push a button down and leave it there, or release it.

        If the board lacks the button, pushing it is a tap of what replaces it.
        """
        if name not in self.buttons:
            if is_down:
                self.press(name, pause=0)
        elif is_down != (name in self.keys.down()):
            self.keys.edge(name, is_down, self.system.now())
            self.wait(_RELEASE)

    def _gesture(self, name: str) -> "tuple[str, int, int]":
        """Return the key that acts as this button, and how long to press it to tap and to hold."""
        if name in self.buttons:
            return name, TAP, 1500 if name in ("key1", "push") else HOLD
        for gesture in _SUBSTITUTE_GESTURES.get(name, ()):
            if gesture[0] in self.buttons:
                return gesture
        if name in ("up", "down"):
            return name, 0, 0  # a click of the encoder
        raise ValueError(f"this board has no {name} button")

    def _operate_key(self, key: str, ms: int, pause: int) -> None:
        """Hold a key down for `ms` and release it, or click the encoder. Then wait for `pause`."""
        self.presses += 1
        if key in self.buttons:
            self.keys.edge(key, True, self.system.now())
            self.settle()
            self.wait(ms)
            self.keys.edge(key, False, self.system.now())
        else:
            self.keys.put(key)
        self.wait(_RELEASE)
        if pause:
            self.wait(pause)
