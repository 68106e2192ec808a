"""The menu behind Back, and the DM's part of it."""

from hitdice_device.screens.creature import action_row, choose_creature, rows_by_group
from hitdice_device.screens.menu import open_rows
from hitdice_rules.action import HAND, PARTY_WIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.screens.menu import Row
    from hitdice_device.ui import Ui

# The commonest first. An action that is not named here comes after them.
_ORDER = ("foe", "again", "resolve", "end", "retreat", "add", "loot", "day", "leave")


def _lazily(ui: "Ui", module: str, function: str) -> "Callable[[], object]":
    """Opens a screen whose module stays on flash until then."""
    path = "hitdice_device.screens." + module
    return lambda: getattr(__import__(path, None, None, (function,)), function)(ui)


def open_main(ui: "Ui") -> None:
    game, table = ui.game, ui.table
    rows: list[Row] = [("Roll dice", "", _lazily(ui, "free_dice", "open_dice"))]
    listed = [(one.verb, action_row(ui, one)) for one in game.everyday if one.group == PARTY_WIDE]
    for _, row in sorted(listed, key=lambda one: (_ORDER + one[:1]).index(one[0])):
        rows += row
    if table.creatures:
        rows.insert(2, ("Anyone's options", "", lambda: choose_creature(ui)))
    if ui.has_rooms():
        rows.insert(1, ("Enter room", "", _lazily(ui, "rooms", "choose_room")))
    if game.name == "pool" and table.creatures:
        rows.append(("Standings", "", _lazily(ui, "standings", "open_standings")))
    rows += [
        ("DM's hand", "", lambda: _open_hand(ui)),
        ("Settings", "", _lazily(ui, "settings", "open_settings")),
        ("History", "", _lazily(ui, "history", "open_history")),
        ("Redo", "" if ui.ledger.undone else "✗", lambda: ui.act("redo", [])),
        ("Undo", "or hold Back" if ui.ledger.done else "✗", lambda: ui.act("undo", [])),
    ]
    title = "Day %d" % table.day
    if table.room:
        title += ", room %d" % table.room
    if getattr(table, "haul", 0):
        title += ", %d gold" % table.haul
    open_rows(ui, title, rows)


def _open_hand(ui: "Ui") -> None:
    from hitdice_device import library

    rows: list[Row] = []
    if ui.table.room and ui.has_rooms():
        rows.append(("This room", "notes, traps", _lazily(ui, "rooms", "open_room")))
    if library.places(ui.folder, "wander"):
        rows.append(("Wandering monster", "", _lazily(ui, "rooms", "wander")))
    groups = (HAND, False), (PARTY_WIDE, True)
    usual = rows_by_group(ui, ui.game.everyday, None, *groups)
    rare = rows_by_group(ui, ui.game.rare, None, *groups)
    rows += usual[0] + rare[0] + usual[1] + rare[1]
    open_rows(ui, "DM's hand", rows)
