"""What odds are asked of: the campaign's table and house rules, if there is a campaign."""

import argparse
from typing import Any

from hitdice import arguments, matching
from hitdice.campaign.database import is_vacant
from hitdice.campaign.places import campaign_path
from hitdice.errors import Problem
from hitdice.library import Library
from hitdice.odds.lineup import LineUp, entries
from hitdice.session import NoCampaign, open_session
from hitdice_rules.game import GAMES
from hitdice_rules.ledger import UNDO_DEPTH, Ledger
from hitdice_rules.table import PARTY


def add_rule(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule to use in place of the campaign's",
    )


def add_party(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument(
        "--party",
        nargs="+",
        action="extend",
        metavar="WHO",
        help="in place of the table's: players, classes (Spelly:3) or dice (2d10, d8:Shield)",
    )
    arguments.offer(option, arguments.CREATURES)
    parser.add_argument("--game", type=str.lower, choices=dict(GAMES), help="if not the campaign's")
    add_rule(parser)


class Setting:
    """Nothing here is saved, and no campaign is made."""

    def __init__(self, args: argparse.Namespace, game: str | None, sync: bool = True) -> None:
        self._rules: list[str] = args.rule
        self.ledger: Ledger | None = None
        self.library = Library()
        if (sync and args.port) or not is_vacant(campaign_path(args.campaign)):
            try:
                with open_session(args, sync) as session:
                    if game in (None, session.ledger.game.name):
                        self.ledger = session.ledger
                        self.library = Library(session.campaign.library())
            except NoCampaign:
                pass
        self.games = [self.ledger.game.name] if self.ledger else [game] if game else [*dict(GAMES)]

    @property
    def moves(self) -> list[list[Any]]:
        """As many as the board remembers, so that it would suggest the same turns."""
        return self.ledger.done[-UNDO_DEPTH:] if self.ledger else []

    def line_up(self, game: str) -> LineUp:
        line_up = LineUp((self.ledger or Ledger.start(game, "")).table, self.library)
        rules = dict(line_up.game.house_rules)
        for pair in self._rules:
            name, equals, value = pair.partition("=")
            name = matching.word(name, rules, "house rule")
            if not equals:
                choices = matching.either([f"{name}={value}" for value in rules[name]])
                raise Problem(f"The house rule {name} needs a value.", f"Write {choices}.")
            setattr(line_up.table, name, matching.word(value, rules[name], f"value for {name}"))
        return line_up

    def seat(
        self, party: list[str] | None, foes: list[str] | None, kinds: list[str] | None = None
    ) -> LineUp:
        """None keeps a side as it is. With no campaign, the game is the one that the words fit.

        `kinds` are monsters that the game must know, though they are not seated.
        """
        problems = []
        for game in self.games:
            try:
                line_up = self.line_up(game)
                if party is not None or foes is not None:
                    line_up.start_afresh(keep_foes=foes is None)
                if party:
                    line_up.seat_party(entries(party))
                if foes:
                    line_up.seat_foes([(line_up.monster(what), n) for n, what in entries(foes)])
                for kind in kinds or ():
                    line_up.monster(kind)
            except Problem as problem:
                problems.append(problem)
                continue
            if not line_up.table.standing(PARTY):
                raise Problem(
                    "No player is standing." if self.ledger else "There is no party.",
                    "Add players to a campaign, or name some: --party Fighty Spelly:2 3d8",
                )
            return line_up
        if len(problems) > 1:
            remedy = f"{problems[0].remedy} For the step game, add --game step."
            raise Problem(problems[0].cause, remedy)
        raise problems[0]


def house_rules(table: Any) -> dict[str, str]:
    return {name: getattr(table, name) for name, _ in table.game.house_rules}


def unusual_rules(table: Any) -> str:
    """A sentence, or nothing if all that bear on a fight are at their defaults."""
    aside = ("restore", "overnight", "advanced", "three_dice")
    changed = [
        f"{name}={getattr(table, name)}"
        for name, values in table.game.house_rules
        if getattr(table, name) != values[0] and name not in aside
    ]
    return f"House rules: {', '.join(changed)}." if changed else ""


def team(table: Any, side: int) -> str:
    """Brand 2d10, 3 × Goblin 1d6."""
    groups: list[list[Any]] = []
    dice_of = table.game.dice_of
    for one in table.standing(side):
        last = groups[-1][0] if groups else None
        if side and last and (last.kind, dice_of(last)) == (one.kind, dice_of(one)):
            groups[-1].append(one)
        else:
            groups.append([one])
    named = []
    for first, *others in groups:
        name = f"{len(others) + 1} × {first.kind}" if others else first.name
        named.append(name if dice_of(first) in name.split() else f"{name} {dice_of(first)}")
    return ", ".join(named)
