"""The `boards` and `ports` commands, which list the supported and the attached boards."""

from typing import Any

from hitdice.boards import BoardProfile, board_names, load_board, profile_text
from hitdice.boards.drive import chip_of, find_drives
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import arg, choice, command, flag
from hitdice.errors import Misuse
from hitdice.install.wiring import is_pico, listed_wires, other_wires_text
from hitdice.install.wiring_picture import picture
from hitdice.transport.ports import all_ports, is_board
from hitdice.words import bold, styled


def _profile_json(board: BoardProfile) -> dict[str, Any]:
    settings = {key: value for key, value in board.settings().items() if key != "format"}
    return settings | {"title": board.title, "micropython": board.build.name}


@command
def boards(
    call: Call,
    name: str | None = arg(
        nargs="?", help="a board whose pins to show, or your own .toml profile to check"
    ),
    form: str | None = choice(
        toml=("toml", "print its profile, to copy and edit"),
        svg=("svg", "print its wiring picture"),
        settings=("json", "print its board.json, for mpremote"),
    ),
    # PowerShell's `>` would save UTF-16, which a board cannot read.
    to: str | None = arg(
        "-o",
        "--output",
        metavar="FILE",
        help="save the output of --toml, --svg or --settings in this file, as UTF-8",
    ),
    force: bool = flag("--force", help="replace a file that exists"),
) -> object:
    """List the supported boards and their wiring.

    hitdice boards
    hitdice boards pico
    hitdice boards pico --toml -o my.toml
    hitdice boards my.toml --svg -o my.svg
    """
    if to and not form:
        raise Misuse("--output goes with --toml, --svg or --settings")
    if form and not name:
        raise Misuse("name a board, as in `hitdice boards pico --toml`")
    if not name:
        profiles = [load_board(board_name) for board_name in board_names()]
        output.table([[bold(board.name), board.title] for board in profiles])
        output.advise("`hitdice boards NAME` shows a board's pins.", "dim")
        return {"boards": [_profile_json(board) for board in profiles]}
    board = load_board(name)
    for warning in board.warnings():
        output.warn(warning)
    if form:
        texts = {"toml": profile_text(name), "json": board.to_json().decode()}
        text = (texts.get(form) or picture(board)).rstrip()
        if not to:
            text = output.escape_controls(text)
        output.save(to or "-", text.encode() + b"\n", force)
        return None
    output.say(bold(board.title))
    has_pin_numbers = board.wired and is_pico(board)
    rows = [
        [
            wire.part,
            wire.terminal,
            wire.signal,
            str(wire.pin) if has_pin_numbers and wire.pin else "",
        ]
        for wire in listed_wires(board)
    ]
    output.table(rows, ["Part", "Terminal", "Pin", "Header pin"], "<<<>")
    if board.wired:
        output.say(other_wires_text(board))
    return _profile_json(board)


@command
def ports(
    call: Call, every: bool = flag("--all", help="also list ports that are not USB")
) -> object:
    """List serial ports and the boards on them.

    hitdice ports
    hitdice --port /dev/ttyACM1 sync
    """
    found = [
        {
            "port": port.device,
            "board": is_board(port),
            "usb_id": f"{port.vid:04X}:{port.pid:04X}" if port.vid else None,
            "serial_number": port.serial_number,
            "description": port.description,
        }
        for port in all_ports()
        if every or port.vid
    ]
    drives = [{"drive": str(drive), "chip": chip_of(drive)} for drive in find_drives()]
    rows = [
        [
            str(port["port"]),
            styled("MicroPython board", "green") if port["board"] else "something else",
            *(str(port[key] or "") for key in ("usb_id", "serial_number", "description")),
        ]
        for port in found
    ]
    rows += [[str(drive["drive"]), f"{drive['chip']} in BOOTSEL mode"] for drive in drives]
    output.table(rows, ["Port", "What", "USB id", "Serial number", "Description"])
    if not drives and not any(port["board"] for port in found):
        output.advise("No board found. If one is plugged in, run `hitdice doctor`.")
    return {"ports": found, "drives": drives}
