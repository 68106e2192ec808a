"""The menu behind Back, and the DM's part of it."""

from hitdice_device import library
from hitdice_device.screens.creature import action_row, choose_creature
from hitdice_device.screens.menu import open_rows
from hitdice_rules.action import HAND, PARTY_WIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.app import App
    from hitdice_device.screens.menu import Row

# The commonest first. An action that is not named here comes after them.
_ORDER = ("foe", "again", "resolve", "end", "retreat", "add", "loot", "day", "leave")


def _lazily(app: "App", module: str, function: str) -> "Callable[[], object]":
    """Opens a screen whose module stays on flash until then."""
    path = "hitdice_device.screens." + module
    return lambda: getattr(__import__(path, None, None, (function,)), function)(app)


def open_main(app: "App") -> None:
    game, table = app.game, app.table
    rows: list[Row] = [("Roll dice", "", _lazily(app, "free_dice", "open_dice"))]
    listed = [action for action in game.everyday if action.group == PARTY_WIDE]
    for action in sorted(listed, key=lambda action: (_ORDER + (action.verb,)).index(action.verb)):
        rows += action_row(app, action)
    if table.creatures:
        rows.insert(2, ("Anyone's options", "", lambda: choose_creature(app)))
    if app.has_rooms():
        rows.insert(1, ("Enter room", "", _lazily(app, "rooms", "choose_room")))
    if game.name == "pool" and table.creatures:
        rows.append(("Standings", "", _lazily(app, "standings", "open_standings")))
    rows += [
        ("DM's hand", "", lambda: _open_hand(app)),
        ("Settings", "", _lazily(app, "settings", "open_settings")),
        ("History", "", _lazily(app, "history", "open_history")),
        ("Redo", "" if app.ledger.undone else "✗", app.redo),
        ("Undo", "or hold Back" if app.ledger.done else "✗", app.undo),
    ]
    title = "Day %d" % table.day
    if table.room:
        title += ", room %d" % table.room
    if getattr(table, "haul", 0):
        title += ", %d gold" % table.haul
    open_rows(app, title, rows)


def _open_hand(app: "App") -> None:
    rows: list[Row] = []
    if app.table.room and app.has_rooms():
        rows.append(("This room", "notes, traps", _lazily(app, "rooms", "open_room")))
    if library.places(app.hardware.folder, "wander"):
        rows.append(("Wandering monster", "", _lazily(app, "rooms", "wander")))
    for action in app.game.actions:
        if action.group == HAND:
            rows += action_row(app, action)
    for action in app.game.actions:
        if action.group == PARTY_WIDE and action.more:
            rows += action_row(app, action, None, True)
    open_rows(app, "DM's hand", rows)
