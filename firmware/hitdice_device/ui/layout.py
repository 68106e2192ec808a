"""Where things go on the 128x64 panel. A screen is a list of cells, and each cell has a box."""

from collections import namedtuple

from hitdice_device.ui.text import NORMAL, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NamedTuple

    from hitdice_device.ui.text import Font

    class Box(NamedTuple):
        x: int
        y: int
        width: int
        height: int

    class Cell(NamedTuple):
        """Cells never overlap, and text is always made to fit its box."""

        box: Box
        text: Any  # for a picture, whatever its function takes
        font: Any  # for a picture, a function of (frame buffer, x, y, text)
        style: int
        right: str | tuple[str, ...]  # for the right edge; of several, the first that fits

else:
    Box = namedtuple("Box", "x y width height")
    Cell = namedtuple("Cell", "box text font style right")

# Styles, which can be combined.
INVERSE = 1
CENTRE = 2
TITLE = 4  # two small lines if one normal line is too little, and a rule beneath one
PICTURE = 8

HEADER = Box(0, 0, 128, 16)  # many panels make these rows yellow
BODY = Box(0, 16, 128, 40)
FOOTER = Box(0, 56, 128, 8)
STRIP, TALL = Box(0, 0, 128, 8), Box(0, 8, 128, 48)  # a header and a body with room for six rows
LINE = BODY.width - 1  # the room for text, after its margin


def band(top: int, height: int) -> Box:
    """The body's whole width, from `top` pixels below the header."""
    return Box(BODY.x, BODY.y + top, BODY.width, height)


def rows(box: Box, font: "Font") -> list[Box]:
    """As many lines of this font as the box holds."""
    x, top, width, height = box
    pitch = font.height
    return [Box(x, y, width, pitch) for y in range(top, top + height - pitch + 1, pitch)]


def columns(box: Box, widths: tuple[int, ...], gap: int = 0) -> list[Box]:
    """Boxes side by side, centred in this one."""
    x = box.x + (box.width - sum(widths) - gap * (len(widths) - 1)) // 2
    boxes = []
    for width in widths:
        boxes.append(Box(x, box.y, width, box.height))
        x += width + gap
    return boxes


SMALL_ROWS = rows(BODY, SMALL)
NORMAL_ROWS = rows(BODY, NORMAL)


def cell(box: Box, text: str, font: "Font" = SMALL, style: int = 0, right: "Any" = "") -> Cell:
    return Cell(box, text, font, style, right)


def picture(box: Box, draw: "Callable[[Any, int, int, Any], None]", what: object = "") -> Cell:
    """It is drawn again whenever `what` changes."""
    return Cell(box, what, draw, PICTURE, "")


def header(text: str, right: str = "", style: int = 0) -> Cell:
    """A newline in the text is a space, unless the text needs two lines."""
    return Cell(HEADER, text, NORMAL, TITLE | style, right)


def footer(text: str, right: "str | tuple[str, ...]" = "", style: int = 0) -> Cell:
    return Cell(FOOTER, text, SMALL, style, right)
