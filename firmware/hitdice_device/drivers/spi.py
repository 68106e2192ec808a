"""A display controller on SPI, which cannot be read back."""

from machine import SPI, Pin

from hitdice_device.drivers.bus import Bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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
        self._select = Pin(wiring["cs"], Pin.OUT, value=1) if "cs" in wiring else None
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
        if self._select:
            self._select(0)
        self._spi.write(data)
        if self._select:
            self._select(1)
