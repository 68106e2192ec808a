"""The first screen of a board with no campaign: which game, or only dice."""

from hitdice_device.layout import footer
from hitdice_device.screens.menu import Menu, visit
from hitdice_device.screens.screen import BUTTONS
from hitdice_device.storage import fill
from hitdice_rules.game import GAMES
from hitdice_rules.ledger import Ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui import Ui

_EARLIER = ("", "The earlier one…")


class Welcome(Menu):
    def back(self) -> None:
        """There is no table to go back to."""


def start(ui: "Ui", game: str = GAMES[0][0]) -> None:
    """Begin a campaign, unless the one here is of that game and has never been used."""
    if not ui.journal.ledger or ui.game.name != game or not ui.ledger.is_blank():
        campaign = "".join(["%02x" % (ui.journal.generator().face(256) - 1) for _ in range(6)])
        ui.forget_table()
        fill.start(ui.journal, lambda: Ledger.start(game, campaign, usual=True))


def open_welcome(ui: "Ui", afresh: bool = False) -> None:
    def choose(entry: tuple[str, str]) -> None:
        if entry is _EARLIER:
            visit("campaigns", "open_earlier", ui)
        elif entry[0]:
            start(ui, entry[0])
            ui.go_home()
        else:
            visit("dice", "open_dice", ui)

    entries = list(GAMES)
    if not afresh:
        entries += [_EARLIER] if fill.has_previous(ui.journal) else []
        entries.append(("", "Just roll dice"))
    ledger = ui.journal.ledger
    at = [name for name, _ in GAMES].index(ledger.game.name) if ledger else 0
    kind = Menu if afresh else Welcome
    menu = kind(ui, "Hit Dice: which game?", entries, lambda entry: (entry[1], ""), choose, at)
    if not afresh:
        menu.hints = footer(menu.hints.text, BUTTONS[ui.keys.style][2])
    ui.open(menu)
