"""Reads a board profile from TOML, checks its pins, and fills in the defaults.

A profile says which MicroPython build a board runs, and which GPIO pins its display, buttons and
other parts are wired to.
"""

import json
import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hitdice import text
from hitdice.boards import labels
from hitdice.boards.builds import BUILDS, Build
from hitdice.boards.checks import (
    GENERAL_SETTINGS,
    PIN_REMEDY,
    SECTIONS,
    bus_of,
    check_bool,
    check_choice,
    check_pins,
    check_playable,
    check_section,
    section_remedy,
)
from hitdice.errors import Problem
from hitdice.home import bundled
from hitdice.words import did_you_mean

REFERENCE = "pico"  # the name of the default profile
FORMAT = 1  # of the board.json file that the firmware reads
# For each display controller, the column of its RAM at which the visible panel starts.
CONTROLLER_OFFSETS = {"ssd1306": 0, "sh1106": 2, "ssd1309": 0, "sh1107": 0, "ssd1315": 0}
BUTTONS = (
    *("up", "down", "ok", "back", "key0", "key1", "push", "roll", "undo", "redo", "tilt"),
    *("d4", "d6", "d8", "d10", "d12", "d20", "d100"),
)
DISPLAY_PINS = ("sda", "scl", "sck", "mosi", "cs", "dc", "reset")
_HOW_TO_START = "`hitdice boards pico --toml` prints a profile to start from."


@dataclass(frozen=True)
class BoardProfile:
    name: str
    title: str
    build: Build
    wired: bool  # built from loose parts, so it has a wiring picture
    display: dict[str, Any]
    buttons: dict[str, int]
    encoder: dict[str, int]
    buzzer: dict[str, int]
    led: int | None  # a GPIO number, as are the values of the three fields above
    options: dict[str, Any]  # steps, reverse, active_high and battery, if the profile sets them

    def pins(self) -> list[tuple[str, int]]:
        """Return (setting, GPIO number) for every pin that the profile uses."""
        display = {key: self.display[key] for key in DISPLAY_PINS if key in self.display}
        parts = {"display": display, "buttons": self.buttons}
        parts |= {"encoder": self.encoder, "buzzer": self.buzzer}
        used = [(f"{part}.{key}", pin) for part in parts for key, pin in parts[part].items()]
        return used if self.led is None else [*used, ("led", self.led)]

    def with_build(self, build: Build) -> "BoardProfile":
        """Return the same wiring for another build, or raise a Problem if a pin is unusable."""
        board = replace(self, build=build)
        try:
            check_pins(board)
        except Problem as problem:
            raise Problem(f"In {self.name}, {problem.cause}", problem.remedy) from None
        return board

    def settings(self) -> dict[str, Any]:
        """Return the settings that the firmware reads from /hitdice/board.json."""
        return {
            "format": FORMAT,
            "name": self.name,
            "display": self.display,
            "buttons": self.buttons,
            "encoder": self.encoder,
            "buzzer": self.buzzer,
            "led": self.led,
        } | self.options

    def warnings(self) -> list[str]:
        """Return a warning for each setting that is allowed but is likely not to work."""
        warnings = []
        if self.display["controller"] == "ssd1309" and "reset" not in self.display:
            warnings.append(
                "An SSD1309 stays dark until it is reset. Wire RES, and set display.reset."
            )
        if self.build.chip == "RP2350" and self.options.get("active_high"):
            warnings.append(
                "On an early RP2350, an active-high button can stick. "
                "Give each a resistor of 8.2 kΩ or less to GND."
            )
        return warnings

    def to_json(self) -> bytes:
        return json.dumps(self.settings(), ensure_ascii=False).encode()


def read_settings(raw: bytes | None) -> dict[str, Any] | None:
    """Parse a board.json fetched from a board. Return None if it is missing, damaged or newer."""
    try:
        settings = json.loads(raw or b"")
        complete = settings.keys() >= {"name", "display", "buttons", "encoder", "buzzer", "led"}
        return settings if complete and settings["format"] == FORMAT else None
    except (ValueError, AttributeError, KeyError):
        return None


def board_names() -> list[str]:
    return sorted(path.stem for path in bundled("boards", "boards").glob("*.toml"))


def profile_path(name: str) -> Path:
    """Return the path of a supported board's profile, or `name` itself if that is a path."""
    names = board_names()
    if name.lower() in names:
        return bundled("boards", "boards") / f"{name.lower()}.toml"
    if name.lower().endswith(".toml") or "/" in name or "\\" in name:
        return Path(name).expanduser()
    raise Problem(
        f"There is no board called {name!r}. {did_you_mean(name, names)}".strip(),
        "See `hitdice boards`, or give the path of your own .toml profile.",
    )


def profile_text(name: str) -> str:
    remedy = f"A profile is a TOML file, saved as plain UTF-8 text. {_HOW_TO_START}"
    # An example that was copied from a web page may contain no-break spaces.
    return text.read(str(profile_path(name)), remedy).replace("\xa0", " ")


