"""The board's own settings, and starting afresh."""

from hitdice_device.screens.menu import Menu
from hitdice_device.screens.screen import Page
from hitdice_rules import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App

_LABELS = {"animation": "Dice tumble", "sound": "Sound", "about": "About", "new": "Change campaign"}


def open_settings(app: "App") -> None:
    def label(item: str) -> tuple[str, str]:
        switch = app.settings.get(item)
        return _LABELS[item], "" if switch is None else "on" if switch else "off"

    def choose(item: str) -> None:
        if item == "about":
            _open_about(app)
        elif item == "new":
            _confirm_new(app)
        else:
            app.toggle(item)
            menu.refresh()

    items = ["animation"] + (["sound"] if app.hardware.buzzer else []) + ["about", "new"]
    menu = Menu(app, "Settings", items, label, choose)
    app.open(menu)


def _open_about(app: "App") -> None:
    ledger = app.ledger
    lines = [app.game.title, "Campaign " + ledger.campaign, "%d actions" % ledger.head]
    app.open(Page(app, "Hit Dice " + VERSION, lines + ["Board: " + app.hardware.board]))


def _confirm_new(app: "App") -> None:
    """Keeping is under the cursor, so that no run of OKs can put a campaign away."""
    from hitdice_device.storage import fill

    def choose(answer: str) -> None:
        if answer == "Start a new one":
            from hitdice_device.screens.welcome import open_welcome

            open_welcome(app, True)
        elif answer == "Back to the last one":
            fill.bring_back(app.journal)
            app.go_home()
        else:
            app.close()

    answers = ["Keep this campaign", "Start a new one"]
    if fill.has_previous(app.journal):
        answers.append("Back to the last one")
    title = "The board keeps just one earlier campaign"
    app.open(Menu(app, title, answers, lambda answer: (answer, ""), choose))
