"""Where a turn's faces come from: the laptop, a list that was given, or someone who is asked."""

import os
from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from hitdice.core import parsing
from hitdice.errors import Problem
from hitdice_rules.dice import Dice, Generator, NeedFaces
from hitdice_rules.dice_pool import FATE
from hitdice_rules.table import Creature

T = TypeVar("T")


class Asker(Protocol):
    def __call__(self, question: str, read: Callable[[str], T]) -> T:
        """Ask until `read` does not find the answer Unreadable."""


def fresh_dice() -> Dice:
    return Dice(Generator(os.urandom(32)))


class FaceSource(Dice):
    """With a list of `given` faces, even an empty one, the laptop rolls nothing."""

    def __init__(self, given: list[int] | None = None, ask: Asker | None = None) -> None:
        super().__init__(fresh_dice().generator if given is None else None, given or ())
        self.given = given or []
        self.ask = ask
        self.occasion = ""  # what the next action's rolls are against
        self.in_pieces = ""  # where later dice hang on earlier ones, how to give a few at a time
        self._finished: list[str] = []  # the rolls of earlier actions, in words
        self._called: list[str] = []
        self._fate = False  # the last roll called for

    def begin(self) -> None:
        super().begin()
        self._called = []

    def roll(
        self, count: int, sides: int, roller: Creature | None, why: str = ""
    ) -> tuple[list[int], bool]:
        self._fate = why == FATE
        if self._fate:
            return self._roll_fate(count)
        whose = f"{roller.name}'s " if roller else ""
        purpose = f" for {why}" if why else f" against {self.occasion}" if self.occasion else ""
        self._called.append(f"{whose}{count}d{sides}{purpose}")
        faces, real = super().roll(count, sides, roller)
        self._called[-1] += f" ({','.join(map(str, faces))})" if real else ""
        return faces, real

    def _roll_fate(self, count: int) -> tuple[list[int], bool]:
        """People give a Fate die's face as -1, 0 or 1."""
        self._called.append(f"{count}dF")
        if self._at == len(self._rolled) and len(self.faces) >= count:
            for at, face in enumerate(self.faces[:count]):
                if abs(face) > 1:
                    raise Problem(f"A Fate die cannot show {face}.", "Give -1, 0 or 1 for it.")
                self.faces[at] = face + 2
        return super().roll(count, 3, None)

    def end(self) -> None:
        super().end()
        self._finished += self._called

    def finish(self, stopped: str = "") -> None:
        """`stopped` is why no more was rolled, if there is a reason."""
        if self.faces and not self._finished:
            raise Problem("No dice are rolled for this.", "Leave out --dice.")
        if self.faces:
            raise Problem(
                f"Too many faces: {len(self.faces)} of {len(self.given)} left over.",
                f"The dice are {', then '.join(self._finished)}. {stopped}".strip(),
            )

    def supplying(self, attempt: Callable[[], T], before_asking: Callable[[], object] = bool) -> T:
        """Try until it has all its faces."""
        while True:
            try:
                return attempt()
            except NeedFaces as need:
                if not self.ask or self.given and (self.faces or not self.in_pieces):
                    raise self._too_few(need) from None
                before_asking()
                ends = (-1, 1) if self._fate else (1, need.sides)
                read = partial(parsing.faces_of, need.count, *ends)
                self.supply(self.ask(f"{self._called[-1]}:", read))

    def _too_few(self, need: NeedFaces) -> Problem:
        begin = f"The dice begin with {', then '.join(self._finished + self._called)}."
        if self.given:
            remedy = f"{begin} Give a face for each die. {self.in_pieces * bool(self._finished)}"
            return Problem(f"Too few faces: {len(self.given)} given.", remedy.strip())
        if not self.generator:
            return Problem("There is no terminal to ask for faces.", "Give them as --dice 7,3,2.")
        return Problem(
            f"{need.roller} rolls real dice, and there is no terminal to ask.",
            f"Give every face with --dice. {begin}",
        )
