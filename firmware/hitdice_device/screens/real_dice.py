"""Asks for the faces of dice that a player rolled by hand."""

from hitdice_device.layout import CENTRE, INVERSE, cell, columns, header
from hitdice_device.screens.number import BENEATH, LARGE, nudged
from hitdice_device.screens.screen import Screen
from hitdice_device.text import BIG, NORMAL, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.layout import Cell
    from hitdice_device.ui import Ui
    from hitdice_rules.dice import NeedFaces

_RING = columns(LARGE, (23, 23, 36, 23, 23))


class RealDice(Screen):
    """The faces form a ring, so none is more than half of the die away."""

    holds_pushes = True

    def __init__(self, ui: "Ui", need: "NeedFaces", then: "Callable[[list[int]], object]") -> None:
        super().__init__(ui)
        self.count, self.sides, self.then = need.count, need.sides, then
        self.title = "%s: roll %dd%d" % (need.roller, need.count, need.sides)
        self.faces: list[int] = []
        self.face = self.sides // 2

    def cells(self) -> "list[Cell]":
        which = "%d/%d" % (len(self.faces) + 1, self.count) if self.count > 1 else ""
        cells = [header(self.title, which)]
        for away in (-2, -1, 1, 2):
            face = (self.face + away - 1) % self.sides + 1
            cells.append(cell(_RING[2 + away], str(face), NORMAL, CENTRE))
        cells.append(cell(_RING[2], str(self.face), BIG, CENTRE | INVERSE))
        so_far = " ".join(map(str, self.faces)) or "What does it show?"
        cells.append(cell(BENEATH, so_far, SMALL, CENTRE))
        return cells + [self.footer("that face")]

    def move(self, by: int) -> None:
        repeats = self.ui.keys.repeats
        self.face = nudged(self.face, self.raising(by), 1, self.sides, repeats)

    def ok(self) -> None:
        self.faces = self.faces + [self.face]
        self.face = self.sides // 2
        if len(self.faces) == self.count:
            self.ui.close()
            self.then(self.faces)

    def back(self) -> None:
        if self.faces:
            self.faces, self.face = self.faces[:-1], self.faces[-1]
        else:
            self.ui.close()
