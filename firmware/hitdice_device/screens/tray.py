"""Builds a pool: first its dice, then whatever is to be done with them."""

from hitdice_device.ui.layout import CENTRE, INVERSE, band, cell, columns, header
from hitdice_device.ui.menu import Menu, row_label, take_row
from hitdice_device.ui.number import LARGE, Number, stepped
from hitdice_device.ui.screen import Screen
from hitdice_device.ui.text import BIG, SMALL
from hitdice_rules import const
from hitdice_rules.action import USUAL_DICE
from hitdice_rules.dice_pool import FATE, kind_of
from hitdice_rules.formula import FIRST_STEP, MAX_REPEATS, Formula, modifier_steps, simple_formula
from hitdice_rules.record import MAX_DICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.menu import Row
    from hitdice_device.ui.state import Ui

_MAX_POOLS = const(8)
_MAX_BACK = const(12)  # changes that Back can take back
_SIZES = USUAL_DICE + (FATE, 2, 3)
_WIDTHS = (52, 60)
_PARTS, _CAPTIONS = columns(LARGE, _WIDTHS, 2), columns(band(26, SMALL.height), _WIDTHS, 2)


def roll(ui: "Ui", name: str, data: "list[Any]") -> None:
    """Roll a formula. `name` is that of a saved roll, or empty."""
    formula = Formula(data)
    ui.go_home()  # a hundred dice need the RAM that the menus hold
    pool = formula.pools[0]
    simple = [pool.count, pool.sides, formula.modifier()]
    if not name and data == simple_formula(*simple):
        ui.act("roll", simple)  # its record is half as long
    else:
        ui.act("expression", [formula.text(), name, 0, data])


def open_tray(ui: "Ui") -> None:
    ui.open(DiceQuestion(ui, lambda count, sides: ui.open(Tray(ui, simple_formula(count, sides)))))


def add_die(ui: "Ui", tray: "Tray | None", sides: int) -> None:
    if tray:
        tray.add(1, sides)
    else:
        ui.screens = [screen for screen in ui.screens if not screen.is_result]
        ui.open(Tray(ui, simple_formula(1, sides)))


class DiceQuestion(Screen):
    """Asks how many dice, and then of which size."""

    is_editor = True

    def __init__(self, ui: "Ui", then: "Callable[[int, Any], object]") -> None:
        super().__init__(ui)
        self.then, self.count, self.size, self.part = then, 1, _SIZES.index(6), 0

    def cells(self) -> "list[Cell]":
        sides = _SIZES[self.size]
        cells = [header("Which die?" if self.part else "How many dice?")]
        parts = (str(self.count), "dice"), ("d%s" % sides, "Fate" if sides == FATE else "size")
        for part, (text, caption) in enumerate(parts):
            style = CENTRE | INVERSE if part == self.part else CENTRE
            cells.append(cell(_PARTS[part], text, BIG, style))
            cells.append(cell(_CAPTIONS[part], caption, SMALL, CENTRE))
        return cells + [self.footer("next", " change")]

    def move(self, by: int) -> None:
        if self.part:
            self.size = (self.size + self.increment(by)) % len(_SIZES)
        else:
            self.count = stepped(self.count, self.increment(by), 1, MAX_DICE, self.ui.keys.repeats)

    def ok(self) -> None:
        if self.part:
            self.ui.close()
            self.then(self.count, _SIZES[self.size])
        self.part = 1

    def back(self) -> None:
        if not self.part:
            self.ui.close()
        self.part = 0


