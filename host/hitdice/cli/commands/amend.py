"""The `amend` command, which corrects or drops an earlier action and reruns the later ones."""

from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core import matching, parsing
from hitdice.core.action_summary import amendment_lines, summarize
from hitdice.core.command import DICE, command, creature_arg, flag, number
from hitdice.core.face_source import FaceSource
from hitdice.core.views import table_data
from hitdice.errors import Misuse, Problem
from hitdice.rerun.amend import amended_rolls, args_with_targets
from hitdice.words import bold
from hitdice_rules.refusal import Refused


@command
def amend(
    call: Call,
    wanted: int = number(
        metavar="NUMBER", type=parsing.within(1, 10**9), help="the action's number in `hitdice log`"
    ),
    dice: list[int] | None = DICE,
    names: list[str] = creature_arg(
        "--target", nargs="+", default=[], metavar="NAME", help="the action's correct target"
    ),
    drop: bool = flag("--drop", help="cancel the action, as if it had never happened"),
    dry_run: bool = flag("--dry-run", help="show what would change, and save nothing"),
    yes: bool = flag("-y", "--yes", help="do not ask for confirmation"),
) -> object:
    """Correct or drop an earlier action.

    The actions after it are replayed with the same dice. Any that are no longer
    possible are listed and left out. The log keeps both versions, and one
    `hitdice undo` takes back the whole amendment.
    hitdice amend 41 --dice 7,3
    hitdice amend 41 --target "Goblin 2"
    hitdice amend 41 --drop --dry-run
    """
    correcting = dice is not None or bool(names)
    if (drop and correcting) or not (drop or correcting):
        raise Misuse("give --dice or --target, or else --drop")
    with call.open() as session:
        rolls = args = None
        if names:
            args = args_with_targets(
                session.campaign,
                wanted,
                lambda table: [target.id for target in matching.creatures(table, names)],
            )
        if dice is not None:
            faces = FaceSource(dice, output.ask_until if output.interactive() else None)
            rolls = faces.retry_with_faces(
                lambda: amended_rolls(session.campaign, wanted, faces, args)
            )
            faces.finish()
        elif names:
            try:
                rolls = amended_rolls(session.campaign, wanted, None, args)
            except Refused as refusal:
                remedy = refusal.remedy or "If other dice are needed, give them with --dice."
                raise Refused(refusal.reason, remedy) from refusal
        needs_confirmation = output.interactive() and not (yes or dry_run or call.json)
        # If the user is to confirm, this is only a preview, and a second call saves the amendment.
        amendment, story = session.amend(
            wanted, rolls, save=not (needs_confirmation or dry_run), args=args
        )
        lines = amendment_lines(amendment, story)
        output.say(bold(story.title), *[f"\n  {line}" for line in lines])
        if needs_confirmation:
            if not output.confirm("Amend it?"):
                raise Problem("Nothing was changed.")
            amendment, story = session.amend(wanted, rolls, args=args)
            if (saved_lines := amendment_lines(amendment, story)) != lines:
                output.say(
                    "Play went on while you were deciding, so the result is now:",
                    *[f"\n  {line}" for line in saved_lines],
                )
        output.advise("This was a dry run." if dry_run else "`hitdice undo` takes it back.", "dim")
        return table_data(session) | {
            "actions": [summarize(story).as_json()],
            "changes": amendment_lines(amendment, story),
            "misfits": [misfit._asdict() for misfit in amendment.misfits],
            "saved": not dry_run,
        }
