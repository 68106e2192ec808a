"""The `odds` command, which prints the odds of a roll, a hit, a duel or a whole fight.

A pool is a number of dice of one size, such as 2d10. The `fight` subcommand is in fights.py.
"""

from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import Any

from hitdice.addons import games
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands import fights
from hitdice.cli.commands.roll import expression_of, print_reading
from hitdice.cli.output import say
from hitdice.core import matching, parsing
from hitdice.core.command import EXPRESSION, command, creature_arg, number
from hitdice.core.dice.notation import MAX_TOTAL
from hitdice.core.session import any_session
from hitdice.errors import Misuse, Problem
from hitdice.odds import pools
from hitdice.odds.distribution import Distribution, distribution_of
from hitdice.odds.formatting import fraction_text, one_in, percent, wilson
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.histogram import rows_of
from hitdice.odds.lineup import LineUp
from hitdice.progress import progress
from hitdice.words import bold, dim
from hitdice_rules.record import MAX_DICE, MAX_SIDES

MAX_SHOWN_FRACTION = 60  # the most characters of a fraction to print, except in JSON
QUICK_DUEL_DIGITS = 20_000  # a duel whose fraction is longer uses floats, except with --json
MAX_DUEL_DIGITS = 400_000  # with --json, a duel whose fraction is longer is refused
MAX_LISTED_DIGITS = 5_000_000  # JSON omits the totals' fractions if together they are longer

_POOL = creature_arg(metavar="POOL", help="a pool of dice such as 2d10, or a creature's name")


@command
def odds(call: Call) -> None:
    """Work out the odds of a roll, a hit, a duel or a fight.

    hitdice odds roll 3d6
    hitdice odds hit 2d10 3d8
    hitdice odds duel 2d10 3d8
    hitdice odds fight --foes "Orc Chief" 2xGoblin
    """
    raise Misuse("say which: roll, hit, duel or fight")


