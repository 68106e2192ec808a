"""A turn card: someone's name, large, over their real choices and what each would cost."""

from hitdice_device.layout import HEADER, LINE, SMALL_ROWS, cell
from hitdice_device.screens.labels import chance_text, dice_and_marks, short_name
from hitdice_device.screens.menu import Menu, row_label, take_row, visit
from hitdice_device.text import BIG, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.layout import Cell
    from hitdice_device.screens.menu import Row
    from hitdice_device.ui import Ui


class Turn(Menu):
    boxes, font = SMALL_ROWS, SMALL
    top: "Cell"

    def heading(self, pages: str) -> "Cell":
        return self.top


def open_turn(ui: "Ui", actor: "Any", target: "Any" = None) -> None:
    """With no actor, it is everyone's. One with nothing to choose gets its other screens."""
    game, table = ui.game, ui.table
    if actor and not target:
        target = table.find(game.likely_target(table, actor, ui.ledger.done))
    rows: list[Row] = []
    for label, whom, right, verb, args in game.options(table, actor, target):
        action = game.action(verb)
        take: Any = ui.ask
        if action.why_not(table, actor if args else None):
            continue
        if whom:
            answers = action.answers(table, args, False)
            if any(ask.why_not(table, one, answers) for ask, one in zip(action.asks, answers)):
                continue
            right = (right + " " + chance_text(ui, verb, answers)).strip()
            label = short_name(label, 64) + " → "
            label += short_name(whom.name, LINE - 2 - SMALL.width(label + right))
            take = ui.act
        rows.append((label, right, take, verb, args))
    fight = table.in_fight()
    if not rows:
        visit("creature", "open_options" if fight else "open_card", ui, actor)
        return
    if actor:
        passing = game.find("pass")
        if passing and not passing.why_not(table, actor):
            if table.standing(1 - actor.side)[1:]:
                aim = visit, "creature", "choose_target", ui, actor, target
                rows.append(("Another target…", "") + aim)
            rows.append((passing.label, "", ui.act, "pass", [actor.id]))
        elif not fight:
            rows.append(("Card", "", visit, "creature", "open_card", ui, actor))
        rows.append(("More…", "", visit, "creature", "open_options", ui, actor))
        title, right = actor.name, dice_and_marks(ui, actor)
    else:
        title, right = "Round %d" % table.round, ""
    card = Turn(ui, title, rows, row_label, take_row)
    card.top = cell(HEADER, title, BIG, 0, right)
    ui.open(card)
