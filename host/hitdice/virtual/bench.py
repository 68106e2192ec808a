"""The real firmware on a clock that moves only when told to. Runs on MicroPython too."""

import gc
import os

from hitdice.virtual.parts import MemoryPort, Panel, VirtualSystem
from hitdice.virtual.reading import read
from hitdice_device.drivers.keys import Keys
from hitdice_device.hardware import Hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hitdice_device.app import App
    from hitdice_device.hardware import Port

FOUR = ("up", "down", "ok", "back")
TAP = 40  # every time here is in milliseconds
HOLD = 1000
PAUSE = 600  # after a press: a player's pace, and time for the dice to stop tumbling
_RELEASE = 20
_TICK = 50
_MAX_TURNS = 100_000

# How a board without one of the four buttons does its job: key, tap time, hold time.
_STAND_INS = {
    "up": (("key0", 500, HOLD),),
    "down": (("key0", TAP, TAP),),
    "ok": (("key1", TAP, TAP), ("push", TAP, TAP)),
    "back": (("key1", 500, 1500), ("push", 500, 1500), ("ok", 500, 1500)),
}


class Bench:
    """A board whose flash is `folder`.

    An exception in the firmware reaches the caller, unless `crashes` is set to a list. Then it
    is noted there, and play resumes as it does on a board.
    """

    def __init__(
        self,
        folder: str,
        seed: int | None = 0,
        buttons: "Iterable[str]" = FOUR,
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
        """What the panel holds: 128x64, MONO_VLSB."""
        return bytes(self.display.frame)

    def lines(self) -> "list[str]":
        """What the screen says."""
        return read(self.app.view.cells)

    def text(self) -> str:
        return " ".join(self.lines())

    def shows(self, words: str) -> bool:
        return words.lower() in self.text().lower()

    def power_cycle(self) -> None:
        """Pull the plug and start again from what is in the folder."""
        from hitdice_device.app import App

        if hasattr(self, "app"):
            del self.app  # or a capped heap would have to hold two of them
            gc.collect()
        self.display = Panel()
        self.keys = Keys(self.buttons, self.system.now)
        self.hardware = Hardware(
            self._board, self.display, self.keys, self.port, self.system, self.folder, self._buzzer
        )
        self.app = App(self.hardware)
        self.settle()

    def settle(self) -> None:
        """Let the firmware do all that it has to do now."""
        for _ in range(_MAX_TURNS):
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
        while True:
            # Long idle waits go in strides, since nothing quick can be happening by then.
            tick = min(ms, _TICK if ms <= 5000 or self.keys.held else 1000)
            self.system.clock += tick
            self.settle()
            ms -= tick
            if ms <= 0:
                return

    def press(self, *names: str, pause: int = PAUSE) -> None:
        """Tap each button. Up, down, ok and back work on any board, by its own gestures."""
        for name in names:
            key, tap, _ = self._gesture(name)
            self._work(key, tap, pause)

    def hold(self, name: str, ms: int | None = None, pause: int = PAUSE) -> None:
        key, _, hold = self._gesture(name)
        self._work(key, hold if ms is None else ms, pause)

    def _gesture(self, name: str) -> "tuple[str, int, int]":
        if name in self.buttons:
            return name, TAP, 1500 if name in ("key1", "push") else HOLD
        for gesture in _STAND_INS.get(name, ()):
            if gesture[0] in self.buttons:
                return gesture
        if name in ("up", "down"):
            return name, 0, 0  # a click of the encoder
        raise ValueError(f"this board has no {name} button")

    def _work(self, key: str, ms: int, pause: int) -> None:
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
