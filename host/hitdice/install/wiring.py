"""Lists the wires that a board profile needs, and the header pin that each one goes to."""

from dataclasses import dataclass

from hitdice.boards import DISPLAY_PINS, BoardProfile
from hitdice.boards.builds import MODELS
from hitdice.words import list_text

# A Pico's header: pins 1 to 20 run down the left with USB at the top, and 21 to 40 up the right.
_LEFT = "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15"
_RIGHT = "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 3V3_EN GND"
HEADER = [*_LEFT.split(), *_RIGHT.split(), "VSYS", "VBUS"]
GROUNDS = [number for number, name in enumerate(HEADER, 1) if name == "GND"]
BUZZER_ADVICE = (
    "The buzzer's other leg goes to GND. Use a passive piezo buzzer, or add a 330 Ω resistor in "
    "series."
)


@dataclass(frozen=True)
class Wire:
    """One connection between a part's terminal and a pin of the board."""

    part: str  # display, button, encoder, buzzer or led
    terminal: str  # the part's end of the wire, such as SDA or OK
    signal: str  # GP4, GND or 3V3
    pin: int | None  # the pin's number on a Pico's header, or in the drawing of another board


def is_pico(board: BoardProfile) -> bool:
    return board.build in MODELS.values()


def header(board: BoardProfile) -> list[str]:
    """Return the names of the pins to draw: all 40 of a Pico's, or those in use on other boards."""
    if is_pico(board):
        return HEADER
    used = [board.build.pin_name(gpio) for _, gpio in board.pins()]
    display_count = len([setting for setting, _ in board.pins() if setting.startswith("display")])
    return ["3V3", "GND", *used[:display_count], "", *used[display_count:], "GND"]


def wires(board: BoardProfile) -> list[Wire]:
    """Return a wire for each signal, and for the display's power if the parts are wired by hand."""
    pins = header(board)

    def pin_number(signal: str) -> int | None:
        return pins.index(signal) + 1 if signal in pins else None

    connections = []
    for setting, gpio in board.pins():
        part, _, terminal = setting.partition(".")
        signal = board.build.pin_name(gpio)
        terminal = terminal.upper() if terminal in (*DISPLAY_PINS, "a", "b", "ok") else terminal
        terminal = terminal[:1].upper() + terminal[1:]
        connections.append(Wire(part.removesuffix("s"), terminal, signal, pin_number(signal)))
    if board.wired:
        ground = Wire(
            "display",
            "GND",
            "GND",
            connections[0].pin and ground_near(connections[0].pin + 1, pins),
        )
        connections = [ground, Wire("display", "VCC", "3V3", pin_number("3V3")), *connections]
    return connections


def listed_wires(board: BoardProfile) -> list[Wire]:
    """Return the rows of a table of pins: the `wires`, and the power of a knob wired by hand."""
    connections = wires(board)
    knob = [wire for wire in connections if wire.part == "encoder"]
    if board.wired and knob:
        pins, last = header(board), knob[-1]
        after_knob = connections.index(last) + 1
        connections[after_knob:after_knob] = [
            Wire("encoder", "GND", "GND", last.pin and ground_near(last.pin, pins)),
            Wire("encoder", "+", "3V3", pins.index("3V3") + 1),
        ]
    return connections


def has_bare_buzzer(board: BoardProfile) -> bool:
    """Return whether a pin drives a buzzer directly, and not through an amplifier."""
    return bool(board.buzzer) and "enable" not in board.buzzer


def other_wires_text(board: BoardProfile) -> str:
    """Return a line each on the other terminals of the buttons, the knob and the buzzer."""
    lines = []
    active_high = board.options.get("active_high", [])
    if active_high and set(active_high) == set(board.buttons):
        lines.append("The other leg of each button goes to 3V3.")
    elif active_high:
        lines.append(
            f"The other leg goes to 3V3 for {list_text(active_high, 'and')}, "
            "and to GND for every other button."
        )
    elif not board.encoder or set(board.buttons) != {"push"}:
        lines.append("The other leg of each button goes to GND.")
    if board.encoder:
        lines.append("On a KY-040 knob, A is labelled CLK, B is DT and Push is SW.")
        switch = "" if "push" in active_high else ", and one leg of its switch,"
        lines.append(f"A bare encoder has no +. Its middle leg{switch} must go to GND.")
    if has_bare_buzzer(board):
        lines.append(BUZZER_ADVICE)
    return "\n".join(lines)


def ground_near(pin: int, pins: list[str] = HEADER) -> int:
    """Return the number of the nearest ground pin, preferring the same side of the board."""
    grounds = [number for number, name in enumerate(pins, 1) if name == "GND"]
    return min(grounds, key=lambda ground: ((ground > 20) != (pin > 20), abs(ground - pin)))
