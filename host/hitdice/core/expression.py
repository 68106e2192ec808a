"""Dice expressions such as `4d6kh3+2 strength`: reading one, and rolling it."""

import re
from operator import eq, ge, gt, le, lt
from typing import Any, NamedTuple, NoReturn

from hitdice.errors import Problem
from hitdice.words import width
from hitdice_rules.dice import Dice
from hitdice_rules.record import MOST_DICE, MOST_SIDES

LONGEST = 200
MOST_NUMBER = 1_000_000
MOST_EXPLOSIONS = 20  # for one die: every roll ends, and its odds are a finite sum

_COMPARE = {">=": ge, "<=": le, ">": gt, "<": lt, "=": eq}
# What phones and word processors type. One character for one, so that a fault keeps its place.
_PLAIN = {
    **{wide: ord(chr(wide - 0xFEE0).lower()) for wide in range(0xFF01, 0xFF5F)},
    **{capital: capital + 32 for capital in range(ord("A"), ord("Z") + 1)},
    **dict.fromkeys(map(ord, "−–—‐‑‒﹣➖"), ord("-")),
    **dict.fromkeys(map(ord, "\t\n\r\u200b\u200e\u200f\u2060\ufeff"), ord(" ")),
    ord("×"): ord("*"),
}
_WORD_ENDS = r"(?!['’&]?[^\W\d_])"
# A "d" that begins a word belongs to the label: `1d20+6 dex save`.
_DICE = r"(\d*)\s*d" + _WORD_ENDS
_KEEP = r"\s*(k[hl]?|d[hl])(?:\s*(\d+)|" + _WORD_ENDS + r")|(d)(\d+)"
# In a label, these would change the total without a word if they were taken for text.
_ARITHMETIC = r"(?<![^\W\d])\d*d[\d%]|[+*/]\s*\d|(?<!\w)-\s*\d|^(?:r[ro]?|min|max|c[sf]|e)[<>=]?\d"
_CONTROL = r"(?!\s)[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]"
_EXAMPLE = "Write it like 2d6+3, 4d6kh3, 3d6! or 6d10>=8."


class Pool:
    """Like dice, and what is done with their faces."""

    def __init__(self, count: int, sides: int) -> None:
        self.count = count
        self.sides = sides
        self.explodes = False
        self.kept = count
        self.highest = True
        self.success: tuple[str, int] | None = None
        self.text = f"{count}d{sides}"

    def score(self, faces: list[int]) -> int:
        """What one die adds, with the extra rolls that it exploded into."""
        if not self.success:
            return sum(faces)
        compare, target = _COMPARE[self.success[0]], self.success[1]
        return sum(compare(face, target) for face in faces)

    def keeps(self, dice: list[list[int]]) -> list[int]:
        """The places of the dice that count."""
        order = sorted(range(self.count), key=lambda at: sum(dice[at]), reverse=self.highest)
        return order[: self.kept]


class Term(NamedTuple):
    """A pool's result times `factor`, or `factor` alone."""

    factor: int
    pool: Pool | None
    text: str  # with its sign