class Tray(Menu):
    """The pool so far is its title. A modifier is for the dice that were added last."""

    is_tray = is_editor = True

    def __init__(self, ui: "Ui", data: "list[Any]") -> None:
        super().__init__(ui, "", (), row_label, take_row)
        self._show([data])

    def _show(self, versions: "list[Any]") -> None:
        formula = Formula(versions[-1])  # this may refuse, so it comes before any change
        self.versions, self.formula, self.pool = versions, formula, formula.pools[-1]
        self.title, self.items, self.at, self.page = formula.text(True), self._rows(), 0, -1
        self.hints = self.footer("choose", "", "undo" if versions[1:] else "")

    def _rows(self) -> "list[Row]":
        pool, formula = self.pool, self.formula
        single, top = pool.count == 1, pool.sides
        rows: list[Row] = [
            ("Roll", "", self.roll),
            ("Advantage" if single else "Drop lowest", "", self._drop, "dl", "kh"),
            self._number_row("Plus or minus", "%+d", -999, 999, formula.modifier(), self._plus),
            ("More dice…", "", self._more),
            ("Disadvantage" if single else "Drop highest", "", self._drop, "dh", "kl"),
        ]
        if not pool.fate:
            rows += [
                self._number_row(
                    "Count successes", "%d or more", 2, top, top * 3 // 4 + 1, "", ">="
                ),
                ("Explode", "on a %d" % top, self._modify, "!", "", ""),
                self._number_row("Reroll once", "below %d", 2, top, 2, "ro", "<"),
                self._number_row("Reroll always", "below %d", 2, top, 2, "r", "<"),
                self._number_row("Least face", "%d", 2, top, 2, "mi", ""),
            ]
        middle = [one.kept * (one.score(1) + one.score(one.sides)) // 2 for one in formula.pools]
        target = sum(middle) + formula.modifier()
        return rows + [
            self._number_row("Test the total", "%d or more", -999, 3999, target, self._test, ">="),
            self._number_row("Roll under", "%d or less", -999, 3999, target, self._test, "<="),
            self._number_row("Repeat", "%d times", 2, MAX_REPEATS, 2, self._repeat),
        ]

    def _number_row(self, label: str, *question: "Any") -> "Row":
        return (label + "…", "", self._ask, label) + question

    def _ask(self, label: str, form: str, low: int, high: int, start: int, *what: "Any") -> None:
        """`what` takes the number: a method and its first arguments, or those of `_modify`."""
        ui = self.ui
        method, *args = what if callable(what[0]) else (self._modify,) + what

        def take(number: int) -> None:
            method(*args + [number])
            ui.close()

        ui.open(Number(ui, label, self.title, (low, high), start, form, take))

    def _more(self) -> None:
        self.ui.open(DiceQuestion(self.ui, self.add))

    def _change(
        self, pools: "Any" = None, modifier: "int | None" = None, head: "Any" = None
    ) -> None:
        formula = self.formula
        data = head or formula.data[:FIRST_STEP]
        for at, pool in enumerate(pools or [pool.data for pool in formula.pools]):
            data += [pool, "+"] if at else [pool]
        data += modifier_steps(formula.modifier() if modifier is None else modifier)
        self._show(self.versions[-_MAX_BACK:] + [data])

    def add(self, count: int, sides: "Any") -> None:
        pools = [pool.data for pool in self.formula.pools]
        like = [pool for pool in pools if pool[1:] == [sides]]
        if like:
            pools[pools.index(like[0])] = [like[0][0] + count, sides]
        elif len(pools) < _MAX_POOLS:
            pools.append([count, sides])
        else:
            self.ui.toast = "The tray is full"
            return
        self._change(pools)

    def _modify(self, word: str, comparison: str, number: "Any", count: int = 0) -> None:
        """Add a modifier to the last pool, in place of any that does the same job."""
        new = [word, comparison, number]
        others = [one for one in self.pool.modifiers() if kind_of(one) != kind_of(new)]
        data = [count or self.pool.count, self.pool.data[1]]
        for modifier in sorted(others + [new], key=kind_of):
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
        self._change(head=[times] + self.formula.data[1:FIRST_STEP])

    def roll(self) -> None:
        roll(self.ui, "", self.formula.data)

    def back(self) -> None:
        if self.versions[1:]:
            self._show(self.versions[:-1])
        else:
            self.ui.close()

    def erase(self) -> None:
        self.ui.close()
