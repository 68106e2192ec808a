"""Draws a board profile's wiring as an SVG picture."""

from html import escape

from hitdice.boards import BoardProfile
from hitdice.install.wiring import (
    BUZZER_ADVICE,
    Wire,
    ground_near,
    has_bare_buzzer,
    header,
    is_pico,
    wires,
)

_COLOURS = {"GND": "black", "VCC": "red", "SDA": "blue", "SCL": "orange", "SCK": "orange"}
_COLOURS |= {"MOSI": "blue", "CS": "purple", "DC": "teal", "RESET": "brown"}


def colour_of(wire: Wire) -> str:
    return _COLOURS.get(wire.terminal, "green")


def _side(pin: int) -> int:
    """Return -1 for a pin on the left of the board, or 1 for a pin on the right.

    A Pico has 20 pins on each side. Another board has a short list, which is all drawn on the left.
    """
    return 1 if pin > 20 else -1


def _pin_y(pin: int) -> int:
    return 120 + 24 * (pin - 1 if pin <= 20 else 40 - pin)


class _Drawing:
    """A list of SVG shapes, in which x is 0 along the board's centre line."""

    def __init__(self) -> None:
        self.shapes: list[str] = []

    def box(self, x: int, y: int, width: int, height: int, fill: str) -> None:
        """Draw a rounded rectangle. A negative width extends it to the left of x."""
        self.shapes.append(
            f'<rect x="{min(x, x + width)}" y="{y}" width="{abs(width)}" height="{height}" '
            f'rx="6" fill="{fill}"/>'
        )

    def dot(self, x: int, y: int, fill: str, radius: int = 4) -> None:
        self.shapes.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>')

    def line(self, path: str, colour: str) -> None:
        self.shapes.append(f'<path d="{path}" stroke="{colour}" stroke-width="3" fill="none"/>')

    def text(
        self, x: int, y: int, words: str, fill: str, direction: int = 0, size: int = 13
    ) -> None:
        """Draw text that is centred on x, or runs to its right (`direction` 1) or left (-1)."""
        anchor = {0: "middle", 1: "start", -1: "end"}[direction]
        words = escape(words).encode("ascii", "xmlcharrefreplace").decode()
        self.shapes.append(
            f'<text x="{x}" y="{y + 4}" fill="{fill}" font-size="{size}" '
            f'text-anchor="{anchor}">{words}</text>'
        )


def picture(board: BoardProfile) -> str:
    """Return an SVG of the board, with its parts beside the pins that they use."""
    pins = header(board)
    connections = [(wire, wire.pin) for wire in wires(board) if wire.pin]
    drawing = _Drawing()
    captions = _captions(board)
    height = max(640, 606 + 17 * len(captions))
    drawing.box(-420, 0, 840, height, "white")
    drawing.text(0, 22, board.title, "black", size=18)
    drawing.box(-100, 100, 200, 496, "#14703c")
    if is_pico(board):
        drawing.box(-26, 88, 52, 38, "silver")
        drawing.text(0, 106, "USB", "black")
    _draw_display(
        drawing, board, [(wire, pin) for wire, pin in connections if wire.part == "display"]
    )
    for side in (-1, 1):
        parts = [(w, pin) for w, pin in connections if w.part != "display" and _side(pin) == side]
        if parts:
            _draw_parts(drawing, side, parts, pins, board.options.get("active_high", []))
    for pin, name in enumerate(pins, 1):
        if not name:  # a gap between groups of pins
            continue
        side = _side(pin)
        drawing.dot(side * 90, _pin_y(pin), "gold", 6)
        drawing.text(side * 79, _pin_y(pin), name, "white", -side, 12)
        if is_pico(board):
            drawing.text(side * 104, _pin_y(pin) - 8, str(pin), "dimgray", side, 10)
    for line, caption in enumerate(captions):
        drawing.text(0, 612 + 17 * line, caption, "dimgray")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-420 0 840 {height}" width="840" '
        'font-family="sans-serif">\n' + "\n".join(drawing.shapes) + "\n</svg>\n"
    )


def _captions(board: BoardProfile) -> list[str]:
    """Return the lines of text that go under the picture."""
    if is_pico(board):
        captions = ["Seen from above. The small numbers are header pins."]
    else:
        captions = ["The pins are not drawn in their places: go by the labels on your board."]
    if board.wired and board.encoder:
        captions.append(
            "On the knob (encoder), A is CLK and B is DT. If the knob has a +, it goes to 3V3."
        )
    if board.wired and has_bare_buzzer(board):
        captions.append(BUZZER_ADVICE)
    return captions


def _draw_display(
    drawing: _Drawing, board: BoardProfile, connections: list[tuple[Wire, int]]
) -> None:
    if not connections:
        return
    # Put the display beside its signal pins. The power wires come first in the list.
    side = _side(connections[-1][1])
    rows = [_pin_y(pin) for _, pin in connections if _side(pin) == side]
    lane = 0
    terminals = []
    for wire, pin in connections:
        if _side(pin) == side:
            y = _pin_y(pin)
            drawing.line(f"M{side * 90} {y}H{side * 290}", colour_of(wire))
        else:  # the pin is on the far side: route its wire over the board, in a separate lane
            lane += 1
            y = min(rows) - 24 * lane
            outer_x, top_y = -side * (122 + 8 * lane), 82 - 7 * lane
            return_x = side * (282 - 8 * lane)
            path = f"M{-side * 90} {_pin_y(pin)}H{outer_x}V{top_y}H{return_x}V{y}H{side * 290}"
            drawing.line(path, colour_of(wire))
        terminals.append((y, wire.terminal))
    top, bottom = min(terminals)[0] - 42, max(terminals)[0] + 18
    drawing.box(side * 290, top, side * 115, bottom - top, "#1b2a55")
    drawing.text(side * 347, top + 16, board.display["controller"].upper(), "white", size=15)
    for y, terminal in terminals:
        drawing.text(side * 298, y, terminal, "white", side)


def _draw_parts(
    drawing: _Drawing,
    side: int,
    parts: list[tuple[Wire, int]],
    pins: list[str],
    active_high: list[str],
) -> None:
    """Draw the buttons and other parts on one side of the board, with their shared ground wire."""
    ground = ground_near(max(pin for _, pin in parts), pins)
    rows = [_pin_y(ground), *(_pin_y(pin) for _, pin in parts)]
    drawing.line(
        f"M{side * 90} {rows[0]}H{side * 250}M{side * 250} {min(rows)}V{max(rows)}", "black"
    )
    drawing.dot(side * 250, rows[0], "black")
    for wire, pin in parts:
        y = _pin_y(pin)
        drawing.line(f"M{side * 90} {y}H{side * 140}", colour_of(wire))
        if wire.terminal.lower() in active_high:
            drawing.line(f"M{side * 230} {y}H{side * 270}", "red")
            drawing.text(side * 274, y, "3V3", "red", side)
        else:
            drawing.line(f"M{side * 230} {y}H{side * 250}", "black")
            drawing.dot(side * 250, y, "black")
        drawing.box(side * 140, y - 10, side * 90, 20, "#444")
        # The wire for a setting such as buzzer.pin is labelled just "buzzer".
        label = f"{wire.terminal} {wire.part}".replace("Pin ", "").strip()
        drawing.text(side * 185, y, label, "white", size=12)
