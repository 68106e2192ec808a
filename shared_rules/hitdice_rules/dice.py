"""The source of the faces that an action rolls: real dice, or a random generator."""

from hitdice_rules.generator import Generator
from hitdice_rules.record import SUMMED, read_roll
from hitdice_rules.refusal import NeedFaces, Refused, require_integer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from hitdice_rules.record import StoredRoll
    from hitdice_rules.table import Creature

__all__ = ["Dice", "Generator", "NeedFaces"]


class Dice:
    """Supplies an action's faces: first any that were passed in, and then the generator's.

    A creature that is set to real dice never gets the generator's faces: NeedFaces is raised
    instead. Rolls are kept until the action succeeds, so that retrying it after NeedFaces rerolls
    nothing.
    """

    def __init__(self, generator: "Generator | None" = None, faces: "Iterable[int]" = ()) -> None:
        self.generator = generator
        # Unused faces from real dice. Each is a face, or [total] for a whole roll.
        self.faces: list[Any] = list(faces)
        self._rolled: list[tuple[int, list[int], bool]] = []  # (sides, faces, is real) so far
        self._at = 0  # the index in `_rolled` of this attempt's next roll

    @classmethod
    def recorded(cls, rolls: "list[StoredRoll]") -> "Dice":
        """Return Dice that repeat a record's rolls, and refuse an action that needs other rolls."""
        dice = cls()
        dice._rolled = [(roll.sides, roll.faces, roll.is_real) for roll in map(read_roll, rolls)]
        return dice

    def copy(self, more: "Iterable[int | list[int]]" = ()) -> "Dice":
        """Return Dice with the same generator, faces and rolls so far, plus the faces in `more`."""
        duplicate = Dice(self.generator, self.faces)
        duplicate.faces += more
        duplicate._rolled = self._rolled[:]
        return duplicate

    def supply(self, faces: "Iterable[int]") -> None:
        """Add faces from real dice, to be used after any that are already waiting."""
        self.faces.extend(faces)

    def begin(self) -> None:
        """Start an attempt at an action. It repeats any rolls that a failed attempt made."""
        self._at = 0

    def roll(
        self, count: int, sides: int, roller: "Creature | None", why: str = ""
    ) -> tuple[list[int], bool]:
        """Return the faces of one roll, and whether they came from real dice.

        `why` is for subclasses that ask a person for the faces.
        """
        if self._at == len(self._rolled):
            self._rolled.append(self._new_roll(count, sides, roller))
        rolled_sides, faces, real = self._rolled[self._at]
        # A roll that was given only as a total has one face, and its count packed into its sides.
        if (len(faces), rolled_sides) not in ((count, sides), (1, count * SUMMED + sides)):
            raise Refused("It now calls for %dd%d, not the dice that were rolled" % (count, sides))
        self._at += 1
        return faces, real

    def _new_roll(
        self, count: int, sides: int, roller: "Creature | None"
    ) -> tuple[int, list[int], bool]:
        """Return (sides, faces, is real) for a roll that no earlier attempt made."""
        if self.faces and isinstance(self.faces[0], list):
            faces = self.faces.pop(0)
            require_integer(faces[0], count, count * sides, "total")
            return count * SUMMED + sides, faces, True
        if len(self.faces) >= count:
            faces = self.faces[:count]
            del self.faces[:count]
            for face in faces:
                if type(face) is not int or not 1 <= face <= sides:
                    raise Refused(
                        "A d%d cannot show %s" % (sides, face),
                        "Give faces from 1 to %d for this die." % sides,
                    )
            return sides, faces, True
        real = roller and roller.real_dice and not roller.absent
        if self.faces or real or not self.generator:
            raise NeedFaces(count, sides, roller.name if roller else "")
        face_of = self.generator.face
        return sides, [face_of(sides) for _ in range(count)], False

    def end(self) -> None:
        """Forget a successful action's rolls. Raise Refused if this attempt left any unused."""
        if self._at < len(self._rolled):
            raise Refused("It now calls for fewer dice than were rolled")
        self._rolled = []

    def finish(self) -> None:
        """Raise Refused if any supplied faces are left over. Call it after the last action."""
        if self.faces:
            raise Refused(
                "Too many faces: %d left over" % len(self.faces),
                "Give one face for each die, in the order they are rolled.",
            )
