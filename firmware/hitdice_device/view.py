"""Paints a screen's cells, and redraws and sends only those that differ from the last time.

A cell is (x, y, width, height, font, text, right, style). Cells never overlap, and text is
always made to fit its cell. `right` is text for the right edge, or a tuple of such texts of
which the first to fit is used.
"""

from framebuf import MONO_VLSB, FrameBuffer

from hitdice_device.text import BIG, NORMAL, SMALL, fit, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.hardware import Display
    from hitdice_device.text import Font

    Cell = tuple[int, int, int, int, Any, Any, Any, int]

INVERSE = 1
CENTRE = 2
HEADER = 4  # two small lines if one normal line is too little, and a rule beneath one
PICTURE = 8  # in place of the font is a function of (frame buffer, x, y, text)


_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


def huge(fb: FrameBuffer, x: int, y: int, text: str) -> None:
    """A picture, 128x32: up to six big digits at twice their size, centred."""
    width = BIG.width(text)
    small, large = bytearray(2 * width), bytearray(8 * width)
    BIG.draw(FrameBuffer(small, width, 16, MONO_VLSB), text, 0, 0)
    for at, byte in enumerate(small):
        if byte:
            to = 2 * at + (2 * width if at >= width else 0)
            large[to] = large[to + 1] = _DOUBLED[byte & 15]
            large[to + 2 * width] = large[to + 2 * width + 1] = _DOUBLED[byte >> 4]
    fb.blit(FrameBuffer(large, 2 * width, 30, MONO_VLSB), x + 65 - width, y + 2)


class View:
    def __init__(self, display: "Display") -> None:
        self._display = display
        self._frame = bytearray(1024)
        self._fb = FrameBuffer(self._frame, 128, 64, MONO_VLSB)
        self.cells: list[Cell] = []
        self._pages = 0xFF

    def paint(self, cells: "list[Cell]") -> None:
        pages, old = self._pages, self.cells
        # Cells are compared place by place, and the footer with the footer.
        last = min(len(old), len(cells))
        gone, new = old[last:], cells[last:]
        if last and old[-1] == cells[-1]:
            gone, new = old[last - 1 : -1], cells[last - 1 : -1]
            last -= 1
        for at in range(last):
            if old[at] != cells[at]:
                gone.append(old[at])
                new.append(cells[at])
        for cell in gone:
            self._fb.fill_rect(cell[0], cell[1], cell[2], cell[3], 0)
            pages |= _pages(cell)
        for cell in new:
            self._draw(*cell)
            pages |= _pages(cell)
        self.cells = cells
        self._pages = 0
        if pages:
            self._display.show(self._frame, pages)

    def lines(self) -> list[str]:
        """What the screen says, a cell at a time."""
        return [
            (text + " " + (right if isinstance(right, str) else right[0])).strip()
            for _, _, _, _, font, text, right, style in self.cells
            if not style & PICTURE or font is huge
        ]

    def _draw(
        self, x: int, y: int, w: int, h: int, font: "Any", text: str, right: "Any", style: int
    ) -> None:
        fb = self._fb
        if style & PICTURE:
            font(fb, x, y, text)
            return
        ink = 0 if style & INVERSE else 1
        if not ink:
            fb.fill_rect(x, y, w, h, 1)
        # Every glyph ends in a blank column, so a margin is needed on the left only.
        left, room = x + 1, w - 1
        if right:
            if not isinstance(right, str):
                spare = room - SMALL.width(text) - 4
                right = ([one for one in right if SMALL.width(one) <= spare] or right[-1:])[0]
            width = SMALL.width(right)
            SMALL.draw(fb, right, x + w - width, y + (h - 7) // 2, ink)
            room -= width + 2
        if style & HEADER:
            if NORMAL.width(text) > room and SMALL.width(text) > room:
                lines = _two_lines(text, room)
                SMALL.draw(fb, lines[0], left, y, ink)
                SMALL.draw(fb, fit(lines[1], room, SMALL)[1], left, y + 8, ink)
                return
            if ink:
                fb.hline(x, y + h - 2, w, 1)
            h -= 2 * ink
        fitted: Font
        fitted, text = fit(text, room, font)
        if style & CENTRE:
            left += (room - fitted.width(text)) // 2
        # The big font has no blank row above its capitals.
        fitted.draw(fb, text, left, y + (h - fitted.height + 1) // 2 + (fitted is BIG), ink)


def _two_lines(text: str, room: int) -> tuple[str, str]:
    """Split between who acts and whom, if that works, so that each name stays whole."""
    for joint in (" → ", " attacks "):
        first, found, second = text.partition(joint)
        if found and SMALL.width(first + joint) <= room:
            return first + joint, second
    lines = wrap(text, room, SMALL)
    return lines[0], " ".join(lines[1:])


def _pages(cell: "Cell") -> int:
    return (2 << ((cell[1] + cell[3] - 1) >> 3)) - (1 << (cell[1] >> 3))
