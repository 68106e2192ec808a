"""A pool of any dice, rolled for no rule in particular."""

from hitdice_device.layout import CENTRE, INVERSE, band, cell, columns, header
from hitdice_device.screens.number import LARGE, nudged
from hitdice_device.screens.screen import Screen
from hitdice_device.text import BIG, SMALL
from hitdice_rules.action import USUAL_DICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.layout import Cell
    from hitdice_device.ui import Ui

_PARTS = (("dice", "%d"), ("size", "d%d"), ("plus", "%+d"))  # each one's caption and form
_WIDTHS = (36, 44, 42)
_NUMBERS, _CAPTIONS = columns(LARGE, _WIDTHS, 2), columns(band(26, SMALL.height), _WIDTHS, 2)


def open_dice(ui: "Ui") -> None:
    ui.open(FreeDice(ui))


class FreeDice(Screen):
    """OK rolls the pool as it stands. Up or Down starts a walk through its three parts."""

    edits = True

    def __init__(self, ui: "Ui") -> None:
        super().__init__(ui)
        self.part = -1

    def cells(self) -> "list[Cell]":
        cells = [header("Roll dice")]
        for part, (caption, form) in enumerate(_PARTS):
            style = CENTRE | (INVERSE if part == self.part else 0)
            cells.append(cell(_NUMBERS[part], form % self.ui.pool[part], BIG, style))
            cells.append(cell(_CAPTIONS[part], caption, SMALL, CENTRE))
        return cells + [self.footer("next" if 0 <= self.part < 2 else "roll", " change")]

    def move(self, by: int) -> None:
        pool, part = self.ui.pool[:], self.part
        by = self.raising(by)
        if part < 0:
            self.part = 0
        elif part == 1:
            at = USUAL_DICE.index(pool[1]) if pool[1] in USUAL_DICE else 0
            pool[1] = USUAL_DICE[(at + by) % len(USUAL_DICE)]
        else:
            low, high = self.ui.game.action("roll").asks[part].values
            pool[part] = nudged(pool[part], by, low, high, self.ui.keys.repeats)
        self.ui.pool = pool

    def ok(self) -> None:
        if 0 <= self.part < 2:
            self.part += 1
        else:
            self.part = -1
            self.ui.act("roll", self.ui.pool)

    def back(self) -> None:
        if self.part > 0:
            self.part -= 1
        else:
            self.ui.close()
