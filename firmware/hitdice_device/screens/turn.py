"""A turn card: someone's name, large, over their real choices and what each would cost."""

from hitdice_device.screens.labels import chance_text, creature_label, dice_and_marks, short_name
from hitdice_device.ui.layout import HEADER, LINE, SMALL_ROWS, cell
from hitdice_device.ui.menu import Menu, row_label, take_row
from hitdice_device.ui.text import BIG, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.menu import Row
    from hitdice_device.ui.state import Ui
    from hitdice_rules.table import Creature


class Turn(Menu):
    boxes, font = SMALL_ROWS, SMALL
    top: "Cell"

    def heading(self, pages: str) -> "Cell":
        return self.top

    def stays_in_turn(self, event: str) -> bool:
        if event == "ok":
            return self.items[self.at][2] is not _open_options
        return event in ("", "up", "down", "back")


def open_turn(ui: "Ui", actor: "Any", target: "Any" = None) -> None:
    """With no actor, the card is the whole party's. With no choices, open the usual menu."""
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
        (_open_options if fight else _open_card)(ui, actor)
        return
    if actor:
        passing = game.find("pass")
        if passing and not passing.why_not(table, actor):
            if table.standing(1 - actor.side)[1:]:
                rows.append(("Another target…", "", _choose_target, ui, actor, target))
            rows.append((passing.label, "", ui.act, "pass", [actor.id]))
        elif not fight:
            rows.append(("Card", "", _open_card, ui, actor))
        rows.append(("More…", "", _open_options, ui, actor))
        title, right = actor.name, dice_and_marks(ui, actor)
    else:
        title, right = "Round %d" % table.round, ""
    card = Turn(ui, title, rows, row_label, take_row)
    card.top = cell(HEADER, title, BIG, 0, right)
    ui.open(card)


def _choose_target(ui: "Ui", actor: "Creature", target: "Creature") -> None:
    """List the enemies, and open the turn card again with the chosen one as its target."""

    def label(enemy: "Creature") -> tuple[str, str]:
        return creature_label(ui, enemy)

    def choose(enemy: "Creature") -> None:
        del ui.screens[-2:]
        open_turn(ui, actor, enemy)

    enemies = ui.table.standing(1 - actor.side)
    at = (enemies.index(target) + 1) % len(enemies)
    ui.open(Menu(ui, actor.name + ": Target?", enemies, label, choose, at))


def _open_card(ui: "Ui", creature: "Creature") -> None:
    from hitdice_device.screens.creature import open_card

    open_card(ui, creature)


def _open_options(ui: "Ui", creature: "Creature") -> None:
    from hitdice_device.screens.creature import open_options

    open_options(ui, creature)
