"""Board profiles: reads one from TOML, checks its pins, and fills in the defaults."""

import json
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hitdice import text
from hitdice.boards import labels
from hitdice.boards.builds import BUILDS, Build
from hitdice.boards.checks import bus_of, check_pins, check_playable, choice, switch, table_of
from hitdice.errors import Problem
from hitdice.home import bundled
from hitdice.words import did_you_mean

REFERENCE = "pico"
FORMAT = 1
# controller -> the column of its memory at which the glass starts
CONTROLLERS = {"ssd1306": 0, "sh1106": 2, "ssd1309": 0, "sh1107": 0, "ssd1315": 0}
BUTTONS = (
    *("up", "down", "ok", "back", "key0", "key1", "push", "roll", "undo", "redo", "tilt"),
    *("d4", "d6", "d8", "d10", "d12", "d20", "d100"),
)
DISPLAY_PINS = ("sda", "scl", "sck", "mosi", "cs", "dc", "reset")
_START_FROM = "`hitdice boards pico --toml` prints a profile to start from."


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
    led: int | None
    options: dict[str, Any]  # those of steps, reverse, active_high and battery that are given

    def pins(self) -> list[tuple[str, int]]:
        """Every (setting, GPIO number) that the profile uses."""
        display = {key: self.display[key] for key in DISPLAY_PINS if key in self.display}
        parts = {"display": display, "buttons": self.buttons}
        parts |= {"encoder": self.encoder, "buzzer": self.buzzer}
        used = [(f"{part}.{key}", pin) for part in parts for key, pin in parts[part].items()]
        return used if self.led is None else [*used, ("led", self.led)]

    def on(self, build: Build) -> "BoardProfile":
        """The same wiring on another model of Pico, if its pins allow."""
        board = replace(self, build=build)
        try:
            check_pins(board)
        except Problem as problem:
            raise Problem(f"In {self.name}, {problem.cause}", problem.remedy) from None
        return board

    def settings(self) -> dict[str, Any]:
        """What the firmware reads from /hitdice/board.json."""
        return {
            "format": FORMAT,
            "name": self.name,
            "display": self.display,
            "buttons": self.buttons,
            "encoder": self.encoder,
            "buzzer": self.buzzer,
            "led": self.led,
        } | self.options

    def doubts(self) -> list[str]:
        """What is allowed, and is likely not to work."""
        found = []
        if self.display["controller"] == "ssd1309" and "reset" not in self.display:
            found.append(
                "An SSD1309 stays dark until it is reset. Wire RES, and set display.reset."
            )
        if self.build.chip == "RP2350" and self.options.get("active_high"):
            found.append(
                "On an early RP2350, an active-high button can stick. "
                "Give each a resistor of 8.2 kΩ or less to GND."
            )
        return found

    def to_json(self) -> bytes:
        return json.dumps(self.settings(), ensure_ascii=False).encode()


def read_settings(raw: bytes | None) -> dict[str, Any] | None:
    """A board.json fetched from a board, or None if it is missing, damaged or newer."""
    try:
        settings = json.loads(raw or b"")
        complete = settings.keys() >= {"name", "display", "buttons", "encoder", "buzzer", "led"}
        return settings if complete and settings["format"] == FORMAT else None
    except (ValueError, AttributeError, KeyError):
        return None


def board_names() -> list[str]:
    return sorted(path.stem for path in bundled("boards", "boards").glob("*.toml"))


def profile_path(name: str) -> Path:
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
    # A no-break space comes of copying an example off a web page.
    return text.read(str(profile_path(name))).replace("\xa0", " ")


def load_board(name: str = REFERENCE) -> BoardProfile:
    """A supported board by name, or the user's own by the path of its profile."""
    path, written = profile_path(name), profile_text(name)
    try:
        return _read(path.stem, tomllib.loads(written))
    except (ValueError, RecursionError) as error:
        raise Problem(f"{path} is not valid TOML: {error}.", _START_FROM) from error
    except Problem as problem:
        raise Problem(f"In {path}, {problem.cause}", problem.remedy) from None


