"""A rotary encoder. Like the buttons' handlers, these may not allocate."""

import time

from machine import Pin

from hitdice_device.drivers.buttons import DOWN, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# By (old A, old B, new A, new B): 2 is a step forward, 0 is one back.
_STEPS = b"\1\0\2\1\2\1\1\0\0\1\1\2\1\2\0\1"


class Encoder:
    """`steps` are per click. With 4 it rests with both contacts open, and with 2 both equal."""

    def __init__(self, pins: dict[str, int], steps: int, reverse: bool) -> None:
        sides = "ba" if reverse else "ab"
        self._a, self._b = [Pin(pins[side], Pin.IN, Pin.PULL_UP) for side in sides]
        time.sleep_us(200)  # for the pull-ups to charge long wires
        self._steps, self._phase = steps, self._a() << 1 | self._b()
        self._turned = 0  # steps since the last click, in which bounce cancels itself out
        self._still = True  # since the last tick

    def arm(self, note: "Callable[[int], None] | None") -> None:
        self._note = note
        for pin in (self._a, self._b):
            pin.irq(self._turn if note else None, hard=True)

    def _turn(self, pin: Pin) -> None:
        phase = self._a() << 1 | self._b()
        self._turned += _STEPS[self._phase << 2 | phase] - 1
        self._phase, self._still = phase, False
        if self._steps > 1 and (phase == 3 or phase == 0 and self._steps == 2):
            if abs(self._turned) >= self._steps // 2 and self._note:
                self._note((DOWN if self._turned > 0 else UP) << 1)
            self._turned = 0

    def tick(self) -> int:
        """With one step a click, a step counts once it has lasted a tick or another follows."""
        still, self._still = self._still, True
        if self._steps > 1 or abs(self._turned) < (1 if still else 2):
            return 0
        forward = self._turned > 0
        self._turned -= 1 if forward else -1
        return DOWN if forward else UP
