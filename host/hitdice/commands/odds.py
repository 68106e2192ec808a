"""`odds`: of a roll, a hit, a duel or a whole fight."""

import argparse
from decimal import Decimal
from fractions import Fraction
from math import inf
from textwrap import fill
from typing import Any

from hitdice import arguments, matching, output
from hitdice.commands.roll import SYNTAX, add_expression
from hitdice.errors import Problem
from hitdice.expression import parse
from hitdice.odds import fight, histogram, pools, setting
from hitdice.odds.figures import fraction_text, one_in, percent, wilson
from hitdice.odds.spread import Spread, spread
from hitdice.output import bold, dim, say
from hitdice_rules.dice import MOST_DICE, MOST_SIDES
from hitdice_rules.table import FOE, PARTY

LONGEST_SHOWN = 60  # characters of a fraction, outside JSON
QUICK_DIGITS = 20_000
MOST_DIGITS = 400_000
MOST_TRIALS = 10_000_000
MOST_LISTED_DIGITS = 5_000_000


def configure_odds(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True, metavar="roll|hit|duel|fight")

    def add(name: str, run: Any, summary: str) -> argparse.ArgumentParser:
        kind = kinds.add_parser(name, help=summary, description=summary.capitalize() + ".")
        kind.set_defaults(ask=run, usage_error=kind.error)
        return kind

    roll = add("roll", _roll, "the chance of each total of a dice expression")
    add_expression(roll)
    for option in ("--at-least", "--at-most"):
        roll.add_argument(option, type=arguments.number, metavar="N", help="also give this chance")
    arguments.examples(roll, "odds roll 4d6kh3", "odds roll 2d20kh1+5 --at-least 15", notes=SYNTAX)

    for name, summary in (
        ("hit", "the chance that one pool's attack beats another's defence"),
        ("duel", "the chance that the first pool, striking first, kills the second"),
    ):
        pair = add(name, _pair, summary)
        for side in ("first", "second"):
            arguments.add_creature(pair, side, metavar="POOL", help="such as 2d10, or a name")
        setting.add_rule(pair)
        arguments.examples(pair, f"odds {name} 2d10 3d8", f"odds {name} Brand Owlbear")

    whole = add("fight", _fight, "the chances to win and to die, and the likely length")
    setting.add_party(whole)
    foes = whole.add_argument(
        "--foes",
        nargs="+",
        action="extend",
        metavar="WHO",
        help="in place of the table's: monsters (Owlbear, 3xGoblin) or dice",
    )
    arguments.offer(foes, arguments.MONSTERS)
    whole.add_argument("--trials", type=arguments.number, metavar="N", help="simulate N fights")
    fights = (
        "odds fight",
        'odds fight --foes "Orc Chief" 2xGoblin',
        "odds fight --party 2xFighty Spelly:3 --foes Owlbear --rule counter=every",
        "odds fight --game step --party d8:Shield d8:Crossbow --foes Werewolf",
    )
    arguments.examples(whole, *fights)
    arguments.examples(parser, "odds roll 3d6", "odds hit 2d10 3d8", "odds duel 2d10 3d8", *fights)


def run_odds(args: argparse.Namespace) -> None:
    args.ask(args)


