"""Whether the dice have been fair, and to whom they have been kind."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import erfc, exp, lgamma, log, sqrt

from hitdice.core.statistics import Statistics
from hitdice_rules.record import SUMMED, Record, read_roll
from hitdice_rules.table import PARTY, Table

FEWEST_EACH_FACE = 5  # below this, the chi-squared curve does not fit
FEWEST_ROLLS = 30  # and below this, the normal curve does not
FALSE_ALARMS = 0.01  # of whole reports on fair dice, however many tests each holds
FOES = "Foes"


@dataclass
class Test:
    rolls: int = 0
    p: float | None = None  # how often fair dice are this far out; None with too few rolls
    odd: bool = False  # beyond chance, allowing for the report's other tests


@dataclass
class Die(Test):
    sides: int = 0
    real: bool = False
    faces: Counter[int] = field(default_factory=Counter)

    def needs(self) -> int:
        return max(FEWEST_ROLLS, FEWEST_EACH_FACE * self.sides)

    def counts(self) -> list[int]:
        return [self.faces[face] for face in range(1, self.sides + 1)]

    def average(self) -> float:
        return sum(face * count for face, count in self.faces.items()) / self.rolls


@dataclass
class Roller(Test):
    id: str = ""  # empty for the foes
    name: str = ""
    real: bool = False
    lead: float = 0  # the sum of each face's distance above average, in standard deviations

    def z(self) -> float:
        return self.lead / sqrt(self.rolls)

    def luckier_than(self) -> float:
        """The share of people with as many fair rolls who would have done worse."""
        return erfc(-self.z() / sqrt(2)) / 2


class Luck:
    """Undo and redo records hold no faces, so each roll is counted once, undone or not."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # players, by id
        self._faces: dict[tuple[str | None, int, bool, bool], Counter[int]] = defaultdict(Counter)

    def add(self, record: Record, table: Table | None = None) -> None:
        """`table` is the one before the record. Without it, the rolls are nobody's."""
        action = table.game.find(record.code) if table else None
        low_is_good = bool(
            table and action and action.verb in Statistics.of(table.game).low_is_good
        )
        for roll in map(read_roll, record.rolls):
            who = None
            if table and roll.roller >= 0:  # the others are nobody's, such as a treasure's
                roller = table.creatures[roll.roller]
                who = roller.id if roller.side == PARTY else ""
                self.names[who] = roller.name if who else FOES
            if 1 < roll.sides < SUMMED:  # a total tells nothing of the faces
                self._faces[who, roll.sides, roll.is_real, low_is_good].update(roll.faces)

    def report(self, only: str | None = None) -> tuple[list[Die], list[Roller]]:
        """For everyone, or for one player's id. The generator's dice come before real ones."""
        dice: dict[tuple[bool, int], Die] = {}
        rollers: dict[tuple[bool, str], Roller] = {}
        for (who, sides, real, low_is_good), faces in self._faces.items():
            if only is not None and who != only:
                continue
            rolls = faces.total()
            die = dice.setdefault((real, sides), Die(sides=sides, real=real))
            die.faces += faces
            die.rolls += rolls
            if who is not None:
                roller = rollers.setdefault((real, who), Roller(id=who, real=real))
                roller.name = self.names[who]
                lead = sum((face - (sides + 1) / 2) * count for face, count in faces.items())
                roller.lead += (-lead if low_is_good else lead) / sqrt((sides * sides - 1) / 12)
                roller.rolls += rolls
        for die in dice.values():
            if die.rolls >= die.needs():
                each = die.rolls / die.sides
                unevenness = sum((count - each) ** 2 / each for count in die.counts())
                die.p = chi_squared_tail(unevenness, die.sides - 1)
        for roller in rollers.values():
            if roller.rolls >= FEWEST_ROLLS:
                roller.p = erfc(abs(roller.z()) / sqrt(2))
        mark_odd([*dice.values(), *rollers.values()])
        ranked = sorted(rollers.values(), key=lambda roller: (roller.real, -roller.z()))
        return [dice[key] for key in sorted(dice)], ranked


def mark_odd(tests: list[Test]) -> None:
    """Holm's method. Among twenty tests of fair dice, one is likely to look like 1 in 20.

    Rows with too few rolls count too: the characters who live to roll enough are the lucky ones.
    """
    made = sorted(((test.p, at) for at, test in enumerate(tests) if test.p is not None))
    for rank, (p, at) in enumerate(made):
        if p * (len(tests) - rank) > FALSE_ALARMS:
            break
        tests[at].odd = True


def chi_squared_tail(value: float, freedom: int) -> float:
    """For whole degrees of freedom it is a finite sum, taken in logarithms to stay in range."""
    if value <= 0:
        return 1.0
    half = value / 2
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (erfc(sqrt(half)) if freedom % 2 else 0))
