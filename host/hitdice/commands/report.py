"""`report`: a printable page for an evening or the campaign."""

import argparse
from pathlib import Path

from hitdice import arguments, output
from hitdice.campaign.store import Campaign
from hitdice.commands.transfer import add_destination, destination
from hitdice.errors import Problem
from hitdice.report.evenings import date_text, evenings_of
from hitdice.session import open_session

_LATEST = "latest"


def _evening(text: str) -> int | str:
    """A number, the latest, or the file that follows a bare --evening."""
    if text == "-" or text.lower().endswith((".html", ".htm")):
        return text
    return _LATEST if text in (_LATEST, "last") else arguments.number(text)


def configure_report(parser: argparse.ArgumentParser) -> None:
    add_destination(parser, "the page to write (default: campaign.html or evening-N.html)")
    parser.add_argument(
        "--evening",
        nargs="?",
        const=_LATEST,
        type=_evening,
        metavar="N",
        help="just the latest evening, or evening N",
    )
    parser.add_argument("--list", action="store_true", help="list the evenings, and write nothing")
    for flag, end in (("--from", "first"), ("--to", "last")):
        about = f"the {end} action to cover, as `hitdice log` numbers them"
        parser.add_argument(flag, dest=end, type=arguments.number, metavar="N", help=about)
    parser.add_argument("--title", metavar="TEXT", help="the page's heading")
    parser.add_argument("--all", action="store_true", help="list every fight and every death")
    parser.add_argument("--open", action="store_true", help="show it in your browser")
    arguments.examples(
        parser,
        "report --evening --open",
        'report saga.html --title "The Salt Cellar"',
        "report --list",
        "report --from 120 --to 480",
        notes="An evening ends when six hours pass with no action. The board has no clock,\n"
        "so its actions take the time of the sync that fetched them.",
    )


def run_report(args: argparse.Namespace) -> None:
    from hitdice.report.chronicle import Chronicle
    from hitdice.report.page import GENERATOR, page
    from hitdice.transfer.saving import save

    if isinstance(args.evening, str) and args.evening != _LATEST:
        args.file, args.evening = args.evening, _LATEST
    if args.evening is not None and (args.first, args.last) != (None, None):
        args.usage_error("give --evening, or --from and --to, but not both")
    with open_session(args) as session, output.progress("Reading the history") as progress:
        if args.list:
            _list(session.campaign, args.json)
            return
        first, last, title, stem = _span(session.campaign, args)
        story = Chronicle(session.campaign, first, last, progress)
    days = sorted({story.days[0][1], story.days[-1][1]})
    subtitle = ("days " if days[1:] else "day ") + " to ".join(f"{day:,}" for day in days)
    dates = " to ".join(dict.fromkeys(map(date_text, story.times)))
    html = page(story, args.title or title, " · ".join(filter(None, [subtitle, dates])), args.all)
    name = destination(args, stem + ".html")
    save(name, html.encode(), args.force, GENERATOR.encode())
    if name == "-":
        return
    fights, deaths = len(story.fights), len(story.deaths)
    if args.json:
        output.print_json(
            {"file": name, "from": first, "to": last, "fights": fights, "deaths": deaths}
        )
    else:
        counts = f"{output.counted(fights, 'fight')} and {output.counted(deaths, 'death')}"
        output.say(f"Wrote {name}, with {counts}.")
    if args.open:
        import webbrowser

        if not webbrowser.open(Path(name).expanduser().resolve().as_uri()):
            output.warn("No browser was found. Open the file yourself.")


def _span(campaign: Campaign, args: argparse.Namespace) -> tuple[int, int, str, str]:
    """The first and last action, a heading, and a name for the file."""
    head = campaign.head
    if args.evening is not None:
        evenings = evenings_of(campaign)
        number = len(evenings) if args.evening == _LATEST else args.evening
        if not 1 <= number <= len(evenings):
            played = output.counted(len(evenings), "evening")
            raise Problem(f"The campaign has had {played}.", "`hitdice report --list` shows them.")
        evening = evenings[number - 1]
        return evening.first, evening.last, f"Evening {number}", f"evening-{number}"
    if (args.first, args.last) == (None, None):
        return 1, head, "The Campaign So Far", "campaign"
    first = 1 if args.first is None else args.first
    last = head if args.last is None else min(head, args.last)
    if not 1 <= first <= last:
        raise Problem(
            f"There are no such actions: the campaign has {head:,}.", "See `hitdice log`."
        )
    return first, last, f"Actions {first:,} to {last:,}", f"actions-{first}-{last}"


def _list(campaign: Campaign, as_json: bool) -> None:
    evenings = evenings_of(campaign)
    if as_json:
        rows = [{"number": n, "from": a, "to": b, "time": time} for n, a, b, time in evenings]
        output.print_json({"evenings": rows})
    elif evenings:
        cells = [[str(n), date_text(time), f"{a} to {b}"] for n, a, b, time in evenings]
        output.table(cells, ["Evening", "Date", "Actions"], ">")
    else:
        output.say("Nothing has happened yet.")
