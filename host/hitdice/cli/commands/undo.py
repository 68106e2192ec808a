"""Taking actions back, and bringing them back."""

from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core import parsing
from hitdice.core.command import command, flag, number
from hitdice.errors import Problem
from hitdice_rules.refusal import Refused

_A_HANDFUL = 5
_COUNT = number(nargs="?", type=parsing.within(1, 10**9), default=1, help="how many (default: 1)")
_YES = flag("-y", "--yes", help=f"do not ask first about more than {_A_HANDFUL}")


@command
def undo(call: Call, count: int = _COUNT, yes: bool = _YES) -> None:
    """Take back the last action.

    An undone roll stays in the log.
    hitdice undo
    hitdice undo 3
    """
    _retrace(call, "undo", count, yes)


@command
def redo(call: Call, count: int = _COUNT, yes: bool = _YES) -> None:
    """Bring back what was undone, with the same dice.

    A new action ends the chance to redo.
    hitdice redo
    hitdice redo 3
    """
    _retrace(call, "redo", count, yes)


def _retrace(call: Call, verb: str, count: int, yes: bool) -> None:
    with call.turn() as turn:
        for done in range(count):
            try:
                story = (turn.draft.undo if verb == "undo" else turn.draft.redo)()
            except Refused as refusal:
                if not done:
                    raise
                cause = f"There {'is' if done == 1 else 'are'} only {done} to {verb}."
                raise Refused(cause, f"Run `hitdice {verb} {done}`.") from refusal
        # The log numbers its actions, so N is easily taken for one of those numbers.
        _, last, title = story.record.args
        question = f"{verb.title()} all {count} actions as far as number {last} ({title})?"
        if count > _A_HANDFUL and output.interactive() and not (yes or output.confirm(question)):
            remedy = f"`{verb} N` counts actions; it takes no log number."
            raise Problem("Nothing was changed.", remedy)
