"""A pool of dice of one size, with its modifiers: the `4d6kh3` in `4d6kh3+2`.

A pool's data is [count, sides, word, comparison, number, word, …], with three values for each
modifier, in the order written.
"""

from hitdice_rules import const
from hitdice_rules.record import MAX_DICE, MAX_SIDES
from hitdice_rules.refusal import Refused, require_integer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    PoolData = list[Any]  # as this module's docstring describes it
    Span = tuple[int, int]  # the lowest and highest numbers that pass a comparison
    Die = list[int]  # one die's faces in the order rolled. A face that was rerolled is negated.
    RollDice = Callable[[int, int, str], list[int]]  # (count, sides, FATE or "") -> faces

FATE = "F"  # in place of sides. A Fate die is rolled as a d3, and is worth its face minus 2.
MAX_EXPLOSIONS = 20  # for one die, so that every roll ends and its odds are a finite sum
EMPTY_SPAN = (1, 0)  # no number is within it
_UNBOUNDED = const(10**18)

# The kinds of modifier, in the order that they apply. A pool has at most one of each kind.
MODIFIER_KINDS = ("reroll", "explosion", "least face", "greatest face", "keep or drop", "count")
_KEEP_OR_DROP = const(4)  # an index in MODIFIER_KINDS
# A modifier's word -> (its index in MODIFIER_KINDS, its name in plain words).
MODIFIERS = {
    "r": (0, "reroll"),
    "ro": (0, "reroll once"),
    "!": (1, "explode"),
    "e": (1, "explode on"),
    "mi": (2, "min"),
    "ma": (3, "max"),
    "kh": (4, "keep highest"),
    "kl": (4, "keep lowest"),
    "dh": (4, "drop highest"),
    "dl": (4, "drop lowest"),
    "": (5, "count"),
}


def kind_of(modifier: "PoolData") -> int:
    """Return the index in MODIFIER_KINDS of a modifier's [word, comparison, number]."""
    return MODIFIERS[modifier[0]][0]


def span(comparison: str, number: int) -> "Span":
    """Return the span of numbers that pass a comparison such as ">=" 5.

    "" means the same as "=".
    """
    low = number + (1 if comparison == ">" else 0)
    high = number - (1 if comparison == "<" else 0)
    if comparison[:1] == "<":
        low = -_UNBOUNDED
    elif comparison[:1] == ">":
        high = _UNBOUNDED
    return low, high


def within(passing: "Span", number: int) -> bool:
    return passing[0] <= number <= passing[1]


