"""The SH1107 of Waveshare's Pico-OLED-1.3: a 64x128 panel lying on its side."""

from framebuf import MONO_HMSB, MONO_VLSB, FrameBuffer

from hitdice_device.drivers.oled import Oled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.drivers.bus import Bus

# Vertical addressing, 64 rows shifted onto the glass, the clock, drive levels, outside supply.
_SETUP = b"\x21\xdc\x00\xa8\x3f\xd3\x60\xc0\xa4\xa6\xd5\x41\xd9\x22\xdb\x35\xad\x8a"


class SH1107(Oled):
    def __init__(self, bus: "Bus", wiring: "dict[str, Any]") -> None:
        super().__init__(bus, wiring)
        self._flipped: bool = wiring["rotation"] == 180
        self._rows = memoryview(bytearray(128))
        self._turned = FrameBuffer(self._rows, 128, 8, MONO_HMSB)
        self._upright = FrameBuffer(self._shown, 128, 64, MONO_VLSB)

    def _setup_for(self, controller: str, flipped: bool) -> bytes:
        return _SETUP + (b"\xa1" if flipped else b"\xa0")

    def _send(self, start: int, end: int) -> None:
        # A row of ours is one of its columns, and eight of our columns are one of its pages.
        top, left, width = start >> 7 << 3, start & 127, (end - start) >> 3
        self._turned.blit(self._upright, -left, -top)
        for row in range(8):
            column = top + row if self._flipped else 63 - top - row
            self._bus.pixels(left >> 3, column, self._rows[row * 16 : row * 16 + width])
