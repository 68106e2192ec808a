"""The odds of a whole fight, in either game."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any

from hitdice.odds.formatting import Z_95, TooLarge, percent, wilson
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.markov import Tally, solve
from hitdice.odds.simulation import Simulation
from hitdice.progress import Tick, quiet
from hitdice_rules.ledger import Move
from hitdice_rules.table import FOE, PARTY, Table

# Work is counted, not timed, so that the same table always gets the same answer.
MAX_STATES = 30_000
FEWEST_TRIALS = 100

Interval = tuple[float, float]


@dataclass(frozen=True)
class FightOdds:
    win: float  # no foe stands, and a player does
    death: float  # at least one player dies
    fall: float  # at least one player dies or goes down
    rounds: float
    falls: dict[str, float]  # by player's name
    trials: int  # 0 when exact
    rounds_error: float

    @property
    def exact(self) -> bool:
        return not self.trials

    def interval(self, chance: float) -> Interval:
        """For any of the chances here, at 95%."""
        return wilson(chance, self.trials) if self.trials else (chance, chance)

    def rounds_interval(self) -> Interval:
        return max(1, self.rounds - self.rounds_error), self.rounds + self.rounds_error

    def shown(self, chance: float) -> str:
        """61.2%, or 61% (55–67%)."""
        if self.exact:
            return percent(chance)
        low, high = self.interval(chance)
        return f"{chance:.0%} ({int(low * 100)}–{100 - int(100 - high * 100)}%)"

    def length(self) -> str:
        error = "" if self.exact else f" ± {max(0.1, self.rounds_error):.1f}"
        return f"{self.rounds:.1f}{error} rounds"

    def method(self) -> str:
        return "Exact" if self.exact else f"Simulated, {self.trials:,} fights"

    def lines(self) -> list[str]:
        return [
            f"Party wins {self.shown(self.win)}",
            f"Someone dies {self.shown(self.death)}",
            f"Lasts {self.length()}",
            self.method(),
        ]

    def as_json(self) -> dict[str, Any]:
        intervals = {name: self.interval(getattr(self, name)) for name in ("win", "death", "fall")}
        return {
            "win": self.win,
            "death": self.death,
            "fall": self.fall,
            "rounds": self.rounds,
            "players": [{"name": name, "fall": chance} for name, chance in self.falls.items()],
            "exact": self.exact,
            "trials": self.trials,
            "intervals": None if self.exact else {**intervals, "rounds": self.rounds_interval()},
        }


def summed_up(table: Table, tally: Tally) -> FightOdds:
    def chance(holds: Callable[[Any], object]) -> float:
        """Dividing by the sum, not by 1, keeps what is certain at exactly 1."""
        parts = [(part, holds(ending)) for ending, part in tally.endings.items()]
        found = sum(part for part, held in parts if held) / sum(part for part, _ in parts)
        return found if all(held for _, held in parts) else min(found, 1 - 2**-53)

    def falls(player: int) -> float:
        return chance(lambda ending: ending.fallen[player])

    trials = tally.trials
    rounds = tally.rounds / (trials or 1)
    variance = max(0, tally.squares / trials - rounds**2) / max(1, trials - 1) if trials else 0
    return FightOdds(
        win=chance(lambda ending: ending.won),
        death=chance(lambda ending: ending.death),
        fall=chance(lambda ending: any(ending.fallen)),
        rounds=rounds,
        falls={player.name: falls(at) for at, player in enumerate(table.standing(PARTY))},
        trials=trials,
        rounds_error=Z_95 * sqrt(variance),
    )


def exact_odds(
    table: Table, moves: list[Move], most_states: int = MAX_STATES, tick: Tick = quiet
) -> FightOdds | None:
    """None if the fight has too many states."""
    model = GameOdds.of(table.game).model(table, moves)
    try:
        if model.size() <= 3 * most_states:
            return summed_up(table, solve(model, most_states, tick))
    except TooLarge:
        pass
    return None


def simulated_odds(
    table: Table, moves: list[Move], trials: int = 0, tick: Tick = quiet, seed: int = 0
) -> FightOdds:
    """With no number of trials, as many as fit a moment."""
    simulation = Simulation(table, moves, seed)
    most = simulation.odds.simulated_actions
    actions = done = 0
    while done < (trials or FEWEST_TRIALS) or (not trials and actions < most):
        if trials:
            tick(done, trials)
        else:
            tick(min(done / FEWEST_TRIALS, actions / most), 1)
        actions += simulation.fight()
        done += 1
    return summed_up(table, simulation.tally)


def fight_odds(table: Table, moves: list[Move], tick: Tick = quiet) -> FightOdds:
    """`moves` is `Ledger.done`. Both sides must have someone standing."""
    return exact_odds(table, moves, tick=tick) or simulated_odds(table, moves, tick=tick)


class _Stopped(Exception):
    pass


def live_odds(
    table: Table, moves: list[Move], stop: Callable[[], bool] = lambda: False
) -> FightOdds | None:
    """For a screen's worker thread. None if no fight is on, or as soon as `stop` is true."""

    def tick(done: float, total: float) -> None:
        if stop():
            raise _Stopped

    if not (GameOdds.of(table.game).policy and table.standing(PARTY) and table.standing(FOE)):
        return None
    try:
        return fight_odds(table, moves, tick)
    except _Stopped:
        return None
