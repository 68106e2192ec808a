"""The table at a glance, with the likely next action one press away."""

from hitdice_device.layout import (
    BODY,
    CENTRE,
    INVERSE,
    NORMAL_ROWS,
    band,
    cell,
    columns,
    header,
    picture,
    rows,
)
from hitdice_device.screens.labels import chance_text, dice_text, short_name
from hitdice_device.screens.screen import Screen
from hitdice_device.screens.upcoming import upcoming
from hitdice_device.text import NORMAL, SMALL
from hitdice_rules.table import DEAD, FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.layout import Box, Cell
    from hitdice_device.text import Font
    from hitdice_device.ui import Ui
    from hitdice_rules.table import Creature


def _divider(fb: "Any", x: int, y: int, _: str) -> None:
    fb.vline(x, y, BODY.height, 1)


class Home(Screen):
    """The cursor is on the header or on a creature. On an enemy of whoever is next, it aims."""

    def __init__(self, ui: "Ui") -> None:
        super().__init__(ui)
        self.next = upcoming(ui)
        self.sides = (ui.table.side(PARTY), ui.table.side(FOE))
        self.stops: list[Any] = list(ui.table.creatures)
        self.cursor = self.next.target if self.next.aims() else None
        if not self.cursor:
            self.stops.insert(0, None)
        if ui.stop >= 0:
            self._point()
        self.texts: dict[str, tuple[str, str]] = {}
        if self.sides[FOE]:
            self._share_the_width()

    def _share_the_width(self) -> None:
        """Each side's column is as wide as its longest name calls for."""
        party = max([len(player.name) for player in self.sides[PARTY]] + [4]) + 6
        foes = max([min(12, len(foe.name)) for foe in self.sides[FOE]]) + 4
        split = min(76, 126 * party // (party + foes))
        left, between, right = columns(BODY, (split, 1, 125 - split), 1)
        self.rows = (rows(left, SMALL), rows(right, SMALL))
        self.divider = picture(between, _divider)

    def ahead(self) -> list[str]:
        turn = [
            "hitdice_device.acting",
            "hitdice_device.screens.result",
            "hitdice_device.storage.seed",
        ]
        menus = ["hitdice_device.screens.main_menu", "hitdice_device.screens.asking"]
        return turn + self.ui.game.everyday_modules() + menus

    def aiming(self) -> bool:
        cursor, offer = self.cursor, self.next
        if not cursor or not offer.aims():
            return False
        return bool(cursor.side != offer.actor.side and cursor.standing())

    def cells(self) -> "list[Cell]":
        cursor, offer = self.cursor, self.next
        if cursor and not self.aiming():
            top = header(cursor.name, dice_text(self.ui, cursor))
            deed = "options" if self.sides[FOE] or cursor.state == DEAD else "card"
        else:
            deed, _, aside = offer.words()
            aside = aside or chance_text(self.ui, offer.verb, offer.answers)
            top = header(offer.title(), aside, 0 if cursor else INVERSE)
            deed = deed or (offer.verb if offer.target else "do it")
        cells = [top]
        if self.sides[FOE]:
            cells += self._column(self.sides[PARTY], self.rows[PARTY], SMALL)
            cells.append(self.divider)
            cells += self._column(self.sides[FOE], self.rows[FOE], SMALL)
        elif self.sides[PARTY]:
            cells += self._column(self.sides[PARTY], NORMAL_ROWS, NORMAL)
        else:
            cells.append(cell(band(8, NORMAL.height), self.ui.game.title, NORMAL, CENTRE))
            cells.append(cell(band(20, SMALL.height), "Nobody is here yet", SMALL, CENTRE))
        cells.append(self.footer(deed, "" if len(self.stops) > 1 else None, "menu"))
        return cells

    def _column(
        self, creatures: "list[Creature]", boxes: "list[Box]", font: "Font"
    ) -> "list[Cell]":
        cells = []
        first, count, shown = 0, len(creatures), len(boxes)
        if count > shown:
            shown -= 1  # the last row numbers the page
            for focus in (self.next.target, self.next.actor, self.cursor):
                if focus and focus.side == creatures[0].side:
                    first = creatures.index(focus) // shown * shown
            pages = "▼ %d/%d" % (first // shown + 1, (count + shown - 1) // shown)
            cells.append(cell(boxes[-1], pages, SMALL, CENTRE))
        for box, creature in zip(boxes, creatures[first : first + shown]):
            left, right = self.texts.get(creature.id) or self._texts(creature)
            cells.append(cell(box, left, font, INVERSE if creature is self.cursor else 0, right))
        return cells

    def _texts(self, creature: "Creature") -> tuple[str, str]:
        left, right = creature.name, dice_text(self.ui, creature)
        if self.sides[FOE]:
            left = short_name(creature)
            if creature is self.next.actor:
                left = "►" + left
            elif creature.order:
                left = "✓" + left
        else:
            left, right = self.ui.game.player_row(self.ui.table, creature, right)
        if creature.conditions:
            right += "*" if self.sides[FOE] else " " + creature.conditions[0][:12]
        self.texts[creature.id] = (left, right)
        return left, right

    def move(self, by: int) -> None:
        self.ui.stop = (self.stops.index(self.cursor) + by) % len(self.stops)
        self._point()

    def _point(self) -> None:
        self.cursor = self.stops[self.ui.stop]
        if self.aiming():
            self.next.aim(self.cursor)

    def ok(self) -> None:
        if not self.cursor or self.aiming():
            self.next.take()
            return
        from hitdice_device.screens import creature

        if self.sides[FOE] or self.cursor.state == DEAD:
            creature.open_options(self.ui, self.cursor)
        else:
            creature.open_card(self.ui, self.cursor)

    def back(self) -> None:
        from hitdice_device.screens import main_menu

        main_menu.open_main(self.ui)
