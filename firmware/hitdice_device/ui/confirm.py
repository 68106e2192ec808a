"""A question before something that a stray press must not do. No is under the cursor."""

from hitdice_device.ui.layout import LINE, NORMAL_ROWS, SMALL_ROWS, cell
from hitdice_device.ui.menu import Menu
from hitdice_device.ui.text import SMALL, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui


class Confirm(Menu):
    boxes = NORMAL_ROWS[2:]

    def __init__(self, ui: "Ui", title: str, why: str, then: "Callable[[], object]") -> None:
        super().__init__(ui, title, ("No", "Yes"), lambda answer: (answer, ""), self.answer)
        self.lines, self.then = wrap(why, LINE, SMALL)[:2], then

    def cells(self) -> "list[Cell]":
        cells = super().cells()
        return cells[:-1] + list(map(cell, SMALL_ROWS, self.lines)) + cells[-1:]

    def answer(self, answer: str) -> None:
        self.ui.close()
        if answer == "Yes":
            self.then()
