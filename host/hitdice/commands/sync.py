"""`hitdice sync` and `hitdice verify`."""

from argparse import ArgumentParser, Namespace

from hitdice import output
from hitdice.campaign.database import NoCampaign, is_vacant
from hitdice.campaign.places import campaign_path
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem


def configure_sync(parser: ArgumentParser) -> None:
    parser.description = (
        "Fetch what was played on the board, then send it what was done here. If both have\n"
        "moved, the table wins, and what no longer fits is set aside and named."
    )
    parser.epilog = (
        "examples:\n"
        "  hitdice sync                   with the only board, which may be new or empty\n"
        "  hitdice -c other.hitdice sync  fetch the board's campaign into a file of its own\n"
        "  hitdice sync --use-laptop      put this campaign on a board that holds another"
    )
    winner = parser.add_mutually_exclusive_group()
    for end, loser in (("board", "this computer's"), ("laptop", "the board's")):
        winner.add_argument(
            f"--use-{end}",
            dest="use",
            action="store_const",
            const=end,
            default="",
            help=f"if the two cannot be merged, back up {loser} campaign and replace it",
        )
    winner.add_argument(
        "--across-gap",
        dest="use",
        action="store_const",
        const="both",
        help="if the board has dropped the actions that join its history to this computer's, "
        "back up this computer's campaign and join them all the same",
    )


def run_sync(args: Namespace) -> None:
    from hitdice.sync.report import Report
    from hitdice.sync.visit import Visit

    if args.offline:
        args.usage_error("a sync cannot be --offline")
    path = campaign_path(args.campaign)
    if not is_vacant(path):
        Campaign.open(path).close()  # a wrong file is named before the board is looked for
    report = Report()
    visit = Visit(path, args.port, output.warn)
    try:
        with output.progress("Syncing") as progress:
            if not visit.sync(report, args.use, progress):
                report.say("hitdice watch holds the port, and keeps the board in step.")
    except BaseException as error:
        for sentence in report.sentences():  # whatever was done before the failure stays done
            output.note(sentence)
        if isinstance(error, NoCampaign) and not args.use:
            raise Problem(
                "Neither the board nor this computer has a campaign yet.",
                "Start one on the board, or with `hitdice new --game pool`.",
            ) from error
        raise
    finally:
        visit.close()
    if args.json:
        output.print_json(report.as_json())
        return
    for sentence in report.sentences():
        output.advise(sentence)
    output.say(output.bold(report.summary()))


def configure_verify(parser: ArgumentParser) -> None:
    parser.description = (
        "Replay the campaign from its start. Check every checksum, face, undo and snapshot,\n"
        "and that the rules give each action the result that it has."
    )
    parser.epilog = "examples:\n  hitdice verify\n  hitdice -c backup.hitdice verify --json"


def run_verify(args: Namespace) -> None:
    from hitdice.campaign.verify import verify

    path = campaign_path(args.campaign)
    with Campaign.open(path) as campaign, output.progress("Replaying") as progress:
        revision = campaign.revision()
        found = verify(campaign, progress)
        if found.faults and campaign.revision() != revision:  # a merge may have renumbered some
            with campaign.transaction(write=False):
                found = verify(campaign, progress)
    if args.json:
        output.print_json(
            {
                "ok": not found.faults,
                "actions": found.actions,
                "faces": found.faces,
                "gaps": found.gaps,
                "faults": found.faults,
                "other_rules": found.other_rules,
            }
        )
    else:
        for first, last in found.gaps:
            output.say(f"Actions {first} to {last} are missing: the board no longer had them.")
        if found.other_rules:
            count = output.counted(len(found.other_rules), "action")
            output.say(
                f"This version's rules would decide {count} otherwise, the first at "
                f"{found.other_rules[0]}. What was recorded stands."
            )
    if found.faults:
        raise Problem(
            " ".join(found.faults[:10]),
            f"Move {path} away and run `hitdice sync` to fetch the board's copy, or use a backup.",
        )
    if not args.json:
        output.say(
            f"The campaign is sound: {output.counted(found.actions, 'action')} replayed, "
            f"{output.counted(found.faces, 'die', 'dice')} checked."
        )
