"""The board's own settings, and starting afresh."""

from hitdice_device.screens.menu import Menu
from hitdice_device.screens.screen import Page
from hitdice_rules import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui import Ui

_LABELS = {"animation": "Dice tumble", "sound": "Sound", "about": "About", "new": "Change campaign"}


def open_settings(ui: "Ui") -> None:
    def label(item: str) -> tuple[str, str]:
        switch = ui.settings.get(item)
        return _LABELS[item], "" if switch is None else "on" if switch else "off"

    def choose(item: str) -> None:
        if item == "about":
            _open_about(ui)
        elif item == "new":
            _confirm_new(ui)
        else:
            ui.toggle(item)
            menu.refresh()

    items = ["animation"] + (["sound"] if ui.journal.hardware.buzzer else []) + ["about", "new"]
    menu = Menu(ui, "Settings", items, label, choose)
    ui.open(menu)


def _open_about(ui: "Ui") -> None:
    ledger = ui.ledger
    lines = [ui.game.title, "Campaign " + ledger.campaign, "%d actions" % ledger.head]
    ui.open(Page(ui, "Hit Dice " + VERSION, lines + ["Board: " + ui.journal.hardware.board]))


def _confirm_new(ui: "Ui") -> None:
    """Keeping is under the cursor, so that no run of OKs can put a campaign away."""
    from hitdice_device.storage import fill

    def choose(answer: str) -> None:
        if answer == "Start a new one":
            from hitdice_device.screens.welcome import open_welcome

            open_welcome(ui, True)
        elif answer == "Back to the last one":
            fill.bring_back(ui.journal)
            ui.go_home()
        else:
            ui.close()

    answers = ["Keep this campaign", "Start a new one"]
    if fill.has_previous(ui.journal):
        answers.append("Back to the last one")
    title = "The board keeps just one earlier campaign"
    ui.open(Menu(ui, title, answers, lambda answer: (answer, ""), choose))
