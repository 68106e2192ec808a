"""A pool of any dice, rolled for no rule in particular."""

from hitdice_device.screens.number import nudged
from hitdice_device.screens.screen import Screen, header
from hitdice_device.text import BIG, SMALL
from hitdice_device.view import CENTRE, INVERSE
from hitdice_rules.action import USUAL_DICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App
    from hitdice_device.view import Cell

# x, width, caption and form of each part of the pool.
_PARTS = ((1, 36, "dice", "%d"), (39, 44, "size", "d%d"), (85, 42, "plus", "%+d"))


def open_dice(app: "App") -> None:
    app.open(FreeDice(app))


class FreeDice(Screen):
    """OK rolls the pool as it stands. Up or Down starts a walk through its three parts."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.part = -1

    def cells(self) -> "list[Cell]":
        cells = [header("Roll dice")]
        for part, (x, width, caption, form) in enumerate(_PARTS):
            style = CENTRE | (INVERSE if part == self.part else 0)
            cells.append((x, 22, width, 18, BIG, form % self.app.pool[part], "", style))
            cells.append((x, 42, width, 8, SMALL, caption, "", CENTRE))
        return cells + [self.footer("next" if 0 <= self.part < 2 else "roll", " change")]

    def move(self, by: int) -> None:
        pool, part = self.app.pool, self.part
        by = self.raising(by)
        if part < 0:
            self.part = 0
        elif part == 1:
            at = USUAL_DICE.index(pool[1]) if pool[1] in USUAL_DICE else 0
            pool[1] = USUAL_DICE[(at + by) % len(USUAL_DICE)]
        else:
            low, high = self.app.game.action("roll").asks[part].values
            pool[part] = nudged(pool[part], by, low, high, self.app.hardware.keys.repeats)

    def ok(self) -> None:
        if 0 <= self.part < 2:
            self.part += 1
        else:
            self.part = -1
            self.app.act("roll", self.app.pool[:])

    def back(self) -> None:
        if self.part > 0:
            self.part -= 1
        else:
            self.app.close()