def _in_words(chance: Fraction) -> list[str]:
    """75.0%, exactly 3/4."""
    parts: list[str] = [bold(percent(chance))]
    if 0 < chance < Fraction(1, 100):
        parts.append(f" (about {one_in(chance)})")
    if 0 < chance < 1 and chance.denominator < 10 ** (LONGEST_SHOWN // 2):
        parts.append(f", exactly {fraction_text(chance)}")
    return parts


def _roll(args: argparse.Namespace) -> None:
    expression = parse(" ".join(args.expression))
    with output.progress("Counting the ways") as report:
        found = spread(expression, report)
    low = -inf if args.at_least is None else args.at_least
    high = inf if args.at_most is None else args.at_most
    if low > high:
        args.usage_error("--at-least is more than --at-most")
    chance = None if (low, high) == (-inf, inf) else found.between(low, high)
    if args.json:
        output.print_json({"expression": expression.text, **_spread_json(found, chance)})
        return
    say(
        bold(expression.text),
        f": average {float(found.mean()):,.2f}, median {found.quantile(Fraction(1, 2)):,}, ",
        f"standard deviation {found.deviation():,.2f}",
    )
    histogram.draw(found)
    if not found.exact:
        say(dim(f"Simulated, {found.rolls:,} rolls: there are too many ways to count."))
    if chance is not None:
        asked = f"At least {low}" if high == inf else f"From {low} to {high}"
        ends = "–".join(percent(end) for end in wilson(float(chance), min(found.rolls, 10**9)))
        words = _in_words(chance) if found.exact else [bold(f"{float(chance):.1%}"), f" ({ends})"]
        say(f"At most {high}" if low == -inf else asked, ": ", *words)


def _spread_json(found: Spread, chance: Fraction | None) -> dict[str, Any]:
    # The fractions of 100d1000 would fill 60 MB.
    listed = found.exact and len(found.ways) * len(f"{Decimal(found.rolls):f}") < MOST_LISTED_DIGITS
    return {
        "exact": found.exact,
        "trials": 0 if found.exact else found.rolls,
        "mean": float(found.mean()),
        "median": found.quantile(Fraction(1, 2)),
        "deviation": found.deviation(),
        "p": fraction_text(chance) if chance is not None and found.exact else None,
        "chance": None if chance is None else float(chance),
        "totals": [
            {
                "total": total,
                "p": fraction_text(Fraction(ways, found.rolls)) if listed else None,
                "chance": ways / found.rolls,
            }
            for total, ways in found.ways.items()
        ],
    }


def _pool(typed: str, line_up: Any) -> tuple[str, pools.Pool]:
    """Its name and its dice."""
    try:
        count, sides = arguments.pool(typed)
    except argparse.ArgumentTypeError:
        table, own = line_up.table, line_up.library.monsters
        known = {entry[0]: (entry[1], entry[2]) for entry in (*table.game.bestiary, *own)}
        known |= {c.name: (c.hit_dice, c.die) for c in table.creatures if c.hit_dice}
        remedy = "Give a pool such as 2d10, or a name from the pool game's table or bestiary."
        name = matching.pick(typed, known, "pool or creature", remedy=remedy)
        return "{} {}d{}".format(name, *known[name]), known[name]
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Problem(
            f"The limit for a pool is 1 to {MOST_DICE} dice of 2 to {MOST_SIDES:,} sides.",
            f"Change {typed}.",
        )
    return f"{count}d{sides}", (count, sides)


def _pair(args: argparse.Namespace) -> None:
    line_up = setting.Setting(args, "pool", sync=False).line_up("pool")
    (name, first), (other, second) = _pool(args.first, line_up), _pool(args.second, line_up)
    ties = line_up.table.ties == "attacker"
    digits = pools.duel_digits(first, second)
    with output.progress("Working out the duel") as report:
        if args.kind == "hit":
            chance = pools.hit(first, second, ties)
        elif digits <= (MOST_DIGITS if args.json else QUICK_DIGITS):
            chance = pools.duel(first, second, ties, report)
        elif args.json:
            raise Problem(
                f"This duel's fraction has about {digits:,} digits. The limit is {MOST_DIGITS:,}.",
                "Leave out --json to get a percentage.",
            )
        else:
            chance = Fraction(pools.duel_decimal(first, second, ties, report))
    if args.json:
        sides = {"first": "{}d{}".format(*first), "second": "{}d{}".format(*second)}
        chances = {"p": fraction_text(chance), "chance": float(chance)}
        output.print_json({**sides, **chances, "ties": line_up.table.ties})
        return
    if args.kind == "hit":
        say(f"{name} hits {other}: ", *_in_words(chance))
    else:
        rounded = digits > QUICK_DIGITS
        words = (
            [bold(_rounded(float(chance), first, second, ties))] if rounded else _in_words(chance)
        )
        say(f"{name} strikes first and kills {other}: ", *words)
    if ties:
        say(dim("House rule: ties=attacker."))


def _rounded(chance: float, first: pools.Pool, second: pools.Pool, ties: bool) -> str:
    """A float can round to 0 or 1 when neither is so."""
    can_win, can_lose = pools.hit(first, second, ties) > 0, pools.hit(second, first, ties) > 0
    return percent(min(max(chance, 1e-9 * can_win), 1 - 1e-9 * can_lose))


def _fight(args: argparse.Namespace) -> None:
    if args.trials is not None and not 2 <= args.trials <= MOST_TRIALS:
        args.usage_error(f"--trials must be from 2 to {MOST_TRIALS:,}")
    asked = setting.Setting(args, args.game)
    table = asked.seat(args.party, args.foes).table
    if not table.standing(FOE):
        raise Problem(
            "No foe is standing.", "Add one with `hitdice foe`, or name some: --foes 2xGoblin"
        )
    moves = [] if args.party or args.foes else asked.moves
    with output.progress("Playing the fight out") as report:
        if args.trials:
            odds = fight.simulated_odds(table, moves, args.trials, report)
        else:
            odds = fight.fight_odds(table, moves, report)
    game = table.game.name
    if args.json:
        foes = [{"name": c.name, "dice": table.game.dice_of(c)} for c in table.standing(FOE)]
        about = {"foes": foes, "rules": setting.house_rules(table), "policy": fight.POLICIES[game]}
        output.print_json({"game": game, **odds.as_json(), **about})
        return
    say(fill(f"{setting.team(table, PARTY)} against {setting.team(table, FOE)}", 79), "\n")
    chances = [("Party wins", odds.win), ("Someone dies", odds.death)]
    chances += [("Someone goes down", odds.fall)] if game == "step" else []
    falls = "dies" if game == "pool" else "goes down"
    each = [(f"  {name} {falls}", chance) for name, chance in odds.falls.items()]
    rows = [[label, bold(odds.shown(p)), histogram.bar(p, 30)] for label, p in chances]
    rows += [[label, odds.shown(p), dim(histogram.bar(p, 30))] for label, p in each if each[1:]]
    output.table([*rows, ["Lasts", bold(odds.length())]], align="<><")
    method = odds.method() + ("." if odds.exact else " through the rules, with 95% intervals.")
    notes = filter(None, [method, setting.unusual_rules(table), fight.POLICIES[game]])
    say("\n", dim(fill(" ".join(notes), 79)))
