"""Three AA cells, which feed a plain Pico's VSYS through a Schottky diode."""

from machine import ADC, Pin
from micropython import const

# In millivolts.
_FULL = const(4500)
_FLAT = const(3150)
_DIODE = const(300)
_SAMPLES = const(8)


def charge() -> int | None:
    """The cells' voltage, as a percentage of the way from flat to full. None on USB power."""
    if Pin(24, Pin.IN)():
        return None
    third_of_vsys = ADC(Pin(29))
    readings = [third_of_vsys.read_u16() for _ in range(2 * _SAMPLES)]
    settled = sum(readings[_SAMPLES:]) // _SAMPLES  # the first readings are too low
    cells = settled * 9900 // 65535 + _DIODE
    return max(0, min(100, (cells - _FLAT) * 100 // (_FULL - _FLAT)))
