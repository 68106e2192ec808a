"""The table at a glance, with the likely next action one press away."""

from hitdice_device.layout import CENTRE, INVERSE, STRIP, TALL, band, cell, header
from hitdice_device.screens.labels import chance_text, versus
from hitdice_device.screens.roster import Roster
from hitdice_device.screens.screen import Screen
from hitdice_device.screens.upcoming import upcoming
from hitdice_device.text import NORMAL, SMALL
from hitdice_rules.table import DEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.layout import Cell
    from hitdice_device.ui import Ui

_LOG = "What happened?"


class Home(Screen):
    """The cursor starts on the offer. On an enemy of whoever is next, it aims."""

    def __init__(self, ui: "Ui") -> None:
        super().__init__(ui)
        offer = self.next = upcoming(ui)
        self.roster = Roster(ui, offer.actor)
        living = [one for side, _ in self.roster.sides for one in side if one.state != DEAD]
        if offer.aims():
            enemies = [one for one in living if one.side != offer.actor.side]
            living = enemies + [one for one in living if one.side == offer.actor.side]
        self.stops: list[Any] = [None] + living + [_LOG] * self.roster.fight
        number = self.roster.fight and not offer.outcome and ui.table.round
        self.round = "round %d" % number if number else ""
        self._point()

    def ahead(self) -> list[str]:
        turn = [
            "hitdice_device.acting",
            "hitdice_device.screens.result",
            "hitdice_device.storage.seed",
            "hitdice_device.screens.turn",
        ]
        menus = ["hitdice_device.screens.main_menu", "hitdice_device.screens.asking"]
        return turn + self.ui.game.everyday_modules() + menus

    def _point(self) -> None:
        offer = self.next
        cursor = self.cursor = self.stops[self.ui.stop]
        self.aiming = cursor not in (None, _LOG) and offer.aims()
        self.aiming = self.aiming and cursor.side != offer.actor.side and cursor.standing()
        if offer.aims():
            offer.aim(cursor if self.aiming else offer.usual)

    def _heading(self) -> tuple[str, str, str]:
        """Its left and right, and what OK does."""
        ui, cursor, offer, now = self.ui, self.cursor, self.next, self.round
        if cursor is _LOG:
            return _LOG, now, "read"
        if cursor and not self.aiming:
            return cursor.name, ui.game.dice_of(cursor) if cursor.standing() else "", "open"
        if offer.opens and not cursor:
            return offer.title(), now if offer.actor else "", "choose"
        if not offer.target:
            return offer.title(), now, "do it"
        title = versus(offer.actor, offer.target, 100) if self.roster.box is TALL else ""
        title = title or "%s →\n%s" % (offer.actor.name, offer.target.name)
        deed = "choose" if offer.opens else offer.verb
        return title, chance_text(ui, offer.verb, offer.answers), deed

    def cells(self) -> "list[Cell]":
        title, aside, deed = self._heading()
        roster, cursor = self.roster, self.cursor
        if roster.box is TALL:
            cells = [cell(STRIP, title, SMALL, INVERSE, aside)]
        else:
            lit = cursor is _LOG or not (cursor or roster.fight)
            cells = [header(title, aside, INVERSE if lit else 0)]
        cells += roster.cells(cursor, self.next.target)
        if not self.ui.table.creatures:
            cells.append(cell(band(8, NORMAL.height), self.ui.game.title, NORMAL, CENTRE))
            cells.append(cell(band(20, SMALL.height), "Nobody is here yet", SMALL, CENTRE))
        moves = "▲log ▼" if roster.fight and not cursor else "" if self.stops[1:] else None
        return cells + [self.footer(deed, moves, "menu")]

    def move(self, by: int) -> None:
        self.ui.stop = (self.ui.stop + by) % len(self.stops)
        self._point()

    def ok(self) -> None:
        if self.cursor is _LOG:
            from hitdice_device.screens.history import open_history

            open_history(self.ui)
        elif self.aiming or not self.cursor:
            self.next.take()
        else:
            from hitdice_device.screens.turn import open_turn

            open_turn(self.ui, self.cursor)

    def back(self) -> None:
        from hitdice_device.screens import main_menu

        main_menu.open_main(self.ui)
