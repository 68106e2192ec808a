"""Tests whether the recorded dice have been fair, and who has rolled better than average."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import erfc, exp, lgamma, log, sqrt

from hitdice.core.statistics import Statistics
from hitdice_rules.record import SUMMED, Record, read_roll
from hitdice_rules.table import PARTY, Table

MIN_ROLLS_PER_FACE = 5  # the chi-squared test needs this many expected rolls of each face
FEWEST_ROLLS = 30  # the normal approximation needs this many rolls
FALSE_ALARM_RATE = 0.01  # the chance that a whole report on fair dice flags any test
FOES = "Foes"


@dataclass
class Test:
    """The result of one significance test."""

    rolls: int = 0
    p: float | None = None  # the chance that fair dice deviate this much; None with too few rolls
    significant: bool = False  # statistically significant, allowing for the report's other tests


@dataclass
class Die(Test):
    """A chi-squared test of whether the faces of one size of die come up equally often."""

    sides: int = 0
    real: bool = False  # physical dice, not the random number generator
    faces: Counter[int] = field(default_factory=Counter)

    def rolls_needed(self) -> int:
        """Return how many rolls the test needs."""
        return max(FEWEST_ROLLS, MIN_ROLLS_PER_FACE * self.sides)

    def counts(self) -> list[int]:
        return [self.faces[face] for face in range(1, self.sides + 1)]

    def average(self) -> float:
        return sum(face * count for face, count in self.faces.items()) / self.rolls


@dataclass
class Roller(Test):
    """A z-test of whether one player, or the foes together, rolled better or worse than average."""

    id: str = ""  # empty for the foes
    name: str = ""
    real: bool = False  # physical dice, not the random number generator
    lead: float = 0  # the sum of each face's advantage over average, in standard deviations

    def z(self) -> float:
        """Return the z-score, which is positive for good luck."""
        return self.lead / sqrt(self.rolls)

    def luckier_than(self) -> float:
        """Return the share of people with as many fair rolls who would have done worse."""
        return erfc(-self.z() / sqrt(2)) / 2


class Luck:
    """Collects the faces in a history's records, and reports tests on them.

    Undo and redo records hold no faces, so each roll is counted once, undone or not.
    """

    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # players, by id
        # Counts of faces, by (roller's id, sides, real dice, low is good). The id is "" for the
        # foes, and None for a roll that no creature made.
        self._faces: dict[tuple[str | None, int, bool, bool], Counter[int]] = defaultdict(Counter)

    def add(self, record: Record, table: Table | None = None) -> None:
        """Count a record's faces.

        `table` is the table before the record. Without it, no roll is credited to a creature.
        """
        action = table.game.find(record.code) if table else None
        low_is_good = bool(
            table and action and action.verb in Statistics.of(table.game).low_is_good
        )
        for roll in map(read_roll, record.rolls):
            roller_id = None
            if table and roll.roller >= 0:  # some rolls have no roller, such as a roll for treasure
                roller = table.creatures[roll.roller]
                roller_id = roller.id if roller.side == PARTY else ""
                self.names[roller_id] = roller.name if roller_id else FOES
            if 1 < roll.sides < SUMMED:  # skip rolls for which only the total was entered
                self._faces[roller_id, roll.sides, roll.is_real, low_is_good].update(roll.faces)

    def report(self, player_id: str | None = None) -> tuple[list[Die], list[Roller]]:
        """Return the tests of each die and each roller, for everyone or for one player's id.

        In both lists, generated dice come before real dice.
        """
        dice: dict[tuple[bool, int], Die] = {}
        rollers: dict[tuple[bool, str], Roller] = {}
        for (roller_id, sides, real, low_is_good), faces in self._faces.items():
            if player_id is not None and roller_id != player_id:
                continue
            rolls = faces.total()
            die = dice.setdefault((real, sides), Die(sides=sides, real=real))
            die.faces += faces
            die.rolls += rolls
            if roller_id is not None:
                roller = rollers.setdefault((real, roller_id), Roller(id=roller_id, real=real))
                roller.name = self.names[roller_id]
                above_average = sum(
                    (face - (sides + 1) / 2) * count for face, count in faces.items()
                )
                roller.lead += (-above_average if low_is_good else above_average) / sqrt(
                    (sides * sides - 1) / 12
                )
                roller.rolls += rolls
        for die in dice.values():
            if die.rolls >= die.rolls_needed():
                expected = die.rolls / die.sides
                chi_squared = sum((count - expected) ** 2 / expected for count in die.counts())
                die.p = chi_squared_tail(chi_squared, die.sides - 1)
        for roller in rollers.values():
            if roller.rolls >= FEWEST_ROLLS:
                roller.p = erfc(abs(roller.z()) / sqrt(2))
        mark_significant([*dice.values(), *rollers.values()])
        ranked = sorted(rollers.values(), key=lambda roller: (roller.real, -roller.z()))
        return [dice[key] for key in sorted(dice)], ranked


def mark_significant(tests: list[Test]) -> None:
    """Mark the significant tests, correcting for the number of tests by Holm's method.

    Without a correction, one of twenty tests of fair dice is likely to reach p = 0.05. Tests with
    too few rolls count towards that number too, because the characters who survive to roll enough
    are the lucky ones.
    """
    by_p_value = sorted(((test.p, index) for index, test in enumerate(tests) if test.p is not None))
    for rank, (p, index) in enumerate(by_p_value):
        if p * (len(tests) - rank) > FALSE_ALARM_RATE:
            break
        tests[index].significant = True


def chi_squared_tail(value: float, degrees_of_freedom: int) -> float:
    """Return the chance that a chi-squared variable is at least `value`.

    For whole degrees of freedom this is a finite sum. Its terms use logarithms to avoid overflow.
    """
    if value <= 0:
        return 1.0
    half = value / 2
    powers = (degrees_of_freedom / 2 - step for step in range(1, degrees_of_freedom // 2 + 1))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + (erfc(sqrt(half)) if degrees_of_freedom % 2 else 0))
