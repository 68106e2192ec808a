"""`undo` and `redo`."""

import argparse

from hitdice.acting import acting
from hitdice.arguments import count, examples
from hitdice_rules.refusal import Refused


def configure_undo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("count", nargs="?", type=count, default=1, metavar="N", help="default: 1")
    examples(parser, "undo", "undo 3", notes="An undone roll stays in the log.")


def configure_redo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("count", nargs="?", type=count, default=1, metavar="N", help="default: 1")
    examples(parser, "redo", "redo 3", notes="A new action ends the chance to redo.")


def run_undo(args: argparse.Namespace) -> None:
    verb = args.command
    with acting(args) as turn:
        for done in range(args.count):
            try:
                getattr(turn.draft, verb)()
            except Refused as refusal:
                if not done:
                    raise
                cause = f"There {'is' if done == 1 else 'are'} only {done} to {verb}."
                raise Refused(cause, f"Run `hitdice {verb} {done}`.") from refusal


run_redo = run_undo
