"""Builds a pool: first its dice, then whatever is to be done with them."""

from hitdice_device.memory import remember
from hitdice_device.screens.menu import Menu, row_label, take_row, visit
from hitdice_rules.dice_pool import job_of
from hitdice_rules.formula import MOST_REPEATS, STEPS, Formula, plain, plus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.screens.menu import Row
    from hitdice_device.ui import Ui

_MOST_POOLS = 8
_MOST_BACK = 12  # changes that Back can take back


def open_tray(ui: "Ui") -> None:
    _ask_dice(ui, lambda count, sides: ui.open(Tray(ui, plain(count, sides))))


def _ask_dice(ui: "Ui", then: "Callable[[int, Any], object]") -> None:
    from hitdice_device.screens.like_dice import LikeDice

    ui.open(LikeDice(ui, then))


def add_die(ui: "Ui", tray: "Tray | None", sides: int) -> None:
    if tray:
        tray.add(1, sides)
    else:
        ui.screens = [screen for screen in ui.screens if not screen.is_result]
        ui.open(Tray(ui, plain(1, sides)))


class Tray(Menu):
    """The pool so far is its title. A modifier is for the dice that were added last."""

    is_tray = edits = True

    def __init__(self, ui: "Ui", data: "list[Any]") -> None:
        super().__init__(ui, "", (), row_label, take_row)
        self._show([data])

    def _show(self, versions: "list[Any]") -> None:
        formula = Formula(versions[-1])  # or a refusal, with nothing changed
        self.versions, self.formula, self.pool = versions, formula, formula.pools[-1]
        self.title, self.items, self.at, self.page = formula.text(True), self._rows(), 0, -1
        self.hints = self.footer("choose", "", "undo" if versions[1:] else "")

    def _rows(self) -> "list[Row]":
        pool, formula = self.pool, self.formula
        single, top = pool.count == 1, pool.sides
        rows: list[Row] = [
            ("Roll", "", self.roll),
            ("Advantage" if single else "Drop lowest", "", self._drop, "dl", "kh"),
            self._asks("Plus or minus", "%+d", -999, 999, formula.modifier(), self._plus),
            ("More dice…", "", self._more),
            ("Disadvantage" if single else "Drop highest", "", self._drop, "dh", "kl"),
        ]
        if not pool.fate:
            rows += [
                self._asks("Count successes", "%d or more", 2, top, top * 3 // 4 + 1, "", ">="),
                ("Explode", "on a %d" % top, self._modify, "!", "", ""),
                self._asks("Reroll once", "below %d", 2, top, 2, "ro", "<"),
                self._asks("Reroll always", "below %d", 2, top, 2, "r", "<"),
                self._asks("Least face", "%d", 2, top, 2, "mi", ""),
            ]
        middle = [one.kept * (one.score(1) + one.score(one.sides)) // 2 for one in formula.pools]
        target = sum(middle) + formula.modifier()
        return rows + [
            self._asks("Test the total", "%d or more", -999, 3999, target, self._test, ">="),
            self._asks("Roll under", "%d or less", -999, 3999, target, self._test, "<="),
            self._asks("Repeat", "%d times", 2, MOST_REPEATS, 2, self._repeat),
        ]

    def _asks(self, label: str, *question: "Any") -> "Row":
        return (label + "…", "", self._ask, label) + question

    def _ask(self, label: str, form: str, low: int, high: int, start: int, *what: "Any") -> None:
        """`what` takes the number: a method and its first arguments, or those of `_modify`."""
        from hitdice_device.screens.number import Number

        ui = self.ui
        method, *args = what if callable(what[0]) else (self._modify,) + what
        put_back = remember(self)  # a second try after a MemoryError restores only the top screen

        def take(number: int) -> None:
            put_back()
            method(*args + [number])
            ui.close()

        ui.open(Number(ui, label, self.title, (low, high), start, form, take))

    def _more(self) -> None:
        put_back = remember(self)

        def take(count: int, sides: "Any") -> None:
            put_back()
            self.add(count, sides)

        _ask_dice(self.ui, take)

    def _change(
        self, pools: "Any" = None, modifier: "int | None" = None, head: "Any" = None
    ) -> None:
        formula = self.formula
        data = head or formula.data[:STEPS]
        for at, pool in enumerate(pools or [pool.data for pool in formula.pools]):
            data += [pool] + ["+"] * bool(at)
        data += plus(formula.modifier() if modifier is None else modifier)
        self._show(self.versions[-_MOST_BACK:] + [data])

    def add(self, count: int, sides: "Any") -> None:
        pools = [pool.data for pool in self.formula.pools]
        like = [pool for pool in pools if pool[1:] == [sides]]
        if like:
            pools[pools.index(like[0])] = [like[0][0] + count, sides]
        elif len(pools) < _MOST_POOLS:
            pools.append([count, sides])
        else:
            self.ui.toast = "The tray is full"
            return
        self._change(pools)

    def _modify(self, word: str, comparison: str, number: "Any", count: int = 0) -> None:
        """It takes the place of one that does the same job."""
        new = [word, comparison, number]
        others = [one for one in self.pool.modifiers() if job_of(one) != job_of(new)]
        data = [count or self.pool.count, self.pool.data[1]]
        for modifier in sorted(others + [new], key=job_of):
            data += modifier
        self._change([pool.data for pool in self.formula.pools[:-1]] + [data])

    def _drop(self, word: str, of_two: str) -> None:
        if self.pool.count == 1:
            self._modify(of_two, "", 1, 2)
        else:
            so_far = [number for one, _, number in self.pool.modifiers() if one == word]
            self._modify(word, "", sum(so_far) + 1)

    def _plus(self, modifier: int) -> None:
        self._change(modifier=modifier)

    def _test(self, comparison: str, target: int) -> None:
        self._change(head=[self.formula.repeats, comparison, target])

    def _repeat(self, times: int) -> None:
        self._change(head=[times] + self.formula.data[1:STEPS])

    def roll(self) -> None:
        visit("dice", "roll", self.ui, "", self.formula.data)

    def back(self) -> None:
        if self.versions[1:]:
            self._show(self.versions[:-1])
        else:
            self.ui.close()

    def erase(self) -> None:
        self.ui.close()
