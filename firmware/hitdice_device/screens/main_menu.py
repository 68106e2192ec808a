"""The menu behind Back, and the DM's part of it."""

from hitdice_device.screens.creature import choose_creature, rows_by_group
from hitdice_device.storage import library
from hitdice_device.ui.menu import open_rows
from hitdice_rules.action import PARTY_WIDE, TABLE_EDIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.menu import Row
    from hitdice_device.ui.state import Ui


def open_main(ui: "Ui") -> None:
    """No row comes or goes during play, so that each keeps its place."""
    game, table = ui.game, ui.table
    (actions,) = rows_by_group(ui, False, None, (PARTY_WIDE, False))
    actions.sort(key=lambda row: (game.menu_order + row[3:4]).index(row[3]))  # by their verbs
    rows: list[Row] = [
        ("Roll dice", "", _open_dice, ui),
        actions[0],
        ("Anyone's options", "", choose_creature, ui),
        actions[1],
        ("History", "", _open_history, ui),
    ]
    if ui.has_rooms():
        rows.append(("Enter room", "", _choose_room, ui))
    rows += actions[2:]
    if game.has_standings:
        rows.append(("Standings", "", _open_standings, ui))
    hold = "or hold Back" if ui.keys.style == "four" else "or a long hold"
    rows += [
        ("DM's hand", "", open_hand, ui),
        ("Settings", _battery(ui), _open_settings, ui),
        ("Redo", "" if ui.ledger.undone else "✗", ui.act, "redo", []),
        ("Undo", hold if ui.ledger.done else "✗", ui.act, "undo", []),
    ]
    title = "Day %d" % table.day
    if table.room:
        title += ", room %d" % table.room
    if game.shared_wealth(table):
        title += ", " + game.shared_wealth(table)
    open_rows(ui, title, rows)


def _battery(ui: "Ui") -> str:
    gauge = ui.journal.hardware.battery
    charge = gauge() if gauge else None
    return "" if charge is None else "battery %d%%" % (charge // 5 * 5)


def open_hand(ui: "Ui") -> None:
    rows: list[Row] = []
    if ui.table.room and ui.has_rooms():
        rows.append(("This room", "notes, traps", _open_room, ui))
    if library.places(ui.folder, "wander"):
        rows.append(("Wandering monster", "", _wander, ui))
    groups = (TABLE_EDIT, False), (PARTY_WIDE, True)
    usual = rows_by_group(ui, False, None, *groups)
    rare = rows_by_group(ui, True, None, *groups)
    rows += usual[0] + rare[0] + usual[1] + rare[1]
    open_rows(ui, "DM's hand", rows)


# Each of these imports its screen, so that the screen takes no RAM until its row is chosen.


def _open_dice(ui: "Ui") -> None:
    from hitdice_device.screens.dice import open_dice

    open_dice(ui)


def _open_history(ui: "Ui") -> None:
    from hitdice_device.screens.history import open_history

    open_history(ui)


def _choose_room(ui: "Ui") -> None:
    from hitdice_device.screens.rooms import choose_room

    choose_room(ui)


def _open_room(ui: "Ui") -> None:
    from hitdice_device.screens.rooms import open_room

    open_room(ui)


def _wander(ui: "Ui") -> None:
    from hitdice_device.screens.rooms import wander

    wander(ui)


def _open_standings(ui: "Ui") -> None:
    from hitdice_device.screens.standings import open_standings

    open_standings(ui)


def _open_settings(ui: "Ui") -> None:
    from hitdice_device.screens.settings import open_settings

    open_settings(ui)
