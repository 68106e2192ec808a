"""Times the odds, against icepool where it can do the same. `python -m benchmarks.odds`."""

import json
import os
import subprocess
import sys
import tempfile
from fractions import Fraction
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from hitdice.core.dice.notation import parse
from hitdice.core.parsing import Pool
from hitdice.odds import pools
from hitdice.odds.distribution import distribution_of
from tests.host.odds.icepool_rolls import LARGE

STEP_PARTY = ["d8:Sword:Shield", "d8:Crossbow:Helmet", "d8:Great Axe:Chain Mail", "d8"]
CLASSES = ["Fighty", "Spelly", "Holy", "Searchy"]
FIGHTS = [
    ["--party", *CLASSES, "--foes", "4xOrc"],
    ["--party", *[f"{kind}:2" for kind in CLASSES], "--foes", "4xOrc Chief"],
    ["--party", *[f"{kind}:3" for kind in CLASSES], "--foes", "4xOwlbear"],
    ["--party", *[f"{kind}:6" for kind in CLASSES], "--foes", "4xVampire"],
    ["--party", *STEP_PARTY, "--foes", "4xGoblin Guard"],
    ["--party", *STEP_PARTY, "--foes", "4xGiant Toad"],
]
PARTIES = [CLASSES, [f"{kind}:3" for kind in CLASSES], STEP_PARTY]


class Timing(NamedTuple):
    what: str
    seconds: float
    icepool: float | None = None


def icepool_hit(first: Pool, second: Pool, ties: bool = False) -> Fraction:
    """Return the chance that the first pool beats the second, as icepool computes it."""
    from icepool import d

    attack, defence = first[0] @ d(first[1]), second[0] @ d(second[1])
    return Fraction((attack >= defence if ties else attack > defence).probability(True))


def icepool_duel(first: Pool, second: Pool, ties: bool = False) -> Fraction:
    """Return the chance that the first pool wins a duel, which icepool solves as a Markov chain."""
    from icepool import Die, d

    def strike(mine: int, theirs: int, my_turn: bool) -> Any:
        if not (mine and theirs):
            return mine, theirs, my_turn
        attack, defence = mine @ d(first[1]), theirs @ d(second[1])
        if not my_turn:
            attack, defence = defence, attack
        hits = attack >= defence if ties else attack > defence
        after = (mine, theirs - 1) if my_turn else (mine - 1, theirs)
        return hits.if_else((*after, not my_turn), (mine, theirs, not my_turn))

    ends = Die([(first[0], second[0], True)]).map(strike, star=True, repeat="inf")
    return Fraction(ends.map(lambda end: end[1] == 0, star=False).probability(True))


_FORMULAS = {text: parse(text).formula for text in LARGE}  # parsed in advance, as icepool's are


def _chances(text: str) -> dict[int, Fraction]:
    found = distribution_of(_FORMULAS[text])
    return {total: Fraction(ways, found.rolls) for total, ways in found.ways.items()}


def _icepool_chances(text: str) -> dict[int, Fraction]:
    die = LARGE[text]()
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


# Our function, icepool's, and their arguments.
CASES: dict[str, tuple[Any, ...]] = {
    "odds hit 100d10 50d20": (pools.hit, icepool_hit, (100, 10), (50, 20)),
    "odds duel 12d10 6d20": (pools.duel, icepool_duel, (12, 10), (6, 20)),
} | {f"odds roll {text}": (_chances, _icepool_chances, text) for text in LARGE}


def _time_once(case: str) -> None:
    """Print our time and icepool's for one case. Run it in a new process, with nothing cached."""
    ours, theirs, *args = CASES[case]
    start = perf_counter()
    found = ours(*args)
    middle = perf_counter()
    if found != theirs(*args):
        raise SystemExit(f"{case}: the fractions differ")
    print(json.dumps([middle - start, perf_counter() - middle]))


def _time_command(words: list[str], runs: int) -> float:
    """Return the median seconds that a `hitdice` process takes."""
    times = []
    with tempfile.TemporaryDirectory() as home:
        for _ in range(runs):
            start = perf_counter()
            subprocess.run(
                [sys.executable, "-m", "hitdice", "--offline", *words],
                env={**os.environ, "HITDICE_HOME": home},
                stdout=subprocess.DEVNULL,
                check=True,
            )
            times.append(perf_counter() - start)
    return median(times)


def measure(runs: int = 3) -> list[Timing]:
    """Return the median time of each case.

    `odds fight` and `balance` are timed as whole processes, for the slowest of several line-ups.
    """
    timings = []
    for case in CASES:
        command = [sys.executable, "-m", "benchmarks.odds", case]
        pairs = [json.loads(subprocess.check_output(command)) for _ in range(runs)]
        timings.append(Timing(case, *map(median, zip(*pairs, strict=True))))
    fights = [_time_command(["odds", "fight", *words], runs) for words in FIGHTS]
    balances = [_time_command(["balance", "--party", *party], runs) for party in PARTIES]
    return [
        *timings,
        Timing("odds fight, 4 against 4", max(fights)),
        Timing("balance", max(balances)),
    ]


if __name__ == "__main__":
    if len(sys.argv) > 1:
        _time_once(sys.argv[1])
    else:
        for what, seconds, baseline in measure():
            against = f"; icepool {baseline * 1000:,.0f} ms" if baseline else ""
            print(f"{what}: {seconds * 1000:,.1f} ms{against}")
