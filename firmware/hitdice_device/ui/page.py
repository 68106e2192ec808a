"""Text to read, a page at a time."""

from hitdice_device.ui.layout import LINE, NORMAL_ROWS, cell, header
from hitdice_device.ui.screen import Screen
from hitdice_device.ui.text import NORMAL, SMALL, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui


class Page(Screen):
    def __init__(
        self,
        ui: "Ui",
        title: str,
        lines: list[str],
        right: str = "",
        ok: str = "close",
        then: "Callable[[], object] | None" = None,
    ) -> None:
        super().__init__(ui)
        self.title, self.right, self.ok_hint, self.then = title, right, ok, then
        self.lines: list[str] = []
        for line in lines:
            # A line that fits in the small font is better shrunk than split.
            whole = len(lines) > 2 and SMALL.width(line) <= LINE
            self.lines += [line] if whole else wrap(line, LINE, NORMAL)
        self.pages = -(-len(self.lines) // len(NORMAL_ROWS))
        self.page = 0

    def cells(self) -> "list[Cell]":
        cells = [header(self.title, self.right)]
        for row, line in zip(NORMAL_ROWS, self.lines[self.page * len(NORMAL_ROWS) :]):
            cells.append(cell(row, line, NORMAL))
        moves = " %d/%d" % (self.page + 1, self.pages) if self.pages > 1 else None
        return cells + [self.footer(self.ok_hint, moves)]

    def move(self, by: int) -> None:
        self.page = (self.page + by) % max(1, self.pages)

    def ok(self) -> None:
        if self.then:
            self.then()
        else:
            self.back()
