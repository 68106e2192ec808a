"""Draws the reference board on a breadboard, for the build guide.

    python tools/draw_breadboard.py

Lengths are in holes (0.1 inch). x is the breadboard's column, and y runs down from row j.
"""

from pathlib import Path

from hitdice.boards import BoardProfile, load_board
from hitdice.install.wiring import HEADER, ground_near, wires
from hitdice.install.wiring_picture import colour_of

PICTURE = Path(__file__).resolve().parent.parent / "docs/images/breadboard.svg"
Point = tuple[float, float]

COLUMNS = 63
ROWS = dict(zip("jihgfedcba", [0, 1, 2, 3, 4, 7, 8, 9, 10, 11], strict=True))
RAILS = {-4: "crimson", -3: "royalblue", 14: "crimson", 15: "royalblue"}
GROUND_RAIL = -3
# Some breadboards break their rails in the middle, so only the right half of one is used.
RAIL_FEED = 35  # the column at which the ground wire meets its rail
# The column of each of the display's pins, and of the left legs of each button.
DISPLAY = {"GND": 27, "VCC": 28, "SCL": 29, "SDA": 30}
# A button's column must not be a multiple of 6, or its ground wire would miss the rail's holes.
BUTTONS = {"OK": 38, "Up": 44, "Down": 50, "Back": 56}  # in the order of the screen's bottom line


def box(left: float, top: float, width: float, height: float, fill: str) -> str:
    return (
        f'<rect x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}" rx=".3" '
        f'fill="{fill}"/>'
    )


def dot(x: float, y: float, fill: str, radius: float = 0.3, leg: str = "") -> str:
    """Draw a dot. `leg` names the leg of a part that it marks, so that tests can find it."""
    name = f' id="{leg}"' if leg else ""
    return f'<circle{name} cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'


def text(x: float, y: float, words: str, fill: str, size: float = 0.8, turn: int = 0) -> str:
    """Draw centred text, or text that runs down (`turn` is 1) or up (-1) from the point."""
    anchor = {0: "middle", 1: "start", -1: "end"}[turn]
    # Some viewers round a font's size, so it is set large and scaled down.
    place = f"translate({x:g} {y:g}) rotate({90 * abs(turn)}) scale({size / 20:g})"
    return f'<text transform="{place}" y="7" fill="{fill}" text-anchor="{anchor}">{words}</text>'


def jumper(colour: str, *route: Point) -> str:
    """Draw a jumper wire through these points."""
    points = " ".join(f"{x:g},{y:g}" for x, y in route)
    return (
        f'<polyline points="{points}" stroke="white" stroke-width=".46" fill="none"/>'
        f'<polyline class="jumper" points="{points}" stroke="{colour}" stroke-width=".28" '
        f'fill="none"/>{dot(*route[0], colour, 0.36)}{dot(*route[-1], colour, 0.36)}'
    )


def hole(pin: int, upper_row: str = "j", lower_row: str = "a") -> Point:
    """Return the hole that is joined to a header pin, with the Pico's USB socket at column 1."""
    return (pin, ROWS[lower_row]) if pin <= 20 else (41 - pin, ROWS[upper_row])


def breadboard() -> list[str]:
    def holes(first: int, last: int, y: int) -> str:
        return (
            f'<path d="M{first - 0.15:g} {y}H{last + 0.15:g}" stroke="#b5b0a5" stroke-width=".3" '
            'stroke-dasharray=".3 .7"/>'
        )

    shapes = [box(-1, -5.3, COLUMNS + 3, 21.6, "#f1eee6"), box(-1, 5.1, COLUMNS + 3, 0.8, "#ddd")]
    for row, y in ROWS.items():
        shapes += [holes(1, COLUMNS, y), text(COLUMNS + 1, y, row, "dimgray")]
    for y, colour in RAILS.items():
        shapes += [holes(first, first + 4, y) for first in range(3, COLUMNS - 4, 6)]
        shapes.append(box(2, y + (0.55 if y % 2 else -0.65), COLUMNS - 3, 0.1, colour))
    return shapes + [text(x, -6.8, str(x), "dimgray") for x in (1, *range(5, COLUMNS, 5))]


