"""Searches for encounters that a party wins about as often as the DM wants.

The search has four stages. It tries each kind of monster alone, then tries pairs of kinds, then
samples more fights for a shortlist, and finally measures the odds of the best encounters.
"""

from math import sqrt
from random import Random
from typing import Any, NamedTuple

from hitdice.campaign.library import Library, name_of
from hitdice.core.statistics import Statistics
from hitdice.odds.fight import FightOdds, exact_odds, odds_from_tally
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.lineup import LineUp
from hitdice.odds.markov import Walker
from hitdice.progress import Tick, ignore_progress
from hitdice_rules.table import FOE, MAX_FOES, PARTY, Table

# Each stage's budget is counted in steps of a sampled fight, not in time, so that results repeat.
ALONE_STEPS = 200_000
PAIR_STEPS = 330_000
SHORTLIST_STEPS = 280_000
FINAL_STEPS = 290_000
TOTAL_STEPS = ALONE_STEPS + PAIR_STEPS + SHORTLIST_STEPS + FINAL_STEPS
SETUP_STEPS = 500  # the cost of setting up one encounter
ESTIMATE_STEPS = 10_000  # the budget for the first estimate of one encounter
MAX_STATES = 3_000  # a fight with more states is sampled, not solved exactly
TOLERANCE = 0.15  # results after the best three must be this close to the wanted chance

Groups = tuple[tuple[int, int], ...]  # (index in the list of monsters, count), strongest first


class Encounter(NamedTuple):
    groups: list[tuple[str, int]]  # (monster's name, count)
    odds: FightOdds
    xp: int | None  # None in a game without experience points


