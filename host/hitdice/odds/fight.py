"""Finds the odds of a whole fight: exactly if it is small enough, and otherwise by simulation."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any

from hitdice.odds.formatting import Z_95, TooLarge, percent, sampled_percent, wilson
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.markov import Tally, solve
from hitdice.odds.simulation import Simulation
from hitdice.progress import Tick, ignore_progress
from hitdice_rules.ledger import Move
from hitdice_rules.table import FOE, PARTY, Table

# Work is counted, not timed, so that the same table always gets the same answer.
MAX_STATES = 30_000  # for an exact answer
MIN_TRIALS = 100

Interval = tuple[float, float]


@dataclass(frozen=True)
class FightOdds:
    """The chances of a fight's outcomes, and the fight's expected length."""

    win: float  # no foe stands, and a player does
    death: float  # at least one player dies
    fall: float  # at least one player dies or goes down
    rounds: float  # the mean length
    falls: dict[str, float]  # each player's chance of dying or going down, by name
    trials: int  # how many fights were simulated; 0 when exact
    rounds_error: float  # half the width of the 95% interval of `rounds`

    @property
    def exact(self) -> bool:
        return not self.trials

    def interval(self, chance: float) -> Interval:
        """Return the 95% confidence interval of one of this object's chances."""
        return wilson(chance, self.trials) if self.trials else (chance, chance)

    def rounds_interval(self) -> Interval:
        return max(1, self.rounds - self.rounds_error), self.rounds + self.rounds_error

    def chance_text(self, chance: float) -> str:
        """Return a chance as text: "61.2%" if exact, or "61% (55–67%)" if simulated."""
        return percent(chance) if self.exact else sampled_percent(chance, self.trials)

    def length_text(self) -> str:
        """Return the mean length as text, such as "3.2 ± 0.1 rounds"."""
        error = "" if self.exact else f" ± {max(0.1, self.rounds_error):.1f}"
        return f"{self.rounds:.1f}{error} rounds"

    def method(self) -> str:
        return "Exact" if self.exact else f"Simulated, {self.trials:,} fights"

    def lines(self) -> list[str]:
        return [
            f"Party wins {self.chance_text(self.win)}",
            f"Someone dies {self.chance_text(self.death)}",
            f"Lasts {self.length_text()}",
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


def odds_from_tally(table: Table, tally: Tally) -> FightOdds:
    """Return the odds that a tally of the fight at this table shows."""

    def chance(condition: Callable[[Any], object]) -> float:
        """Return the chance of an ending that meets the condition.

        The result is exactly 1 only if every ending meets it. Dividing by the sum of the weights,
        even when that should be 1, cancels any rounding error.
        """
        endings = [(weight, condition(ending)) for ending, weight in tally.endings.items()]
        matching = sum(weight for weight, is_met in endings if is_met)
        share = matching / sum(weight for weight, _ in endings)
        return share if all(is_met for _, is_met in endings) else min(share, 1 - 2**-53)

    def fall_chance(player_index: int) -> float:
        return chance(lambda ending: ending.fallen[player_index])

    trials = tally.trials
    rounds = tally.rounds / (trials or 1)
    variance_of_mean = 0.0
    if trials:
        variance_of_mean = max(0, tally.squared_rounds / trials - rounds**2) / max(1, trials - 1)
    players = table.standing(PARTY)
    return FightOdds(
        win=chance(lambda ending: ending.won),
        death=chance(lambda ending: ending.death),
        fall=chance(lambda ending: any(ending.fallen)),
        rounds=rounds,
        falls={player.name: fall_chance(index) for index, player in enumerate(players)},
        trials=trials,
        rounds_error=Z_95 * sqrt(variance_of_mean),
    )


def exact_odds(
    table: Table, moves: list[Move], max_states: int = MAX_STATES, tick: Tick = ignore_progress
) -> FightOdds | None:
    """Return the exact odds, or None if the fight has too many states."""
    model = GameOdds.of(table.game).model(table, moves)
    try:
        if model.size() <= 3 * max_states:
            return odds_from_tally(table, solve(model, max_states, tick))
    except TooLarge:
        pass
    return None


def simulated_odds(
    table: Table, moves: list[Move], trials: int = 0, tick: Tick = ignore_progress, seed: int = 0
) -> FightOdds:
    """Return the odds from `trials` simulated fights.

    If `trials` is 0, simulate until the game's budget of actions is spent, but at least MIN_TRIALS
    fights.
    """
    simulation = Simulation(table, moves, seed)
    action_budget = simulation.odds.simulated_actions
    actions = done = 0
    while done < (trials or MIN_TRIALS) or (not trials and actions < action_budget):
        if trials:
            tick(done, trials)
        else:
            tick(min(done / MIN_TRIALS, actions / action_budget), 1)
        actions += simulation.play_fight()
        done += 1
    return odds_from_tally(table, simulation.tally)


def fight_odds(table: Table, moves: list[Move], tick: Tick = ignore_progress) -> FightOdds:
    """Return the exact odds if the fight is small enough, or else simulated odds.

    `moves` is `Ledger.done`, the recent actions. Both sides must have someone standing.
    """
    return exact_odds(table, moves, tick=tick) or simulated_odds(table, moves, tick=tick)


class _Stopped(Exception):
    """Raised from a progress callback to abandon the calculation."""


def live_odds(
    table: Table, moves: list[Move], stop: Callable[[], bool] = lambda: False
) -> FightOdds | None:
    """Return the odds of the current fight, for a screen's worker thread.

    Return None if no fight is on or the game has no odds, or as soon as `stop()` is true.
    """

    def tick(done: float, total: float) -> None:
        if stop():
            raise _Stopped

    if not (GameOdds.of(table.game).policy and table.standing(PARTY) and table.standing(FOE)):
        return None
    try:
        return fight_odds(table, moves, tick)
    except _Stopped:
        return None
