"""A list to choose from. It turns pages instead of scrolling, so most moves redraw two rows."""

from hitdice_device.ui.layout import INVERSE, NORMAL_ROWS, cell, header
from hitdice_device.ui.screen import Screen
from hitdice_device.ui.text import NORMAL
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui

    Row = tuple[Any, ...]  # left, right, a function and its arguments


class Menu(Screen):
    """`label` gives an item's left and right text. It is asked only for the page on show."""

    boxes, font = NORMAL_ROWS, NORMAL
    wraps = True

    def __init__(
        self,
        ui: "Ui",
        title: str,
        items: "Sequence[Any]",
        label: "Callable[[Any], tuple[str, str]]",
        choose: "Callable[[Any], object]",
        at: int = 0,
        ok: str = "choose",
    ) -> None:
        super().__init__(ui)
        self.title, self.items, self.label, self.choose, self.at = title, items, label, choose, at
        self.hints = self.footer(ok)
        self.page = -1
        self.labels: list[tuple[str, str]] = []

    def refresh(self) -> None:
        self.page = -1

    def add_label(self) -> bool:
        """Work out the next label that the cursor's page lacks. False if it has them all."""
        shown = len(self.boxes)
        page = self.at // shown
        if page != self.page:
            self.page, self.labels = page, []
        at = page * shown + len(self.labels)
        if len(self.labels) == shown or at >= len(self.items):
            return False
        self.ui.busy()  # a label can take long to work out
        try:
            self.labels.append(self.label(self.items[at]))
        except Refused:  # as for the other game's homebrew. Choosing the row says why.
            self.labels.append(("Unusable", "✗"))
        return True

    def heading(self, pages: str) -> "Cell":
        return header(self.title, pages)

    def cells(self) -> "list[Cell]":
        while self.add_label():
            pass
        shown, page, count = len(self.boxes), self.page, len(self.items)
        cells = [self.heading("%d/%d" % (page + 1, -(-count // shown)) if count > shown else "")]
        for row, (left, right) in enumerate(self.labels):
            style = INVERSE if row == self.at % shown else 0
            cells.append(cell(self.boxes[row], left, self.font, style, right))
        cells.append(self.hints)
        return cells

    def move(self, by: int) -> None:
        count = len(self.items)
        repeats = self.ui.keys.repeats
        if repeats > 12 and count > 40:
            by *= len(self.boxes)
        # A held key stops at the end, so that it cannot overshoot into the top again.
        if self.wraps and not repeats:
            self.at = (self.at + by) % count
        elif self.at + by >= 0 or self.at or not self.wraps or repeats > 1:
            self.at = max(0, min(count - 1, self.at + by))

    def ok(self) -> None:
        self.choose(self.items[self.at])


def row_label(row: "Row") -> tuple[str, str]:
    return row[0], row[1]


def take_row(row: "Row") -> None:
    row[2](*row[3:])


def open_rows(ui: "Ui", title: str, rows: "list[Row]") -> None:
    """Open a menu whose rows are each (left text, right text, function, its arguments…)."""
    ui.open(Menu(ui, title, rows, row_label, take_row))
