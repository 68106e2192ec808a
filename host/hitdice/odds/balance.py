"""Looks for encounters that a party wins about as often as the DM wants."""

from math import sqrt
from random import Random
from typing import Any, NamedTuple

from hitdice.campaign.library import Library, name_of
from hitdice.core.statistics import Statistics
from hitdice.odds.fight import FightOdds, exact_odds, summed_up
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.lineup import LineUp
from hitdice.odds.markov import Walker
from hitdice.progress import Tick, quiet
from hitdice_rules.table import FOE, MAX_FOES, PARTY, Table

# The work for each stage, counted in steps of a sampled fight and not timed, so results repeat.
ALONE, MIXED, SHORTLIST, FINAL = 200_000, 330_000, 280_000, 290_000
SETTING_UP = 500  # for each line-up
ROUGH = 10_000  # at most, for a first look at one
MAX_STATES = 3_000
FAR = 0.15

Groups = tuple[tuple[int, int], ...]  # (which monster, how many), the strongest first


class Encounter(NamedTuple):
    groups: list[tuple[str, int]]
    odds: FightOdds
    xp: int | None  # in a game that has it


class _Search:
    def __init__(self, table: Table, monsters: list[Any], wanted: float, tick: Tick) -> None:
        self.table, self.odds = table, GameOdds.of(table.game)
        self.monsters = monsters
        self.wanted = wanted
        self.tick = tick
        self.spent = 0
        self.crowd = min(MAX_FOES, max(6, 2 * len(table.standing(PARTY))))  # more drags at a table
        self.scores: dict[Groups, tuple[float, int]] = {}  # (wins, fights)
        self.lengths: dict[Groups, float] = {}

    def seated(self, groups: Groups) -> Table:
        line_up = LineUp(self.table, Library())
        for kind, count in groups:
            line_up.do("foe", self.monsters[kind], count)
        return line_up.table

    def walker(self, groups: Groups) -> Walker:
        self.spent += SETTING_UP
        return Walker(self.odds.model(self.seated(groups), []), seed=self.spent)

    def walk(self, walker: Walker, fights: int, steps: int = 0) -> float:
        """At least this many more fights and steps. Gives the wins so far."""
        until = self.spent + steps
        while fights > 0 or self.spent < until:
            self.tick(self.spent, ALONE + MIXED + SHORTLIST + FINAL)
            taken, found = walker.taken, walker.found
            walker.walk()
            self.spent += walker.taken - taken + (walker.found - found) * walker.model.heads
            fights -= 1
        return sum(count for ending, count in walker.tally.endings.items() if ending.won)

    def win(self, groups: Groups) -> float:
        """A rough chance. Sampling stops early once it is plainly not the wanted one."""
        if groups not in self.scores:
            walker, until = self.walker(groups), self.spent + ROUGH
            while True:
                wins, fights = self.walk(walker, 6), walker.tally.trials
                error = sqrt(self.wanted * (1 - self.wanted) / fights)
                far = abs(wins / fights - self.wanted) > 1.8 * error
                if far or fights >= 64 or self.spent > until:
                    break
            self.scores[groups] = wins, fights
            self.lengths[groups] = walker.tally.rounds / fights
        wins, fights = self.scores[groups]
        return wins / fights

    def most(self, kind: int, beside: Groups = (), guess: int = 1) -> int:
        """How many of a kind the party can take on, beside others, and keep its chance."""
        low, high = 0, self.crowd - sum(count for _, count in beside) + 1
        count, stride = guess, 1
        while high - low > 1:
            if not low < count < high:
                count = (low + high) // 2
            if self.win((*beside, (kind, count))) >= self.wanted:
                low, count = count, count + stride
            else:
                high, count = count, count - stride
            stride *= 2
        return low

    def each_alone(self, kinds: list[int]) -> dict[int, int]:
        most: dict[int, int] = {}
        for kind in kinds:
            if self.spent < ALONE or len(most) < len(self.table.game.bestiary):
                most[kind] = self.most(kind, guess=self.crowd // 2)
        return most

    def miss(self, groups: Groups) -> float:
        """How far off it may be. Few fights count against it."""
        wins, fights = self.scores[groups]
        # Of two fights that always go one way, the longer is the closer.
        doubt = 0.25 / sqrt(fights) if 0 < wins < fights else 0.1 + 0.3 / self.lengths[groups]
        return abs(wins / fights - self.wanted) + doubt

    def varied(self, choices: list[Groups], count: int) -> list[Groups]:
        """The nearest, with a small handicap for monsters that are already chosen."""
        chosen: list[Groups] = []

        def cost(groups: Groups) -> float:
            used = [kind for other in chosen for kind, _ in other]
            repeats = [used.count(kind) for kind, _ in groups]
            return self.miss(groups) + 0.015 * (repeats[0] + sum(repeats))

        while len(chosen) < min(count, len(choices)):
            chosen.append(min((groups for groups in choices if groups not in chosen), key=cost))
        return chosen

    def encounter(self, groups: Groups, steps: int) -> Encounter:
        """From new fights: those that picked it were picked for landing near the mark."""
        table = self.seated(groups)
        odds = exact_odds(table, [], MAX_STATES)
        if not odds:
            walker = self.walker(groups)
            self.walk(walker, 60, steps)
            odds = summed_up(table, walker.tally)
        named = [(name_of(self.monsters[kind]), count) for kind, count in groups]
        xp = sum(map(Statistics.of(table.game).worth, table.side(FOE)))
        return Encounter(named, odds, xp or None)


def propose(
    table: Table,
    monsters: list[Any],
    wanted: float = 0.7,
    count: int = 5,
    seed: int = 0,
    tick: Tick = quiet,
) -> list[Encounter]:
    """The nearest first. The table has a party and no foes."""
    search = _Search(table, monsters, wanted, tick)
    search.spent = seed % 100
    random = Random(seed)
    # A long list cannot all be tried, so homebrew and bestiary take turns.
    shuffled = random.sample(range(len(monsters)), len(monsters))
    own = [kind for kind in shuffled if not isinstance(monsters[kind], str)]
    stock = [kind for kind in shuffled if isinstance(monsters[kind], str)]
    turns = {kind: turn for some in (own, stock) for turn, kind in enumerate(some)}
    kinds = sorted(shuffled, key=turns.__getitem__)

    most = search.each_alone(kinds)
    if min(most.values()) == search.crowd:
        search.crowd = MAX_FOES
        most = search.each_alone(list(most))

    pairs = [
        (a, b)
        for a in most
        for b in most
        if a != b and 0 < most[a] <= min(most[b], search.crowd - 1)
    ]
    pairs = random.sample(pairs * 3, len(pairs) * 3)
    until = search.spent + MIXED
    for leader, follower in pairs:
        if search.spent < until:
            leaders = random.randint((most[leader] + 1) // 2, most[leader])
            room = 1 - leaders / (most[leader] + 0.5)
            search.most(follower, ((leader, leaders),), max(1, round(room * most[follower])))

    shortlist = search.varied(list(search.scores), 2 * count + 4)
    for groups in shortlist:
        walker = search.walker(groups)
        wins, fights = search.scores[groups]
        wins += search.walk(walker, 6, SHORTLIST // len(shortlist))
        search.scores[groups] = wins, fights + walker.tally.trials
    found = [search.encounter(groups, FINAL // count) for groups in search.varied(shortlist, count)]
    found.sort(key=lambda encounter: abs(encounter.odds.win - wanted))
    return found[:3] + [other for other in found[3:] if abs(other.odds.win - wanted) <= FAR]
