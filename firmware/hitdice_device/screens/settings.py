"""The board's own settings, and the way to change the campaign."""

from hitdice_device.ui.menu import Menu
from hitdice_device.ui.page import Page
from hitdice_rules import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.state import Ui

_LABELS = {
    "quick": "Quick turns",
    "animation": "Dice tumble",
    "sound": "Sound",
    "about": "About",
    "new": "Change campaign",
}


def open_settings(ui: "Ui") -> None:
    def label(item: str) -> tuple[str, str]:
        switch = ui.settings.get(item)
        return _LABELS[item], "" if switch is None else "on" if switch else "off"

    def choose(item: str) -> None:
        if item == "about":
            _open_about(ui)
        elif item == "new":
            from hitdice_device.screens.campaigns import open_campaigns

            open_campaigns(ui)
        else:
            ui.toggle(item)
            ui.forget_table()
            menu.refresh()

    items = ["quick", "animation", "sound", "about", "new"]
    if not ui.journal.hardware.buzzer:
        items.remove("sound")
    menu = Menu(ui, "Settings", items, label, choose)
    ui.open(menu)


def _open_about(ui: "Ui") -> None:
    ledger = ui.ledger
    actions = "%d action%s" % (ledger.head, "" if ledger.head == 1 else "s")
    lines = [ui.game.title, "Campaign " + ledger.campaign, actions]
    ui.open(Page(ui, "Hit Dice " + VERSION, lines + ["Board: " + ui.journal.hardware.board]))
