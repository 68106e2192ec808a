"""`hitdice uf2`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hitdice import optional, output
from hitdice.boards import REFERENCE, load_board
from hitdice.commands.flash import add_board_options
from hitdice.errors import Problem
from hitdice.install.builds import MODELS
from hitdice.install.download import micropython_for
from hitdice.install.payload import firmware_files
from hitdice.install.uf2 import combine


def configure_uf2(parser: ArgumentParser) -> None:
    add_board_options(parser, f"default: {REFERENCE}")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", required=True)
    parser.epilog = (
        "Copying the file to a board erases everything saved on that board.\n\n"
        "examples:\n  hitdice uf2 --board pico --output hitdice.uf2\n"
        "  hitdice uf2 --board my.toml --micropython RPI_PICO.uf2 --output hitdice.uf2"
    )


def run_uf2(args: Namespace) -> None:
    board = load_board(args.board or REFERENCE)
    if args.model:
        board = board.on(MODELS[args.model])
    if args.micropython and args.output.resolve() == args.micropython.resolve():
        raise Problem("--output is the MicroPython file itself.", "Choose another name.")
    optional.require("littlefs")
    from hitdice.install.filesystem import blocks_in_use, pack

    files = firmware_files(board)
    image = micropython_for(board.build, args.micropython)
    made = combine(image, blocks_in_use(pack(board.build, files)))
    try:
        args.output.write_bytes(made)
    except OSError as error:
        raise Problem(
            f"Cannot write {args.output}: {error.strerror}.", "Choose another --output."
        ) from error
    if args.json:
        output.print_json({"file": str(args.output), "board": board.name, "bytes": len(made)})
    else:
        output.say("Wrote ", output.bold(args.output), f" ({len(made) // 1024:,} KiB).")
        output.say(
            f"It is only for: {board.title}", f", on a {board.build.title}" * bool(args.model)
        )
        output.say("Hold BOOTSEL as you plug the board in, and copy the file to its drive.")
    output.warn(
        "Copying this file erases everything saved on the board. "
        "To upgrade one and keep its campaign, use `hitdice flash`."
    )
