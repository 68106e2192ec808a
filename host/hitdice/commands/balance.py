"""`balance`: encounters that the party should narrowly win."""

import argparse
import re
from textwrap import fill
from typing import Any

from hitdice import arguments, output
from hitdice.library import key
from hitdice.odds import setting
from hitdice.odds.balance import Encounter, propose
from hitdice.odds.fight import POLICIES
from hitdice.output import bold, dim, say
from hitdice_rules.table import PARTY

MOST_PROPOSALS = 20
NEAR = 0.1


def _chance(text: str) -> float:
    """70, 70% or 0.7."""
    if found := re.fullmatch(r"\s*(\d{0,3}[.,]?\d{1,9})\s*(%?)\s*", text):
        number = float(found[1].replace(",", "."))
        share = number / 100 if found[2] or number >= 1 else number
        if 0.01 <= share <= 0.99:
            return share
    raise argparse.ArgumentTypeError(f'"{text}" is not a chance from 1% to 99%')


def configure_balance(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--chance", type=_chance, default=0.7, metavar="PERCENT", help="to win (default: 70)")
    add("--count", type=arguments.number, default=5, metavar="N", help="proposals (default: 5)")
    kinds = add("--foes", nargs="+", action="extend", metavar="KIND", help="use only these")
    arguments.offer(kinds, arguments.MONSTERS)
    add("--seed", type=arguments.number, default=0, metavar="N", help="for other proposals")
    setting.add_party(parser)
    arguments.examples(
        parser,
        "balance",
        "balance --chance 90 --foes Skeleton Zombie Mummy",
        "balance --party 2xFighty:3 Spelly:3 Holy:2",
        notes="The party is taken as it stands, with its wounds and the fireballs it has left.",
    )


def run_balance(args: argparse.Namespace) -> None:
    if not 1 <= args.count <= MOST_PROPOSALS:
        args.usage_error(f"--count must be from 1 to {MOST_PROPOSALS}")
    kinds = [kind.strip() for word in args.foes or () for kind in word.split(",") if kind.strip()]
    line_up = setting.Setting(args, args.game).seat(args.party, [], kinds)
    table = line_up.table
    known: dict[str, Any] = {key(entry[0]): entry[0] for entry in table.game.bestiary}
    known |= {key(entry[0]): entry for entry in line_up.library.monsters}
    chosen = {repr(monster): monster for monster in map(line_up.monster, kinds)}
    monsters = list((chosen or known).values())
    with output.progress("Trying encounters") as report:
        found = propose(table, monsters, args.chance, args.count, args.seed, report)
    game = table.game.name
    if args.json:
        about = {"rules": setting.house_rules(table), "policy": POLICIES[game]}
        encounters = [_as_json(encounter) for encounter in found]
        output.print_json({"game": game, "wanted": args.chance, "encounters": encounters, **about})
        return
    say(fill(f"A {args.chance * 100:g}% chance for {setting.team(table, PARTY)}", 79), "\n")
    heads = ["Foes", "Party wins", "Someone dies", "Rounds", "XP", "Gold"]
    output.table(map(_row, found), heads, "<>>>>>")
    nearest = found[0].odds.win
    if abs(nearest - args.chance) > NEAR:
        off = "harder" if nearest < args.chance else "easier"
        say(f"\nNothing comes close: even the nearest is {off} than you asked for.")
    notes = [
        "" if all(e.odds.exact for e in found) else "A range is a sampled figure's 95% interval.",
        setting.unusual_rules(table),
        "Add the foes in the order given.",
        "Gold is a suggested treasure." if game == "pool" else "",
    ]
    say("\n", dim(fill(" ".join(filter(None, notes)), 79)))


def _row(encounter: Encounter) -> list[str]:
    odds = encounter.odds
    foes = ", ".join(f"{n} × {name}" if n > 1 else name for name, n in encounter.groups)
    rewards = [f"{amount:,}" for amount in (encounter.xp, encounter.treasure) if amount]
    return [
        foes,
        bold(odds.shown(odds.win)),
        odds.shown(odds.death),
        f"{odds.rounds:.1f}",
        *rewards,
    ]


def _as_json(encounter: Encounter) -> dict[str, Any]:
    return {
        "foes": [{"kind": name, "count": count} for name, count in encounter.groups],
        **encounter.odds.as_json(),
        "xp": encounter.xp,
        "treasure": encounter.treasure,
    }
