"""Changing the campaign. A board keeps one earlier one, and asks before it drops the only copy."""

from hitdice_device.layout import LINE
from hitdice_device.screens.confirm import Confirm
from hitdice_device.screens.menu import open_rows, visit
from hitdice_device.screens.page import Page
from hitdice_device.storage import earlier, fill
from hitdice_device.text import SMALL, fit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.screens.menu import Row
    from hitdice_device.ui import Ui


def open_campaigns(ui: "Ui") -> None:
    """Keeping is under the cursor, so that no run of OKs can put a campaign away."""
    rows: list[Row] = [("Keep this campaign", "", ui.close)]
    rows.append(("Start a new one", "", _may_drop, ui, _afresh))
    if fill.has_previous(ui.journal):
        rows.append(("The earlier one…", "", open_earlier, ui))
        rows.append(("Drop the earlier one", "", _may_drop, ui, _drop, True))
    open_rows(ui, "The board keeps just one earlier campaign", rows)


def _afresh(ui: "Ui") -> None:
    ui.go_home()  # a small heap has no room for these menus beside another game
    visit("welcome", "open_welcome", ui, True)


def open_earlier(ui: "Ui") -> None:
    def bring_back() -> None:
        fill.bring_back(ui.journal)
        ui.go_home()

    title, party, day = earlier.describe(ui.journal)
    ui.screens = ui.screens[-1:]  # likewise
    ui.open(Page(ui, title, [party], "day %d" % day if day else "", "play it", bring_back))


def _may_drop(ui: "Ui", then: "Callable[[Ui], object]", always: bool = False) -> None:
    if fill.has_previous(ui.journal) and (always or not ui.ledger.is_blank()):
        only_here = earlier.is_only_here(ui.folder + "/previous")
        if only_here or always:
            _, party, day = earlier.describe(ui.journal)
            why = fit("Day %d: %s" % (day, party), LINE, SMALL)[1]
            why += "\nNo laptop has all of it" * only_here
            ui.open(Confirm(ui, "Drop the earlier campaign for good?", why, lambda: then(ui)))
            return
    then(ui)


def _drop(ui: "Ui") -> None:
    earlier.drop(ui.journal)
    ui.go_home()
    ui.toast = "The earlier campaign is gone"
