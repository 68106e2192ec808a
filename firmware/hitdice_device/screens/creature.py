"""One creature: its card, and all that it can do or have done to it."""

from hitdice_device.screens.labels import dice_text
from hitdice_device.screens.menu import Menu, open_rows
from hitdice_device.screens.screen import Page
from hitdice_rules.action import CARE, TURN, YES_NO
from hitdice_rules.refusal import Unfit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.screens.menu import Row
    from hitdice_device.ui import Ui
    from hitdice_rules.action import Action


def action_row(ui: "Ui", action: "Action", actor: "Any" = None, more: bool = False) -> "list[Row]":
    """A menu row, or none if the action is beside the point. A refused one can still say why."""
    refusal = action.why_not(ui.table, actor)
    if isinstance(refusal, Unfit):
        return []
    label, right = action.more if more else action.label, "✗" if refusal else ""
    if action.verb == "fireball":
        label, right = actor.spell[0].upper() + actor.spell[1:], "%d left" % actor.fireballs()
    elif action.verb in ("absent", "real"):
        right = YES_NO[getattr(actor, action.asks[1].name)]
    return [(label, right, lambda: ui.ask(action.verb, [actor.id] if actor else [], more))]


def _rows(
    ui: "Ui", creature: "Any", actions: "list[Action]", group: str, more: bool = False
) -> "list[Row]":
    rows = []
    for action in actions:
        if action.group == group and (action.more or not more):
            rows += action_row(ui, action, creature, more)
    return rows


def _title(ui: "Ui", creature: "Any") -> str:
    return "%s, %s" % (creature.name, dice_text(ui, creature))


def open_card(ui: "Ui", creature: "Any") -> None:
    lines = ui.game.card(ui.table, creature)
    right = dice_text(ui, creature)
    ui.open(Page(ui, creature.name, lines, right, "options", lambda: open_options(ui, creature)))


def open_options(ui: "Ui", creature: "Any") -> None:
    everyday = ui.game.everyday
    rows = _rows(ui, creature, everyday, TURN)
    rows.append(("Card", "", lambda: open_card(ui, creature)))
    rows += _rows(ui, creature, everyday, CARE) + _rows(ui, creature, everyday, TURN, True)
    hint = "gear, edits" if ui.game.items else "real dice, edits"
    rows.append(("More…", hint, lambda: _open_more(ui, creature)))
    open_rows(ui, _title(ui, creature), rows)


def _open_more(ui: "Ui", creature: "Any") -> None:
    rare = ui.game.edits
    rows = _rows(ui, creature, rare, TURN) + _rows(ui, creature, rare, CARE)
    open_rows(ui, _title(ui, creature), rows)


def choose_creature(ui: "Ui") -> None:
    ui.open(
        Menu(
            ui,
            "Whose options?",
            ui.table.creatures[:],
            lambda creature: (creature.name, dice_text(ui, creature)),
            lambda creature: open_options(ui, creature),
        )
    )
