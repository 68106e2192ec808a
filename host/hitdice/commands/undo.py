"""`undo` and `redo`."""

import argparse

from hitdice import output
from hitdice.acting import acting
from hitdice.arguments import count, examples
from hitdice.errors import Problem
from hitdice_rules.refusal import Refused
from hitdice_rules.story import Story

_A_HANDFUL = 5


def _add_count(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "count", nargs="?", type=count, default=1, metavar="N", help="how many (default: 1)"
    )
    parser.add_argument(
        "-y", "--yes", action="store_true", help=f"do not ask first about more than {_A_HANDFUL}"
    )


def configure_undo(parser: argparse.ArgumentParser) -> None:
    _add_count(parser)
    examples(parser, "undo", "undo 3", notes="An undone roll stays in the log.")


def configure_redo(parser: argparse.ArgumentParser) -> None:
    _add_count(parser)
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
        if args.count > _A_HANDFUL and output.interactive() and not args.yes:
            _confirm(verb, turn.draft.stories)


def _confirm(verb: str, stories: list[Story]) -> None:
    """The log numbers its actions, so N is easily taken for one of those numbers."""
    _, number, title = stories[-1].record.args
    question = f"{verb.title()} all {len(stories)} actions as far as number {number} ({title})?"
    if not output.confirm(question):
        raise Problem("Nothing was changed.", f"`{verb} N` counts actions; it takes no log number.")


run_redo = run_undo
