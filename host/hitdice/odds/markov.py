"""Treats a fight as a Markov chain, and either solves it exactly or samples it at random.

An attack either misses, which changes only whose turn it is, or makes progress that cannot be
reversed. Each state has a level: a miss keeps the level, and a hit lowers it. So probability flows
from higher levels to lower levels, and the only cycles consist of misses.
"""

from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from random import Random
from typing import Any, NamedTuple, Protocol

from hitdice.odds.formatting import TooLarge
from hitdice.progress import Tick

State = Hashable


class Ending(NamedTuple):
    """A final state of the fight."""

    won: bool  # by the party
    death: bool  # at least one player died
    fallen: tuple[bool, ...]  # for each player who stood at the start: whether down or dead


class Step(NamedTuple):
    """The transitions out of one state."""

    rounds: int  # 1 if this step opens a round
    miss: float  # the chance of a miss
    missed: State  # the state after a miss, which is on the same level
    hits: Sequence[tuple[float, State]]  # (chance, an Ending or a state on a lower level)


class Model(Protocol):
    """One game's fight as a Markov chain."""

    start: State
    creature_count: int  # how many creatures are at the table
    initial_rounds: (
        int  # the rounds counted before any step: 1, or 0 if the first step opens a round
    )

    def step(self, state: Any) -> Step: ...

    def level(self, state: Any) -> int: ...

    def size(self) -> float:
        """Return roughly how many states there are."""


class Tally:
    """A fight's endings and length: as probabilities when exact, or as totals over the trials."""

    def __init__(self) -> None:
        self.endings: dict[Ending, float] = {}
        self.rounds = 0.0  # the expected length when exact, or the sum of the lengths
        self.squared_rounds = 0.0  # the sum of the squared lengths, for the variance
        self.trials = 0  # 0 when exact

    def add_trial(self, ending: Ending, rounds: int) -> None:
        self.endings[ending] = self.endings.get(ending, 0) + 1
        self.rounds += rounds
        self.squared_rounds += rounds * rounds
        self.trials += 1


def solve(model: Model, max_states: int, tick: Tick) -> Tally:
    """Return the exact chance of each ending, and the expected number of rounds.

    Raise TooLarge after visiting about `max_states` states.
    """
    tally = Tally()
    levels: dict[int, dict[State, float]] = {}  # each level's states, with the chance of entry
    level_heap: list[int] = []  # negated, so that the highest level is popped first

    def add_chance(state: State, chance: float) -> None:
        if isinstance(state, Ending):
            tally.endings[state] = tally.endings.get(state, 0) + chance
            return
        level = model.level(state)
        if level not in levels:
            levels[level] = {}
            heappush(level_heap, -level)
        arrivals = levels[level]
        arrivals[state] = arrivals.get(state, 0) + chance

    add_chance(model.start, 1.0)
    tally.rounds = model.initial_rounds
    states_seen = 0
    while level_heap:
        visits = levels.pop(-heappop(level_heap))
        steps: dict[State, Step] = {}
        for state in list(visits):
            while state not in steps:
                step = steps[state] = model.step(state)
                visits.setdefault(state, 0.0)
                state = step.missed if step.miss else state
                states_seen += 1
                if not states_seen % 256:
                    tick(states_seen, max_states)
                    if states_seen > max_states:
                        raise TooLarge
        _follow_misses(steps, visits)
        for state, step in steps.items():
            expected_visits = visits[state]
            tally.rounds += expected_visits * step.rounds
            for chance, next_state in step.hits:
                add_chance(next_state, expected_visits * chance)
    return tally


def _follow_misses(steps: dict[State, Step], visits: dict[State, float]) -> None:
    """Turn each state's chance of being entered into its expected number of visits."""
    # First follow the misses that are not in a cycle, in topological order.
    in_degree = dict.fromkeys(steps, 0)
    for step in steps.values():
        if step.miss:
            in_degree[step.missed] += 1
    ready = [state for state, count in in_degree.items() if not count]
    for state in ready:
        step = steps[state]
        if step.miss:
            visits[step.missed] += visits[state] * step.miss
            in_degree[step.missed] -= 1
            if not in_degree[step.missed]:
                ready.append(step.missed)
    # Only cycles remain. A first pass round each cycle finds the chance that returns to its first
    # state. Repeated laps form a geometric series, whose sum a second pass adds to each state.
    for first in steps:
        cycle = []
        state = first
        carried = 0.0
        all_miss = 1.0  # the chance of missing all the way round
        while in_degree[state]:
            in_degree[state] = 0
            cycle.append(state)
            step = steps[state]
            carried = (carried + visits[state]) * step.miss
            all_miss *= step.miss
            state = step.missed
        if cycle:
            carried /= 1 - all_miss
            for state in cycle:
                visits[state] += carried
                carried = visits[state] * steps[state].miss


class Walker:
    """Samples fights from a model at random, and tallies their results."""

    def __init__(self, model: Model, seed: int = 0) -> None:
        self.model = model
        self.tally = Tally()
        self.steps_taken = 0
        self.steps_computed = 0  # steps that were not in the cache
        self._random = Random(seed).random
        self._step_cache: dict[State, Step] = {}

    def walk(self) -> None:
        """Sample one fight, and add its result to the tally."""
        cache = self._step_cache
        random = self._random
        if len(cache) > 20_000:
            cache.clear()
        state = self.model.start
        rounds = self.model.initial_rounds
        taken = 0
        while not isinstance(state, Ending):
            step = cache.get(state)
            if not step:
                step = cache[state] = self.model.step(state)
                self.steps_computed += 1
            rounds += step.rounds
            taken += 1
            state = step.missed
            draw = random() - step.miss
            for chance, next_state in step.hits:
                if draw < 0:
                    break
                draw -= chance
                state = next_state
        self.tally.add_trial(state, rounds)
        self.steps_taken += taken
