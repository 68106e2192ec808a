"""The first screen of a board with no campaign: which game, or only dice."""

from hitdice_device.screens.menu import Menu
from hitdice_rules.game import GAMES
from hitdice_rules.ledger import Ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App

_EARLIER = ("", "The last campaign")


class Welcome(Menu):
    def back(self) -> None:
        if len(self.app.screens) > 1:
            self.app.close()


def start(app: "App", game: str) -> None:
    """Begin a campaign, unless the one here is of that game and has never been used."""
    ledger = app.journal.ledger
    if not ledger or ledger.game.name != game or ledger.table.peopled:
        campaign = "".join(["%02x" % (app.generator().face(256) - 1) for _ in range(6)])
        app.start(Ledger.start(game, campaign))


def open_welcome(app: "App", afresh: bool = False) -> None:
    from hitdice_device.storage import fill  # here, since nested imports take much of the stack

    def choose(entry: tuple[str, str]) -> None:
        if entry is _EARLIER:
            fill.bring_back(app.journal)
            app.go_home()
        elif entry[0]:
            start(app, entry[0])
            app.go_home()
        else:
            from hitdice_device.screens.free_dice import open_dice

            if not app.journal.ledger:
                start(app, GAMES[0][0])
            open_dice(app)

    entries = list(GAMES)
    if not afresh:
        entries += [_EARLIER] if fill.has_previous(app.journal) else []
        entries.append(("", "Just roll dice"))
    ledger = app.journal.ledger
    at = [name for name, _ in GAMES].index(ledger.game.name) if ledger else 0
    menu = Welcome(app, "Hit Dice: which game?", entries, lambda entry: (entry[1], ""), choose, at)
    if not afresh:
        menu.hints = menu.hints[:6] + (menu.hints[6][0].split()[0], 0)
    app.open(menu)
