"""The first screen of a board with no campaign: which game, or only dice."""

from hitdice_device.storage import fill, previous
from hitdice_device.ui.layout import footer
from hitdice_device.ui.menu import Menu, row_label, take_row
from hitdice_device.ui.page import Page
from hitdice_device.ui.screen import BUTTONS
from hitdice_rules.game import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.menu import Row
    from hitdice_device.ui.state import Ui

_TITLE = "Hit Dice: which game?"


class Welcome(Menu):
    def __init__(self, ui: "Ui", rows: "list[Row]", at: int) -> None:
        super().__init__(ui, _TITLE, rows, row_label, take_row, at)
        self.hints = footer(self.hints.text, BUTTONS[ui.keys.style][2])

    def back(self) -> None:
        """There is no table to go back to."""


def open_welcome(ui: "Ui", games_only: bool = False) -> None:
    rows: list[Row] = [(title, "", _start, ui, name) for name, title in GAMES]
    ledger = ui.journal.ledger
    at = [name for name, _ in GAMES].index(ledger.game.name) if ledger else 0
    if games_only:
        ui.open(Menu(ui, _TITLE, rows, row_label, take_row, at))
        return
    if fill.has_previous(ui.journal):
        rows.append(("The earlier one…", "", open_earlier, ui))
    rows.append(("Just roll dice", "", _roll_dice, ui))
    ui.open(Welcome(ui, rows, at))


def open_earlier(ui: "Ui") -> None:
    def play_it() -> None:
        fill.restore_previous(ui.journal)
        ui.go_home()

    title, party, day = previous.describe(ui.folder)
    del ui.screens[:-1]  # the second Back leads to the table
    ui.open(Page(ui, title, [party], "day %d" % day if day else "", "play it", play_it))


def _start(ui: "Ui", game: str) -> None:
    fill.start_game(ui.journal, game)
    ui.go_home()


def _roll_dice(ui: "Ui") -> None:
    from hitdice_device.screens.dice import open_dice

    open_dice(ui)
