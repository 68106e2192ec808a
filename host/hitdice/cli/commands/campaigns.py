"""The `new`, `campaigns` and `use` commands, which start, list and switch campaigns."""

from pathlib import Path
from typing import Any

from hitdice import suggested_commands
from hitdice.campaign import paths
from hitdice.campaign.database import HOW_TO_START, is_missing_or_empty
from hitdice.campaign.store import Campaign
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core import matching, parsing
from hitdice.core.command import arg, command, flag, game_option, repeatable
from hitdice.core.phrases import Phrases
from hitdice.core.session import create_campaign
from hitdice.core.views import table_data
from hitdice.errors import Misuse, Problem
from hitdice.home import data_folder
from hitdice.words import bold, dim
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.table import DEAD, PARTY


@command
def new(
    call: Call,
    game: str = game_option("; ".join(map(": ".join, GAMES)), required=True),
    advanced: bool = flag("--advanced", help="play the advanced game"),
    rules: list[str] = repeatable(
        "--rule",
        metavar="NAME=VALUE",
        help="set a house rule (`hitdice set` lists them); may be repeated",
    ),
) -> object:
    """Start a campaign.

    Nothing is overwritten: earlier campaigns stay, and `hitdice use` goes back to one.
    hitdice new --game pool
    hitdice new --game pool --advanced --rule ties=attacker --rule overnight=one
    hitdice -c tuesdays.hitdice new --game step
    """
    if not all("=" in rule.strip("=") for rule in rules):
        raise Misuse("--rule needs the form NAME=VALUE")
    chosen_game = load_game(game)
    previous_path = paths.campaign_path(None)
    has_previous = not call.target.campaign and not is_missing_or_empty(previous_path)
    with create_campaign(
        call.target, game, parsing.house_rules(chosen_game, rules), advanced
    ) as session:
        output.say("A new campaign of ", bold(chosen_game.title), f" is in {session.campaign.path}")
        if has_previous:
            name = suggested_commands.quoted(_label(previous_path))
            output.advise(f"The last one is kept: `hitdice use {name}` goes back to it.")
        output.say(dim("Next: " + suggested_commands.command(Phrases.of(chosen_game).add_example)))
        return table_data(session)


def _label(path: Path) -> str:
    """Return the name that `hitdice use` takes: the stem in the data folder, or else the path."""
    return path.stem if path.parent == data_folder() else str(path)


def _describe(path: Path) -> dict[str, Any]:
    """Return JSON data about the campaign, or about the problem that stops it from opening."""
    entry = {"name": _label(path), "file": str(path), "current": path == paths.campaign_path(None)}
    try:
        with Campaign.open(path) as campaign:
            ledger = campaign.ledger()
    except Problem as problem:
        return entry | {"problem": problem.cause}
    party = [player.name for player in ledger.table.side(PARTY) if player.state != DEAD]
    facts = {"game": ledger.game.name, "day": ledger.table.day, "head": ledger.head}
    return entry | facts | {"party": party, "problem": None}


@command
def campaigns(call: Call) -> object:
    """List your campaigns.

    A * marks the current campaign. `hitdice use NAME` switches to another.
    hitdice campaigns
    """
    entries = [_describe(path) for path in paths.listed_campaigns()]
    rows = [
        [
            "*" if entry["current"] else "",
            bold(entry["name"]),
            *(str(entry.get(key, "")) for key in ("game", "day")),
            f"{entry['head']:,}" if "head" in entry else "",
            entry["problem"] or ", ".join(entry["party"]),
        ]
        for entry in entries
    ]
    output.table(rows, ["", "Campaign", "Game", "Day", "Actions", "Party"], "<<<>>")
    if entries:
        output.say(dim(f"They are kept in {data_folder()}"))
    else:
        output.advise(f"There are no campaigns yet. {HOW_TO_START}")
    return {"campaigns": entries, "folder": str(data_folder())}


def _labels() -> list[str]:
    return [_label(path) for path in paths.listed_campaigns()]


@command
def use(
    call: Call,
    name: str = arg(
        metavar="NAME_OR_FILE",
        offer=_labels,
        help="a name from `hitdice campaigns`, or a campaign file",
    ),
) -> object:
    """Switch to another campaign.

    hitdice use campaign-2
    hitdice use ~/games/tuesdays.hitdice
    """
    path = paths.campaign_path(name).absolute()
    is_path = Path(name).name != name
    if name in _labels() or not (path.is_file() or is_path):
        remedy = "`hitdice campaigns` lists them."
        path = matching.pick(name, paths.listed_campaigns(), "campaign called", _label, remedy)
    with Campaign.open(path) as campaign:
        title = campaign.ledger().game.title
    paths.make_current(path)
    output.say("The current campaign is now ", bold(_label(path)), f" ({title}).")
    return _describe(path)
