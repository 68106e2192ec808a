"""Asks what dice that a player rolled by hand show: their total, or else each face."""

from hitdice_device.ui.number import Number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.ui.state import Ui
    from hitdice_rules.refusal import NeedFaces


class RealDice(Number):
    """It starts in the middle, so no answer is more than half of the range away."""

    blocks_sync = True

    def __init__(self, ui: "Ui", need: "NeedFaces", then: "Callable[[list[Any]], object]") -> None:
        title = "%s: roll %dd%d" % (need.roller, need.count, need.sides)
        least = need.count if need.summed else 1
        super().__init__(ui, title, "", (least, least * need.sides), 0, "%d", self.take)
        self.need, self.then, self.unit = need, then, 1
        self._ask([])

    def _ask(self, faces: list[int]) -> None:
        self.faces, self.value = faces, (self.low + self.high) // 2
        self.context = "What is the total?" if self.need.summed else "What does it show?"
        if self.need.count > 1 and not self.need.summed:
            self.context = "Die %d of %d" % (len(faces) + 1, self.need.count)
            if faces:
                self.context += ", after " + " ".join(map(str, faces[-6:]))

    def take(self, value: int) -> None:
        self._ask(self.faces + [value])
        if self.need.summed or len(self.faces) == self.need.count:
            self.ui.close()
            self.then([self.faces] if self.need.summed else self.faces)

    def back(self) -> None:
        if self.faces:
            face = self.faces[-1]
            self._ask(self.faces[:-1])
            self.value = face
        else:
            self.ui.close()

    def erase(self) -> None:
        self._ask([])
