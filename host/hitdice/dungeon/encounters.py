"""Chooses monsters and traps for rooms, so that each is about as dangerous as it should be.

Danger is the number of wounds that a party can expect, by a rough formula. `balancing` finds how
much of it the party can bear.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import product
from math import inf, log
from random import Random
from typing import Any, NamedTuple

from hitdice.campaign.library import Group, name_of
from hitdice.dungeon.game_dungeon import Strength
from hitdice.dungeon.odds import Trials
from hitdice.words import fold
from hitdice_rules.record import dump
from hitdice_rules.table import MAX_FOES

_MAX_HOMEBREW = 24  # kinds for one dungeon. A longer list is sampled.
_LONGEST_DEFINITION = 350  # bytes, so that a fight's fit in a room's line
_MAX_GROUPS = 3  # in one fight
_LEAST_DANGER = 0.001
_SEARCH_RATIO = 1.7  # encounters within this factor of the wanted danger are compared
_LESS_THAN_HARDEST = 0.75  # the most danger in any other room, as a share of the hardest fight's


class Slot(NamedTuple):
    """A room that may get a fight or a trap."""

    room: int
    weight: float  # its danger, relative to an ordinary fight
    is_trap: bool = False


class Encounter(NamedTuple):
    danger: float
    groups: list[Group] = []
    trap_effect: list[Any] = []
    oddness: float = 0  # counts against it: for a crowd, or for monsters that are not related


_NOTHING = Encounter(0)


class EncounterChooser:
    """Fills slots for any scale of danger. The first slot is the hardest fight."""

    def __init__(
        self,
        trials: Trials,
        monsters: list[Any],
        trap_effects: list[list[Any]],
        party_size: int,
        random: Random,
    ) -> None:
        self._head_start = trials.expedition.head_start
        self._usual_count = max(5, 3 * party_size // 2)
        homebrew = [one for one in monsters if not isinstance(one, str)]
        homebrew = [one for one in homebrew if len(dump(one)) <= _LONGEST_DEFINITION]
        self._monsters = [one for one in monsters if isinstance(one, str)]
        self._monsters += random.sample(homebrew, min(len(homebrew), _MAX_HOMEBREW))
        self._strengths: dict[str, Strength] = {
            name_of(one): trials.expedition.strength(trials.foe(one)[0]) for one in self._monsters
        }
        self._danger_alone = {name_of(one): self.danger_of([[one, 1]]) for one in self._monsters}
        self.fights = sorted(self._possible_fights(random), key=lambda fight: fight.danger)
        self._traps = [
            Encounter(max(_LEAST_DANGER, trials.expedition.trap_wounds(["", *effect])), [], effect)
            for effect in trap_effects
        ]
        # Each dungeon favours some monsters, and the DM's own most of all.
        self._dislike = {
            name_of(one): random.random() * 0.3 - (0 if isinstance(one, str) else 0.15)
            for one in self._monsters
        }

    def _fight(self, groups: list[Group], oddness: float = 0) -> Encounter:
        """Return a fight in which the party beats the foes one by one, while the rest attack."""
        danger = rounds = 0.0
        for monster, count in groups:
            strength = self._strengths[name_of(monster)]
            for _ in range(count):
                rounds += strength.rounds
                danger += strength.wounds * max(rounds - self._head_start, 0.15 * rounds)
        size = sum(count for _, count in groups)
        oddness += 0.02 * size + 0.15 * max(0, size - self._usual_count)
        return Encounter(max(_LEAST_DANGER, danger), groups, oddness=oddness)

    def danger_of(self, groups: list[Group]) -> float:
        return self._fight(groups).danger

    def _possible_fights(self, random: Random) -> list[Encounter]:
        """Return fights against one kind of monster, and against a leader with weaker followers."""
        fights = []
        alone = self._danger_alone
        for leader in self._monsters:
            fights += [self._fight([[leader, count]]) for count in range(1, MAX_FOES + 1)]
            weaker = [one for one in self._monsters if alone[name_of(one)] < alone[name_of(leader)]]
            kin = [one for one in weaker if _words(one) & _words(leader)][:3]
            for follower in kin or random.sample(weaker, min(2, len(weaker))):
                fights += [
                    self._fight([[leader, 1], [follower, count]], -0.1 if kin else 0.1)
                    for count in range(1, self._usual_count)
                ]
        return fights

    def choose(self, slots: list[Slot], scale: float, needs_a_fight: bool) -> dict[int, Encounter]:
        """Return an encounter for each slot's room, or for fewer if even the weakest are too much.

        Whatever one room is above or below its share is passed on, so that the total follows
        `scale` closely.
        """
        chosen: dict[int, Encounter] = {}
        uses: Counter[str] = Counter()
        owed = 0.0
        limit = inf
        for slot in slots:
            share = scale * slot.weight
            wanted = min(limit, max(share / 2, min(2 * share, share + owed)))
            options = self._traps if slot.is_trap else self._fights_near(wanted, limit)
            is_first = slot is slots[0]
            best = min(options, key=lambda one: self._cost(one, wanted, uses, is_first))
            owed += share
            if owed < best.danger / 2 and not (is_first and needs_a_fight):
                if is_first:
                    break
                continue
            chosen[slot.room] = best
            owed -= best.danger
            uses.update(name_of(monster) for monster, _ in best.groups)
            if is_first:
                limit = best.danger * _LESS_THAN_HARDEST
        return chosen

    def adjust(
        self, chosen: dict[int, Encounter], slots: list[Slot], factor: float, random: Random
    ) -> dict[int, Encounter]:
        """Return a copy with a few rooms changed, which multiplies the danger by about `factor`."""
        hardest = slots[0].room
        chosen = dict(chosen)
        owed = (factor - 1) * sum(encounter.danger for encounter in chosen.values())
        order = random.sample(slots, len(slots))
        for slot in [slots[0], *order] if random.random() < 0.4 else order:
            old = chosen.pop(slot.room, _NOTHING)
            wanted = min(2 * old.danger or owed, max(old.danger / 2, old.danger + owed))
            wanted = max(_LEAST_DANGER, wanted)
            uses = Counter(name_of(group[0]) for one in chosen.values() for group in one.groups)
            if slot.is_trap:
                options = self._traps
            elif slot.room == hardest:
                options = _hardest_of(self._fights_near(wanted, inf), chosen.values())
            else:
                options = self._fights_near(wanted, chosen[hardest].danger * _LESS_THAN_HARDEST)
            options = sorted(
                options, key=lambda one: self._cost(one, wanted, uses, slot.room == hardest)
            )
            # Any of the best few will do. A room is emptied only if nothing weaker is on offer.
            new = random.choice(options[:4] or [old])
            if (
                slot.room != hardest
                and all(one.danger >= old.danger for one in options)
                and owed < 0
            ):
                new = _NOTHING
            if abs(owed - (new.danger - old.danger)) >= abs(owed):
                new = old
            owed -= new.danger - old.danger
            if new is not _NOTHING:
                chosen[slot.room] = new
        return chosen

    def variations(self, fight: Encounter, others: list[Encounter]) -> list[Encounter]:
        """Return versions of the hardest fight with a few foes more or fewer, easiest first."""
        leader = name_of(fight.groups[0][0])
        alone = self._danger_alone
        followers = [one for one in self._monsters if alone[name_of(one)] <= alone[leader]]
        by_name = {name_of(one): one for one in self._monsters}
        counts = Counter({name_of(monster): count for monster, count in fight.groups})
        variations = {}
        for dropped, added in product(counts, map(name_of, followers)):
            for fewer, more in product(range(3), range(4)):
                varied = counts - Counter({dropped: fewer}) + Counter({added: more})
                if leader in varied and len(varied) <= _MAX_GROUPS and varied.total() <= MAX_FOES:
                    names = sorted(varied, key=lambda name: -alone[name])
                    groups = [[by_name[name], varied[name]] for name in names]
                    variations[repr(groups)] = self._fight(groups)
        return sorted(
            _hardest_of(variations.values(), others), key=lambda variation: variation.danger
        )

    def _fights_near(self, wanted: float, limit: float) -> list[Encounter]:
        def index_of(danger: float) -> int:
            return bisect_left(self.fights, danger, key=lambda fight: fight.danger)

        end = max(1, index_of(min(limit, wanted * _SEARCH_RATIO)))
        return self.fights[min(index_of(wanted / _SEARCH_RATIO), end - 1) : end]

    def _cost(
        self, encounter: Encounter, wanted: float, uses: Counter[str], is_hardest: bool
    ) -> float:
        """Return how badly an encounter suits a room. `uses` counts the monsters in other rooms."""
        cost = abs(log(encounter.danger / wanted)) + encounter.oddness
        if encounter.groups:
            leader = name_of(encounter.groups[0][0])
            cost += self._dislike[leader] + 0.25 * log(1 + uses[leader])
            if is_hardest:  # it should have an impressive monster, and not just a crowd
                cost += 0.15 * log(encounter.danger / self._danger_alone[leader])
        return cost


def _hardest_of(fights: Iterable[Encounter], others: Iterable[Encounter]) -> list[Encounter]:
    """Return the fights that would be clearly the hardest in a dungeon with these others."""
    next_hardest = max([other.danger for other in others if other.groups], default=0)
    return [fight for fight in fights if fight.danger * _LESS_THAN_HARDEST >= next_hardest]


def _words(monster: Any) -> set[str]:
    """Return the words in a monster's name that may show what it is related to."""
    return set(fold(name_of(monster)).split()) - {"the", "of", "chief", "giant", "lord"}
