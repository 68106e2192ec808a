"""`hitdice boards`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from hitdice import output
from hitdice.boards import Board, board_names, load_board, profile_text
from hitdice.install.wiring import picture, wires
from hitdice.transfer.saving import save


def configure_boards(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="show this board's pins; or check your own .toml")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--toml", action="store_true", help="print its profile, to copy and edit")
    form.add_argument("--svg", action="store_true", help="print its wiring picture")
    form.add_argument("--settings", action="store_true", help="print its board.json, for mpremote")
    parser.add_argument("-o", "--output", metavar="FILE", help="save one of those three as UTF-8")
    parser.add_argument("--force", action="store_true", help="replace a file that exists")
    parser.epilog = (
        "examples:\n  hitdice boards\n  hitdice boards pico\n"
        "  hitdice boards pico --toml -o my.toml\n  hitdice boards my.toml --svg -o my.svg"
    )


def _described(board: Board) -> dict[str, Any]:
    settings = {key: value for key, value in board.settings().items() if key != "format"}
    return settings | {"title": board.title, "micropython": board.build.name}


def run_boards(args: Namespace) -> None:
    if args.output and not (args.toml or args.svg or args.settings):
        args.usage_error("--output goes with --toml, --svg or --settings")
    if args.name:
        _show(args, load_board(args.name))
    elif args.toml or args.svg or args.settings:
        args.usage_error("name a board, as in `hitdice boards pico --toml`")
    elif args.json:
        output.print_json({"boards": [_described(load_board(name)) for name in board_names()]})
    else:
        output.table([[output.bold(name), load_board(name).title] for name in board_names()])
        output.advise("`hitdice boards NAME` shows a board's pins.", "dim")


def _put(args: Namespace, text: str) -> None:
    if args.output:  # PowerShell's `>` would save UTF-16, which a board cannot read
        save(args.output, text.rstrip().encode() + b"\n", args.force)
    else:
        output.say(text.rstrip())


def _show(args: Namespace, board: Board) -> None:
    if args.toml:
        _put(args, profile_text(args.name))
    elif args.svg:
        _put(args, picture(board))
    elif args.settings:
        _put(args, board.to_json().decode())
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