class DicePool:
    """A pool, read from its data. The constructor raises Refused if the pool is not allowed."""

    reroll = explode = EMPTY_SPAN  # the faces that are rerolled, and those that add another throw
    reroll_once = False  # whether the face after a reroll stands, whatever it is
    success: "Span | None" = None  # if set, the pool counts the values in this span
    least, most = 1, MAX_SIDES  # a face outside these limits counts as the nearer limit
    highest = True  # whether the highest dice are kept, or the lowest

    def __init__(self, data: "PoolData") -> None:
        self.data = data
        self.fate = data[1] == FATE
        self.count = self.kept = data[0]  # how many dice are rolled, and how many of them are kept
        self.sides: int = 3 if self.fate else data[1]
        require_integer(self.count, 1, MAX_DICE, "number of dice")
        require_integer(self.sides, 1, MAX_SIDES, "number of sides")
        kinds = []
        for word, comparison, number in self.modifiers():
            kind = MODIFIERS[word][0]
            if kind in kinds:
                raise Refused(
                    "A pool takes only one " + MODIFIER_KINDS[kind], "Put them together, as in r<3."
                )
            if self.fate and kind != _KEEP_OR_DROP:
                raise Refused(
                    "Fate dice take no " + MODIFIER_KINDS[kind], "They can be kept or dropped."
                )
            kinds.append(kind)
            self._modify(word, comparison, number)
        if self.least > self.most:
            raise Refused("The least face is above the greatest")
        if self._count_ending_faces() * 20 < self.sides:
            raise Refused(
                "That could go on for ever",
                "At least 1 face in 20 must neither reroll nor explode.",
            )

    def modifiers(self) -> "list[PoolData]":
        """Return each modifier as [word, comparison, number]."""
        return [self.data[index : index + 3] for index in range(2, len(self.data), 3)]

    def _modify(self, word: str, comparison: str, number: int) -> None:
        """Set the attributes for one modifier, or raise Refused if it does not suit these dice."""
        if word == "!":
            self.explode = span("", self.sides)
        elif not word:
            self.success = span(comparison, number)
        elif word[0] in "kd":
            self.kept = number if word[0] == "k" else self.count - number
            self.highest = word in ("kh", "dl")
            if not 1 <= self.kept <= self.count:
                verb = "keep" if word[0] == "k" else "drop"
                raise Refused(
                    "You cannot %s %d of %d dice" % (verb, number, self.count),
                    "Keep at least 1, and at most the %d that you roll." % self.count,
                )
        elif not self._faces_in(span(comparison, number)):
            raise Refused("No face of a d%d is %s%d" % (self.sides, comparison, number))
        elif word == "e":
            self.explode = span(comparison, number)
        elif word[0] == "r":
            self.reroll = span(comparison, number)
            self.reroll_once = word == "ro"
        elif word == "mi":
            self.least = number
        else:
            self.most = number

    def _faces_in(self, first: "Span", second: "Span" = (1, _UNBOUNDED)) -> int:
        """Return how many of a die's faces are in both spans."""
        return max(0, min(first[1], second[1], self.sides) - max(first[0], second[0], 1) + 1)

    def _count_ending_faces(self) -> int:
        """Return how many of a die's faces lead to no further throw."""
        reroll = EMPTY_SPAN if self.reroll_once else self.reroll
        continuing = self._faces_in(reroll) + self._faces_in(self.explode)
        return self.sides - continuing + self._faces_in(reroll, self.explode)

    def likely_faces(self) -> int:
        """Estimate how many faces are thrown in all, including rerolls and explosions."""
        throws_per_die = 2 if self.reroll_once else 1
        faces: int = self.count * throws_per_die * self.sides // self._count_ending_faces()
        return faces

    def can_count_successes(self, passing: "Span") -> bool:
        """Return whether a comparison written after this pool would count successes.

        That needs some faces to pass and others to fail, in a pool that is not of Fate dice and
        does not count successes already. Otherwise the comparison tests the total.
        """
        low, high = self.value(1), self.value(self.sides)
        any_pass = passing[0] <= high and low <= passing[1]
        all_pass = passing[0] <= low and high <= passing[1]
        return any_pass and not (all_pass or self.fate or self.success)

    def text(self, in_words: bool = False) -> str:
        """Return the pool's notation, such as "4d6dl1", or with `in_words` "4d6 drop lowest"."""
        text = "%dd%s" % (self.count, self.data[1])
        for word, comparison, number in self.modifiers():
            if not in_words:
                text += "%s%s%s" % (word, comparison, number)
            elif word == "!" or (number == 1 and word[:1] in ("k", "d")):
                text += " " + MODIFIERS[word][1]
            else:
                text += " %s %s%d" % (MODIFIERS[word][1], comparison, number)
        return text

    def roll(self, throw: "RollDice") -> "list[Die]":
        """Throw all of the dice, then those that reroll or explode, and so on. Return the dice."""
        dice: list[Die] = [[] for _ in range(self.count)]
        pending = dice
        while pending:
            again = []
            faces = throw(len(pending), self.sides, FATE if self.fate else "")
            for die, face in zip(pending, faces):
                rerolled = within(self.reroll, face) and not (
                    self.reroll_once and die and die[-1] < 0
                )
                die.append(-face if rerolled else face)
                if rerolled or (
                    within(self.explode, face) and _count_final_faces(die) <= MAX_EXPLOSIONS
                ):
                    again.append(die)
            pending = again
        return dice

    def value(self, face: int) -> int:
        """Return the number that a face counts as: -1 to 1 for Fate, or else `least` to `most`."""
        if self.fate:
            return face - 2
        if face < self.least:
            return self.least
        return self.most if face > self.most else face

    def score(self, face: int) -> int:
        """Return what a face adds to the total: its value, or 1 or 0 when counting successes."""
        if self.success:
            return 1 if within(self.success, self.value(face)) else 0
        return self.value(face)

    def rank_and_score(self, die: "Die") -> tuple[int, int]:
        """Return a die's rank, for keeping or dropping, and what it adds to the total.

        Both include the die's explosions. The rank is the sum of its values.
        """
        rank = score = 0
        for face in die:
            if face > 0:
                value = self.value(face)
                rank += value
                if not self.success:
                    score += value
                elif within(self.success, value):
                    score += 1
        return rank, score

    def kept_indexes(self, dice: "list[Die]") -> "list[int]":
        """Return the indexes of the dice that are kept. Of equal dice, the first is kept."""
        indexes = list(range(self.count))
        if self.kept < self.count:
            # Pack each die's rank, score and index into one number, which a board sorts far faster
            # than a tuple. The score only breaks ties when it counts successes, and is then
            # at most MAX_EXPLOSIONS + 1, which must stay under 32.
            direction = -1 if self.highest else 1
            for index in range(self.count):
                rank, score = self.rank_and_score(dice[index])
                indexes[index] += direction * (rank * 32 + score % 32) * MAX_DICE
            indexes.sort()
            indexes = [key % MAX_DICE for key in indexes[: self.kept]]
        return indexes

    def total(self, dice: "list[Die]") -> int:
        return sum([self.rank_and_score(dice[index])[1] for index in self.kept_indexes(dice)])


def _count_final_faces(die: "Die") -> int:
    """Return how many of a die's faces were not rerolled."""
    return len([face for face in die if face > 0])
