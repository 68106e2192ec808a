"""`hitdice boards`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from hitdice import output
from hitdice.boards import Board, board_names, load_board, profile_text
from hitdice.install.wiring import picture, wires


def configure_boards(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="show this board's pins; or check your own .toml")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--toml", action="store_true", help="print its profile, to copy and edit")
    form.add_argument("--svg", action="store_true", help="print its wiring picture")
    form.add_argument("--settings", action="store_true", help="print its board.json, for mpremote")
    parser.epilog = (
        "examples:\n  hitdice boards\n  hitdice boards pico\n"
        "  hitdice boards pico --toml > my.toml\n  hitdice boards my.toml --svg > my.svg"
    )


def _described(board: Board) -> dict[str, Any]:
    settings = {key: value for key, value in board.settings().items() if key != "format"}
    return settings | {"title": board.title, "micropython": board.build.name}


def run_boards(args: Namespace) -> None:
    if args.name:
        _show(args, load_board(args.name))
    elif args.toml or args.svg or args.settings:
        args.usage_error("name a board, as in `hitdice boards pico --toml`")
    elif args.json:
        output.print_json({"boards": [_described(load_board(name)) for name in board_names()]})
    else:
        output.table([[output.bold(name), load_board(name).title] for name in board_names()])
        output.say(output.dim("`hitdice boards NAME` shows a board's pins."))


def _show(args: Namespace, board: Board) -> None:
    if args.toml:
        output.say(profile_text(args.name).rstrip())
    elif args.svg:
        output.say(picture(board).rstrip())
    elif args.settings:
        output.say(board.to_json().decode())
    elif args.json:
        output.print_json(_described(board))
    else:
        output.say(output.bold(board.title))
        rows = [
            [wire.part, wire.terminal, wire.signal, str(board.wired and wire.pin or "")]
            for wire in wires(board)
        ]
        output.table(rows, ["Part", "Terminal", "Pico", "Header pin"], "<<<>")
        if board.wired:
            output.say("The other leg of each button goes to GND.")
