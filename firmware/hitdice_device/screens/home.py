"""The table at a glance, with the likely next action one press away."""

from hitdice_device.screens.labels import chance_text, versus
from hitdice_device.screens.roster import Roster
from hitdice_device.screens.suggestion import suggestion
from hitdice_device.ui.layout import CENTRE, INVERSE, STRIP, TALL, band, cell, header
from hitdice_device.ui.screen import Screen
from hitdice_device.ui.text import NORMAL, SMALL
from hitdice_rules.table import DEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui

_LOG = "What happened?"


class Home(Screen):
    """The cursor starts on the suggested action. Moving it to an enemy makes that the target."""

    def __init__(self, ui: "Ui") -> None:
        super().__init__(ui)
        suggested = self.suggestion = suggestion(ui)
        self.roster = Roster(ui, suggested.actor)
        living = [one for side, _ in self.roster.sides for one in side if one.state != DEAD]
        if suggested.can_change_target():
            enemies = [one for one in living if one.side != suggested.actor.side]
            living = enemies + [one for one in living if one.side == suggested.actor.side]
        self.stops: list[Any] = [None] + living + ([_LOG] if self.roster.fight else [])
        number = self.roster.fight and not suggested.outcome and ui.table.round
        self.round = "round %d" % number if number else ""
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        suggested = self.suggestion
        cursor = self.cursor = self.stops[self.ui.home_cursor]
        self.aiming = cursor not in (None, _LOG) and suggested.can_change_target()
        self.aiming = self.aiming and cursor.side != suggested.actor.side and cursor.standing()
        if suggested.can_change_target():
            suggested.set_target(cursor if self.aiming else suggested.usual_target)

    def _heading(self) -> tuple[str, str, str]:
        """The header's left and right text, and what OK does."""
        ui, cursor, suggested, now = self.ui, self.cursor, self.suggestion, self.round
        if cursor is _LOG:
            return _LOG, now, "read"
        if cursor and not self.aiming:
            return cursor.name, ui.game.dice_of(cursor) if cursor.standing() else "", "open"
        if suggested.needs_choice and not cursor:
            return suggested.title(), now if suggested.actor else "", "choose"
        if not suggested.target:
            return suggested.title(), now, "do it"
        title = versus(suggested.actor, suggested.target, 100) if self.roster.box is TALL else ""
        title = title or "%s →\n%s" % (suggested.actor.name, suggested.target.name)
        ok_hint = "choose" if suggested.needs_choice else suggested.verb
        return title, chance_text(ui, suggested.verb, suggested.answers), ok_hint

    def cells(self) -> "list[Cell]":
        title, aside, ok_hint = self._heading()
        roster, cursor = self.roster, self.cursor
        if roster.box is TALL:
            cells = [cell(STRIP, title, SMALL, INVERSE, aside)]
        else:
            lit = cursor is _LOG or not (cursor or roster.fight)
            cells = [header(title, aside, INVERSE if lit else 0)]
        cells += roster.cells(cursor, self.suggestion.target)
        if not self.ui.table.creatures:
            cells.append(cell(band(8, NORMAL.height), self.ui.game.title, NORMAL, CENTRE))
            cells.append(cell(band(20, SMALL.height), "Nobody is here yet", SMALL, CENTRE))
        moves = "▲log ▼" if roster.fight and not cursor else "" if self.stops[1:] else None
        return cells + [self.footer(ok_hint, moves, "menu")]

    def stays_in_turn(self, event: str) -> bool:
        if event == "ok":
            return self.aiming or not self.cursor
        return event in ("", "up", "down")

    def move(self, by: int) -> None:
        self.ui.home_cursor = (self.ui.home_cursor + by) % len(self.stops)
        self._follow_cursor()

    def ok(self) -> None:
        if self.cursor is _LOG:
            from hitdice_device.screens.history import open_history

            open_history(self.ui)
        elif self.aiming or not self.cursor:
            self.suggestion.take()
        else:
            from hitdice_device.screens.turn import open_turn

            open_turn(self.ui, self.cursor)

    def back(self) -> None:
        from hitdice_device.screens import main_menu

        main_menu.open_main(self.ui)
