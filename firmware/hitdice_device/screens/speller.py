"""Spells a name a letter at a time."""

from hitdice_device.layout import CENTRE, INVERSE, band, cell, columns, header
from hitdice_device.screens.screen import Screen
from hitdice_device.text import BIG, NORMAL
from hitdice_rules.names import LONGEST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.layout import Cell
    from hitdice_device.ui import Ui

DONE = "✓"
SMALLS = DONE + "abcdefghijklmnopqrstuvwxyzáàäåçéèëíñóöøúü0123456789-'_"
CAPITALS = DONE + "ABCDEFGHIJKLMNOPQRSTUVWXYZÁÀÄÅÇÉÈËÍÑÓÖØÚÜ0123456789-'_"
_STRIP = columns(band(24, 12), (14,) * 9)


class Speller(Screen):
    holds_pushes = True

    def __init__(self, ui: "Ui", title: str, choose: "Callable[[str], object]") -> None:
        super().__init__(ui)
        self.title, self.choose = title, choose
        self.name = ""
        self.at = 1

    def letters(self) -> str:
        return CAPITALS if self.name[-1:] in " -'" else SMALLS

    def cells(self) -> "list[Cell]":
        letters = self.letters()
        cells = [header(self.title), cell(band(2, 18), self.name + "_", BIG, CENTRE)]
        for place, box in enumerate(_STRIP):
            letter = letters[(self.at + place - 4) % len(letters)]
            style = CENTRE | (INVERSE if place == 4 else 0)
            cells.append(cell(box, letter, NORMAL, style))
        does = {DONE: "done", "_": "space"}.get(letters[self.at], "add")
        return cells + [self.footer(does, "", "erase" if self.name else "")]

    def move(self, by: int) -> None:
        self.at = (self.at + by) % len(SMALLS)

    def ok(self) -> None:
        letter = self.letters()[self.at]
        if letter == DONE:
            self.choose(self.name)
        elif len(self.name) < LONGEST_NAME:
            self.name += " " if letter == "_" else letter
            self.at = 0  # one press to finish, and every letter is then as far away as last time

    def back(self) -> None:
        if self.name:
            self.name = self.name[:-1]
        else:
            self.ui.close()
