"""An installed board with a virtual device in step beside it, to read its screen for it.

Each press goes to both, and their pixels must then agree. The virtual one borrows the seed
that the board saves, so the two roll alike. It stands in for a `Bench` under `Fingers`.
"""

import shutil
from collections import namedtuple
from functools import partial

from hitdice_device.ui.view import HOURGLASS
from hitdice_rules.dice import Generator
from tests.rigs.simulated_link.ends import Laptop
from tests.rigs.virtual_board.bench import Bench

SEED = "/hitdice/seed"
SLOWEST = 30000  # milliseconds, after which a press is taken to have hung

# Milliseconds from a press to the first and the last pixel that it changed.
Timing = namedtuple("Timing", "first last what")


class Twin:
    def __init__(self, folder, pico):
        """`pico` has just been switched on, and holds what `folder` does."""
        self.pico = pico
        self.shadow = Bench(folder, board=pico.board.name)
        self.timings = []
        self._booted()

    def __getattr__(self, name):
        return getattr(self.shadow, name)

    def _booted(self):
        self._old_seed = self.pico.files().get(SEED)
        self._seeded = False
        self._agree(10000)
        self.boot = self.pico.changed_at

    def _agree(self, limit):
        try:
            self.pico.run_until(lambda: self.pico.frame() == self.shadow.frame, limit)
        except AssertionError as error:
            report = self.pico.files().get("/hitdice/crash.txt", b"").decode()
            raise AssertionError(f"it does not show {self.lines()}\n{report}") from error

    def power_cycle(self):
        self.pico.power_cycle()
        self.shadow.power_cycle()
        self._booted()

    def _follow(self, gesture, name, limit=1000):
        self.pico.run_until(lambda: not self.pico.frame().endswith(HOURGLASS), SLOWEST)
        if not self._seeded:
            seed = self.pico.files().get(SEED)
            if seed != self._old_seed:
                self.shadow.app.journal.seeded_generator = Generator(seed)
                self._seeded = True
        gesture(name)
        self._agree(limit)

    def press(self, name, pause=0):
        """Even with no pause it waits for the picture, but not long enough for housekeeping."""
        pico, title = self.pico, self.lines()[0]
        began, pico.changes = pico.now, []
        pico.press(name, quiet=200)
        self._follow(self.shadow.press, name)
        if pico.changes:
            what = f"{title}: {name}, to {self.lines()[0]}"
            self.timings.append(Timing(pico.changes[0] - began, pico.changed_at - began, what))
        pico.run(self.pace(pause))

    def pace(self, pause):
        """How long the board is left after a press. A benchmark replaces it."""
        return pause

    def hold(self, name, pause=0):
        ms = 1000 if name == "back" else 480  # Up and Down repeat once, whatever the clock's grain
        self.pico.press(name, hold=ms, quiet=200)
        # The board may draw the menu that Back opens, with no hourglass, before it undoes.
        self._follow(partial(self.shadow.hold, ms=ms), name, SLOWEST)
        self.pico.run(pause)

    def sync(self, laptop, use=""):
        copy = Laptop(laptop.path.with_name("shadow.hitdice"))
        if laptop.path.exists():
            shutil.copy(laptop.path, copy.path)
        copy.sync(self.shadow, use)
        report = self.pico.sync(laptop, use)
        self.wait(2000)  # for "Synced" to go
        return report

    def wait(self, ms):
        self.shadow.wait(ms)
        self.pico.run(ms)
        self._agree(1000)
