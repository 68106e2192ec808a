"""Where a command's faces come from: the laptop, `--dice`, or someone at the terminal."""

from __future__ import annotations

import argparse
import os

from hitdice import arguments, output
from hitdice.errors import Problem
from hitdice_rules.dice import Dice, Generator, NeedFaces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.table import Creature


class Faces(Dice):
    """With `--dice`, the laptop rolls nothing. `depends`: later dice may hang on earlier ones."""

    def __init__(self, option: list[int] | str | None, depends: bool = False) -> None:
        self.given = option if isinstance(option, list) else []
        super().__init__(None if option else Generator(os.urandom(32)), self.given)
        self._depends = depends
        self._finished: list[str] = []  # the rolls of earlier actions, in words
        self._called: list[str] = []

    def begin(self) -> None:
        super().begin()
        self._called = []

    def roll(self, count: int, sides: int, roller: Creature | None) -> tuple[list[int], bool]:
        self._called.append(_in_words(count, sides, roller.name if roller else ""))
        return super().roll(count, sides, roller)

    def end(self) -> None:
        super().end()
        self._finished += self._called

    def finish(self) -> None:
        if self.faces:
            cause = f"Too many faces: {len(self.faces)} of {len(self.given)} left over."
            if not self._finished:
                raise Problem("No dice are rolled for this.", "Leave out --dice.")
            raise Problem(cause, f"The dice are {', then '.join(self._finished)}.")

    def refuse_unless_askable(self, need: NeedFaces) -> None:
        askable = not self.given or (self._depends and not self.faces)
        if askable and output.interactive():
            return
        dice = ", then ".join(self._finished + self._called)
        if self.given:
            more = " In a round, `resolve --one` takes one attack's." if self._finished else ""
            raise Problem(
                f"Too few faces: {len(self.given)} given.",
                f"The dice begin with {dice}. Give a face for each die.{more}",
            )
        if not self.generator:
            raise Problem("There is no terminal to ask for faces.", "Give them as --dice 7,3,2.")
        raise Problem(
            f"{need.roller} rolls real dice, and there is no terminal to ask.",
            f"Give every face with --dice. The dice begin with {dice}.",
        )

    def ask(self, need: NeedFaces, occasion: str = "") -> None:
        """Ask until the answer is one that these dice could show."""
        while True:
            answer = output.ask(f"{occasion}{_in_words(need.count, need.sides, need.roller)}:")
            try:
                faces = arguments.faces(answer)
            except argparse.ArgumentTypeError:
                faces = []
            possible = isinstance(faces, list) and all(1 <= face <= need.sides for face in faces)
            if possible and len(faces) == need.count:
                self.supply(map(int, faces))
                return
            wanted = output.counted(need.count, "face")
            output.note(f"Type {wanted} from 1 to {need.sides}, or press Ctrl-C to stop.")


def _in_words(count: int, sides: int, roller: str) -> str:
    return f"{roller}'s {count}d{sides}" if roller else f"{count}d{sides}"
