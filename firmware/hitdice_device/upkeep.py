"""What the firmware does in a pause: flash upkeep, garbage collection, preloading and dimming."""

from hitdice_device import memory
from hitdice_device.hardware import BRIGHT, DIM, OFF, elapsed
from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Hardware
    from hitdice_device.link.connection import Link
    from hitdice_device.ui.state import Ui

# Milliseconds.
PAUSE = 300  # without a key, before work that could delay one
SLOW_CHECK = 10000  # between checks of the battery, and of whether a laptop is still there
DIM_AFTER = 90000
SLEEP_AFTER = 300000

_LOW_BATTERY = const(15)  # per cent
_MAX_MOVES = const(5)  # cursor moves that leave as much garbage as an action or a new screen


class Upkeep:
    def __init__(self, hardware: "Hardware", ui: "Ui", link: "Link") -> None:
        self._display, self._ui, self._link = hardware.display, ui, link
        self._battery = hardware.battery
        self.light = BRIGHT
        self.is_due = True  # the journal or the heap may need work
        self.last_input_ms = self._display_check_ms = self._slow_check_ms = ui.now
        self._moves = self._preloaded = 0
        self._display.light(BRIGHT)

    def wake(self, is_cursor_move: bool) -> None:
        """Note a key, or a change from the laptop."""
        self.last_input_ms = self._slow_check_ms = self._ui.now
        if is_cursor_move:
            self._moves += 1
        if not is_cursor_move or self._moves >= _MAX_MOVES:
            self.is_due = True
        self._set_light(BRIGHT)

    def _set_light(self, level: int) -> None:
        if level != self.light:
            self.light = level
            self._display.light(level)

    def step(self, idle_ms: int, turn_is_next: bool) -> bool:
        """Do one short piece of work, `idle_ms` after the last key. False if there was none."""
        ui = self._ui
        if self.is_due:
            if not (ui.journal.do_upkeep() or (turn_is_next and self._preload_next())):
                memory.collect_in_pause(turn_is_next)
                self.is_due, self._moves, self._preloaded = False, 0, 0
            return True
        if elapsed(ui.now, self._slow_check_ms) > SLOW_CHECK:
            self._slow_check_ms = ui.now
            self._link.close_if_silent()
            charge = self._battery and self._battery()
            if charge is not None and charge <= _LOW_BATTERY:
                ui.journal.notify("The batteries are low. Your game is saved.")
        if elapsed(ui.now, self._display_check_ms) >= 1000:
            self._display_check_ms = ui.now
            self._display.check()
        # Never brighten here, since `idle_ms` starts again from zero when the clock wraps.
        if idle_ms > DIM_AFTER:
            self._set_light(min(self.light, OFF if idle_ms > SLEEP_AFTER else DIM))
        return False

    def _preload_next(self) -> bool:
        """False once each of the turn modules has been tried in this pause."""
        names = memory.turn_modules(self._ui.game)
        if self._preloaded >= len(names):
            return False
        memory.preload(names[self._preloaded])
        self._preloaded += 1
        return True
