"""Searches for the encounters that give a party the wanted chance of clearing a whole dungeon."""

from collections.abc import Callable
from math import exp, log
from random import Random

from hitdice.dungeon.encounters import Encounter, EncounterChooser, Slot
from hitdice.dungeon.odds import DungeonOdds
from hitdice.progress import Tick

# The range of scales that is searched, in wounds for an ordinary fight.
_LEAST_SCALE, _GREATEST_SCALE = 0.0005, 200.0
_HALVINGS = 8  # of that range, each after a few trials
_ADJUSTMENTS = 10  # at most, each after many trials
_CLOSE_ENOUGH = 0.02
_HALVING_WORK, _ADJUSTMENT_WORK = 30_000, 200_000  # for a dungeon of usual size

Encounters = dict[int, Encounter]  # by room
# Plays a dungeon with these encounters, given the work and the fewest and most trials.
Player = Callable[[Encounters, float, int, int], DungeonOdds]


def balance(
    chooser: EncounterChooser,
    slots: list[Slot],
    play: Player,
    chance: float,
    needs_a_fight: bool,
    random: Random,
    tick: Tick,
) -> Encounters:
    """Return the encounters with which the party's chance came nearest to the wanted one."""
    size = max(1, len(slots) / 10)
    low, high = log(_LEAST_SCALE), log(_GREATEST_SCALE)
    for done in range(_HALVINGS):
        tick(done / 4, _HALVINGS / 4 + _ADJUSTMENTS)
        middle = (low + high) / 2
        encounters = chooser.choose(slots, exp(middle), needs_a_fight)
        if play(encounters, _HALVING_WORK * size, 30, 250).clear > chance:
            low = middle
        else:
            high = middle
    scale = exp((low + high) / 2)
    results: dict[str, tuple[float, Encounters]] = {}
    for done in range(_ADJUSTMENTS):
        tick(_HALVINGS / 4 + done, _HALVINGS / 4 + _ADJUSTMENTS)
        encounters = chooser.choose(slots, scale, needs_a_fight)
        key = repr(encounters)
        if key not in results:
            results[key] = play(encounters, _ADJUSTMENT_WORK * size, 200, 2000).clear, encounters
        clear, _ = results[key]
        if abs(clear - chance) <= _CLOSE_ENOUGH * min(1, 5 * (1 - chance), 5 * chance):
            break
        # One monster more or less can jump past the wanted chance. A little randomness then leads
        # to other monsters.
        scale *= _correction(clear, chance) * random.uniform(0.97, 1.03)
    return min(results.values(), key=lambda result: abs(result[0] - chance))[1]


def _correction(clear: float, chance: float) -> float:
    """Return the factor for the scale that should move the chance from `clear` to `chance`.

    The risk of losing, as -log(chance), grows about as the cube of the scale.
    """
    return float((log(chance) / log(min(0.995, max(0.005, clear)))) ** 0.3)
