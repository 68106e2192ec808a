"""A profile's wires."""

from dataclasses import dataclass

from hitdice.boards import DISPLAY_PINS, BoardProfile
from hitdice.boards.builds import MODELS
from hitdice.words import either

# A Pico's header: pins 1 to 20 run down the left with USB at the top, and 21 to 40 up the right.
_LEFT = "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15"
_RIGHT = "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 3V3_EN GND"
HEADER = [*_LEFT.split(), *_RIGHT.split(), "VSYS", "VBUS"]
GROUNDS = [number for number, name in enumerate(HEADER, 1) if name == "GND"]


@dataclass(frozen=True)
class Wire:
    part: str  # display, button, encoder, buzzer or led
    terminal: str
    signal: str  # GP4, GND or 3V3
    pin: int | None  # on a Pico's header, or in a drawing of another board


def is_pico(board: BoardProfile) -> bool:
    return board.build in MODELS.values()


def header(board: BoardProfile) -> list[str]:
    """A Pico's 40 pins. Any other board is drawn with just those in use."""
    if is_pico(board):
        return HEADER
    used = [board.build.pin_name(gpio) for _, gpio in board.pins()]
    shown = sum(setting.startswith("display") for setting, _ in board.pins())
    return ["3V3", "GND", *used[:shown], "", *used[shown:], "GND"]


def wires(board: BoardProfile) -> list[Wire]:
    """Every signal, and on a board built from loose parts the display's power too."""
    pins = header(board)

    def place(signal: str) -> int | None:
        return pins.index(signal) + 1 if signal in pins else None

    found = []
    for setting, gpio in board.pins():
        part, _, terminal = setting.partition(".")
        signal = board.build.pin_name(gpio)
        terminal = terminal.upper() if terminal in (*DISPLAY_PINS, "a", "b", "ok") else terminal
        terminal = terminal[:1].upper() + terminal[1:]
        found.append(Wire(part.removesuffix("s"), terminal, signal, place(signal)))
    if board.wired:
        ground = Wire("display", "GND", "GND", found[0].pin and ground_near(found[0].pin + 1, pins))
        found[:0] = [ground, Wire("display", "VCC", "3V3", place("3V3"))]
    return found


def other_wires(board: BoardProfile) -> str:
    """In words, where the parts' other terminals go."""
    high = board.options.get("active_high", [])
    words = "The other leg of each button goes to GND"
    words += f", but for {either(high, 'and')} to 3V3." if high else "."
    if board.encoder:
        words += " On a KY-040, A is CLK, B is DT and Push is SW; join + to 3V3, and GND to GND."
    return words


def ground_near(pin: int, pins: list[str] = HEADER) -> int:
    grounds = [number for number, name in enumerate(pins, 1) if name == "GND"]
    return min(grounds, key=lambda ground: ((ground > 20) != (pin > 20), abs(ground - pin)))