class _Search:
    """The state of one search. A `kind` is an index in `monsters`."""

    def __init__(self, table: Table, monsters: list[Any], wanted: float, tick: Tick) -> None:
        self.table = table
        self.odds = GameOdds.of(table.game)
        self.monsters = monsters
        self.wanted_chance = wanted
        self.tick = tick
        self.steps_spent = 0
        # A fight with more foes than this is slow to play.
        self.max_foes = min(MAX_FOES, max(6, 2 * len(table.standing(PARTY))))
        self.tallies: dict[Groups, tuple[float, int]] = {}  # (wins, fights)
        self.mean_rounds: dict[Groups, float] = {}

    def table_with(self, groups: Groups) -> Table:
        """Return a copy of the table with these foes added."""
        line_up = LineUp(self.table, Library())
        for kind, count in groups:
            line_up.do("foe", self.monsters[kind], count)
        return line_up.table

    def new_walker(self, groups: Groups) -> Walker:
        self.steps_spent += SETUP_STEPS
        return Walker(self.odds.model(self.table_with(groups), []), seed=self.steps_spent)

    def sample(self, walker: Walker, fights: int, steps: int = 0) -> float:
        """Sample at least this many more fights and steps, and return the walker's total wins."""
        step_limit = self.steps_spent + steps
        while fights > 0 or self.steps_spent < step_limit:
            self.tick(self.steps_spent, TOTAL_STEPS)
            taken_before = walker.steps_taken
            computed_before = walker.steps_computed
            walker.walk()
            # A step that was not cached costs extra, in proportion to the number of creatures.
            self.steps_spent += walker.steps_taken - taken_before
            self.steps_spent += (
                walker.steps_computed - computed_before
            ) * walker.model.creature_count
            fights -= 1
        return sum(count for ending, count in walker.tally.endings.items() if ending.won)

    def estimate_win_chance(self, groups: Groups) -> float:
        """Return a rough estimate of the party's chance of winning.

        Sampling stops early once the chance is clearly not the wanted chance.
        """
        if groups not in self.tallies:
            walker = self.new_walker(groups)
            step_limit = self.steps_spent + ESTIMATE_STEPS
            while True:
                wins = self.sample(walker, 6)
                fights = walker.tally.trials
                standard_error = sqrt(self.wanted_chance * (1 - self.wanted_chance) / fights)
                clearly_off = abs(wins / fights - self.wanted_chance) > 1.8 * standard_error
                if clearly_off or fights >= 64 or self.steps_spent > step_limit:
                    break
            self.tallies[groups] = wins, fights
            self.mean_rounds[groups] = walker.tally.rounds / fights
        wins, fights = self.tallies[groups]
        return wins / fights

    def max_beatable(self, kind: int, other_groups: Groups = (), guess: int = 1) -> int:
        """Return the most monsters of a kind that the party beats with the wanted chance.

        `other_groups` are in the fight too. The search moves out from `guess` in doubling strides,
        and then bisects.
        """
        low = 0
        high = self.max_foes - sum(count for _, count in other_groups) + 1
        count = guess
        stride = 1
        while high - low > 1:
            if not low < count < high:
                count = (low + high) // 2
            if self.estimate_win_chance((*other_groups, (kind, count))) >= self.wanted_chance:
                low = count
                count += stride
            else:
                high = count
                count -= stride
            stride *= 2
        return low

    def max_beatable_alone(self, kinds: list[int]) -> dict[int, int]:
        """Return the largest beatable count of each kind, when it is the only kind in the fight.

        Once the budget is spent, kinds are skipped, but at least as many are tried as the bestiary
        has.
        """
        max_counts: dict[int, int] = {}
        for kind in kinds:
            if self.steps_spent < ALONE_STEPS or len(max_counts) < len(self.table.game.bestiary):
                max_counts[kind] = self.max_beatable(kind, guess=self.max_foes // 2)
        return max_counts

    def likely_error(self, groups: Groups) -> float:
        """Return how far the chance may be from the wanted chance. A small sample adds to it."""
        wins, fights = self.tallies[groups]
        if 0 < wins < fights:
            uncertainty = 0.25 / sqrt(fights)
        else:
            # Of two encounters that one side always won, the longer is the more evenly matched.
            uncertainty = 0.1 + 0.3 / self.mean_rounds[groups]
        return abs(wins / fights - self.wanted_chance) + uncertainty

    def best_varied(self, candidates: list[Groups], count: int) -> list[Groups]:
        """Return the `count` best candidates, with a small penalty for repeating a monster."""
        chosen: list[Groups] = []

        def cost(groups: Groups) -> float:
            used = [kind for other in chosen for kind, _ in other]
            repeats = [used.count(kind) for kind, _ in groups]
            # Each reuse of a kind costs a little, and a reuse of the leading kind costs double.
            return self.likely_error(groups) + 0.015 * (repeats[0] + sum(repeats))

        while len(chosen) < min(count, len(candidates)):
            chosen.append(min((groups for groups in candidates if groups not in chosen), key=cost))
        return chosen

    def encounter(self, groups: Groups, steps: int) -> Encounter:
        """Return an Encounter whose odds are exact, or are sampled from new fights.

        The earlier samples are biased, since the encounter was chosen because they came close to
        the wanted chance.
        """
        table = self.table_with(groups)
        odds = exact_odds(table, [], MAX_STATES)
        if not odds:
            walker = self.new_walker(groups)
            self.sample(walker, 60, steps)
            odds = odds_from_tally(table, walker.tally)
        named_groups = [(name_of(self.monsters[kind]), count) for kind, count in groups]
        xp = sum(map(Statistics.of(table.game).worth, table.side(FOE)))
        return Encounter(named_groups, odds, xp or None)


def propose(
    table: Table,
    monsters: list[Any],
    wanted: float = 0.7,
    count: int = 5,
    seed: int = 0,
    tick: Tick = ignore_progress,
) -> list[Encounter]:
    """Return up to `count` encounters, the closest to the `wanted` chance of winning first.

    The table must have a party and no foes. `monsters` holds bestiary names and homebrew
    definitions.
    """
    search = _Search(table, monsters, wanted, tick)
    search.steps_spent = seed % 100  # this count also seeds each Walker
    random = Random(seed)
    # The budget may not cover a long list, so homebrew and bestiary monsters alternate.
    shuffled = random.sample(range(len(monsters)), len(monsters))
    homebrew = [kind for kind in shuffled if not isinstance(monsters[kind], str)]
    bestiary = [kind for kind in shuffled if isinstance(monsters[kind], str)]
    ranks = {kind: rank for source in (homebrew, bestiary) for rank, kind in enumerate(source)}
    kinds = sorted(shuffled, key=lambda kind: ranks[kind])

    max_counts = search.max_beatable_alone(kinds)
    if min(max_counts.values()) == search.max_foes:  # every encounter so far is too easy
        search.max_foes = MAX_FOES
        max_counts = search.max_beatable_alone(list(max_counts))

    # A leader is at least as strong as its follower, and leaves room for at least one follower.
    pairs = [
        (leader, follower)
        for leader in max_counts
        for follower in max_counts
        if leader != follower
        and 0 < max_counts[leader] <= min(max_counts[follower], search.max_foes - 1)
    ]
    pairs = random.sample(pairs * 3, len(pairs) * 3)
    step_limit = search.steps_spent + PAIR_STEPS
    for leader, follower in pairs:
        if search.steps_spent < step_limit:
            leaders = random.randint((max_counts[leader] + 1) // 2, max_counts[leader])
            share_left = 1 - leaders / (max_counts[leader] + 0.5)
            guess = max(1, round(share_left * max_counts[follower]))
            # This is called for the candidates that it adds to `search.tallies`.
            search.max_beatable(follower, ((leader, leaders),), guess)

    shortlist = search.best_varied(list(search.tallies), 2 * count + 4)
    for groups in shortlist:
        walker = search.new_walker(groups)
        wins, fights = search.tallies[groups]
        wins += search.sample(walker, 6, SHORTLIST_STEPS // len(shortlist))
        search.tallies[groups] = wins, fights + walker.tally.trials
    best = [
        search.encounter(groups, FINAL_STEPS // count)
        for groups in search.best_varied(shortlist, count)
    ]
    best.sort(key=lambda encounter: abs(encounter.odds.win - wanted))
    return best[:3] + [other for other in best[3:] if abs(other.odds.win - wanted) <= TOLERANCE]
