"""What the firmware does while nobody is pressing anything: dim, tidy, and look after the flash."""

from hitdice_device import memory
from hitdice_device.hardware import BRIGHT, DIM, OFF, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App

# Milliseconds.
LULL = 300  # without a key, before work that could delay one
LONG_LULL = 10000  # before code that is rarely used is let go
DIM_AFTER = 90000
SLEEP_AFTER = 300000

CRAMPED = 40000  # bytes of free heap, below which only the code for a fight is kept
UNTIDY = 5  # cursor moves that leave as much garbage as an action or a new screen


class Upkeep:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.light = BRIGHT
        self.litter = UNTIDY
        self.stirred = self._checked = self._cleared = app.now
        self._cluttered = self._cramped = False
        app.hardware.display.light(BRIGHT)

    def wake(self) -> None:
        self.stirred = self._cleared = self.app.now
        self.litter += 1
        self._set_light(BRIGHT)

    def _set_light(self, level: int) -> None:
        if level != self.light:
            self.light = level
            self.app.hardware.display.light(level)

    def step(self, quiet: int) -> bool:
        """Do one short piece of work, `quiet` after the last key. False if there was none."""
        app = self.app
        system = app.hardware.system
        if self.litter >= UNTIDY:
            if not ((not self._cramped and memory.load_one()) or app.journal.idle()):
                self._cramped = (system.tidy() or CRAMPED) < CRAMPED or self._cramped
                self.litter, self._cluttered = 0, True
                if self._cramped:
                    self._let_go()
            return True
        if (self._cluttered or app.link.in_use) and elapsed(app.now, self._cleared) > LONG_LULL:
            self._cleared = app.now
            if app.link.rest() or self._cluttered:
                self._cluttered = False
                self._let_go()
        if elapsed(app.now, self._checked) >= 1000:
            self._checked = app.now
            app.hardware.display.check()
        # Only ever darker, since `quiet` starts again from nought when the tick counter wraps.
        if quiet > DIM_AFTER:
            self._set_light(min(self.light, OFF if quiet > SLEEP_AFTER else DIM))
        return False

    def _let_go(self) -> None:
        app = self.app
        # An open menu keeps its code alive, and importing that again would make a second copy.
        if not [screen for screen in app.screens if not screen.is_result]:
            ledger = app.journal.ledger
            memory.let_go(ledger.game if ledger else None, self._cramped, app.link.in_use)
            app.hardware.system.tidy()
