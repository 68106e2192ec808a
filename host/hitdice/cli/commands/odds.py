"""`odds`: of a roll, a hit, a duel or a whole fight."""

from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import Any

from hitdice.addons import games
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands import fights
from hitdice.cli.commands.roll import explain, expression_of
from hitdice.cli.output import say
from hitdice.core import matching, parsing
from hitdice.core.command import EXPRESSION, command, number, who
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

LONGEST_SHOWN = 60  # characters of a fraction, outside JSON
QUICK_DIGITS = 20_000
MAX_DIGITS = 400_000
MAX_LISTED_DIGITS = 5_000_000

_POOL = who(metavar="POOL", help="such as 2d10, or a name")


@command
def odds(call: Call) -> None:
    """Exact odds of a roll, a hit, a duel or a fight.

    hitdice odds roll 3d6
    hitdice odds hit 2d10 3d8
    hitdice odds duel 2d10 3d8
    hitdice odds fight --foes "Orc Chief" 2xGoblin
    """
    raise Misuse("say which: roll, hit, duel or fight")


def _in_words(chance: Fraction) -> list[str]:
    """75.0%, exactly 3/4."""
    parts: list[str] = [bold(percent(chance))]
    if 0 < chance < Fraction(1, 100):
        parts.append(f" (about {one_in(chance)})")
    if 0 < chance < 1 and chance.denominator < 10 ** (LONGEST_SHOWN // 2):
        parts.append(f", exactly {fraction_text(chance)}")
    return parts


@odds.step
def roll(
    call: Call,
    words: list[str] = EXPRESSION,
    low: float = number("--at-least", default=-inf, help="also give this chance"),
    high: float = number("--at-most", default=inf, help="or this"),
) -> object:
    """The chance of each total of a dice expression.

    `hitdice roll --help` shows how to write one.
    hitdice odds roll 4d6kh3
    hitdice odds roll 2d20kh1+5 --at-least 15
    """
    if low > high:
        raise Misuse("--at-least is more than --at-most")
    expression = expression_of(call, words)
    formula = expression.formula
    if formula.test and (low, high) == (-inf, inf):
        low, high = [end if abs(end) <= MAX_TOTAL else end * inf for end in formula.test]
    with progress("Counting the ways") as tick:
        found = distribution_of(formula, tick)
    chance = None if (low, high) == (-inf, inf) else found.between(low, high)
    if call.json:
        return {"expression": expression.text, **_spread_json(found, chance), **explain(expression)}
    say(
        bold(expression.text),
        f": average {float(found.mean()):,.2f}, median {found.quantile(Fraction(1, 2)):,}, ",
        f"standard deviation {found.deviation():,.2f}",
    )
    explain(expression)
    if formula.repeats > 1:
        say("  ", dim("The odds are for each of them."))
    output.table(rows_of(found), ["Total", "Chance", "At least"], ">>><")
    if not found.exact:
        say(dim(f"Simulated, {found.rolls:,} rolls: there are too many ways to count."))
    if chance is not None:
        asked = f"At least {low}" if high == inf else f"From {low} to {high}"
        ends = "–".join(percent(end) for end in wilson(float(chance), min(found.rolls, 10**9)))
        told = _in_words(chance) if found.exact else [bold(f"{float(chance):.1%}"), f" ({ends})"]
        say(f"At most {high}" if low == -inf else asked, ": ", *told)
    return None


def _spread_json(found: Distribution, chance: Fraction | None) -> dict[str, Any]:
    # The fractions of 100d1000 would fill 60 MB.
    listed = found.exact and len(found.ways) * len(f"{Decimal(found.rolls):f}") < MAX_LISTED_DIGITS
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


@odds.step
def hit(
    call: Call, first: str = _POOL, second: str = _POOL, rules: list[str] = fights.RULES
) -> object:
    """The chance that one pool's attack beats another's defence.

    hitdice odds hit 2d10 3d8
    hitdice odds hit Brand Owlbear
    """
    pair = _Pair(call, first, second, rules)
    chance = pools.hit(*pair.pools, pair.ties)
    return pair.tell("hits", chance, _in_words(chance))


@odds.step
def duel(
    call: Call, first: str = _POOL, second: str = _POOL, rules: list[str] = fights.RULES
) -> object:
    """The chance that the first pool, striking first, kills the second.

    hitdice odds duel 2d10 3d8
    hitdice odds duel Brand Owlbear
    """
    pair = _Pair(call, first, second, rules)
    (ours, theirs), digits = pair.pools, pools.duel_digits(*pair.pools)
    if call.json and digits > MAX_DIGITS:
        raise Problem(
            f"This duel's fraction has about {digits:,} digits. The limit is {MAX_DIGITS:,}.",
            "Leave out --json to get a percentage.",
        )
    with progress("Working out the duel") as tick:
        if call.json or digits <= QUICK_DIGITS:
            chance = pools.duel(ours, theirs, pair.ties, tick)
            return pair.tell("strikes first and kills", chance, _in_words(chance))
        rough = pools.duel_decimal(ours, theirs, pair.ties, tick)
    # A float can round to 0 or 1 when neither is so.
    can_win, can_lose = (pools.hit(*both, pair.ties) > 0 for both in (pair.pools, (theirs, ours)))
    shown = percent(min(max(rough, 1e-9 * can_win), 1 - 1e-9 * can_lose))
    return pair.tell("strikes first and kills", Fraction(rough), [bold(shown)])


odds.step(fights.fight)


class _Pair:
    def __init__(self, call: Call, first: str, second: str, rules: list[str]) -> None:
        game = next(one for one in games() if GameOdds.of(one).opposed)
        with any_session(call.target, sync=False) as session:
            self._seated = LineUp.of(session, game.name, rules)
        self.ties = self._seated.odds.attacker_wins_ties(self._seated.table)
        (self._name, ours), (self._other, theirs) = self._pool(first), self._pool(second)
        self.pools = ours, theirs

    def _pool(self, typed: str) -> tuple[str, parsing.Pool]:
        """Its name and its dice."""
        seated, pool = self._seated, parsing.attempt(parsing.pool, typed)
        if not pool:
            monsters = map(
                seated.game.sample_foe, (*seated.game.bestiary, *seated.library.monsters)
            )
            named = [(foe.kind, foe) for foe in monsters] + [
                (c.name, c) for c in seated.table.creatures
            ]
            known = {name: seated.odds.pool_of(c) for name, c in named if seated.odds.pool_of(c)[0]}
            remedy = f"Give a pool such as 2d10, or a name from a campaign of {seated.game.title}."
            name = matching.pick(typed, known, "pool or creature", remedy=remedy)
            return "{} {}d{}".format(name, *known[name]), known[name]
        if not (1 <= pool[0] <= MAX_DICE and 2 <= pool[1] <= MAX_SIDES):
            cause = f"The limit for a pool is 1 to {MAX_DICE} dice of 2 to {MAX_SIDES:,} sides."
            raise Problem(cause, f"Change {typed}.")
        return "{}d{}".format(*pool), pool

    def tell(self, deed: str, chance: Fraction, words: list[str]) -> object:
        say(f"{self._name} {deed} {self._other}: ", *words)
        if self.ties:
            say(dim("House rule: ties=attacker."))
        first, second = ("{}d{}".format(*pool) for pool in self.pools)
        found = {"p": fraction_text(chance), "chance": float(chance)}
        return {
            "first": first,
            "second": second,
            "ties": "attacker" if self.ties else "defender",
        } | found
