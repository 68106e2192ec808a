"""Board profiles: reads one from TOML, checks its pins, and fills in the defaults."""

import json
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hitdice import text
from hitdice.boards.builds import BUILDS, Build
from hitdice.errors import Problem
from hitdice.words import did_you_mean

REFERENCE = "pico"
FORMAT = 1
# controller -> the column of its memory at which the glass starts
CONTROLLERS = {"ssd1306": 0, "sh1106": 2, "ssd1309": 0, "sh1107": 0}
BUTTONS = (
    *("up", "down", "ok", "back", "key0", "key1", "push", "roll", "undo", "redo"),
    *("d4", "d6", "d8", "d10", "d12", "d20", "d100"),
)
DISPLAY_PINS = ("sda", "scl", "sck", "mosi", "cs", "dc", "reset")
# signal -> (its pins' number modulo 4, how many pins in a row belong to one bus)
_BUS_PINS = {"sda": ((0, 2), 2), "scl": ((1, 3), 2), "sck": ((2,), 8), "mosi": ((3,), 8)}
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
            _check_pins(board)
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
        }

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


def bundled(name: str, in_checkout: str) -> Path:
    """A file that the wheel carries beside the code, and a checkout keeps elsewhere."""
    here = Path(__file__).resolve().parent.parent
    packed = here / "bundled" / name
    return packed if packed.exists() else here.parent.parent / in_checkout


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


def _table(value: Any, where: str, known: Collection[str], needed: Collection[str] = ()) -> Any:
    if not isinstance(value, dict):
        raise Problem(f"{where} is not a table.", f"Start it with the line [{where}].")
    table = {key.lower(): item for key, item in value.items()}
    if len(table) < len(value):
        raise Problem(f"{where} has a setting twice, in different case.", "Remove one.")
    for key in table:
        if key not in known:
            raise Problem(
                f"{where} has an unknown setting, {key!r}. {did_you_mean(key, known)}".strip(),
                f"It takes {', '.join(known)}.",
            )
    for key in needed:
        if key not in table:
            raise Problem(f"{where} has no {key}.", f"It needs {', '.join(needed)}.")
    return table


def _choice(value: Any, where: str, known: Collection[Any], wording: str = "") -> Any:
    for option in known:
        if type(value) is type(option) and str(value).lower() == str(option).lower():
            return option
    raise Problem(
        f"{where} cannot be {value!r}.", f"Use {wording or ' or '.join(map(str, known))}."
    )


def _read(name: str, profile: Any) -> BoardProfile:
    known = ("title", "micropython", "wired", "led", "display", "buttons", "encoder", "buzzer")
    profile = _table(profile, "the profile", known, ("display", "buttons"))
    encoder, buzzer = profile.get("encoder"), profile.get("buzzer")
    board = BoardProfile(
        name=_printable(name)[:40],
        title=_printable(str(profile.get("title") or name)),
        build=BUILDS[_choice(profile.get("micropython", "RPI_PICO"), "micropython", BUILDS)],
        wired=_choice(profile.get("wired", False), "wired", (True, False), "true or false"),
        display=_display(profile["display"]),
        buttons=_table(profile["buttons"], "buttons", BUTTONS),
        encoder={} if encoder is None else _table(encoder, "encoder", ("a", "b"), ("a", "b")),
        buzzer={} if buzzer is None else _table(buzzer, "buzzer", ("pin", "enable"), ("pin",)),
        led=profile.get("led"),
    )
    _check_pins(board)
    _check_playable(board)
    board.display["bus"] = _bus(board.display)
    return board


def _printable(words: str) -> str:
    return "".join(filter(str.isprintable, words))


def _display(value: Any) -> dict[str, Any]:
    i2c = isinstance(value, dict) and any(key.lower() in ("sda", "scl") for key in value)
    needed = ("controller", *(("sda", "scl") if i2c else ("sck", "mosi", "cs", "dc")))
    optional = ("reset", "rotation", "offset", "khz", *(("address",) if i2c else ()))
    display: dict[str, Any] = _table(value, "display", needed + optional, needed)

    def settle(key: str, default: Any, known: Collection[Any], wording: str = "") -> None:
        display[key] = _choice(display.get(key, default), f"display.{key}", known, wording)

    settle("controller", None, CONTROLLERS)
    settle("rotation", 0, (0, 180))
    settle("offset", CONTROLLERS[display["controller"]], range(5), "0 to 4 columns")
    if i2c:
        settle("khz", 400, range(100, 1001), "100 to 1000")
        settle("address", 0x3C, (0x3C, 0x3D), "0x3C (marked 0x78 on a module) or 0x3D (0x7A)")
    else:
        settle("khz", 4000, range(100, 20001), "100 to 20000")
    return display


def _check_pins(board: BoardProfile) -> None:
    users: dict[int, str] = {}
    for setting, pin in board.pins():
        _choice(pin, setting, range(30), "a GPIO number from 0 to 29, such as 4 for GP4")
        if pin in users:
            raise Problem(f"GP{pin} is used by both {users[pin]} and {setting}.", "Move one.")
        owner = board.build.reserved.get(pin)
        if owner and (setting, owner) != ("led", "the LED"):
            raise Problem(
                f"{setting} is on GP{pin}, which belongs to {owner} on a {board.build.title}.",
                "Use one of GP0 to GP22 or GP26 to GP28.",
            )
        users[pin] = setting


def _bus(display: dict[str, Any]) -> int:
    """Which of the chip's two I2C or SPI buses has these pins."""
    first, second = ("sda", "scl") if "sda" in display else ("sck", "mosi")

    def pins_for(signal: str, buses: Collection[int]) -> list[int]:
        places, run = _BUS_PINS[signal]
        return [pin for pin in range(30) if pin % 4 in places and pin // run % 2 in buses]

    bus: int = display[first] // _BUS_PINS[first][1] % 2
    for signal, buses, proviso in (
        (first, (0, 1), ""),
        (second, (bus,), f" while {first.upper()} is on GP{display[first]}"),
    ):
        possible = pins_for(signal, buses)
        if display[signal] not in possible:
            raise Problem(
                f"display.{signal} is on GP{display[signal]}, "
                f"which cannot be {signal.upper()}{proviso}.",
                f"Use one of {', '.join(f'GP{pin}' for pin in possible)}.",
            )
    return bus


def _check_playable(board: BoardProfile) -> None:
    have = set(board.buttons)
    moves = board.encoder or "key0" in have or {"up", "down"} <= have
    chooses = have & {"key1", "push"} or {"ok", "back"} <= have
    if not (moves and chooses):
        raise Problem(
            "these buttons are not enough to play.",
            "Give up, down, ok and back; or key0 and key1; or an [encoder] and push.",
        )
