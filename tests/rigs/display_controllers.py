"""Models of display controllers: bus bytes in, the pixels on the glass out.

They follow the chips' command sets and know nothing of the drivers. Memory starts as noise.
Runs on MicroPython too.
"""

from binascii import crc32

# command -> how many argument bytes follow it
_SSD = {0x20: 1, 0x21: 2, 0x22: 2} | dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SH = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDB), 1)


class Controller:
    columns, pages = 128, 8
    arguments = _SSD
    needs_reset = False

    def __init__(self):
        self.data_bytes = self.blinks = 0
        self.on = self._is_data = False
        self.power_on()

    def power_on(self):
        self.memory = bytearray(crc32(b"%d" % at) & 255 for at in range(self.columns * self.pages))
        self.reset()
        self.was_reset = False

    def reset(self):
        self.was_reset = True
        self.blinks += self.on
        self.on = self.mirror_segments = self.mirror_commons = self.inverse = False
        self.page = self.column = self.start_line = 0
        self.settings = {0x20: 2, 0x81: 0x7F, 0x8D: 0x10, 0xA8: 63, 0xD3: 0, 0xDA: 0x12}
        self._partial = []
        self._expect = "control"

    @property
    def lit(self):
        return self.on and (self.was_reset or not self.needs_reset)

    @property
    def contrast(self):
        return self.settings[0x81]

    def i2c_start(self):
        self._expect = "control"

    def i2c_byte(self, byte):
        """Say whether a pixel changed."""
        if self._expect == "control":
            self._is_data = bool(byte & 0x40)
            self._expect = "one" if byte & 0x80 else "many"
            return False
        if self._expect == "one":
            self._expect = "control"
        return self.byte(byte, self._is_data)

    def i2c_read(self):
        return 0 if self.on else 0x40

    def byte(self, byte, is_data):
        if not is_data:
            was_lit = self.lit
            self._partial.append(byte)
            if len(self._partial) > self.arguments.get(self._partial[0], 0):
                self._command(*self._partial)
                self._partial = []
            return self.lit != was_lit
        self.data_bytes += 1
        changed = False
        if self.column < self.columns:
            at = self.page * self.columns + self.column
            changed = self.memory[at] != byte
            self.memory[at] = byte
        self._advance()
        return changed and self.lit

    def _advance(self):
        assert self.settings[0x20] == 2, "only page addressing is modelled"
        self.column = (self.column + 1) % self.columns

    def _command(self, code, *arguments):
        if arguments:
            self.settings[code] = arguments[0]
        elif code < 0x10:
            self.column = self.column & 0xF0 | code
        elif code < 0x20:
            self.column = self.column & 0x0F | (code & 15) << 4
        elif 0x40 <= code < 0x80:
            self.start_line = code & 63
        elif 0xB0 <= code < 0xB0 + self.pages:
            self.page = code & 15
        elif code in (0xA0, 0xA1):
            self.mirror_segments = code == 0xA1
        elif code in (0xC0, 0xC8):
            self.mirror_commons = code == 0xC8
        elif code in (0xA6, 0xA7):
            self.inverse = code == 0xA7
        elif code in (0xAE, 0xAF):
            self.blinks += self.on and code == 0xAE
            self.on = code == 0xAF

    def _place(self, x, y):
        """The (column, row) of memory behind a pixel. Modules mount the glass upside down."""
        assert (self.settings[0xA8], self.settings[0xDA]) == (63, 0x12)
        margin = (self.columns - 128) // 2
        column = x + margin if self.mirror_segments else self.columns - 1 - x - margin
        row = y if self.mirror_commons else 63 - y
        return column, (row + self.start_line + self.settings[0xD3]) % 64

    def frame(self):
        """The glass as MONO_VLSB bytes, like the firmware's own frame."""
        frame = bytearray(1024)
        if self.lit:
            for y in range(64):
                for x in range(128):
                    column, row = self._place(x, y)
                    bit = self.memory[row // 8 * self.columns + column] >> row % 8 & 1
                    frame[y // 8 * 128 + x] |= (bit ^ self.inverse) << y % 8
        return bytes(frame)


class SSD1306(Controller):
    arguments = _SSD | {0x8D: 1, 0xAD: 1}

    @property
    def lit(self):
        return self.on and self.settings[0x8D] == 0x14


class SSD1309(Controller):
    needs_reset = True


class SinoWealth(Controller):
    """These can be read back over I2C. The last control byte chooses status or memory."""

    def i2c_read(self):
        if not self._is_data:
            return super().i2c_read()
        byte = self.memory[self.page * self.columns + self.column % self.columns]
        self._advance()
        return byte


class SH1106(SinoWealth):
    columns = 132
    arguments = _SH | {0xDA: 1}


class SH1107(SinoWealth):
    """As Waveshare mounts it: 128 segments across, and 64 of the 128 commons down."""

    pages = 16
    arguments = _SH | {0xDC: 1}

    def reset(self):
        super().reset()
        self.vertical = False
        self.settings |= {0xA8: 127, 0xDC: 0}

    def _command(self, code, *arguments):
        if code in (0x20, 0x21):
            self.vertical = code == 0x21
        else:
            super()._command(code, *arguments)

    def _advance(self):
        if self.vertical:
            self.page = (self.page + 1) % self.pages
        else:
            super()._advance()

    def _place(self, x, y):
        line = y if self.mirror_commons else 63 - y
        column = (line + self.settings[0xDC] + self.settings[0xD3] - 0x60) % 128
        return column, 127 - x if self.mirror_segments else x


MODELS = {
    "ssd1306": SSD1306,
    "ssd1315": SSD1306,
    "sh1106": SH1106,
    "ssd1309": SSD1309,
    "sh1107": SH1107,
}
