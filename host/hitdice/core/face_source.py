"""Supplies a batch's die faces: rolled by the laptop, given in advance, or asked of the user."""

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
        """Ask the user until `read` parses the reply without raising Unreadable."""


def fresh_dice() -> Dice:
    """Return Dice with a newly seeded random generator."""
    return Dice(Generator(os.urandom(32)))


class FaceSource(Dice):
    """Dice that can ask for faces, and that describe each roll for prompts and errors.

    If `given` is a list, even an empty one, the laptop rolls nothing.
    """

    def __init__(self, given: list[int] | None = None, ask: Asker | None = None) -> None:
        super().__init__(fresh_dice().generator if given is None else None, given or ())
        self.given = given or []
        self.ask = ask
        self.rolled_against = ""  # for prompts: what the next action's rolls are against
        # Advice on giving a few faces at a time, in a game whose later dice depend on earlier ones.
        self.partial_faces_hint = ""
        self._finished_rolls: list[str] = []  # descriptions of the rolls of finished actions
        self._current_rolls: list[str] = []  # descriptions of the current action's rolls
        self._last_was_fate = False  # whether the latest roll was of Fate dice

    def begin(self) -> None:
        super().begin()
        self._current_rolls = []

    def roll(
        self, count: int, sides: int, roller: Creature | None, why: str = ""
    ) -> tuple[list[int], bool]:
        self._last_was_fate = why == FATE
        if self._last_was_fate:
            return self._roll_fate(count)
        whose = f"{roller.name}'s " if roller else ""
        if why:
            purpose = f" for {why}"
        elif self.rolled_against:
            purpose = f" against {self.rolled_against}"
        else:
            purpose = ""
        self._current_rolls.append(f"{whose}{count}d{sides}{purpose}")
        faces, real = super().roll(count, sides, roller)
        if real:
            self._current_rolls[-1] += f" ({','.join(map(str, faces))})"
        return faces, real

    def _roll_fate(self, count: int) -> tuple[list[int], bool]:
        """Roll Fate dice as d3s, converting typed faces from -1, 0 or 1 to 1, 2 or 3."""
        self._current_rolls.append(f"{count}dF")
        # Convert faces only for a new roll. A retried action repeats the rolls that it has made.
        if self._at == len(self._rolled) and len(self.faces) >= count:
            for index, face in enumerate(self.faces[:count]):
                if abs(face) > 1:
                    raise Problem(f"A Fate die cannot show {face}.", "Give -1, 0 or 1 for it.")
                self.faces[index] = face + 2
        return super().roll(count, 3, None)

    def end(self) -> None:
        super().end()
        self._finished_rolls += self._current_rolls

    def finish(self, why_stopped: str = "") -> None:
        """Raise a Problem if any faces are left over.

        `why_stopped` is a sentence that says why no more dice were rolled, if there is a reason.
        """
        if self.faces and not self._finished_rolls:
            raise Problem("No dice are rolled for this.", "Leave out --dice.")
        if self.faces:
            raise Problem(
                f"Too many faces: {len(self.faces)} of {len(self.given)} left over.",
                f"The dice are {', then '.join(self._finished_rolls)}. {why_stopped}".strip(),
            )

    def retry_with_faces(
        self, attempt: Callable[[], T], before_asking: Callable[[], object] = lambda: None
    ) -> T:
        """Call `attempt` and return its result, asking for faces and retrying if it needs more."""
        while True:
            try:
                return attempt()
            except NeedFaces as need:
                # After faces were given in advance, ask for more only if all were used, and only
                # in a game where the user could not know every roll beforehand.
                if not self.ask or (self.given and (self.faces or not self.partial_faces_hint)):
                    raise self._too_few_faces_error(need) from None
                before_asking()
                low, high = (-1, 1) if self._last_was_fate else (1, need.sides)
                read = partial(parsing.faces_of, need.count, low, high)
                self.supply(self.ask(f"{self._current_rolls[-1]}:", read))

    def _too_few_faces_error(self, need: NeedFaces) -> Problem:
        rolls_so_far = (
            f"The dice begin with {', then '.join(self._finished_rolls + self._current_rolls)}."
        )
        if self.given:
            hint = self.partial_faces_hint if self._finished_rolls else ""
            remedy = f"{rolls_so_far} Give a face for each die. {hint}"
            return Problem(f"Too few faces: {len(self.given)} given.", remedy.strip())
        if not self.generator:
            return Problem("There is no terminal to ask for faces.", "Give them as --dice 7,3,2.")
        return Problem(
            f"{need.roller} rolls real dice, and there is no terminal to ask.",
            f"Give every face with --dice. {rolls_so_far}",
        )
