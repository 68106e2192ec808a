"""Checks a board profile's values, and that its pins and buttons can work.

A check raises a Problem on failure. `where` names the section or setting for the message.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from hitdice.boards.builds import NO_PAD
from hitdice.errors import Problem
from hitdice.words import did_you_mean

if TYPE_CHECKING:
    from hitdice.boards import BoardProfile

# signal -> (the GPIO numbers that can carry it, modulo 4; how many consecutive pins share a bus)
_BUS_PINS = {"sda": ((0, 2), 2), "scl": ((1, 3), 2), "sck": ((2,), 8), "mosi": ((3,), 8)}
_GPIOS = range(30)
SECTIONS = ("display", "buttons", "encoder", "buzzer")
GENERAL_SETTINGS = ("title", "micropython", "wired", "led", "battery")
PIN_REMEDY = "Write the GPIO number alone, with no letters or quotes, such as 4 for GP4."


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
            raise _unknown_setting(where, key, section[key], known)
    for key in required:
        if key not in section:
            raise Problem(f"{where} has no {key}.", f"It needs {', '.join(required)}.")
    return section


def _unknown_setting(where: str, key: str, value: Any, known: Collection[str]) -> Problem:
    """Return the problem with a key that this section does not take, which may be misplaced."""
    if key in GENERAL_SETTINGS:
        return Problem(
            f"{key} is in the [{where}] section, where it does not belong.",
            "Move that line to the top of the file, above the first [section].",
        )
    if key in SECTIONS:
        # TOML reads `buzzer.pin = 15` as a table called buzzer.
        setting = next(iter(value), "") if isinstance(value, dict) else ""
        return Problem(
            f"{key}{setting and '.'}{setting} is not a setting of the [{where}] section.",
            section_remedy(key, setting),
        )
    return Problem(
        f"{where} has an unknown setting, {key!r}. {did_you_mean(key, known)}".strip(),
        f"It takes {', '.join(known)}.",
    )


def section_remedy(section: str, setting: str) -> str:
    """Return how to write a setting that messages and the manual call `section.setting`."""
    if not setting:
        return f"Put its settings under a line that says [{section}]."
    return f"Write it as `{setting} = ...`, under a line that says [{section}]."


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
    for setting, pin in board.pins():
        if isinstance(pin, str):
            raise Problem(f"{setting} cannot be {pin!r}.", PIN_REMEDY)
        check_choice(pin, setting, _GPIOS, "a GPIO number from 0 to 29, such as 4 for GP4")
    setting_by_pin: dict[int, str] = {}
    for setting, pin in board.pins():
        if pin in setting_by_pin:
            raise Problem(
                f"GP{pin} is used by both {setting_by_pin[pin]} and {setting}.", "Move one."
            )
        owner = board.build.reserved.get(pin)
        if owner and (setting, owner) != ("led", "the LED"):
            reason = "has no pad to solder to" if owner == NO_PAD else f"belongs to {owner}"
            raise Problem(
                f"{setting} is on GP{pin}, which {reason} on a {board.build.title}.",
                _suggest_pins(board, setting),
            )
        setting_by_pin[pin] = setting
    if board.options.get("battery") and board.build.reserved.get(29) != "voltage sensing":
        raise Problem(
            f"a {board.build.title} cannot measure its supply.",
            "Remove `battery`. It will run on batteries all the same.",
        )


def bus_of(board: "BoardProfile") -> int:
    """Return which of the chip's two I2C or SPI buses has the display's pins.

    Raise a Problem if no single bus has them.
    """
    display = board.display
    first, second = _bus_signals(display)
    bus = _bus_for(first, display[first])
    if bus is None:
        signal, condition = first, ""
    elif _bus_for(second, display[second]) != bus:
        signal, condition = second, f" while {first.upper()} is on GP{display[first]}"
    else:
        return bus
    raise Problem(
        f"display.{signal} is on GP{display[signal]}, which cannot be {signal.upper()}{condition}.",
        _suggest_pins(board, f"display.{signal}"),
    )


def _bus_signals(display: dict[str, Any]) -> tuple[str, str]:
    """Return the display's two signals that must be on the same bus."""
    return ("sda", "scl") if "sda" in display else ("sck", "mosi")


def _bus_for(signal: str, pin: int) -> int | None:
    """Return the bus for which this pin can carry the signal, or None if it cannot carry it."""
    remainders, run_length = _BUS_PINS[signal]
    return pin // run_length % 2 if pin % 4 in remainders else None


def _suggest_pins(board: "BoardProfile", setting: str) -> str:
    """Return a remedy that lists the unused pins to which this setting could move."""
    taken = {pin for _, pin in board.pins()} | board.build.reserved.keys()
    pins = [pin for pin in _GPIOS if pin not in taken]
    signal, signals = setting.removeprefix("display."), _bus_signals(board.display)
    if signal in signals:
        (partner,) = set(signals) - {signal}
        bus = _bus_for(partner, board.display[partner])
        buses = (0, 1) if bus is None else (bus,)
        pins = [pin for pin in pins if _bus_for(signal, pin) in buses]
    if not pins:
        return "No pin that would work is free. Move another part to free one."
    return f"Use one of {', '.join(map(board.build.pin_name, pins))}."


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