class Expression:
    def __init__(self, terms: list[Term], label: str) -> None:
        self.terms = terms
        self.label = label
        self.text = "".join(term.text for term in terms).removeprefix("+")


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(_PLAIN)
        self.at = 0
        self.dice = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def fail(self, at: int, cause: str, remedy: str = _EXAMPLE) -> NoReturn:
        shown = re.sub(r"\s", " ", self.typed)
        raise Problem(f"{cause}:\n  {shown}\n  {' ' * width(shown[:at])}^", remedy)

    def term(self, signs: str) -> Term:
        self.take(r"\s*")
        pool, factor = None, 1
        if found := self.take(_DICE):
            pool = self.pool(found)
            text = pool.text
        elif found := self.take(r"\d+"):
            factor = self.number(found, 0)
            text = str(factor)
        else:
            self.fail(self.at, "Dice or a number should be here")
        if found := self.take(r"\s*[*x]\s*(\d+)(?!\d*\s*d[\d%])"):
            factor *= self.number(found, 1)
            text += f"*{int(found[1])}"
        negative = signs.count("-") % 2
        return Term(-factor if negative else factor, pool, "+-"[negative] + text)

    def number(self, found: re.Match[str], group: int) -> int:
        if int(found[group]) > MOST_NUMBER:
            self.fail(found.start(group), f"The limit for a number is {MOST_NUMBER:,}", "")
        return int(found[group])

    def pool(self, start: re.Match[str]) -> Pool:
        count = int(start[1] or 1)
        size = self.take(r"\s*(\d+|%)")
        if not size:
            self.fail(self.at, "The die's number of sides should be here")
        sides = 100 if size[1] == "%" else int(size[1])
        self.dice += count
        if self.dice > MOST_DICE or sides > MOST_SIDES:
            self.fail(
                start.start() if self.dice > MOST_DICE else size.start(1),
                f"The limit for one roll is {MOST_DICE} dice of up to {MOST_SIDES:,} sides",
                "Roll fewer or smaller dice.",
            )
        if not count:
            self.fail(start.start(), "A pool needs at least 1 die")
        if not sides:
            self.fail(size.start(1), "A die needs at least 1 side")
        pool = Pool(count, sides)
        self.explosion(pool)
        self.keep(pool)
        self.explosion(pool)
        self.success(pool)
        return pool

    def explosion(self, pool: Pool) -> None:
        if not pool.explodes and self.take(r"\s*!"):
            if pool.sides == 1:
                self.fail(self.at - 1, "A d1 would explode for ever", "Use a larger die.")
            pool.explodes = True
            pool.text += "!"

    def keep(self, pool: Pool) -> None:
        found = self.take(_KEEP)
        if not found:
            return
        word = found[1] or found[3]
        word = {"k": "kh", "d": "dl"}.get(word, word)
        number = int(found[2] or found[4] or 1)
        pool.kept = number if word[0] == "k" else pool.count - number
        pool.highest = word in ("kh", "dl")
        pool.text += f"{word}{number}"
        if not 1 <= pool.kept <= pool.count:
            self.fail(
                self.at - len(found[0].lstrip()),
                f"You cannot {'keep' if word[0] == 'k' else 'drop'} {number} of {pool.count} dice",
                f"Keep at least 1, and at most the {pool.count} that you roll.",
            )

    def success(self, pool: Pool) -> None:
        if found := self.take(r"\s*([<>]=?|[=≥≤])\s*"):
            target = self.take(r"\d+")
            if not target:
                self.fail(self.at, "The face to compare with should be here")
            pool.success = {"≥": ">=", "≤": "<="}.get(found[1], found[1]), int(target[0])
            pool.text += "{}{}".format(*pool.success)
            if not any(pool.score([face]) for face in range(1, pool.sides + 1)):
                self.fail(
                    found.start(1),
                    f"No face of a d{pool.sides} can succeed",
                    "A comparison counts single dice. It does not test their total.",
                )

    def label(self) -> str:
        if self.take(r"\s*(#|$)"):
            return self.typed[self.at :]
        apart = self.take(r"[,:;]?\s+|(?=\[)")
        rest = self.text[self.at :]
        if re.match(r"\d+(?![^\W_])|\d*\s*d" + _WORD_ENDS, rest) and apart:
            self.fail(self.at, "A + or - should come before this")
        if not apart or rest[:1] in tuple("!<>=≥≤*/^%)") or re.match(_KEEP, rest):
            self.fail(self.at, "This is not part of a dice expression")
        if found := re.search(_ARITHMETIC, rest):
            self.fail(
                self.at + found.start(),
                "This would be part of the label, and would not count",
                "Put the label last. If it is all label, put # before it, and quotes round it all.",
            )
        return self.typed[self.at :]


def _check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise Problem(
            f"The limit for an expression is {LONGEST} characters when written out in full, "
            f"and {MOST_DICE} dice of up to {MOST_SIDES:,} sides.",
            _EXAMPLE,
        )


def parse(typed: str) -> Expression:
    """Raises Problem, with a mark under the fault."""
    _check_length(typed)
    reader = _Reader(typed)
    if found := re.search(_CONTROL, typed):
        reader.fail(found.start(), "A control character is here", "Use printable text.")
    terms: list[Term] = []
    while signs := reader.take(r"(\s*[-+]){1,2}" if terms else r"(\s*[-+])?"):
        terms.append(reader.term(signs[0]))
    label = " ".join(reader.label().split())
    if not reader.dice:
        reader.fail(0, "There are no dice in this")
    if label[:1] + label[-1:] in ("[]", '""', "()"):
        label = label[1:-1].strip()
    expression = Expression(terms, label)
    _check_length(expression.text)
    return expression


class Roll:
    """An expression's result."""

    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.total = 0
        self.throws: list[list[int]] = []  # as a record holds them
        self.shown: list[list[tuple[list[int], bool]]] = []  # for each term: (faces, kept) by die

    @property
    def faces(self) -> list[int]:
        """In the order rolled, which is the order that --dice takes."""
        return [face for throw in self.throws for face in throw[2:]]

    def arguments(self) -> list[Any]:
        """For the rules' `expression` action."""
        pools = [[len(throw) - 2, abs(throw[1])] for throw in self.throws]
        return [self.expression.text, self.expression.label, self.total, pools]

    def dice(self) -> Dice:
        """Dice that show these faces again, to perform that action with."""
        return Dice.recorded(self.throws)


def throw(expression: Expression, dice: Dice) -> Roll:
    """Each pool is rolled whole, then its exploding dice again, before the next pool."""
    roll = Roll(expression)
    dice.begin()
    for term in expression.terms:
        pool = term.pool
        if not pool:
            roll.total += term.factor
            roll.shown.append([])
            continue
        rolled: list[list[int]] = [[] for _ in range(pool.count)]
        live = rolled
        while live and len(live[0]) <= MOST_EXPLOSIONS:
            faces, real = dice.roll(len(live), pool.sides, None)
            roll.throws.append([-1, -pool.sides if real else pool.sides, *faces])
            for die, face in zip(live, faces, strict=True):
                die.append(face)
            live = [die for die in live if pool.explodes and die[-1] == pool.sides]
        kept = pool.keeps(rolled)
        roll.total += term.factor * sum(pool.score(rolled[at]) for at in kept)
        roll.shown.append([(die, at in kept) for at, die in enumerate(rolled)])
    dice.end()
    return roll