def load_board(name: str = REFERENCE) -> BoardProfile:
    """Return the profile of a supported board by name, or the user's own profile by its path."""
    path = profile_path(name)
    toml_text = profile_text(name)
    try:
        return _parse_profile(path.stem, tomllib.loads(toml_text))
    except (ValueError, RecursionError) as error:
        raise Problem(f"{path} is not valid TOML: {error}.", _syntax_remedy(toml_text)) from error
    except Problem as problem:
        raise Problem(f"In {path}, {problem.cause}", problem.remedy) from None


def _syntax_remedy(toml_text: str) -> str:
    """Return the remedy for a profile that is not valid TOML, after looking for common slips."""
    if re.search(r"(?mi)^[\w ]+= *GP\d", toml_text):
        return PIN_REMEDY
    for section, setting in re.findall(r"(?m)^ *(\w+)\.(\w+) *=", toml_text):
        if f"[{section}]" in toml_text:
            return section_remedy(section, setting)
    return _HOW_TO_START


def _parse_profile(name: str, profile: Any) -> BoardProfile:
    """Return the BoardProfile that parsed TOML describes, or raise a Problem."""
    profile = check_section(profile, "the profile", GENERAL_SETTINGS + SECTIONS, ("display",))
    buttons, encoder, options = _parse_controls(profile.get("buttons", {}), profile.get("encoder"))
    if check_bool(profile.get("battery", False), "battery"):
        options["battery"] = True
    board = BoardProfile(
        name=_printable(name)[:40],
        title=_printable(str(profile.get("title") or name)),
        build=BUILDS[check_choice(profile.get("micropython", "RPI_PICO"), "micropython", BUILDS)],
        wired=check_bool(profile.get("wired", False), "wired"),
        display=_parse_display(labels.rename_display_pins(profile["display"])),
        buttons=buttons,
        encoder=encoder,
        buzzer=_parse_buzzer(profile.get("buzzer")),
        led=profile.get("led"),
        options=options,
    )
    check_pins(board)
    check_playable(board)
    board.display["bus"] = bus_of(board)
    return board


def _parse_controls(
    buttons: Any, encoder: Any
) -> tuple[dict[str, int], dict[str, int], dict[str, Any]]:
    """Check the [buttons] and [encoder] sections, and return the pins of each and the options."""
    buttons = check_section(buttons, "buttons", (*BUTTONS, "active_high"))
    options: dict[str, Any] = {}
    active_high = buttons.pop("active_high", False)  # a list of names, or true for all
    if encoder is not None:
        known = ("a", "b", "push", "steps", "reverse")
        encoder = check_section(labels.rename_encoder_pins(encoder), "encoder", known, ("a", "b"))
        if "steps" in encoder:
            options["steps"] = check_choice(encoder.pop("steps"), "encoder.steps", (4, 2, 1))
        if "reverse" in encoder:
            options["reverse"] = check_bool(encoder.pop("reverse"), "encoder.reverse")
    if not isinstance(active_high, list):
        active_high = pressable(buttons) if check_bool(active_high, "buttons.active_high") else []
    if encoder and "push" in encoder:
        if "push" in buttons:
            raise Problem("the encoder's switch is given twice.", "Remove buttons.push.")
        buttons["push"] = encoder.pop("push")
    if active_high:
        names = pressable(buttons)
        options["active_high"] = [
            check_choice(name, "buttons.active_high", names) for name in active_high
        ]
    return buttons, encoder or {}, options


def _parse_buzzer(section: Any) -> Any:
    return {} if section is None else check_section(section, "buzzer", ("pin", "enable"), ("pin",))


def pressable(buttons: dict[str, int]) -> list[str]:
    """Return the buttons' names except for the tilt switch, which may rest open or closed."""
    return [name for name in buttons if name != "tilt"]


def _printable(words: str) -> str:
    return "".join(filter(str.isprintable, words))


def _parse_display(section: Any) -> dict[str, Any]:
    """Check the [display] section, and return its settings with the defaults filled in."""
    is_i2c = isinstance(section, dict) and any(key in ("sda", "scl") for key in section)
    required = ("controller", *(("sda", "scl") if is_i2c else ("sck", "mosi", "dc")))
    optional = ("reset", "rotation", "offset", "khz", "address" if is_i2c else "cs")
    display: dict[str, Any] = check_section(section, "display", required + optional, required)

    def check_setting(
        key: str, default: Any, allowed: Collection[Any], allowed_text: str = ""
    ) -> None:
        display[key] = check_choice(
            display.get(key, default), f"display.{key}", allowed, allowed_text
        )

    check_setting("controller", None, CONTROLLER_OFFSETS)
    check_setting("rotation", 0, (0, 180))
    check_setting("offset", CONTROLLER_OFFSETS[display["controller"]], range(5), "0 to 4 columns")
    if is_i2c:
        check_setting("khz", 400, range(100, 1001), "100 to 1000")
        check_setting(
            "address", 0x3C, (0x3C, 0x3D), "0x3C (marked 0x78 on a module) or 0x3D (0x7A)"
        )
    else:
        check_setting("khz", 4000, range(100, 20001), "100 to 20000")
        if not display.keys() & {"cs", "reset"}:
            raise Problem(
                "display has neither cs nor reset, so nothing could bring it into step.",
                "Wire its CS or its RES pin, and give that.",
            )
    return display
