"""The `sync` and `verify` commands, which sync with a board and check a campaign's history."""

from hitdice.campaign import verify as verifying
from hitdice.campaign.database import NoCampaign, is_missing_or_empty
from hitdice.campaign.store import Campaign
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import choice, command
from hitdice.errors import Misuse, Problem
from hitdice.progress import progress
from hitdice.sync.report import ACROSS_GAP, BOARD, LAPTOP, Report
from hitdice.words import bold, counted


@command
def sync(
    call: Call,
    use: str | None = choice(
        use_board=(
            BOARD,
            "if the two campaigns cannot be merged, keep the board's; this computer's is backed "
            "up first",
        ),
        use_laptop=(
            LAPTOP,
            "if the two campaigns cannot be merged, keep this computer's; the board's is backed "
            "up first",
        ),
        across_gap=(
            ACROSS_GAP,
            "if the board has deleted actions that this computer never fetched, make a backup "
            "and join the two histories, with a gap in the log",
        ),
    ),
) -> object:
    """Bring the board and this computer up to date with each other.

    A sync fetches what was played on the board, and then sends the board what was
    done on this computer. If both have new actions, the board's come first. Any of
    this computer's actions that no longer fit are set aside: they are listed, and
    have no effect on the game.
    hitdice sync                   sync with the attached board, even a new or empty one
    hitdice -c other.hitdice sync  fetch the board's campaign into a file of its own
    hitdice sync --use-laptop      put this campaign on a board that holds another
    """
    from hitdice.sync.oneshot import OneShotSync  # slow to load, and `verify` has no need of it

    if call.target.offline:
        raise Misuse("a sync cannot be --offline")
    path = call.target.path
    report = Report()
    if not is_missing_or_empty(path):
        Campaign.open(path).close()  # report a bad file before looking for the board
    board = OneShotSync(path, call.target.port, output.warn, call.target.confirm)
    try:
        with progress("Syncing") as on_progress:
            if not board.sync(report, use or "", on_progress):
                report.say(
                    "hitdice watch or hitdice table is using the port, and keeps the board synced."
                )
    except BaseException as error:
        for sentence in report.sentences():  # steps before the failure are not rolled back
            output.note(sentence)
        if isinstance(error, NoCampaign) and not use:
            raise Problem(
                "Neither the board nor this computer has a campaign yet.",
                "Start one on the board, or with `hitdice new --game pool`.",
            ) from error
        raise
    finally:
        board.close()
    for sentence in report.sentences():
        output.advise(sentence)
    output.say(bold(report.summary()))
    return report.as_json()


@command
def verify(call: Call) -> None:
    """Replay the campaign and check it.

    This checks every checksum, die face, undo and saved snapshot of the game. It
    also checks that the rules give each action the result that was recorded.
    hitdice verify
    hitdice -c backup.hitdice verify --json
    """
    path = call.target.path
    with Campaign.open(path) as campaign, progress("Replaying") as on_progress:
        revision = campaign.revision()
        result = verifying.verify(campaign, on_progress)
        if result.faults and campaign.revision() != revision:
            # A merge may have renumbered records during the check, so repeat it in a transaction.
            with campaign.transaction(write=False):
                result = verifying.verify(campaign, on_progress)
    if call.json:
        keys = "actions", "faces", "gaps", "faults", "other_rules"
        output.print_json({"ok": not result.faults} | {key: getattr(result, key) for key in keys})
    for first, last in result.gaps:
        output.say(f"Actions {first} to {last} are missing: the board no longer had them.")
    if result.other_rules:
        output.say(
            f"This version's rules would decide {counted(len(result.other_rules), 'action')} "
            f"otherwise, the first at {result.other_rules[0]}. What was recorded stands."
        )
    if result.faults:
        raise Problem(
            " ".join(result.faults[:10]),
            f"Move {path} away and run `hitdice sync` to fetch the board's copy, or use a backup.",
        )
    output.say(
        f"The campaign is sound: {counted(result.actions, 'action')} replayed, "
        f"{counted(result.faces, 'die', 'dice')} checked."
    )
