"""Searches for the encounters that give a party the wanted chance of clearing a whole dungeon."""

from collections.abc import Callable
from math import exp, log
from random import Random
from typing import TypeVar

from hitdice.dungeon.encounters import Encounter, EncounterChooser, Slot
from hitdice.dungeon.odds import DungeonOdds, Effort
from hitdice.progress import Tick

# The scales that are searched, in wounds for an ordinary fight.
_LEAST_SCALE, _SCALE_RATIO, _SCALE_COUNT = 0.0005, 1.055, 255
_MAX_ADJUSTMENTS = 60
_CLOSE_ENOUGH = 0.02
# These are for a dungeon of usual size. A larger one gets more work.
_GLANCE = Effort(40_000, 40, 400)
_CLOSE_LOOK = Effort(300_000, 500, 2500)  # at encounters that are promising
_BUDGET = 1_800_000  # of work for the whole search. It is doubled while the result is far off.

Encounters = dict[int, Encounter]  # by room
Player = Callable[[Encounters, Effort], DungeonOdds]  # plays a dungeon with these encounters
T = TypeVar("T")


class Balancer:
    """One search. The first of the slots is the hardest fight."""

    def __init__(
        self, chooser: EncounterChooser, slots: list[Slot], play: Player, chance: float, tick: Tick
    ) -> None:
        self._chooser = chooser
        self._slots = slots
        self._play = play
        self._chance = chance
        self._tick = tick
        self._work_scale = max(1, len(slots) / 12)
        self._spent = 0.0

    def search(self, needs_a_fight: bool, random: Random) -> Encounters:
        """Return the encounters with which the party's chance came nearest to the wanted one.

        The search first finds a scale for all of the rooms together. One monster more or less can
        jump past the wanted chance, so it then changes single rooms, and keeps each improvement.
        """
        chance = self._chance
        scales = [_LEAST_SCALE * _SCALE_RATIO**index for index in range(_SCALE_COUNT)]
        best = self._bisect(
            scales, lambda one: self._chooser.choose(self._slots, one, needs_a_fight)
        )
        clear = self._measure(best, _CLOSE_LOOK)
        tried = [best]
        tolerance = _CLOSE_ENOUGH * min(1, 5 * chance, 5 * (1 - chance))
        for attempt in range(_MAX_ADJUSTMENTS):
            error = abs(clear - chance)
            if error <= tolerance or not best or self._spent > _BUDGET * (1 if error < 0.06 else 2):
                break
            if attempt % 6 == 1 and error > 2 * tolerance:
                candidate = self._with_hardest_varied(best)
            else:
                # The formula for danger is rough, so steps of many sizes are tried.
                factor = _correction(clear, chance) ** exp(random.uniform(-1.2, 0.8))
                candidate = self._chooser.adjust(best, self._slots, factor, random)
            if candidate not in tried and self._error(candidate, _GLANCE) < error:
                new_clear = self._measure(candidate, _CLOSE_LOOK)
                if abs(new_clear - chance) < error:
                    best, clear = candidate, new_clear
            tried.append(candidate)
        return best

    def _measure(self, encounters: Encounters, effort: Effort) -> float:
        """Return the share of trials in which the party clears a dungeon with these encounters."""
        self._tick(self._spent, _BUDGET)
        odds = self._play(encounters, effort._replace(work=effort.work * self._work_scale))
        self._spent += odds.work / self._work_scale
        return odds.clear

    def _error(self, encounters: Encounters, effort: Effort) -> float:
        return abs(self._measure(encounters, effort) - self._chance)

    def _bisect(self, options: list[T], encounters_for: Callable[[T], Encounters]) -> Encounters:
        """Return the best encounters that are found by halving a list of ever harder options."""
        results: list[tuple[float, Encounters]] = []
        low, high = 0, len(options)
        while low < high:
            middle = (low + high) // 2
            encounters = encounters_for(options[middle])
            clear = self._measure(encounters, _GLANCE)
            results.append((abs(clear - self._chance), encounters))
            low, high = (middle + 1, high) if clear > self._chance else (low, middle)
        # Of equally good results, as when the party always wins, the last is the nearest.
        _, best = min(results[::-1], key=lambda result: result[0])
        return best

    def _with_hardest_varied(self, encounters: Encounters) -> Encounters:
        room = self._slots[0].room
        others = [encounter for key, encounter in encounters.items() if key != room]
        variations = self._chooser.variations(encounters[room], others)
        return self._bisect(variations or [encounters[room]], lambda one: encounters | {room: one})


def _correction(clear: float, chance: float) -> float:
    """Return the factor for the danger that should move the chance from `clear` to `chance`.

    The risk of losing, as -log(chance), grows about as the cube of the danger.
    """
    return float((log(chance) / log(min(0.995, max(0.005, clear)))) ** 0.3)
