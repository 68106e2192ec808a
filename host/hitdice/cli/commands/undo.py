"""The `undo` and `redo` commands, for actions and for edits to the library.

The library holds the rooms, homebrew and saved rolls. Its edits, and those of the random tables,
are kept apart from the history of actions.
"""

from hitdice.campaign import library_edits
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core import parsing
from hitdice.core.command import choice, command, flag, number
from hitdice.core.session import Session
from hitdice.core.views import table_data
from hitdice.errors import Problem
from hitdice.words import bold, counted
from hitdice_rules.refusal import Refused

_MAX_UNCONFIRMED = 5  # at a terminal, a larger count needs confirmation
_COUNT = number(nargs="?", type=parsing.within(1, 10**9), default=1, help="how many (default: 1)")
_YES = flag(
    "-y", "--yes", help=f"do not ask for confirmation when N is more than {_MAX_UNCONFIRMED}"
)
_WHICH = choice(
    library=(
        "library",
        "only changes to rooms, homebrew, saved rolls or random tables, even if actions came "
        "after them",
    ),
    actions=(
        "actions",
        "only actions, skipping any changes to rooms, homebrew, saved rolls or random tables",
    ),
)


@command
def undo(call: Call, count: int = _COUNT, yes: bool = _YES, which: str | None = _WHICH) -> object:
    """Take back the last action, or the last change to the rooms.

    An undone roll stays in the log.
    hitdice undo
    hitdice undo 3
    hitdice undo --library
    """
    return _undo_or_redo(call, "undo", count, yes, which)


@command
def redo(call: Call, count: int = _COUNT, yes: bool = _YES, which: str | None = _WHICH) -> object:
    """Bring back what was undone, with the same dice.

    You cannot redo once a new action has been taken.
    hitdice redo
    hitdice redo 3
    """
    return _undo_or_redo(call, "redo", count, yes, which)


def _undo_or_redo(call: Call, verb: str, count: int, yes: bool, which: str | None) -> object:
    """Undo or redo `count` actions or library edits, as `verb` says.

    `which` is "actions", "library", or None for whichever comes next. With None, a count above 1 is
    refused if it would reach a library edit.
    """
    with call.open() as session:
        campaign = session.campaign
        actions_before_edit = (
            count if which else library_edits.actions_before_edit(campaign, verb, count)
        )
        if actions_before_edit < count:
            if count > 1:
                if actions_before_edit:
                    opening = f"After {counted(actions_before_edit, 'action')}, the"
                    advice = f"Run `hitdice {verb} {actions_before_edit}` first"
                else:
                    opening = "The"
                    advice = f"Run `hitdice {verb}` for that"
                raise Problem(
                    f"{opening} next thing to {verb} is a change to rooms, homebrew, "
                    "saved rolls or random tables.",
                    f"{advice}, or `hitdice {verb} {count} --actions`.",
                )
            which = "library"
        if which != "library":
            _undo_or_redo_actions(call, session, verb, count, yes)
            return None
        with campaign.transaction():
            titles = [library_edits.undo_or_redo(campaign, verb) for _ in range(count)]
        session.sync()
        for title in titles:
            output.say(bold(("Undone: " if verb == "undo" else "Redone: ") + title))
        return {"actions": [], "library": titles} | table_data(session)


def _undo_or_redo_actions(call: Call, session: Session, verb: str, count: int, yes: bool) -> None:
    """Undo or redo `count` actions in one batch, so that all are saved or none is."""
    with call.batch_in(session, None) as batch:
        for done in range(count):
            try:
                story = batch.draft.undo() if verb == "undo" else batch.draft.redo()
            except Refused as refusal:
                if not done:
                    raise
                cause = f"There {'is' if done == 1 else 'are'} only {done} to {verb}."
                raise Refused(cause, f"Run `hitdice {verb} {done}`.") from refusal
        # Confirm a large count, since a user may have typed an action's number from the log.
        _, last, title = story.record.args
        question = f"{verb.title()} all {count} actions as far as number {last} ({title})?"
        if (
            count > _MAX_UNCONFIRMED
            and output.interactive()
            and not (yes or output.confirm(question))
        ):
            remedy = f"In `{verb} N`, N is how many actions to {verb}, not a number from the log."
            raise Problem("Nothing was changed.", remedy)
