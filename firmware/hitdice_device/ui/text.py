"""Proportional text in three sizes, and ways to make it fit.

The fonts come from the public-domain X11 "fixed" family. tools/build_fonts.py makes the files,
and describes their layout.
"""

from framebuf import GS8, MONO_VLSB, FrameBuffer

from hitdice_rules import const

COMMON = 128  # glyphs that are always in RAM: ASCII, with signs in place of control codes
SIGNS = "−–…→←↑↓▲▼►◄✓✗★♥†●○♦◊✚▦⛊✹☄•"
FIRST_SIGN = 32 - len(SIGNS)

FOLDER = __file__[: __file__.rfind("text.")] + "fonts/"
_MAX_RARE = const(24)  # other glyphs kept per font; the cache starts afresh when it is full
_INVERSE = FrameBuffer(bytearray(b"\1\0"), 2, 1, MONO_VLSB)
_WIDEST = const(128)
_LINE = bytearray(2 * _WIDEST)  # where `draw` puts its glyphs together
_SIGN_BYTES = SIGNS.encode()  # three bytes each, of which the first is 0xE2
_latest: "tuple[str, bytes | list[int]]" = ("", b"")


def _codes(text: str) -> "bytes | list[int]":
    """A number for each character. They are bytes if every glyph is common."""
    global _latest
    if text is not _latest[0]:  # a text is usually measured, and then drawn
        _latest = (text, _decoded(text))
    return _latest[1]


