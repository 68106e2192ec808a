"""Changing the campaign. A board keeps one earlier one, and asks before it drops the only copy."""

from hitdice_device.screens.welcome import open_earlier, open_welcome
from hitdice_device.storage import fill, previous
from hitdice_device.ui.confirm import Confirm
from hitdice_device.ui.layout import LINE
from hitdice_device.ui.menu import open_rows
from hitdice_device.ui.text import SMALL, fit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.ui.menu import Row
    from hitdice_device.ui.state import Ui


def open_campaigns(ui: "Ui") -> None:
    """The cursor starts on keeping it, so that repeated OKs cannot change the campaign."""
    rows: list[Row] = [
        ("Keep this campaign", "", ui.close),
        ("Start a new one", "", _start_new, ui),
    ]
    if fill.has_previous(ui.journal):
        rows += [
            ("The earlier one…", "", open_earlier, ui),
            ("Drop the earlier one", "", _confirm_drop, ui, _drop),
        ]
    open_rows(ui, "The board keeps just one earlier campaign", rows)


def _start_new(ui: "Ui") -> None:
    replaces_previous = fill.has_previous(ui.journal) and not ui.ledger.is_blank()
    if replaces_previous and previous.has_unsynced_actions(ui.folder + "/previous"):
        _confirm_drop(ui, _choose_game)
    else:
        _choose_game(ui)


def _choose_game(ui: "Ui") -> None:
    ui.go_home()
    open_welcome(ui, games_only=True)


def _confirm_drop(ui: "Ui", then: "Callable[[Ui], object]") -> None:
    _, party, day = previous.describe(ui.folder)
    why = fit("Day %d: %s" % (day, party), LINE, SMALL)[1]
    if previous.has_unsynced_actions(ui.folder + "/previous"):
        why += "\nNo laptop has all of it"
    ui.open(Confirm(ui, "Drop the earlier campaign for good?", why, lambda: then(ui)))


def _drop(ui: "Ui") -> None:
    fill.delete_previous(ui.journal)
    ui.go_home()
    ui.toast = "The earlier campaign is gone"
