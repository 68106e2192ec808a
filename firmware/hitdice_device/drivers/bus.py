"""The bus to a display controller, and its I2C form. A bus raises OSError if nothing answers."""

from time import sleep_ms

from machine import I2C, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NOTHING = b"\0\xe3"  # the control byte for commands, and the no-operation command


class Bus:
    def __init__(self, wiring: "dict[str, Any]") -> None:
        self._reset = Pin(wiring["reset"], Pin.OUT, value=1) if "reset" in wiring else None
        # The chips ask for microseconds, but modules' own reset circuits are far slower.
        self._reset_ms = 100 if wiring["controller"] == "ssd1309" else 20
        self._reset_step = 0

    def reset(self) -> None:
        while not self.reset_in_steps():
            sleep_ms(self._reset_ms)

    def reset_in_steps(self) -> bool:
        """Pull the pin low, release it, and then give True, one step a call. It never waits."""
        if self._reset:
            self._reset_step = (self._reset_step + 1) % 3
            self._reset(self._reset_step != 1)
        return not self._reset_step

    def command(self, codes: bytes) -> None:
        raise NotImplementedError

    def pixels(self, page: int, column: int, data: memoryview) -> None:
        raise NotImplementedError

    def dark(self) -> bool:
        """Whether the controller says that it is switched off. Not all can say."""
        return False


class I2CBus(Bus):
    def __init__(self, wiring: "dict[str, Any]") -> None:
        super().__init__(wiring)
        self._address: int = wiring["address"]
        self._i2c = I2C(
            wiring["bus"],
            sda=Pin(wiring["sda"]),
            scl=Pin(wiring["scl"]),
            freq=wiring["khz"] * 1000,
            # In microseconds, for each transfer: twice a page's time on the wire, and some slack.
            # A shorted bus keeps the buttons waiting this long.
            timeout=2 * 136 * 9 * 1000 // wiring["khz"] + 9000,
        )
        # Three commands and the pixels go in one transfer, from a buffer that is made once.
        self._packet = memoryview(bytearray(b"\x80\0\x80\0\x80\0\x40" + bytes(128)))

    def command(self, codes: bytes) -> None:
        try:
            self._i2c.writeto(self._address, b"\0" + codes)
        except OSError:
            self._address ^= 1  # modules come as 0x3C or 0x3D, and rarely say which
            self._i2c.writeto(self._address, b"\0" + codes)

    def pixels(self, page: int, column: int, data: memoryview) -> None:
        packet = self._packet
        packet[1] = 0xB0 | page
        packet[3] = column & 15
        packet[5] = 0x10 | column >> 4
        end = 7 + len(data)
        packet[7:end] = data
        # A byte that is not acknowledged gives a short count, not an error.
        if self._i2c.writeto(self._address, packet[:end]) < end:
            raise OSError

    def dark(self) -> bool:
        try:
            # After pixels, an SH1106 would answer with its memory in place of its status.
            self._i2c.writeto(self._address, _NOTHING)
            return bool(self._i2c.readfrom(self._address, 1)[0] & 0x40)
        except OSError:
            return False