def _read(name: str, profile: Any) -> BoardProfile:
    known = ("title", "micropython", "wired", "led", "display", "buttons", "encoder", "buzzer")
    profile = table_of(profile, "the profile", (*known, "battery"), ("display",))
    buttons, encoder, options = _controls(profile.get("buttons", {}), profile.get("encoder"))
    if switch(profile.get("battery", False), "battery"):
        options["battery"] = True
    buzzer = profile.get("buzzer")
    board = BoardProfile(
        name=_printable(name)[:40],
        title=_printable(str(profile.get("title") or name)),
        build=BUILDS[choice(profile.get("micropython", "RPI_PICO"), "micropython", BUILDS)],
        wired=switch(profile.get("wired", False), "wired"),
        display=_display(labels.display(profile["display"])),
        buttons=buttons,
        encoder=encoder,
        buzzer={} if buzzer is None else table_of(buzzer, "buzzer", ("pin", "enable"), ("pin",)),
        led=profile.get("led"),
        options=options,
    )
    check_pins(board)
    check_playable(board)
    board.display["bus"] = bus_of(board.display)
    return board


def _controls(buttons: Any, encoder: Any) -> tuple[dict[str, int], dict[str, int], dict[str, Any]]:
    """The buttons' pins, the encoder's, and their options."""
    buttons, options = table_of(buttons, "buttons", (*BUTTONS, "active_high")), {}
    high = buttons.pop("active_high", False)
    if encoder is not None:
        known = ("a", "b", "push", "steps", "reverse")
        encoder = table_of(labels.encoder(encoder), "encoder", known, ("a", "b"))
        if "steps" in encoder:
            options["steps"] = choice(encoder.pop("steps"), "encoder.steps", (4, 2, 1))
        if "reverse" in encoder:
            options["reverse"] = switch(encoder.pop("reverse"), "encoder.reverse")
    if not isinstance(high, list):
        high = pressable(buttons) * switch(high, "buttons.active_high")
    if encoder and "push" in encoder:
        if "push" in buttons:
            raise Problem("the encoder's switch is given twice.", "Remove buttons.push.")
        buttons["push"] = encoder.pop("push")
    if high:
        names = pressable(buttons)
        options["active_high"] = [choice(one, "buttons.active_high", names) for one in high]
    return buttons, encoder or {}, options


def pressable(buttons: dict[str, int]) -> list[str]:
    """A tilt switch is listed among the buttons, but may rest either way."""
    return [name for name in buttons if name != "tilt"]


def _printable(words: str) -> str:
    return "".join(filter(str.isprintable, words))


def _display(value: Any) -> dict[str, Any]:
    i2c = isinstance(value, dict) and any(key in ("sda", "scl") for key in value)
    needed = ("controller", *(("sda", "scl") if i2c else ("sck", "mosi", "dc")))
    optional = ("reset", "rotation", "offset", "khz", "address" if i2c else "cs")
    display: dict[str, Any] = table_of(value, "display", needed + optional, needed)

    def settle(key: str, default: Any, known: Collection[Any], wording: str = "") -> None:
        display[key] = choice(display.get(key, default), f"display.{key}", known, wording)

    settle("controller", None, CONTROLLERS)
    settle("rotation", 0, (0, 180))
    settle("offset", CONTROLLERS[display["controller"]], range(5), "0 to 4 columns")
    if i2c:
        settle("khz", 400, range(100, 1001), "100 to 1000")
        settle("address", 0x3C, (0x3C, 0x3D), "0x3C (marked 0x78 on a module) or 0x3D (0x7A)")
    else:
        settle("khz", 4000, range(100, 20001), "100 to 20000")
        if not display.keys() & {"cs", "reset"}:
            raise Problem(
                "display has neither cs nor reset, so nothing could bring it into step.",
                "Wire its CS or its RES pin, and give that.",
            )
    return display
