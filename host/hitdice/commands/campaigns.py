"""`new`, `campaigns` and `use`: starting a campaign, and choosing between several."""

import argparse
import re
from pathlib import Path
from typing import Any

from hitdice import answers, matching, output, suggesting
from hitdice.arguments import examples, offer
from hitdice.campaign import places
from hitdice.campaign.database import is_vacant
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.session import create_campaign
from hitdice.summary import summary
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.table import DEAD, PARTY


def configure_new(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game",
        required=True,
        type=str.lower,
        choices=dict(GAMES),
        help="; ".join(f"{name}: {title}" for name, title in GAMES),
    )
    parser.add_argument("--advanced", action="store_true", help="play the advanced game")
    parser.add_argument(
        "--rule", action="append", default=[], metavar="NAME=VALUE", help="a house rule; repeatable"
    )
    examples(
        parser,
        "new --game pool",
        "new --game pool --advanced --rule ties=attacker --rule overnight=one",
        "-c tuesdays.hitdice new --game step",
        notes="Nothing is overwritten: earlier campaigns stay, and `hitdice use` goes back to one.",
    )


def run_new(args: argparse.Namespace) -> None:
    house_rules = dict(load_game(args.game).house_rules)
    chosen = {}
    for rule in args.rule:
        if not (found := re.fullmatch("(.+?)=(.+)", rule)):
            args.usage_error(f'"{rule}" needs the form NAME=VALUE')
        assert found
        name = matching.word(found[1].replace("-", "_"), house_rules, "house rule")
        chosen[name] = answers.word(found[2], house_rules[name], f"value of {name}")
    before = places.campaign_path(None)
    kept = not args.campaign and not is_vacant(before)
    with create_campaign(args, args.game, chosen, args.advanced, output.note) as session:
        if args.json:
            output.print_json(summary(session))
            return
        title = output.bold(session.ledger.game.title)
        output.say("A new campaign of ", title, f" is in {session.campaign.path}")
    if kept:
        name = suggesting.quoted(_label(before))
        output.advise(f"The last one is kept: `hitdice use {name}` goes back to it.")
    how = "--class Fighty" if args.game == "pool" else "--die d8"
    output.say(output.dim("Next: " + suggesting.command(f"add NAME {how}")))


def _label(path: Path) -> str:
    return path.stem if path.parent == data_folder() else str(path)


def _describe(path: Path) -> dict[str, Any]:
    current = path == places.campaign_path(None)
    entry: dict[str, Any] = {"name": _label(path), "file": str(path), "current": current}
    try:
        with Campaign.open(path) as campaign:
            ledger = campaign.ledger()
    except Problem as problem:
        return entry | {"problem": problem.cause}
    party = [one.name for one in ledger.table.side(PARTY) if one.state != DEAD]
    facts = {"game": ledger.game.name, "day": ledger.table.day, "head": ledger.head}
    return entry | facts | {"party": party, "problem": None}


def configure_campaigns(parser: argparse.ArgumentParser) -> None:
    examples(parser, "campaigns", notes="* marks the current one. `hitdice use NAME` switches.")


def run_campaigns(args: argparse.Namespace) -> None:
    entries = [_describe(path) for path in places.listed_campaigns()]
    if args.json:
        output.print_json({"campaigns": entries, "folder": str(data_folder())})
        return
    if not entries:
        output.advise("There are no campaigns yet. Start one with `hitdice new --game pool`.")
        return
    rows = [
        [
            "*" * entry["current"],
            output.bold(entry["name"]),
            entry.get("game", ""),
            str(entry.get("day", "")),
            f"{entry['head']:,}" if "head" in entry else "",
            entry["problem"] or ", ".join(entry["party"]),
        ]
        for entry in entries
    ]
    output.table(rows, ["", "Campaign", "Game", "Day", "Actions", "Party"], "<<<>>")
    output.say(output.dim(f"They are kept in {data_folder()}"))


def configure_use(parser: argparse.ArgumentParser) -> None:
    name = parser.add_argument("name", metavar="NAME_OR_FILE", help="see `hitdice campaigns`")
    offer(name, lambda **_: map(_label, places.listed_campaigns()))
    examples(parser, "use campaign-2", "use ~/games/tuesdays.hitdice")


def run_use(args: argparse.Namespace) -> None:
    path = places.campaign_path(args.name).absolute()
    listed = args.name in map(_label, places.listed_campaigns())
    if listed or not (path.is_file() or Path(args.name).name != args.name):
        remedy = "`hitdice campaigns` lists them."
        path = matching.pick(
            args.name, places.listed_campaigns(), "campaign called", _label, remedy
        )
    with Campaign.open(path) as campaign:
        title = campaign.ledger().game.title
    places.make_current(path)
    if args.json:
        output.print_json(_describe(path))
    else:
        output.say("The current campaign is now ", output.bold(_label(path)), f" ({title}).")
