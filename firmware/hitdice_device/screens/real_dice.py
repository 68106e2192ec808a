"""Asks for the faces of dice that a player rolled by hand."""

from hitdice_device.screens.number import nudged
from hitdice_device.screens.screen import Screen, header
from hitdice_device.text import BIG, NORMAL, SMALL
from hitdice_device.view import CENTRE, INVERSE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.app import App
    from hitdice_device.view import Cell
    from hitdice_rules.dice import NeedFaces


class RealDice(Screen):
    """The faces form a ring, so none is more than half of the die away."""

    holds_pushes = True

    def __init__(
        self, app: "App", need: "NeedFaces", then: "Callable[[list[int]], object]"
    ) -> None:
        super().__init__(app)
        self.count, self.sides, self.then = need.count, need.sides, then
        self.title = "%s: roll %dd%d" % (need.roller, need.count, need.sides)
        self.faces: list[int] = []
        self.face = self.sides // 2

    def cells(self) -> "list[Cell]":
        which = "%d/%d" % (len(self.faces) + 1, self.count) if self.count > 1 else ""
        cells = [header(self.title, which)]
        for x, away in ((0, -2), (23, -1), (82, 1), (105, 2)):
            face = (self.face + away - 1) % self.sides + 1
            cells.append((x, 24, 23, 14, NORMAL, str(face), "", CENTRE))
        cells.append((46, 22, 36, 18, BIG, str(self.face), "", CENTRE | INVERSE))
        so_far = " ".join(map(str, self.faces)) or "What does it show?"
        cells.append((0, 44, 128, 8, SMALL, so_far, "", CENTRE))
        return cells + [self.footer("that face")]

    def move(self, by: int) -> None:
        repeats = self.app.hardware.keys.repeats
        self.face = nudged(self.face, self.raising(by), 1, self.sides, repeats)

    def ok(self) -> None:
        self.faces.append(self.face)
        self.face = self.sides // 2
        if len(self.faces) == self.count:
            self.app.close()
            self.then(self.faces)

    def back(self) -> None:
        if self.faces:
            self.face = self.faces.pop()
        else:
            self.app.close()
