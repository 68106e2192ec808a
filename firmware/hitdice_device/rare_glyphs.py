"""Glyphs beyond ASCII and the signs, which are read from a font's file when they are met."""

from framebuf import MONO_VLSB, FrameBuffer

from hitdice_device.text import FIRST_SIGN, SIGN_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.text import Font


def code_points(raw: bytes) -> list[int]:
    codes = []
    for at, byte in enumerate(raw):
        if byte < 0x80:
            codes.append(byte)
        elif byte >= 0xC0:
            codes.append(byte & (0x1F if byte < 0xF0 else 0x07))
        elif raw[at - 2] == 0xE2 and raw[at - 2 : at + 1] in SIGN_BYTES:
            codes[-1] = FIRST_SIGN + SIGN_BYTES.find(raw[at - 2 : at + 1]) // 3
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


def _box(code: int) -> FrameBuffer:
    """A frame around 24 bits. An odd multiplier keeps them unique, and makes neighbours unlike."""
    bits = code * 0x9E3779
    inside = [0x81 | (bits >> shift & 0x3F) << 1 for shift in (0, 6, 12, 18)]
    return FrameBuffer(bytearray([0xFF] + inside + [0xFF]), 6, 8, MONO_VLSB)


def record(font: "Font", code: int) -> bytes:
    with open(font.path, "rb") as file:
        file.seek(font.size)
        at = _find(file.read(2 * font.rare_count), code)
        if at < 0:
            return b""
        size = 1 + font.cell * font.pages
        file.seek(at * size, 1)
        return file.read(size)


def load(font: "Font", code: int) -> tuple[int, FrameBuffer]:
    """Its advance and its picture. One that the font lacks is borrowed, or a box."""
    if found := record(font, code):
        return found[0], FrameBuffer(bytearray(found[1:]), font.cell, font.height, MONO_VLSB)
    if not font.smaller:
        return 7, _box(code)
    advance, borrowed = font.smaller.glyph(code)
    glyph = FrameBuffer(bytearray(2 * advance), advance, font.height, MONO_VLSB)
    glyph.blit(borrowed, 0, font.baseline - font.smaller.baseline)
    return advance, glyph
