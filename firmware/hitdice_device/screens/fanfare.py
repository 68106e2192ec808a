"""A level-up or a new Master Player."""

from hitdice_device.layout import CENTRE, INVERSE, band, cell, columns, header, picture
from hitdice_device.screens import pictures
from hitdice_device.screens.screen import Screen
from hitdice_device.text import BIG, NORMAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.layout import Cell
    from hitdice_device.ui import Ui


class Fanfare(Screen):
    def __init__(self, ui: "Ui", kind: str, name: str, detail: str) -> None:
        super().__init__(ui)
        self.name = name
        self.picture, self.big, self.small = "crown", "MASTER", "is the Master Player"
        if kind == "level":
            level = detail.split("d")[0]
            self.picture, self.big, self.small = "star", "LEVEL " + level, "grows to " + detail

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
