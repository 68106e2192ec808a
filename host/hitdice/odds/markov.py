"""A fight as a Markov chain: solved exactly, or walked at random.

An attack either misses, which changes only whose turn it is, or makes progress that cannot be
taken back. So chance flows one way, from level to level, and loops only among misses.
"""

from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from random import Random
from typing import Any, NamedTuple, Protocol

from hitdice.odds.formatting import TooLarge
from hitdice.progress import Tick

State = Hashable


class Ending(NamedTuple):
    won: bool
    death: bool
    fallen: tuple[bool, ...]  # for each player who stood at the start


class Step(NamedTuple):
    rounds: int  # 1 if this step opens a round
    miss: float
    missed: State  # on the same level
    hits: Sequence[tuple[float, State]]  # each an Ending, or on a lower level


class Model(Protocol):
    start: State
    heads: int  # creatures at the table
    begun: int  # 1 unless the first step opens a round

    def step(self, state: Any) -> Step: ...

    def level(self, state: Any) -> int: ...

    def size(self) -> float:
        """Roughly how many states there are."""


class Tally:
    """Endings and lengths, by chance or by count."""

    def __init__(self) -> None:
        self.endings: dict[Ending, float] = {}
        self.rounds = 0.0
        self.squares = 0.0
        self.trials = 0  # 0 when exact

    def count(self, ending: Ending, rounds: int) -> None:
        self.endings[ending] = self.endings.get(ending, 0) + 1
        self.rounds += rounds
        self.squares += rounds * rounds
        self.trials += 1


def solve(model: Model, most_states: int, tick: Tick) -> Tally:
    tally = Tally()
    levels: dict[int, dict[State, float]] = {}
    waiting: list[int] = []

    def arrive(state: State, chance: float) -> None:
        if isinstance(state, Ending):
            tally.endings[state] = tally.endings.get(state, 0) + chance
            return
        level = model.level(state)
        if level not in levels:
            levels[level] = {}
            heappush(waiting, -level)
        arrivals = levels[level]
        arrivals[state] = arrivals.get(state, 0) + chance

    arrive(model.start, 1.0)
    tally.rounds = model.begun
    seen = 0
    while waiting:
        visits = levels.pop(-heappop(waiting))
        steps: dict[State, Step] = {}
        for state in list(visits):
            while state not in steps:
                step = steps[state] = model.step(state)
                visits.setdefault(state, 0.0)
                state = step.missed if step.miss else state
                seen += 1
                if not seen % 256:
                    tick(seen, most_states)
                    if seen > most_states:
                        raise TooLarge
        _follow_misses(steps, visits)
        for state, step in steps.items():
            times = visits[state]
            tally.rounds += times * step.rounds
            for chance, after in step.hits:
                arrive(after, times * chance)
    return tally


def _follow_misses(steps: dict[State, Step], visits: dict[State, float]) -> None:
    """Turn each state's chance of being entered into its expected number of visits."""
    sources = dict.fromkeys(steps, 0)
    for step in steps.values():
        if step.miss:
            sources[step.missed] += 1
    ready = [state for state, count in sources.items() if not count]
    for state in ready:
        step = steps[state]
        if step.miss:
            visits[step.missed] += visits[state] * step.miss
            sources[step.missed] -= 1
            if not sources[step.missed]:
                ready.append(step.missed)
    # What is left are loops. One lap finds the sum of a geometric series, and one hands it round.
    for first in steps:
        loop = []
        state, carried, all_miss = first, 0.0, 1.0
        while sources[state]:
            sources[state] = 0
            loop.append(state)
            step = steps[state]
            carried = (carried + visits[state]) * step.miss
            all_miss *= step.miss
            state = step.missed
        if loop:
            carried /= 1 - all_miss
            for state in loop:
                visits[state] += carried
                carried = visits[state] * steps[state].miss


class Walker:
    """Plays a model's fight at random, again and again."""

    def __init__(self, model: Model, seed: int = 0) -> None:
        self.model = model
        self.tally = Tally()
        self.taken = 0  # steps
        self.found = 0  # steps that had to be worked out
        self._random = Random(seed).random
        self._steps: dict[State, Step] = {}

    def walk(self) -> None:
        steps, random = self._steps, self._random
        if len(steps) > 20_000:
            steps.clear()
        state = self.model.start
        rounds, taken = self.model.begun, 0
        while not isinstance(state, Ending):
            step = steps.get(state)
            if not step:
                step = steps[state] = self.model.step(state)
                self.found += 1
            rounds += step.rounds
            taken += 1
            state = step.missed
            draw = random() - step.miss
            for chance, after in step.hits:
                if draw < 0:
                    break
                draw -= chance
                state = after
        self.tally.count(state, rounds)
        self.taken += taken
