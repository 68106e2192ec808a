"""A level-up or a new title."""

from hitdice_device.layout import CENTRE, INVERSE, band, cell, columns, header, picture
from hitdice_device.screens import pictures
from hitdice_device.screens.screen import Screen
from hitdice_device.text import BIG, NORMAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.layout import Cell
    from hitdice_device.ui import Ui
    from hitdice_rules.story import Note


class Fanfare(Screen):
    def __init__(self, ui: "Ui", note: "Note") -> None:
        super().__init__(ui)
        self.name = note.who
        self.picture = "star" if note.kind == "level" else "crown"
        self.big, self.small = note.parts

    def cells(self) -> "list[Cell]":
        left, middle, right = columns(band(5, BIG.height), (18, 88, 18))
        return [
            header(self.name, "", CENTRE | INVERSE),
            picture(left, pictures.draw, self.picture),
            cell(middle, self.big, BIG, CENTRE),
            picture(right, pictures.draw, self.picture),
            cell(band(26, NORMAL.height), self.small, NORMAL, CENTRE),
            self.footer("go on", None),
        ]

    def move(self, by: int) -> None:
        self.back()