def _decoded(text: str) -> "bytes | list[int]":
    # Looping over a str would make MicroPython intern each character, slowly and for good.
    raw, length = text.encode(), len(text)
    while len(raw) > length:
        at = raw.find(b"\xe2")
        sign = raw[at : at + 3]
        slot = _SIGN_BYTES.find(sign)
        if at < 0 or slot < 0:
            return _code_points(text.encode())
        raw = raw.replace(sign, bytes((FIRST_SIGN + slot // 3,)))
    return raw


def _code_points(raw: bytes) -> list[int]:
    """Decode UTF-8, with each sign as its place among the common glyphs."""
    codes = []
    for at, byte in enumerate(raw):
        if byte < 0x80:
            codes.append(byte)
        elif byte >= 0xC0:
            codes.append(byte & (0x1F if byte < 0xF0 else 0x07))
        elif raw[at - 2] == 0xE2 and raw[at - 2 : at + 1] in _SIGN_BYTES:
            codes[-1] = FIRST_SIGN + _SIGN_BYTES.find(raw[at - 2 : at + 1]) // 3
        else:
            codes[-1] = codes[-1] << 6 | byte & 0x3F
    return codes


def _find(index: bytes, code: int) -> int:
    """The place of a code point among two-byte entries, or -1."""
    if code > 0xFFFF:
        return -1
    entry = bytes((code >> 8, code & 0xFF))
    at = index.find(entry)
    while at > 0 and at & 1:
        at = index.find(entry, at + 1)
    return at >> 1


def _missing_glyph(code: int) -> FrameBuffer:
    """A box around 24 bits, which an odd multiplier makes different for every code point."""
    bits = code * 0x9E3779
    inside = [0x81 | (bits >> shift & 0x3F) << 1 for shift in (0, 6, 12, 18)]
    return FrameBuffer(bytearray([0xFF] + inside + [0xFF]), 6, 8, MONO_VLSB)


class Font:
    def __init__(self, name: str, height: int, baseline: int, smaller: "Font | None") -> None:
        self.height = height
        self.baseline = baseline
        self.smaller = smaller
        self.path = FOLDER + name + ".bin"
        self._rare: dict[int, tuple[int, FrameBuffer]] = {}
        self.pages = pages = height + 7 >> 3
        with open(self.path, "rb") as file:
            head = file.read(4 + COMMON)
            cell, self.cell, self.rare_count = head[0], head[1], head[2] << 8 | head[3]
            bitmaps = bytearray(COMMON * cell * pages)
            file.readinto(bitmaps)
            self.size = file.tell()  # where the rare glyphs begin
        self._advances = head[4:]
        # The common glyphs are one tall picture, which slides past the line to show one of them.
        # An object for each would take five times the RAM. As GS8, a blit moves whole bytes.
        self._strip = FrameBuffer(bitmaps, cell, COMMON * pages, GS8)
        self._line = FrameBuffer(_LINE, _WIDEST, pages, GS8)

    def width(self, text: str) -> int:
        """How far `draw` moves, which includes the gap after the last glyph."""
        codes, advances, width = _codes(text), self._advances, 0
        if type(codes) is list:
            return sum(map(self.advance, codes))
        for code in codes:
            width += advances[code]
        return width

    def draw(self, fb: FrameBuffer, text: str, x: int, y: int, ink: int = 1) -> int:
        """Draw up to a panel's width from the top left corner x, y. Gives the x after it."""
        put, strip, pitch, advances = self._line.blit, self._strip, -self.pages, self._advances
        key, palette = (0, None) if ink else (1, _INVERSE)
        self._line.fill(0)
        width = 0
        for code in _codes(text):
            if code < COMMON:
                put(strip, width, pitch * code)
                width += advances[code]
            else:
                advance, glyph = self.glyph(code)
                fb.blit(glyph, x + width, y, key, palette)
                width += advance
        if width:
            line = FrameBuffer(_LINE, min(width, _WIDEST), self.height, MONO_VLSB, _WIDEST)
            fb.blit(line, x, y, key, palette)
        return x + width

    def advance(self, code: int) -> int:
        return self._advances[code] if code < COMMON else self.glyph(code)[0]

    def has(self, code: int) -> bool:
        return code < COMMON or bool(self._read_rare(code))

    def glyph(self, code: int) -> tuple[int, FrameBuffer]:
        """A rare glyph's advance and picture."""
        if code not in self._rare:
            if len(self._rare) >= _MAX_RARE:
                self._rare.clear()
            self._rare[code] = self._load_rare(code)
        return self._rare[code]

    def _read_rare(self, code: int) -> bytes:
        """A rare glyph's advance and bitmap, from the font's file. Empty if it has none."""
        with open(self.path, "rb") as file:
            file.seek(self.size)
            at = _find(file.read(2 * self.rare_count), code)
            if at < 0:
                return b""
            size = 1 + self.cell * self.pages
            file.seek(at * size, 1)
            return file.read(size)

    def _load_rare(self, code: int) -> tuple[int, FrameBuffer]:
        """A glyph that this font lacks comes from a smaller font, or else is drawn as a box."""
        if found := self._read_rare(code):
            return found[0], FrameBuffer(bytearray(found[1:]), self.cell, self.height, MONO_VLSB)
        if not self.smaller:
            return 7, _missing_glyph(code)
        advance, borrowed = self.smaller.glyph(code)
        glyph = FrameBuffer(bytearray(2 * advance), advance, self.height, MONO_VLSB)
        glyph.blit(borrowed, 0, self.baseline - self.smaller.baseline)
        return advance, glyph


SMALL = Font("small", 8, 7, None)
NORMAL = Font("normal", 10, 8, SMALL)
BIG = Font("big", 16, 13, NORMAL)


def fit(text: str, width: int, font: Font = NORMAL) -> "tuple[Font, str]":
    """The largest font, from `font` down, that holds the text; failing that, a shortened text."""
    if font is BIG and type(_codes(text)) is list and not all(map(BIG.has, _codes(text))):
        font = NORMAL  # a name reads better all in one size than with a few borrowed letters
    while text and font.width(text) > width:
        if not font.smaller:
            return font, _shorten(text, width, font)
        font = font.smaller
    return font, text


def _shorten(text: str, width: int, font: Font) -> str:
    """Cut off the end, but keep a number that tells two foes apart."""
    end = "…" + text[len(text.rstrip("0123456789")) :][-2:]
    end = end if font.width(end) <= width else "…"
    return text[: _fitting(text, width - font.width(end), font)].rstrip() + end


def _fitting(text: str, room: int, font: Font) -> int:
    """How many of its characters fit."""
    count = 0
    for code in _codes(text):
        room -= font.advance(code)
        if room < 0:
            break
        count += 1
    return count


def wrap(text: str, width: int, font: Font) -> "list[str]":
    """Lines no wider than `width`, broken at newlines, at spaces, and inside overlong words."""
    lines = []
    space = font.width(" ")
    for paragraph in text.split("\n"):
        line, used = "", 0
        for word in paragraph.split():
            size = font.width(word)
            if line and used + space + size <= width:
                line += " " + word
                used += space + size
                continue
            if line:
                lines.append(line)
            while size > width and len(word) > 1:
                cut = _fitting(word, width, font) or 1
                lines.append(word[:cut])
                word = word[cut:]
                size = font.width(word)
            line, used = word, size
        lines.append(line)
    return lines
