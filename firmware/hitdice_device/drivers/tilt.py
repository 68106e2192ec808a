"""A tilt switch: tipping or shaking the board rolls once, whether it rests open or closed."""

from machine import Pin
from micropython import const

from hitdice_device.drivers.buttons import ROLL

# In ticks of 10 ms.
_MOVED = const(6)  # away from where it rested. A knock on the table is shorter.
_STILL = const(50)  # without a change, after which that is how it rests


class Tilt:
    def __init__(self, number: int) -> None:
        self._pin = Pin(number, Pin.IN, Pin.PULL_UP)
        self._level = self._rest = self._still = 0
        self._away = _MOVED  # nothing rolls until it has come to rest

    def arm(self, note: object) -> None:
        """It has no interrupt, since a rattling ball would crowd out the buttons' edges."""

    def tick(self) -> int:
        level = self._pin()
        self._still = min(self._still + 1, _STILL) if level == self._level else 0
        self._level = level
        if self._still == _STILL:
            self._rest, self._away = level, 0
        elif level != self._rest and self._away < _MOVED:
            self._away += 1
            return ROLL if self._away == _MOVED else 0
        return 0
