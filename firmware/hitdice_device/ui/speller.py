"""Spells a name on a grid of letters: first the row, then the letter in it."""

from hitdice_device.ui.layout import HEADER, NORMAL_ROWS, cell, picture
from hitdice_device.ui.screen import Screen
from hitdice_device.ui.text import BIG, NORMAL
from hitdice_rules import const
from hitdice_rules.names import MAX_NAME_LENGTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui

WIDTH = 8
_KEYS = "_-'↑…✓"  # the last six places of each grid
_DOES = const(("space", "add", "add", "other case", "more", "done"))
# Small letters and capitals of each grid. MicroPython's `upper` knows only ASCII.
_GRIDS = (
    ("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("0123456789áàäåçéèëíñóöøúüß", "0123456789ÁÀÄÅÇÉÈËÍÑÓÖØÚÜß"),
)


def _keys(fb: "Any", x: int, y: int, row: tuple[str, int]) -> None:
    """`row` is its letters, and the place of the one that is lit, or -1 for all."""
    letters, lit = row
    for at in range(WIDTH):
        letter, dark = letters[at : at + 1], lit in (-1, at)
        fb.fill_rect(x + 16 * at, y, 16, NORMAL.height, dark)
        NORMAL.draw(fb, letter, x + 16 * at + (17 - NORMAL.width(letter)) // 2, y, not dark)


class Speller(Screen):
    """A word starts with a capital. `column` is -1 while a row is being chosen."""

    blocks_sync = is_editor = True

    def __init__(self, ui: "Ui", title: str, choose: "Callable[[str], object]") -> None:
        super().__init__(ui)
        self.title, self.choose = title, choose
        self.name = ""
        self.row, self.column, self.grid, self.shifted = 0, -1, 0, False

    def letters(self) -> str:
        return _GRIDS[self.grid][(self.name[-1:] in " -'") != self.shifted] + _KEYS

    def cells(self) -> "list[Cell]":
        letters = self.letters()
        cells = [cell(HEADER, self.name + "_", BIG, 0, "" if self.name else self.title)]
        for row, box in enumerate(NORMAL_ROWS):
            lit = self.column if row == self.row else WIDTH
            cells.append(picture(box, _keys, (letters[row * WIDTH : row * WIDTH + WIDTH], lit)))
        if self.column < 0:
            return cells + [self.footer("this row", "", "erase" if self.name else "")]
        key = _KEYS.find(letters[self.row * WIDTH + self.column])
        return cells + [self.footer("add" if key < 0 else _DOES[key])]

    def move(self, by: int) -> None:
        if self.column < 0:
            self.row = (self.row + by) % len(NORMAL_ROWS)
        else:
            self.column = (self.column + by) % WIDTH

    def ok(self) -> None:
        if self.column < 0:
            self.column = 0
            return
        letter = self.letters()[self.row * WIDTH + self.column]
        if letter == "✓":
            self.choose(self.name)
            return
        self.column = -1
        if letter == "…":
            self.grid = 1 - self.grid
        elif letter == "↑":
            self.shifted = not self.shifted
        elif len(self.name) < MAX_NAME_LENGTH:
            self.name += " " if letter == "_" else letter
            self.shifted = False

    def back(self) -> None:
        if self.column >= 0:
            self.column = -1
        elif self.name:
            self.name = self.name[:-1]
        else:
            self.ui.close()

    def erase(self) -> None:
        self.name, self.column = "", -1
