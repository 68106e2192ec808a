"""A profile's wires, as an SVG picture."""

from html import escape

from hitdice.boards import BoardProfile
from hitdice.install.wiring import Wire, ground_near, header, is_pico, wires

_COLOURS = {"GND": "black", "VCC": "red", "SDA": "blue", "SCL": "orange", "SCK": "orange"}
_COLOURS |= {"MOSI": "blue", "CS": "purple", "DC": "teal", "RESET": "brown"}


def colour_of(wire: Wire) -> str:
    return _COLOURS.get(wire.terminal, "green")


def _side(pin: int) -> int:
    return 1 if pin > 20 else -1


def _y(pin: int) -> int:
    return 120 + 24 * (pin - 1 if pin <= 20 else 40 - pin)


class _Drawing:
    """x is 0 down the middle of the Pico."""

    def __init__(self) -> None:
        self.shapes: list[str] = []

    def box(self, x: int, y: int, across: int, down: int, fill: str) -> None:
        self.shapes.append(
            f'<rect x="{min(x, x + across)}" y="{y}" width="{abs(across)}" height="{down}" '
            f'rx="6" fill="{fill}"/>'
        )

    def dot(self, x: int, y: int, fill: str, radius: int = 4) -> None:
        self.shapes.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>')

    def line(self, path: str, colour: str) -> None:
        self.shapes.append(f'<path d="{path}" stroke="{colour}" stroke-width="3" fill="none"/>')

    def text(self, x: int, y: int, words: str, fill: str, grows: int = 0, size: int = 13) -> None:
        anchor = ("middle", "start", "end")[grows]
        words = escape(words).encode("ascii", "xmlcharrefreplace").decode()
        self.shapes.append(
            f'<text x="{x}" y="{y + 4}" fill="{fill}" font-size="{size}" '
            f'text-anchor="{anchor}">{words}</text>'
        )


def picture(board: BoardProfile) -> str:
    """An SVG of the board, with its parts beside the pins that they use."""
    pins = header(board)
    joined = [(wire, wire.pin) for wire in wires(board) if wire.pin]
    art = _Drawing()
    art.box(-420, 0, 840, 640, "white")
    art.text(0, 22, board.title, "black", size=18)
    art.box(-100, 100, 200, 496, "#14703c")
    if is_pico(board):
        art.box(-26, 88, 52, 38, "silver")
        art.text(0, 106, "USB", "black")
    _draw_display(art, board, [(wire, pin) for wire, pin in joined if wire.part == "display"])
    for side in (-1, 1):
        parts = [(w, pin) for w, pin in joined if w.part != "display" and _side(pin) == side]
        if parts:
            _draw_parts(art, side, parts, pins, board.options.get("active_high", []))
    for pin, name in [named for named in enumerate(pins, 1) if named[1]]:
        side = _side(pin)
        art.dot(side * 90, _y(pin), "gold", 6)
        art.text(side * 79, _y(pin), name, "white", -side, 12)
        if is_pico(board):
            art.text(side * 104, _y(pin) - 8, str(pin), "dimgray", side, 10)
    seen = "Seen from above. The small numbers are header pins."
    unplaced = "The pins are not drawn in their places: go by the labels on your board."
    art.text(0, 612, seen if is_pico(board) else unplaced, "dimgray")
    if board.wired and board.encoder:
        art.text(0, 629, "A is CLK and B is DT. A module's + goes to 3V3.", "dimgray")
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-420 0 840 640" width="840" '
        'font-family="sans-serif">\n' + "\n".join(art.shapes) + "\n</svg>\n"
    )


def _draw_display(art: _Drawing, board: BoardProfile, joined: list[tuple[Wire, int]]) -> None:
    if not joined:
        return
    side = _side(joined[-1][1])
    rows = [_y(pin) for _, pin in joined if _side(pin) == side]
    lane = 0
    terminals = []
    for wire, pin in joined:
        if _side(pin) == side:
            y = _y(pin)
            art.line(f"M{side * 90} {y}H{side * 290}", colour_of(wire))
        else:  # over the top of the board, in a lane of its own
            lane += 1
            y = min(rows) - 24 * lane
            away, above = -side * (122 + 8 * lane), 82 - 7 * lane
            back = side * (282 - 8 * lane)
            path = f"M{-side * 90} {_y(pin)}H{away}V{above}H{back}V{y}H{side * 290}"
            art.line(path, colour_of(wire))
        terminals.append((y, wire.terminal))
    top, bottom = min(terminals)[0] - 42, max(terminals)[0] + 18
    art.box(side * 290, top, side * 115, bottom - top, "#1b2a55")
    art.text(side * 347, top + 16, board.display["controller"].upper(), "white", size=15)
    for y, terminal in terminals:
        art.text(side * 298, y, terminal, "white", side)


def _draw_parts(
    art: _Drawing, side: int, parts: list[tuple[Wire, int]], pins: list[str], high: list[str]
) -> None:
    ground = ground_near(max(pin for _, pin in parts), pins)
    rows = [_y(ground), *(_y(pin) for _, pin in parts)]
    art.line(f"M{side * 90} {rows[0]}H{side * 250}M{side * 250} {min(rows)}V{max(rows)}", "black")
    art.dot(side * 250, rows[0], "black")
    for wire, pin in parts:
        y = _y(pin)
        art.line(f"M{side * 90} {y}H{side * 140}", colour_of(wire))
        if wire.terminal.lower() in high:
            art.line(f"M{side * 230} {y}H{side * 270}", "red")
            art.text(side * 274, y, "3V3", "red", side)
        else:
            art.line(f"M{side * 230} {y}H{side * 250}", "black")
            art.dot(side * 250, y, "black")
        art.box(side * 140, y - 10, side * 90, 20, "#444")
        label = f"{wire.terminal} {wire.part}".replace("Pin ", "").strip()
        art.text(side * 185, y, label, "white", size=12)
