"""Checks a board profile's values, and that its pins and buttons can work.

A check raises a Problem on failure. `where` names the section or setting for the message.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from hitdice.errors import Problem
from hitdice.words import did_you_mean

if TYPE_CHECKING:
    from hitdice.boards import BoardProfile

# signal -> (the GPIO numbers that can carry it, modulo 4; how many consecutive pins share a bus)
_BUS_PINS = {"sda": ((0, 2), 2), "scl": ((1, 3), 2), "sck": ((2,), 8), "mosi": ((3,), 8)}


def check_section(
    value: Any, where: str, known: Collection[str], required: Collection[str] = ()
) -> Any:
    """Return a TOML table with its keys in lower case, after checking which keys it has."""
    if not isinstance(value, dict):
        raise Problem(f"{where} is not a table.", f"Start it with the line [{where}].")
    section = {key.lower(): item for key, item in value.items()}
    if len(section) < len(value):
        raise Problem(f"{where} has a setting twice, in different case.", "Remove one.")
    for key in section:
        if key not in known:
            raise Problem(
                f"{where} has an unknown setting, {key!r}. {did_you_mean(key, known)}".strip(),
                f"It takes {', '.join(known)}.",
            )
    for key in required:
        if key not in section:
            raise Problem(f"{where} has no {key}.", f"It needs {', '.join(required)}.")
    return section


def check_choice(value: Any, where: str, allowed: Collection[Any], allowed_text: str = "") -> Any:
    """Return the allowed value that equals `value` in type and content, ignoring case."""
    for option in allowed:
        if type(value) is type(option) and str(value).lower() == str(option).lower():
            return option
    raise Problem(
        f"{where} cannot be {value!r}.", f"Use {allowed_text or ' or '.join(map(str, allowed))}."
    )


def check_bool(value: Any, where: str) -> bool:
    return bool(check_choice(value, where, (True, False), "true or false"))


def check_pins(board: "BoardProfile") -> None:
    """Raise a Problem if a pin is invalid, used twice or reserved, or `battery` cannot work."""
    setting_by_pin: dict[int, str] = {}
    for setting, pin in board.pins():
        check_choice(pin, setting, range(30), "a GPIO number from 0 to 29, such as 4 for GP4")
        if pin in setting_by_pin:
            raise Problem(
                f"GP{pin} is used by both {setting_by_pin[pin]} and {setting}.", "Move one."
            )
        owner = board.build.reserved.get(pin)
        if owner and (setting, owner) != ("led", "the LED"):
            free = [
                board.build.pin_name(gpio) for gpio in range(30) if gpio not in board.build.reserved
            ]
            raise Problem(
                f"{setting} is on GP{pin}, which belongs to {owner} on a {board.build.title}.",
                f"Use one of {', '.join(free)}.",
            )
        setting_by_pin[pin] = setting
    if board.options.get("battery") and board.build.reserved.get(29) != "voltage sensing":
        raise Problem(
            f"a {board.build.title} cannot measure its supply.",
            "Remove `battery`. It will run on batteries all the same.",
        )


def bus_of(display: dict[str, Any]) -> int:
    """Return which of the chip's two I2C or SPI buses has the display's pins.

    Raise a Problem if no single bus has them.
    """
    first, second = ("sda", "scl") if "sda" in display else ("sck", "mosi")

    def pins_for(signal: str, buses: Collection[int]) -> list[int]:
        remainders, run_length = _BUS_PINS[signal]
        return [
            pin for pin in range(30) if pin % 4 in remainders and pin // run_length % 2 in buses
        ]

    bus: int = display[first] // _BUS_PINS[first][1] % 2
    for signal, buses, condition in (
        (first, (0, 1), ""),
        (second, (bus,), f" while {first.upper()} is on GP{display[first]}"),
    ):
        possible = pins_for(signal, buses)
        if display[signal] not in possible:
            raise Problem(
                f"display.{signal} is on GP{display[signal]}, "
                f"which cannot be {signal.upper()}{condition}.",
                f"Use one of {', '.join(f'GP{pin}' for pin in possible)}.",
            )
    return bus


def check_playable(board: "BoardProfile") -> None:
    """Raise a Problem unless the controls can both move through a menu and choose from it."""
    buttons = set(board.buttons)
    can_move = board.encoder or "key0" in buttons or {"up", "down"} <= buttons
    can_choose = (
        buttons & {"key1", "push"} or {"ok", "back"} <= buttons or {"up", "down", "ok"} <= buttons
    )
    if not (can_move and can_choose):
        raise Problem(
            "these buttons are not enough to play.",
            "Give up, down, ok and perhaps back; or key0 and key1; or an [encoder] and push.",
        )
