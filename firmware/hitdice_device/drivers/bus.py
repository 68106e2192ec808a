"""The two ways to reach a display controller. Both raise OSError if it does not answer."""

from time import sleep_ms

from machine import I2C, SPI, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Bus:
    def __init__(self, wiring: "dict[str, Any]") -> None:
        self._reset = Pin(wiring["reset"], Pin.OUT, value=1) if "reset" in wiring else None

    def reset(self) -> None:
        if self._reset:
            self._reset(0)
            sleep_ms(1)
            self._reset(1)
            sleep_ms(2)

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
            timeout=15000,  # a page takes 12 ms at 100 kHz; a shorted bus must not cost more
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
            return bool(self._i2c.readfrom(self._address, 1)[0] & 0x40)
        except OSError:
            return False


class SPIBus(Bus):
    def __init__(self, wiring: "dict[str, Any]") -> None:
        # Without miso=None the bus would claim a default pin, which may be a key or DC.
        self._spi = SPI(
            wiring["bus"],
            wiring["khz"] * 1000,
            sck=Pin(wiring["sck"]),
            mosi=Pin(wiring["mosi"]),
            miso=None,
        )
        super().__init__(wiring)
        self._select = Pin(wiring["cs"], Pin.OUT, value=1)
        self._is_data = Pin(wiring["dc"], Pin.OUT, value=0)
        self._place = bytearray(3)

    def command(self, codes: bytes) -> None:
        self._send(0, codes)

    def pixels(self, page: int, column: int, data: memoryview) -> None:
        place = self._place
        place[0] = 0xB0 | page
        place[1] = column & 15
        place[2] = 0x10 | column >> 4
        self._send(0, place)
        self._send(1, data)

    def _send(self, is_data: int, data: bytes | bytearray | memoryview) -> None:
        self._is_data(is_data)
        self._select(0)
        self._spi.write(data)
        self._select(1)
