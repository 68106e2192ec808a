"""The menu of free rolls: the last pool, the saved ones, older ones, and a new one."""

from hitdice_device.screens.tray import add_die, open_tray, roll
from hitdice_device.storage import library, recent
from hitdice_device.ui.menu import Menu
from hitdice_rules.formula import Formula, simple_formula
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui

_FIRST = ["1d20", "", simple_formula(1, 20)]  # a recent pool is [name + text, name, formula]


def _recent(ui: "Ui") -> "list[Any]":
    """The recent pools, newest first. There is always at least one."""
    return [entry for entry in recent.of_kind(ui.journal, "dice") if _is_valid(entry)] or [_FIRST]


def _is_valid(entry: "list[Any]") -> bool:
    try:
        return len(entry) == 3 and entry[0] == entry[1] + Formula(entry[2]).text()
    except (Refused, TypeError, ValueError, LookupError):
        return False


def dice_key(ui: "Ui", key: str) -> None:
    """A die's key adds one to the tray. Roll throws what is there, or else the last pool."""
    _ensure_campaign(ui)
    tray = ui.screens[-1] if ui.screens and ui.screens[-1].is_tray else None
    if key != "roll":
        add_die(ui, tray, int(key[1:]))
    elif tray:
        tray.roll()
    else:
        roll(ui, *_recent(ui)[0][1:])


def open_dice(ui: "Ui") -> None:
    _ensure_campaign(ui)
    ui.open(DiceMenu(ui))


def _ensure_campaign(ui: "Ui") -> None:
    """Rolls are logged, so a board with no campaign begins an empty one."""
    if not ui.journal.ledger:
        from hitdice_device.storage.fill import start_game

        start_game(ui.journal)


class DiceMenu(Menu):
    """An item is a recent entry, a saved roll's place in the library, or None for a new pool."""

    def __init__(self, ui: "Ui") -> None:
        last, *older = _recent(ui)
        older = [entry for entry in older if not entry[1]]
        items = [last] + library.places(ui.folder, "roll") + older + [None]
        super().__init__(ui, "Roll dice", items, self._label, self._choose)

    def back(self) -> None:
        self.ui.close()
        if not (self.ui.screens or self.ui.table.peopled):
            self.ui.wants_welcome = True

    def cells(self) -> "list[Cell]":
        self.hints = self.footer("roll" if self.items[self.at] else "build")
        return super().cells()

    def _entry(self, item: "Any") -> "Any":
        """[name, formula]."""
        if type(item) is not int:
            return item[1:]
        return library.read(self.ui.folder, item)[:2]

    def _label(self, item: "Any") -> tuple[str, str]:
        if not item:
            return "New pool…", ""
        name, data = self._entry(item)
        text = Formula(data).text(not name)
        return (name, text if len(text) < 12 else text[:10] + "…") if name else (text, "")

    def _choose(self, item: "Any") -> None:
        if item:
            roll(self.ui, *self._entry(item))
        else:
            open_tray(self.ui)
