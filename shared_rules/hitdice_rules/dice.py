"""The faces that one action uses."""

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
    """Supplies an action's faces: given ones first, then the generator's.

    A creature set to real dice never gets the generator's. What was rolled is remembered until
    the action succeeds, so that trying it again after `NeedFaces` rerolls nothing.
    """

    def __init__(self, generator: "Generator | None" = None, faces: "Iterable[int]" = ()) -> None:
        self.generator = generator
        self.faces: list[Any] = list(faces)  # each a face, or a list of one total
        self._rolled: list[tuple[int, list[int], bool]] = []
        self._at = 0

    @classmethod
    def recorded(cls, rolls: "list[StoredRoll]") -> "Dice":
        """Dice that repeat a record's rolls, and refuse an action that calls for others."""
        dice = cls()
        dice._rolled = [(roll.sides, roll.faces, roll.is_real) for roll in map(read_roll, rolls)]
        return dice

    def copy(self, more: "Iterable[int | list[int]]" = ()) -> "Dice":
        """Dice with the same generator and the same rolls so far, and these faces besides."""
        twin = Dice(self.generator, self.faces)
        twin.faces += more
        twin._rolled = self._rolled[:]
        return twin

    def supply(self, faces: "Iterable[int]") -> None:
        self.faces.extend(faces)

    def begin(self) -> None:
        self._at = 0

    def roll(
        self, count: int, sides: int, roller: "Creature | None", why: str = ""
    ) -> tuple[list[int], bool]:
        """The faces, and whether they came from real dice."""
        if self._at == len(self._rolled):
            self._rolled.append(self._fresh(count, sides, roller))
        rolled_sides, faces, real = self._rolled[self._at]
        if (len(faces), rolled_sides) not in ((count, sides), (1, count * SUMMED + sides)):
            raise Refused("It now calls for %dd%d, not the dice that were rolled" % (count, sides))
        self._at += 1
        return faces, real

    def _fresh(
        self, count: int, sides: int, roller: "Creature | None"
    ) -> tuple[int, list[int], bool]:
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
        """The action has succeeded."""
        if self._at < len(self._rolled):
            raise Refused("It now calls for fewer dice than were rolled")
        self._rolled = []

    def finish(self) -> None:
        """Refuse if given faces are left over, once the last action has had its share."""
        if self.faces:
            raise Refused(
                "Too many faces: %d left over" % len(self.faces),
                "Give one face for each die, in the order they are rolled.",
            )
