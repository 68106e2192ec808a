"""Proportional text in three sizes, and ways to make it fit.

The fonts come from the public-domain X11 "fixed" family. tools/build_fonts.py makes the files,
and describes their layout.
"""

from framebuf import MONO_VLSB, FrameBuffer

_FOLDER = __file__[: __file__.rfind("text.")] + "fonts/"
_CACHED = 96  # glyphs kept per font; the cache starts afresh when it is full
_INVERSE = FrameBuffer(bytearray(b"\1\0"), 2, 1, MONO_VLSB)
# The signs that most screens have stand in for control codes, so that their lines need no decoding.
_SIGN_TEXT = "→►✓−–▲▼†"
_SIGNS = [(sign.encode(), bytes((code,))) for code, sign in enumerate(_SIGN_TEXT)]


def _codes(text: str) -> "bytes | list[int]":
    # Looping over a str makes MicroPython look up every character among its interned strings,
    # which is slower than decoding the UTF-8 here.
    raw = text.encode()
    for sign, stand_in in _SIGNS:
        if len(raw) == len(text):
            return raw
        raw = raw.replace(sign, stand_in)
    codes = []
    for byte in raw:
        if byte < 0x80:
            codes.append(byte)
        elif byte < 0xC0:
            codes[-1] = codes[-1] << 6 | byte & 0x3F
        else:
            codes.append(byte & (0x1F if byte < 0xF0 else 0x07))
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


def _box(code: int) -> FrameBuffer:
    """A frame around 24 bits. An odd multiplier keeps them unique, and makes neighbours unlike."""
    bits = code * 0x9E3779
    inside = [0x81 | (bits >> shift & 0x3F) << 1 for shift in (0, 6, 12, 18)]
    return FrameBuffer(bytearray([0xFF] + inside + [0xFF]), 6, 8, MONO_VLSB)


class Font:
    def __init__(self, name: str, height: int, baseline: int, smaller: "Font | None") -> None:
        self.height = height
        self.baseline = baseline
        self.smaller = smaller
        self._path = _FOLDER + name + ".bin"
        self._index = b""
        self._glyphs: dict[int, FrameBuffer] = {}
        self._advances: dict[int, int] = {}

    def width(self, text: str) -> int:
        """How far `draw` moves, which includes the gap after the last glyph."""
        codes = _codes(text)
        try:
            return sum(map(self._advances.__getitem__, codes))
        except KeyError:
            return sum(map(self._advance, codes))

    def draw(self, fb: FrameBuffer, text: str, x: int, y: int, ink: int = 1) -> int:
        """Draw with the top left corner at x, y, and give the x at which more could follow."""
        cached, advances = self._glyphs.get, self._advances
        for code in _codes(text):
            glyph = cached(code) or self._load(code)
            if ink:
                fb.blit(glyph, x, y, 0)
            else:
                fb.blit(glyph, x, y, 1, _INVERSE)
            x += advances[code]
        return x

    def forget(self) -> None:
        """Give back the RAM of the glyphs that are cached."""
        self._glyphs.clear()
        self._advances.clear()

    def _advance(self, code: int) -> int:
        if code not in self._advances:
            self._load(code)
        return self._advances[code]

    def _record(self, code: int) -> "memoryview | None":
        if not self._index:
            with open(self._path, "rb") as file:
                head = file.read(5)
                self._cell, self._rare = head[0], head[3] << 8 | head[4]
                self._size = 1 + self._cell * ((self.height + 7) >> 3)
                index = file.read(2 * (head[1] << 8 | head[2]))
                self._common = memoryview(bytearray(file.read(len(index) // 2 * self._size)))
            self._index = index
        size = self._size
        at = _find(self._index, code)
        if at >= 0:
            return self._common[at * size : (at + 1) * size]
        with open(self._path, "rb") as file:
            file.seek(5 + len(self._index) + len(self._common))
            at = _find(file.read(2 * self._rare), code)
            if at < 0:
                return None
            file.seek(at * size, 1)
            return memoryview(bytearray(file.read(size)))

    def _load(self, code: int) -> FrameBuffer:
        record = self._record(ord(_SIGN_TEXT[code]) if code < len(_SIGNS) else code)
        if record:
            advance = record[0]
            width = min(advance - 1, self._cell)
            glyph = FrameBuffer(record[1:], width, self.height, MONO_VLSB, self._cell)
        elif self.smaller:
            advance = self.smaller._advance(code)
            glyph = FrameBuffer(bytearray(2 * advance), advance, self.height, MONO_VLSB)
            glyph.blit(self.smaller._glyphs[code], 0, self.baseline - self.smaller.baseline)
        else:
            advance, glyph = 7, _box(code)
        if len(self._glyphs) >= _CACHED:
            self.forget()
        self._glyphs[code] = glyph
        self._advances[code] = advance
        return glyph


SMALL = Font("small", 8, 7, None)
NORMAL = Font("normal", 10, 8, SMALL)
BIG = Font("big", 16, 13, NORMAL)


def fit(text: str, width: int, font: Font = NORMAL) -> "tuple[Font, str]":
    """The largest font, from `font` down, that holds the text; failing that, a shortened text."""
    if font is BIG and not all(code < 0x80 or BIG._record(code) for code in _codes(text)):
        font = NORMAL  # a name reads better all in one size than with a few borrowed letters
    while text and font.width(text) > width:
        if not font.smaller:
            return font, _shorten(text, width, font)
        font = font.smaller
    return font, text


def _shorten(text: str, width: int, font: Font) -> str:
    # The middle goes, since the end often holds the number that tells two foes apart.
    codes = _codes(text)
    room = width - font.width("…")
    head, tail = 0, len(codes)
    while True:
        kept = len(codes) - tail
        from_tail = kept < 2 or kept < head
        room -= font._advance(codes[tail - 1 if from_tail else head])
        if room < 0:
            return text[:head].rstrip() + "…" + text[tail:].lstrip()
        if from_tail:
            tail -= 1
        else:
            head += 1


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
                cut, room = 0, width
                for code in _codes(word):
                    room -= font._advance(code)
                    if room < 0 and cut:
                        break
                    cut += 1
                lines.append(word[:cut])
                word = word[cut:]
                size = font.width(word)
            line, used = word, size
        lines.append(line)
    return lines
