"""`sim` and `demo`: Hit Dice with no board."""

import argparse
import json
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from hitdice.errors import Problem

_PIXELS = ("blocks", "quadrants", "braille")


def _address(text: str) -> tuple[str, int]:
    host, _, number = text.removeprefix("socket://").rpartition(":")
    if not (number.isascii() and number.isdigit() and int(number) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:7777")
    return host.strip("[]") or "127.0.0.1", int(number)


def _add_device_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--listen",
        type=_address,
        default=("127.0.0.1", 0),
        metavar="HOST:PORT",
        help="where its serial port listens (default: a free port on 127.0.0.1)",
    )
    parser.add_argument(
        "--board", default="pico", metavar="NAME", help="a board's name or profile (default: pico)"
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="make the device roll the same dice every time"
    )
    parser.add_argument(
        "--pixels", choices=_PIXELS, help="how to draw the display (default: the best that fits)"
    )


def configure_sim(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--headless", action="store_true", help="play a button script from standard input"
    )
    parser.add_argument(
        "--flash",
        type=Path,
        metavar="DIR",
        help="the folder that holds its flash (default: one in your data folder; "
        "with --headless, a throw-away one)",
    )
    parser.add_argument("--fast", action="store_true", help="a script's waits take no real time")
    _add_device_options(parser)
    parser.epilog = """\
a script's lines:
  up, down, ok, back    press a button; `down*3 ok` presses several
  hold BUTTON [MS]      hold one; `hold back` undoes
  wait MS               let time pass
  shot FILE.png         save a picture of the display
  screen                print the display's text
  expect TEXT           fail unless the display says TEXT
  restart               pull the plug and start again

examples:
  hitdice sim
  hitdice sim --board macropad --listen 127.0.0.1:7777
  hitdice sim --headless --seed 1 < evening.buttons"""


def run_sim(args: argparse.Namespace) -> None:
    from hitdice.boards import load_board
    from hitdice.home import data_folder
    from hitdice.virtual.device import VirtualDevice

    board = load_board(args.board)
    if not args.headless:
        need_terminal("The virtual device", "Add --headless to play a button script.")
    with ExitStack() as stack:
        if args.flash:
            flash = args.flash.expanduser().absolute()
        elif args.headless:
            flash = Path(stack.enter_context(TemporaryDirectory(prefix="hitdice-sim-")))
        else:
            flash = data_folder() / "virtual-device"
        device = stack.enter_context(VirtualDevice(flash, board, args.listen, args.seed))
        device.bench.crashes = []
        if args.headless:
            from hitdice.virtual.headless import Player, read_lines

            def say(lines: list[str]) -> None:
                print(json.dumps({"screen": lines}) if args.json else "\n".join(lines), flush=True)

            opened = {"port": device.url, "flash": str(flash), "board": board.name}
            print(json.dumps(opened) if args.json else f"Serial port: {device.url}", flush=True)
            if sys.stdin:
                Player(device, say, args.fast).play(read_lines(sys.stdin.fileno()))
        else:
            from hitdice.virtual.cells import STYLES
            from hitdice.virtual.terminal import SimApp

            device.start()
            SimApp(device, STYLES.get(args.pixels)).run()
            if device.failure:
                raise device.failure


def configure_demo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", choices=("pool", "step"), default="pool", help="which game (default: pool)"
    )
    _add_device_options(parser)
    parser.epilog = """\
The campaign is thrown away when you quit, and your own are not touched.

examples:
  hitdice demo
  hitdice demo --game step"""


def run_demo(args: argparse.Namespace) -> int | None:
    from hitdice.boards import load_board

    board = load_board(args.board)
    need_terminal("The demo", "In a script, use `hitdice sim --headless`.")

    from hitdice.virtual.cells import STYLES
    from hitdice.watch.demo import DemoApp
    from hitdice.watch.sample import sample_table

    with sample_table(args.game, board, args.listen, args.seed) as (device, desk):
        app = DemoApp(desk, device, STYLES.get(args.pixels))
        app.run()
    if failure := device.failure or app.failure:
        raise failure
    return app.return_code


def need_terminal(what: str, remedy: str) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise Problem(f"{what} needs a terminal.", remedy)
