"""SSD1306, SSD1315, SH1106 and SSD1309 panels, which differ in their set-up and first column."""

from hitdice_device.hardware import BRIGHT, OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.drivers.bus import Bus

# The clock, 64 rows, no shift, alternate row pins, and pixels as they are in memory.
_COMMON = b"\xd5\x80\xa8\x3f\xd3\x00\x40\xda\x12\xa4\xa6"
# The supply, page addressing (all that an SH1106 has) and drive levels. The SH1106 ignores the
# SSD1306's charge pump command; sending it lights a mislabelled module, so the self-test shows.
_OWN = {
    "ssd1306": b"\x8d\x14\x20\x02\xd9\xf1\xdb\x30",
    "ssd1315": b"\x8d\x14\x20\x02\xd9\xf1\xdb\x30\xad\x30",  # and its own reference current
    "sh1106": b"\x8d\x14\xad\x8b\xd9\x22\xdb\x35",
    "ssd1309": b"\x20\x02\xd9\xf1\xdb\x34",
}
_LIGHT = (b"\xae", b"\x81\x01\xaf", b"\x81\xcf\xaf")


def _strips(page: memoryview) -> list[memoryview]:
    """Views of 16 columns each. Python compares a byte no faster than I2C sends one."""
    return [page[at : at + 16] for at in range(0, 128, 16)]


class Oled:
    def __init__(self, bus: "Bus", wiring: "dict[str, Any]") -> None:
        self.present = False
        self.controller: str = wiring["controller"]
        self._bus = bus
        self._offset: int = wiring["offset"]
        self._setup = self._setup_for(wiring["controller"], wiring["rotation"] == 180)
        self._level = BRIGHT
        self._shown = memoryview(bytearray(1024))
        self._new, self._old = memoryview(bytearray(128)), memoryview(bytearray(128))  # a page
        self._new_strips, self._old_strips = _strips(self._new), _strips(self._old)
        self._blank = True  # set up, but kept dark until the first frame has been sent
        self._has_status = False  # its status byte can be believed
        self._next_strip = 0
        bus.reset()
        self._start()

    def show(self, frame: bytearray, pages: int) -> None:
        new, old, shown, source = self._new_strips, self._old_strips, self._shown, memoryview(frame)
        for page in range(8):
            if pages >> page & 1:
                start, end = 128 * page, 128 * page + 128
                self._old[:] = shown[start:end]
                self._new[:] = shown[start:end] = source[start:end]
                first = -1
                for strip in range(8):
                    if new[strip] != old[strip]:
                        if first < 0:
                            first = 8 * page + strip
                    elif first >= 0:
                        self._update(first, 8 * page + strip)
                        first = -1
                if first >= 0:
                    self._update(first, 8 * page + 8)
        if self._blank:
            self._repaint()

    def light(self, level: int) -> None:
        self._level = level
        if not self._blank:
            self._command(_LIGHT[level])

    def check(self) -> None:
        if self.present and not self._blank and self._level != OFF:
            if self._has_status and self._bus.dark():
                self.present = False  # it lost power between two checks
            else:
                # SPI cannot report a reset, so send everything again, a page at a time.
                self._command(self._setup + _LIGHT[self._level])
                self._next_strip = (self._next_strip + 8) & 63
                self._update(self._next_strip, self._next_strip + 8)
        if not self.present and self._bus.reset_in_steps():
            self._start()
            self._repaint()

    def _start(self) -> None:
        self.present = self._blank = True
        self._command(_LIGHT[OFF] + self._setup)

    def _repaint(self) -> None:
        self._blank = False
        for first in range(0, 64, 8):
            self._update(first, first + 8)
        self.light(self._level)
        self._has_status = self.present and (self._level == OFF or not self._bus.dark())

    def _command(self, codes: bytes) -> None:
        if self.present:
            try:
                self._bus.command(codes)
            except OSError:
                self.present = False

    def _update(self, first: int, end: int) -> None:
        if self.present and not self._blank:
            try:
                self._send(first * 16, end * 16)
            except OSError:
                self.present = False

    def _setup_for(self, controller: str, flipped: bool) -> bytes:
        return _COMMON + _OWN[controller] + (b"\xa0\xc0" if flipped else b"\xa1\xc8")

    def _send(self, start: int, end: int) -> None:
        """Send these bytes of the frame, all from one page."""
        self._bus.pixels(start >> 7, (start & 127) + self._offset, self._shown[start:end])
