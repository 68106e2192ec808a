"""One creature: its card, and all that it can do or have done to it."""

from hitdice_device.screens.labels import creature_label, dice_and_marks
from hitdice_device.ui.menu import Menu, open_rows
from hitdice_device.ui.page import Page
from hitdice_rules.action import CREATURE_EDIT, TURN, YES_NO
from hitdice_rules.game import actions_in
from hitdice_rules.refusal import NotApplicable, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.menu import Row
    from hitdice_device.ui.state import Ui
    from hitdice_rules.action import Action
    from hitdice_rules.table import Creature


def action_row(ui: "Ui", action: "Action", actor: "Any" = None, more: bool = False) -> "list[Row]":
    """A menu row, or none if the action never suits this actor. A refused one is marked ✗."""
    refusal = action.why_not(ui.table, actor)
    if actor and type(refusal) is NotApplicable:
        return []
    label, right = action.options_label if more else action.label, "✗" if refusal else ""
    if action.verb in ("absent", "real"):
        right = YES_NO[getattr(actor, action.asks[1].name)]
    label, right = not more and ui.game.action_row(action, actor) or (label, right)
    return [(label, right, ui.ask, action.verb, [actor.id] if actor else [], more)]


def rows_by_group(
    ui: "Ui", rare: bool, actor: "Any", *groups: tuple[str, bool]
) -> "list[list[Row]]":
    """The rows of each (group, whether to ask for options too), in one pass over the catalog."""
    rows: list[list[Row]] = [[] for _ in groups]
    for module in ui.game.action_modules(rare):
        _, present = ui.game.action_index(module)
        for at, (group, more) in enumerate(groups):
            for action in actions_in(module) if group in present else ():
                if action.group == group and (action.options_label or not more):
                    rows[at] += action_row(ui, action, actor, more)
    return rows


def open_card(ui: "Ui", creature: "Creature") -> None:
    lines = ui.game.card(ui.table, creature)
    right = dice_and_marks(ui, creature)
    ui.open(Page(ui, creature.name, lines, right, "options", lambda: open_options(ui, creature)))


def open_options(ui: "Ui", creature: "Creature") -> None:
    groups = (TURN, False), (CREATURE_EDIT, False), (TURN, True)
    turns, care, with_options = rows_by_group(ui, False, creature, *groups)
    card = [("Card", "", open_card, ui, creature)]
    more = [("More…", "gear, edits", open_more, ui, creature)]
    rows = turns + card + care + with_options + more
    open_rows(ui, creature.name, rows)


def open_more(ui: "Ui", creature: "Creature") -> None:
    turns, care = rows_by_group(ui, True, creature, (TURN, False), (CREATURE_EDIT, False))
    open_rows(ui, creature.name, turns + care)


def choose_creature(ui: "Ui") -> None:
    if not ui.table.creatures:
        raise Refused("Nobody is here yet")
    ui.open(
        Menu(
            ui,
            "Whose options?",
            ui.table.creatures[:],
            lambda creature: creature_label(ui, creature),
            lambda creature: open_options(ui, creature),
        )
    )
