"""The `report` command, which writes a printable HTML page about an evening or the campaign."""

from hitdice.campaign.evenings import Evening, evening_by_number, evenings_of
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands.transfer import destination
from hitdice.cli.file_options import FOR_DM, FORCE, OPEN, OUTPUT
from hitdice.core import parsing
from hitdice.core.command import arg, command, flag, number
from hitdice.errors import Misuse, Problem
from hitdice.progress import progress
from hitdice.words import counted, date_text

_LATEST = "latest"


def _parse_evening(text: str) -> int | str:
    """Return the value of --evening: a number, `_LATEST` or a file name.

    In `--evening page.html`, argparse passes the file to write as the option's value.
    """
    if text == "-" or text.lower().endswith((".html", ".htm")):
        return text
    return _LATEST if text in (_LATEST, "last") else parsing.number(text)


@command
def report(
    call: Call,
    file: str | None = arg(
        nargs="?", help="the file to write (default: campaign.html or evening-N.html)"
    ),
    to: str | None = OUTPUT,
    force: bool = FORCE,
    evening: int | str | None = number(
        "--evening",
        nargs="?",
        const=_LATEST,
        type=_parse_evening,
        help="cover only evening N, or the latest evening if you give no N",
    ),
    listing: bool = flag("--list", help="list the evenings, and write nothing"),
    first: int | None = number("--from", help="the first action to cover, as the log numbers them"),
    last: int | None = number("--to", help="the last action to cover"),
    title: str | None = arg("--title", metavar="TEXT", help="the page's heading"),
    everything: bool = flag(
        "--all", help="include every evening, fight and death, however long the campaign is"
    ),
    for_dm: bool = FOR_DM,
    show: bool = OPEN,
) -> object:
    """Write a printable page for an evening or the campaign.

    The page includes only what the players know, unless you give --dm.
    An evening ends at `hitdice evening`, or when six hours pass with no action.
    The board has no clock, so its actions are dated by the sync that fetched them.
    hitdice report --evening --open
    hitdice report saga.html --title "The Salt Cellar"
    hitdice report --list
    hitdice report --from 120 --to 480
    """
    # These are slow to load, especially Jinja, and `hitdice --help` imports this module.
    from hitdice.core.players.chronicle_reader import read_chronicle
    from hitdice.web.report import generator_of, page

    if isinstance(evening, str) and evening != _LATEST:  # a file name: see `_parse_evening`
        file = evening
        evening = _LATEST
    if evening is not None and (first, last) != (None, None):
        raise Misuse("give --evening, or --from and --to, but not both")
    with call.open() as session, progress("Reading the history") as on_progress:
        campaign = session.campaign
        evenings = evenings_of(campaign)
        if listing:
            return _list_evenings(evenings)
        if evening is None:
            first, last, heading, stem = _action_range(campaign.head, first, last)
        else:
            wanted = len(evenings) if isinstance(evening, str) else evening
            chosen = evening_by_number(evenings, wanted)
            first, last = chosen.first, chosen.last
            heading = chosen.heading()
            stem = f"evening-{chosen.number}"
        chronicle = read_chronicle(campaign, first, last, on_progress, for_dm, evenings)
    name = destination(file, to, stem + ("-dm.html" if for_dm else ".html"))
    html = page(chronicle, title or heading, everything)
    if not output.save(name, html.encode(), force, generator_of(chronicle).encode()):
        return None
    fights = len(chronicle.fights)
    deaths = len(chronicle.deaths)
    output.say(f"Wrote {name}, with {counted(fights, 'fight')} and {counted(deaths, 'death')}.")
    if show:
        output.open_in_browser(name)
    return {"file": name, "from": first, "to": last, "fights": fights, "deaths": deaths}


def _action_range(head: int, first: int | None, last: int | None) -> tuple[int, int, str, str]:
    """Return the first and last action, the heading and the file's stem for --from and --to."""
    if (first, last) == (None, None):
        return 1, head, "The Campaign So Far", "campaign"
    first = 1 if first is None else first
    last = head if last is None else min(head, last)
    if not 1 <= first <= last:
        raise Problem(
            f"There are no such actions: the campaign has {head:,}.", "See `hitdice log`."
        )
    return first, last, f"Actions {first:,} to {last:,}", f"actions-{first}-{last}"


def _list_evenings(evenings: list[Evening]) -> object:
    """Print a text table of the evenings, and return them as JSON data."""
    rows = [
        [str(ordinal), date_text(time), f"{first} to {last}", title or ""]
        for ordinal, first, last, time, title in evenings
    ]
    output.table(rows, ["Evening", "Date", "Actions", "Title"], ">")
    if not evenings:
        output.say("Nothing has happened yet.")
    keys = "number", "from", "to", "time", "title"
    return {"evenings": [dict(zip(keys, evening, strict=True)) for evening in evenings]}
