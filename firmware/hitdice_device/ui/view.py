"""Paints a screen's cells, and redraws and sends only those that differ from the last time."""

from framebuf import MONO_VLSB, FrameBuffer

from hitdice_device.ui.layout import CENTRE, INVERSE, PICTURE, TITLE
from hitdice_device.ui.text import BIG, NORMAL, SMALL, fit, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Display
    from hitdice_device.ui.layout import Box, Cell

HOURGLASS = b"\x00\x00\x00\xc6\xaa\x92\xaa\xc6"  # for the bottom right corner


class View:
    def __init__(self, display: "Display") -> None:
        self._display = display
        self._frame = bytearray(1024)
        self._fb = FrameBuffer(self._frame, 128, 64, MONO_VLSB)
        self.cells: list[Cell] = []
        self._pages = 0xFF
        self._busy = False

    def busy(self) -> None:
        """Show an hourglass until the next `paint`."""
        if not self._busy and self.cells:
            frame = self._frame
            corner = frame[-8:]
            frame[-8:] = HOURGLASS
            self._busy = True
            self._pages |= 0x80
            self._display.show(frame, 0x80)
            frame[-8:] = corner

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
            x, y, width, height = cell.box
            self._fb.fill_rect(x, y, width, height, 0)
            pages |= _pages(cell.box)
        for cell in new:
            self._draw(cell)
            pages |= _pages(cell.box)
        self.cells = cells
        if pages:
            self._display.show(self._frame, pages)
        self._pages, self._busy = 0, False

    def _draw(self, cell: "Cell") -> None:
        fb = self._fb
        (x, y, w, h), text, font, style, right = cell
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
        if style & TITLE:
            text = text.replace("\n", " ")
            if NORMAL.width(text) > room and SMALL.width(text) > room:
                lines = _two_lines(cell.text, room)
                SMALL.draw(fb, lines[0], left, y, ink)
                SMALL.draw(fb, fit(lines[1], room, SMALL)[1], left, y + 8, ink)
                return
            if ink:
                fb.hline(x, y + h - 2, w, 1)
                h -= 2
        fitted, text = fit(text, room, font)
        if style & CENTRE:
            left += (room - fitted.width(text)) // 2
        # The big font has no blank row above its capitals. A name's tails need all of the header.
        lower = 1 if fitted is BIG and y > 0 else 0
        fitted.draw(fb, text, left, y + (h - fitted.height + 1) // 2 + lower, ink)


def _two_lines(text: str, room: int) -> tuple[str, str]:
    """Break at the newline, if there is one and that works, so that each name stays whole."""
    first, _, second = text.partition("\n")
    if second and SMALL.width(first + " ") <= room:
        return first, second
    lines = wrap(text.replace("\n", " "), room, SMALL)
    return lines[0], " ".join(lines[1:])


def _pages(box: "Box") -> int:
    """A bit for each of the panel's pages, of 8 rows, that the box touches."""
    return (2 << ((box.y + box.height - 1) >> 3)) - (1 << (box.y >> 3))
