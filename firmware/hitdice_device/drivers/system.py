"""The chip's clock, sleep and randomness, and the LED's code for a missing display."""

import os
import select
import sys
import time

from machine import Pin, unique_id
from micropython import const

from hitdice_device.drivers.buttons import ticks_ms
from hitdice_device.hardware import Hardware, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.drivers.buttons import Buttons
    from hitdice_device.drivers.buzzer import Buzzer
    from hitdice_device.drivers.oled import Oled
    from hitdice_device.drivers.usb import UsbPort
    from hitdice_device.hardware import Display

_NO_DISPLAY = const(0b10101)  # three blinks and a pause, in sixteen steps of 128 ms


class Pico(Hardware):
    display: "Oled"
    keys: "Buttons"
    port: "UsbPort"

    def close(self) -> None:
        """Leave a quiet board for the REPL."""
        self.port.shield(False)
        self.keys.close()
        self.system.sound("")


class PicoSystem:
    def __init__(
        self, keys: "Buttons", display: "Display", buzzer: "Buzzer | None", led: int | None
    ) -> None:
        self._keys = keys
        self._display = display
        self._buzzer = buzzer
        self._led_pin = "LED" if led is None else led
        self._has_led = led is not None or hasattr(Pin.board, "LED")
        self._led: Pin | None = None  # made late: on a Pico 2 W it starts the radio chip
        self._armed = ticks_ms()
        self._wakers = select.poll()
        self._wakers.register(sys.stdin, select.POLLIN)
        self._wakers.register(keys.ring, select.POLLIN)

    def now(self) -> int:
        return ticks_ms()

    def nap(self, ms: int) -> None:
        if elapsed(ticks_ms(), self._armed) > 1000:
            self._armed = ticks_ms()
            self._keys.arm()
        if self._keys.waiting():
            return
        if self._keys.held:  # time alone may now bring a release, a repeat or a hold
            ms = min(ms, 5)
        if not self._display.present and self._has_led:
            self._led = self._led or Pin(self._led_pin, Pin.OUT)
            self._led(_NO_DISPLAY >> (ticks_ms() >> 7 & 15) & 1)
            ms = min(ms, 32)
        elif self._led:
            self._led(0)
            self._led = None
        self._wakers.ipoll(max(ms, 0))  # halts the core between interrupts

    def entropy(self) -> bytes:
        return unique_id() + os.urandom(32) + str(time.ticks_us()).encode()

    def free_flash(self) -> int:
        stats = os.statvfs("/")
        return int(stats[0] * stats[3])

    def sound(self, cue: str) -> None:
        if self._buzzer:
            self._buzzer.play(cue)
