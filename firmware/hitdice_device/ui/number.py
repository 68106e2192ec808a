"""A number to set with Up and Down."""

from hitdice_device.ui.layout import CENTRE, band, cell, header
from hitdice_device.ui.screen import Screen
from hitdice_device.ui.text import BIG, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui

WIDE = 5000  # a range such as gold's is set by tens first
LARGE, CAPTION = band(6, 18), band(28, SMALL.height)


def stepped(value: int, by: int, low: int, high: int, repeats: int, unit: int = 1) -> int:
    """A tap goes round the ends. A hold stops at them, and moves a large number's second digit."""
    stride = unit
    while repeats > 5 and stride * 100 <= abs(value + by):
        stride *= 10
    moved = (
        value + by * stride if stride == 1 else (value + max(by * stride, -1)) // stride * stride
    )
    if not low <= moved <= high and not repeats and stride == 1 and high - low < WIDE:
        return high if moved < low else low
    return max(low, min(high, moved))


class Number(Screen):
    is_editor = True

    def __init__(
        self,
        ui: "Ui",
        title: str,
        context: str,
        span: tuple[int, int],
        value: int,
        form: str,
        choose: "Callable[[int], object]",
    ) -> None:
        super().__init__(ui)
        self.title, self.context, self.form, self.choose = title, context, form, choose
        self.low, self.high = span
        self.value = max(self.low, min(self.high, value))
        self.unit = 10 if self.high - self.low >= WIDE else 1
        self.touched = False

    def cells(self) -> "list[Cell]":
        coarse = self.unit > 1
        return [
            header(self.title),
            cell(LARGE, self.form % self.value, BIG, CENTRE),
            cell(CAPTION, self.context, SMALL, CENTRE),
            self.footer("ones" if coarse and self.touched else "set", " by 10" if coarse else ""),
        ]

    def move(self, by: int) -> None:
        self.touched = True
        repeats = self.ui.keys.repeats
        self.value = stepped(
            self.value, self.increment(by), self.low, self.high, repeats, self.unit
        )

    def ok(self) -> None:
        if self.unit > 1 and self.touched:
            self.unit = 1
        else:
            self.choose(self.value)
