"""One creature: its card, and all that it can do or have done to it."""

from hitdice_device.screens.labels import dice_text
from hitdice_device.screens.menu import Menu, open_rows
from hitdice_device.screens.screen import Page
from hitdice_rules.action import CARE, TURN, YES_NO
from hitdice_rules.refusal import Unfit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.app import App
    from hitdice_device.screens.menu import Row
    from hitdice_rules.action import Action


def action_row(
    app: "App", action: "Action", actor: "Any" = None, more: bool = False
) -> "list[Row]":
    """A menu row, or none if the action is beside the point. A refused one can still say why."""
    refusal = action.why_not(app.table, actor)
    if isinstance(refusal, Unfit):
        return []
    label, right = action.more if more else action.label, "✗" if refusal else ""
    if action.verb == "fireball":
        label, right = actor.spell[0].upper() + actor.spell[1:], "%d left" % actor.fireballs()
    elif action.verb in ("absent", "real"):
        right = YES_NO[getattr(actor, action.asks[1].name)]
    return [(label, right, lambda: app.begin(action.verb, [actor.id] if actor else [], more))]


def _rows(
    app: "App", creature: "Any", actions: "list[Action]", group: str, more: bool = False
) -> "list[Row]":
    rows = []
    for action in actions:
        if action.group == group and (action.more or not more):
            rows += action_row(app, action, creature, more)
    return rows


def _title(app: "App", creature: "Any") -> str:
    return "%s, %s" % (creature.name, dice_text(app, creature))


def open_card(app: "App", creature: "Any") -> None:
    lines = app.game.card(app.table, creature)
    right = dice_text(app, creature)
    app.open(Page(app, creature.name, lines, right, "options", lambda: open_options(app, creature)))


def open_options(app: "App", creature: "Any") -> None:
    everyday = app.game.everyday
    rows = _rows(app, creature, everyday, TURN)
    rows.append(("Card", "", lambda: open_card(app, creature)))
    rows += _rows(app, creature, everyday, CARE) + _rows(app, creature, everyday, TURN, True)
    hint = "gear, edits" if app.game.items else "real dice, edits"
    rows.append(("More…", hint, lambda: _open_more(app, creature)))
    open_rows(app, _title(app, creature), rows)


def _open_more(app: "App", creature: "Any") -> None:
    rare = app.game.edits
    rows = _rows(app, creature, rare, TURN) + _rows(app, creature, rare, CARE)
    open_rows(app, _title(app, creature), rows)


def choose_creature(app: "App") -> None:
    app.open(
        Menu(
            app,
            "Whose options?",
            app.table.creatures[:],
            lambda creature: (creature.name, dice_text(app, creature)),
            lambda creature: open_options(app, creature),
        )
    )
