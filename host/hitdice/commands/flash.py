"""`hitdice flash`."""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hitdice import output
from hitdice.boards import load_board
from hitdice.errors import Problem
from hitdice.install.builds import MODELS
from hitdice.install.checkup import MEND_THE_START
from hitdice.install.flash import Installer
from hitdice.install.turn import sole_use
from hitdice.link import Board, NotStarting
from hitdice.ports import PortProblem, patience


def add_board_options(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--board", metavar="NAME", help=f"one of `hitdice boards`, or your own .toml ({default})"
    )
    parser.add_argument(
        "--model", choices=MODELS, help="the Pico that you have, if not the profile's own"
    )
    parser.add_argument(
        "--micropython", type=Path, metavar="FILE", help="use this .uf2 instead of downloading one"
    )


def configure_flash(parser: ArgumentParser) -> None:
    add_board_options(parser, "default: what is installed, or the reference wiring")
    parser.add_argument("--drive", type=Path, help="the BOOTSEL drive, if it is not found")
    parser.add_argument("-y", "--yes", action="store_true", help="replace another main.py")
    parser.epilog = (
        "For a new board, hold BOOTSEL as you plug it in. A campaign on the board is kept.\n\n"
        "examples:\n  hitdice flash\n  hitdice flash --board pico-sh1106 --model pico-w\n"
        "  hitdice flash --board my.toml --micropython RPI_PICO.uf2"
    )


def _choose_model(models: list[str]) -> str:
    plain, wireless = models
    question = "Is this a W model, with a metal radio can and a W printed on it?"
    remedy = f"BOOTSEL mode does not tell. Add --board {plain} or --board {wireless}."
    return wireless if output.confirm(question, remedy) else plain


def _greet(port: str) -> tuple[str, bool]:
    """The version that answers, and whether it sees its display."""
    time.sleep(patience(0.1))
    try:
        with sole_use(port), Board.connect(port) as board:
            return board.hello.version, bool(board.health()["display"])
    except NotStarting as problem:
        cause = f"The files were copied and verified, but Hit Dice cannot start.\n{problem.said}"
        raise Problem(cause, MEND_THE_START) from problem
    except PortProblem as problem:
        raise Problem(
            f"The files were copied and verified, but Hit Dice does not answer. {problem.cause}",
            "Replug the board, and run `hitdice doctor`.",
        ) from problem


def run_flash(args: Namespace) -> None:
    installer = Installer(
        confirm=lambda question: args.yes or output.confirm(question),
        choose_model=_choose_model,
        board=load_board(args.board) if args.board else None,
        model=MODELS.get(args.model),
        micropython=args.micropython,
        port=args.port,
        drive=args.drive,
    )
    try:
        port = installer.run()
    finally:
        if installer.backup:
            output.note(f"The board's files are backed up in {installer.backup}")
    version, display = _greet(port)
    if args.json:
        output.print_json(
            {
                "port": port,
                "board": installer.profile,
                "version": version,
                "micropython": installer.version,
                "copied": installer.copied,
                "backup": installer.backup and str(installer.backup),
                "display": display,
            }
        )
        return
    copied = f"Copied and verified {output.counted(installer.copied, 'file')}."
    output.say(copied if installer.copied else "The board was already up to date.")
    output.say(
        output.styled(f"Hit Dice {version} is running", "bold green"),
        f" on {port}: {installer.profile}, MicroPython {installer.version}.",
    )
    if not display:
        output.warn("No display answers. `hitdice doctor` will look for the cause.")
