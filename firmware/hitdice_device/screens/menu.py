"""A list to choose from. It turns pages instead of scrolling, so most moves redraw two rows."""

from hitdice_device.screens.screen import TOP, Screen, header
from hitdice_device.text import NORMAL
from hitdice_device.view import INVERSE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from hitdice_device.app import App
    from hitdice_device.view import Cell

    Row = tuple[str, str, Callable[[], object]]

ROWS = 4


class Menu(Screen):
    """`label` gives an item's left and right text. It is asked only for the page on show."""

    wraps = True

    def __init__(
        self,
        app: "App",
        title: str,
        items: "Sequence[Any]",
        label: "Callable[[Any], tuple[str, str]]",
        choose: "Callable[[Any], object]",
        at: int = 0,
        ok: str = "choose",
    ) -> None:
        super().__init__(app)
        self.title, self.items, self.label, self.choose, self.at = title, items, label, choose, at
        self.hints = self.footer(ok)
        self.page = -1
        self.labels: list[tuple[str, str]] = []

    def refresh(self) -> None:
        self.page = -1

    def cells(self) -> "list[Cell]":
        page, count = self.at // ROWS, len(self.items)
        if page != self.page:
            self.page = page
            shown = range(page * ROWS, min(count, page * ROWS + ROWS))
            self.labels = [self.label(self.items[at]) for at in shown]
        pages = "%d/%d" % (page + 1, (count + ROWS - 1) // ROWS) if count > ROWS else ""
        cells = [header(self.title, pages)]
        cursor = self.at % ROWS
        for row, (left, right) in enumerate(self.labels):
            style = INVERSE if row == cursor else 0
            cells.append((0, TOP + 10 * row, 128, 10, NORMAL, left, right, style))
        cells.append(self.hints)
        return cells

    def move(self, by: int) -> None:
        count = len(self.items)
        repeats = self.app.hardware.keys.repeats
        if repeats > 12 and count > 10 * ROWS:
            by *= ROWS
        # A held key stops at the end, so that it cannot overshoot into the top again.
        if self.wraps and not repeats:
            self.at = (self.at + by) % count
        elif self.at + by >= 0 or self.at or not self.wraps or repeats > 1:
            self.at = max(0, min(count - 1, self.at + by))

    def ok(self) -> None:
        self.choose(self.items[self.at])


def open_rows(app: "App", title: str, rows: "list[Row]", at: int = 0) -> None:
    """Open a menu of (left, right, what to do)."""
    app.open(Menu(app, title, rows, lambda row: row[:2], lambda row: row[2](), at))