def pico(used: set[int]) -> list[str]:
    """Draw the Pico, with the names of the `used` header pins highlighted."""
    shapes = [box(0.45, 1.4, 20.1, 8.2, "#14703c"), box(-0.1, 4.6, 2.2, 1.8, "silver")]
    shapes += [text(1, 5.5, "USB", "black"), text(11, 5.5, "Pico", "white", 1.1)]
    for pin, name in enumerate(HEADER, 1):
        x, y = hole(pin, "h", "c")
        inwards = 1 if pin > 20 else -1
        shapes.append(dot(x, y, "gold", leg=f"pico-{pin}"))
        colour = "white" if pin in used else "#74ad8c"
        shapes.append(text(x, y + inwards / 2, name, colour, 0.7, inwards))
    return shapes


def display() -> list[str]:
    middle = sum(DISPLAY.values()) / len(DISPLAY)
    shapes = [box(middle - 5.3, 0.5, 10.6, 10.8, "#1b2a55"), box(middle - 5, 3.6, 10, 6.4, "black")]
    for terminal, x in DISPLAY.items():
        shapes.append(dot(x, ROWS["i"], "gold", leg=f"display-{terminal}"))
        shapes.append(text(x, 1.5, terminal, "white", 0.75, 1))
    return [*shapes, text(middle, 6.8, "Hit Dice", "#7ad7ff", 1.6)]


def button(name: str, left: int) -> list[str]:
    """Draw a 12 mm button. Its legs are two holes apart, and five across the gap."""
    legs = [
        dot(x, ROWS[row], "gray", leg=f"{name}-{row}{x}") for x in (left, left + 2) for row in "dg"
    ]
    body = [box(left - 1.3, 3.2, 4.6, 4.6, "#444"), dot(left + 1, 5.5, "#f6d9a8", 1.9)]
    return [*legs, *body, text(left + 1, 5.5, name, "black", 1.1)]


def jumpers(board: BoardProfile) -> tuple[list[str], set[int]]:
    """Draw the wires, each in a lane of its own.

    Returns them, and the header pins that they use.
    """
    ground = ground_near(21)  # the ground pin that is nearest the rail
    x, y = hole(ground)
    shapes = [jumper("black", (x, y), (x, -6), (RAIL_FEED, -6), (RAIL_FEED, GROUND_RAIL))]
    pins = [(wire, wire.pin) for wire in wires(board) if wire.pin]
    to_display = [(wire, pin) for wire, pin in pins if wire.part == "display"]
    to_display.sort(key=lambda each: DISPLAY[each[0].terminal])
    for lane, (wire, pin) in enumerate(to_display):
        (x, y), end = hole(pin), DISPLAY[wire.terminal]
        above, beside, below = -0.7 - 0.5 * lane, 22.7 - 0.55 * lane, 11.7 + 0.5 * lane
        around = [(x, above)] if pin > 20 else [(x, below), (beside, below), (beside, above)]
        shapes.append(jumper(colour_of(wire), (x, y), *around, (end, above), (end, ROWS["j"])))
    to_buttons = [(wire, pin) for wire, pin in pins if wire.part == "button"]
    for lane, (wire, pin) in enumerate(to_buttons):
        (x, y), left = hole(pin), BUTTONS[wire.terminal]
        below = 19.3 - 0.8 * lane
        colour = ("green", "purple", "teal", "saddlebrown")[lane]
        shapes.append(jumper(colour, (x, y), (x, below), (left, below), (left, ROWS["a"])))
        shapes.append(text(left + 1.9, 12.2, wire.signal, colour, 0.9))
        # Diagonally opposite legs are never joined inside a button, whichever way round it is.
        shapes.append(jumper("black", (left + 2, ROWS["j"]), (left + 2, GROUND_RAIL)))
    return shapes, {ground, *(pin for _, pin in pins)}


def picture(board: BoardProfile) -> str:
    leads, used = jumpers(board)
    shapes = [box(-2, -8, 68, 28.5, "white"), *breadboard(), *pico(used), *display()]
    for name, left in BUTTONS.items():
        shapes += button(name, left)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -8 68 28.5" width="1224" '
        'font-family="sans-serif" font-size="20" stroke-linejoin="round">\n'
        + "\n".join(shapes + leads)
        + "\n</svg>\n"
    )


if __name__ == "__main__":
    PICTURE.write_text(picture(load_board()), encoding="utf-8", newline="\n")