def _chance_parts(chance: Fraction) -> list[str]:
    """Return the parts of a text such as "75.0%, exactly 3/4"."""
    parts: list[str] = [bold(percent(chance))]
    if 0 < chance < Fraction(1, 100):
        parts.append(f" (about {one_in(chance)})")
    if 0 < chance < 1 and chance.denominator < 10 ** (MAX_SHOWN_FRACTION // 2):
        parts.append(f", exactly {fraction_text(chance)}")
    return parts


@odds.subcommand
def roll(
    call: Call,
    words: list[str] = EXPRESSION,
    low: float = number("--at-least", default=-inf, help="also show the chance of N or more"),
    high: float = number("--at-most", default=inf, help="also show the chance of N or less"),
) -> object:
    """Show the chance of each total of a dice expression.

    `hitdice roll --help` shows how to write one.
    hitdice odds roll 4d6kh3
    hitdice odds roll 2d20kh1+5 --at-least 15
    """
    if low > high:
        raise Misuse("--at-least is more than --at-most")
    expression = expression_of(call, words)
    formula = expression.formula
    if formula.test and (low, high) == (-inf, inf):
        # Use the range that the expression tests. A bound beyond any total means no bound.
        low, high = [bound if abs(bound) <= MAX_TOTAL else bound * inf for bound in formula.test]
    with progress("Counting the ways") as on_progress:
        distribution = distribution_of(formula, on_progress)
    chance = None if (low, high) == (-inf, inf) else distribution.between(low, high)
    if call.json:
        return {
            "expression": expression.text,
            **_distribution_json(distribution, chance),
            **print_reading(expression),
        }
    say(
        bold(expression.text),
        f": average {float(distribution.mean()):,.2f}, ",
        f"median {distribution.quantile(Fraction(1, 2)):,}, ",
        f"standard deviation {distribution.deviation():,.2f}",
    )
    print_reading(expression)
    if formula.repeats > 1:
        say("  ", dim("The odds are for each separate total."))
    output.table(rows_of(distribution), ["Total", "Chance", "At least"], ">>><")
    if not distribution.exact:
        say(dim(f"Simulated, {distribution.rolls:,} rolls: there are too many ways to count."))
    if chance is not None:
        if low == -inf:
            label = f"At most {high}"
        elif high == inf:
            label = f"At least {low}"
        else:
            label = f"From {low} to {high}"
        interval = "–".join(
            percent(bound) for bound in wilson(float(chance), min(distribution.rolls, 10**9))
        )
        if distribution.exact:
            parts = _chance_parts(chance)
        else:
            parts = [bold(f"{float(chance):.1%}"), f" ({interval})"]
        say(label, ": ", *parts)
    return None


def _distribution_json(distribution: Distribution, chance: Fraction | None) -> dict[str, Any]:
    # Leave out the totals' fractions if they are too long: those of 100d1000 would fill 60 MB.
    with_fractions = (
        distribution.exact
        and len(distribution.ways) * len(f"{Decimal(distribution.rolls):f}") < MAX_LISTED_DIGITS
    )
    return {
        "exact": distribution.exact,
        "trials": 0 if distribution.exact else distribution.rolls,
        "mean": float(distribution.mean()),
        "median": distribution.quantile(Fraction(1, 2)),
        "deviation": distribution.deviation(),
        "p": fraction_text(chance) if chance is not None and distribution.exact else None,
        "chance": None if chance is None else float(chance),
        "totals": [
            {
                "total": total,
                "p": fraction_text(Fraction(ways, distribution.rolls)) if with_fractions else None,
                "chance": ways / distribution.rolls,
            }
            for total, ways in distribution.ways.items()
        ],
    }


@odds.subcommand
def hit(
    call: Call, first: str = _POOL, second: str = _POOL, rules: list[str] = fights.RULES
) -> object:
    """Show the chance that one pool's attack beats another's defence.

    hitdice odds hit 2d10 3d8
    hitdice odds hit Brand Owlbear
    """
    matchup = _Matchup(call, first, second, rules)
    chance = pools.hit(*matchup.pools, matchup.attacker_wins_ties)
    return matchup.report("hits", chance, _chance_parts(chance))


@odds.subcommand
def duel(
    call: Call, first: str = _POOL, second: str = _POOL, rules: list[str] = fights.RULES
) -> object:
    """Show the chance that the first pool, striking first, kills the second.

    hitdice odds duel 2d10 3d8
    hitdice odds duel Brand Owlbear
    """
    matchup = _Matchup(call, first, second, rules)
    first_pool, second_pool = matchup.pools
    digits = pools.duel_digits(first_pool, second_pool)
    if call.json and digits > MAX_DUEL_DIGITS:
        raise Problem(
            f"This duel's fraction has about {digits:,} digits. The limit is {MAX_DUEL_DIGITS:,}.",
            "Leave out --json to get a percentage.",
        )
    with progress("Working out the duel") as on_progress:
        if call.json or digits <= QUICK_DUEL_DIGITS:
            chance = pools.duel(first_pool, second_pool, matchup.attacker_wins_ties, on_progress)
            return matchup.report("strikes first and kills", chance, _chance_parts(chance))
        estimate = pools.duel_decimal(
            first_pool, second_pool, matchup.attacker_wins_ties, on_progress
        )
    # A float can round to 0 or 1, so keep it off those values if the outcome is not certain.
    can_win = pools.hit(first_pool, second_pool, matchup.attacker_wins_ties) > 0
    can_lose = pools.hit(second_pool, first_pool, matchup.attacker_wins_ties) > 0
    lowest = 1e-9 if can_win else 0.0
    highest = 1 - 1e-9 if can_lose else 1.0
    shown = percent(min(max(estimate, lowest), highest))
    return matchup.report("strikes first and kills", Fraction(estimate), [bold(shown)])


odds.subcommand(fights.fight)


class _Matchup:
    """The two pools that `odds hit` or `odds duel` compares, and the house rule for ties."""

    def __init__(self, call: Call, first: str, second: str, rules: list[str]) -> None:
        game = next(candidate for candidate in games() if GameOdds.of(candidate).opposed)
        with any_session(call.target, sync=False) as session:
            self._lineup = LineUp.of(session, game.name, rules)
        self.attacker_wins_ties = self._lineup.odds.attacker_wins_ties(self._lineup.table)
        self._first_name, first_pool = self._pool(first)
        self._second_name, second_pool = self._pool(second)
        self.pools = first_pool, second_pool

    def _pool(self, typed: str) -> tuple[str, parsing.Pool]:
        """Return the name to print and the pool, for typed dice or a creature's name."""
        lineup = self._lineup
        pool = parsing.try_parse(parsing.pool, typed)
        if not pool:
            definitions = (*lineup.game.bestiary, *lineup.library.monsters)
            named = [(foe.kind, foe) for foe in map(lineup.game.sample_foe, definitions)]
            named += [(creature.name, creature) for creature in lineup.table.creatures]
            known = {
                name: lineup.odds.pool_of(creature)
                for name, creature in named
                if lineup.odds.pool_of(creature)[0]  # it has at least one die
            }
            remedy = f"Give a pool such as 2d10, or a name from a campaign of {lineup.game.title}."
            name = matching.pick(typed, known, "pool or creature", remedy=remedy)
            return "{} {}d{}".format(name, *known[name]), known[name]
        if not (1 <= pool[0] <= MAX_DICE and 2 <= pool[1] <= MAX_SIDES):
            cause = f"The limit for a pool is 1 to {MAX_DICE} dice of 2 to {MAX_SIDES:,} sides."
            raise Problem(cause, f"Change {typed}.")
        return "{}d{}".format(*pool), pool

    def report(self, outcome: str, chance: Fraction, chance_parts: list[str]) -> object:
        """Print a line such as "2d10 hits 3d8: 40%", and return the JSON data."""
        say(f"{self._first_name} {outcome} {self._second_name}: ", *chance_parts)
        if self.attacker_wins_ties:
            say(dim("House rule: ties=attacker."))
        first, second = ("{}d{}".format(*pool) for pool in self.pools)
        return {
            "first": first,
            "second": second,
            "ties": "attacker" if self.attacker_wins_ties else "defender",
            "p": fraction_text(chance),
            "chance": float(chance),
        }
