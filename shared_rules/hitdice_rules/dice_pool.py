"""Like dice, and what is done with their faces: the `4d6kh3` in `4d6kh3+2`.

As data it is [count, sides, word, comparison, number, word, …], with three values for each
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
    Span = tuple[int, int]  # the lowest and highest that a comparison passes
    Die = list[int]  # its faces as rolled, those that were rerolled being negated
    RollDice = Callable[[int, int, str], list[int]]  # (count, sides, FATE or "") -> faces

FATE = "F"  # in place of sides. It is rolled as a d3, and worth 2 less.
MAX_EXPLOSIONS = 20  # for one die: every roll ends, and its odds are a finite sum
EMPTY_SPAN = (1, 0)
_UNBOUNDED = const(10**18)

# What a modifier does, in the order that they apply. A pool has at most one of each.
MODIFIER_KINDS = ("reroll", "explosion", "least face", "greatest face", "keep or drop", "count")
_KEEP_OR_DROP = const(4)
# Its word -> its job, and its plain name.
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
    return MODIFIERS[modifier[0]][0]


def span(comparison: str, number: int) -> "Span":
    """No comparison is the same as "="."""
    low = number + (comparison == ">") if comparison[:1] != "<" else -_UNBOUNDED
    return low, number - (comparison == "<") if comparison[:1] != ">" else _UNBOUNDED


def within(passing: "Span", number: int) -> bool:
    return passing[0] <= number <= passing[1]


class DicePool:
    reroll = explode = EMPTY_SPAN
    once = False  # a die's second face stands
    success: "Span | None" = None
    least, most = 1, MAX_SIDES
    highest = True  # are kept

    def __init__(self, data: "PoolData") -> None:
        self.data = data
        self.fate = data[1] == FATE
        self.count = self.kept = data[0]
        self.sides: int = 3 if self.fate else data[1]
        require_integer(self.count, 1, MAX_DICE, "number of dice")
        require_integer(self.sides, 1, MAX_SIDES, "number of sides")
        jobs = []
        for word, comparison, number in self.modifiers():
            job = MODIFIERS[word][0]
            if job in jobs:
                raise Refused(
                    "A pool takes only one " + MODIFIER_KINDS[job], "Put them together, as in r<3."
                )
            if self.fate and job != _KEEP_OR_DROP:
                raise Refused(
                    "Fate dice take no " + MODIFIER_KINDS[job], "They can be kept or dropped."
                )
            jobs.append(job)
            self._modify(word, comparison, number)
        if self.least > self.most:
            raise Refused("The least face is above the greatest")
        if self._count_ending_faces() * 20 < self.sides:
            raise Refused(
                "That could go on for ever",
                "At least 1 face in 20 must neither reroll nor explode.",
            )

    def modifiers(self) -> "list[PoolData]":
        return [self.data[at : at + 3] for at in range(2, len(self.data), 3)]

    def _modify(self, word: str, comparison: str, number: int) -> None:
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
            self.reroll, self.once = span(comparison, number), word == "ro"
        else:
            setattr(self, "least" if word == "mi" else "most", number)

    def _faces_in(self, first: "Span", second: "Span" = (1, _UNBOUNDED)) -> int:
        return max(0, min(first[1], second[1], self.sides) - max(first[0], second[0], 1) + 1)

    def _count_ending_faces(self) -> int:
        """How many faces lead to no further throw."""
        reroll = EMPTY_SPAN if self.once else self.reroll
        going_on = self._faces_in(reroll) + self._faces_in(self.explode)
        return self.sides - going_on + self._faces_in(reroll, self.explode)

    def likely_faces(self) -> int:
        """About how many are thrown, with rerolls and explosions."""
        faces: int = self.count * (1 + self.once) * self.sides // self._count_ending_faces()
        return faces

    def can_count(self, passing: "Span") -> bool:
        """Whether some faces pass and others fail. If not, the comparison is for a total."""
        low, high = self.value(1), self.value(self.sides)
        some = passing[0] <= high and low <= passing[1]
        every = passing[0] <= low and high <= passing[1]
        return some and not (every or self.fate or self.success)

    def text(self, in_words: bool = False) -> str:
        """4d6dl1, or 4d6 drop lowest."""
        text = "%dd%s" % (self.count, self.data[1])
        for word, comparison, number in self.modifiers():
            if not in_words:
                text += "%s%s%s" % (word, comparison, number)
            elif word == "!" or number == 1 and word[:1] in ("k", "d"):
                text += " " + MODIFIERS[word][1]
            else:
                text += " %s %s%d" % (MODIFIERS[word][1], comparison, number)
        return text

    def roll(self, throw: "RollDice") -> "list[Die]":
        """All of the dice are thrown, then those that reroll or explode, and so on."""
        dice: list[Die] = [[] for _ in range(self.count)]
        live = dice
        while live:
            again = []
            for die, face in zip(live, throw(len(live), self.sides, FATE * self.fate)):
                rerolled = within(self.reroll, face) and not (self.once and die and die[-1] < 0)
                die.append(-face if rerolled else face)
                if (
                    rerolled
                    or within(self.explode, face)
                    and _count_final_faces(die) <= MAX_EXPLOSIONS
                ):
                    again.append(die)
            live = again
        return dice

    def value(self, face: int) -> int:
        if self.fate:
            return face - 2
        return self.least if face < self.least else self.most if face > self.most else face

    def score(self, face: int) -> int:
        """What a face adds."""
        return int(within(self.success, self.value(face))) if self.success else self.value(face)

    def rank_and_score(self, die: "Die") -> tuple[int, int]:
        """Its rank among the dice, and what it adds. Its explosions are part of it."""
        rank = score = 0
        for face in die:
            if face > 0:
                value = self.value(face)
                rank += value
                score += within(self.success, value) if self.success else value
        return rank, score

    def kept_indexes(self, dice: "list[Die]") -> "list[int]":
        """The places of the dice that count. Of equals, the first is kept."""
        places = list(range(self.count))
        if self.kept < self.count:
            # Each die's sort key is one number, which a board sorts far faster than a tuple.
            way = -1 if self.highest else 1
            for at in range(self.count):
                rank, score = self.rank_and_score(dice[at])
                places[at] += way * (rank * 32 + score % 32) * MAX_DICE  # a count is under 32
            places.sort()
            places = [key % MAX_DICE for key in places[: self.kept]]
        return places

    def total(self, dice: "list[Die]") -> int:
        return sum([self.rank_and_score(dice[at])[1] for at in self.kept_indexes(dice)])


def _count_final_faces(die: "Die") -> int:
    return len([face for face in die if face > 0])
