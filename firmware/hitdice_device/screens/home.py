"""The table at a glance, with the likely next action one press away."""

from hitdice_device.screens.labels import chance_text, dice_text, short_name
from hitdice_device.screens.screen import TOP, Screen, header
from hitdice_device.text import NORMAL, SMALL
from hitdice_device.view import CENTRE, INVERSE, PICTURE
from hitdice_rules.table import DEAD, FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.app import App
    from hitdice_device.view import Cell

ROWS = 5
USUAL_PARTY = 4


def _divider(fb: "Any", x: int, y: int, _: str) -> None:
    fb.vline(x, y, 40, 1)


class Next:
    """The likely next action. In a fight the rules know it; otherwise it is the next to set up."""

    def __init__(self, app: "App") -> None:
        self.app = app
        table = app.table
        self.verb, self.args = app.game.suggest(table, app.ledger.done) or self._set_up()
        self.actor: Any = table.find(self.args[0]) if self.args else None
        self.answers: list[Any] = []
        self.target: Any = None
        if self.verb == "resolve" or len(self.args) > 1:
            self.answers = app.game.action(self.verb).answers(table, self.args, False)
            matchup = app.game.matchup(table, self.verb, self.answers)
            if matchup:
                self.actor, self.target = matchup

    def _set_up(self) -> "tuple[str, list[Any]]":
        app = self.app
        party = app.table.side(PARTY)
        dead = [player for player in party if player.state == DEAD]
        done = app.ledger.done
        last = getattr(app.game.find(done[-1][1], False), "verb", "") if done else ""
        if dead and (len(dead) == len(party) or last in ("end", "retreat", "replace", "tend")):
            return "replace", [dead[0].id]
        if not party or (len(party) < USUAL_PARTY and last == "add"):
            return "add", []
        return "enter" if app.has_rooms() else "foe", []

    def aims(self) -> bool:
        """Whether the target is still the player's to choose."""
        return bool(self.target and self.args)

    def aim(self, target: "Any") -> None:
        if target is not self.target:
            self.target = target
            listed = isinstance(self.args[-1], list)
            self.args[-1] = [target.id] if listed else target.id
            self.answers[len(self.args) - 1] = [target] if listed else target

    def deed(self) -> str:
        """A word or two for the footer."""
        if self.verb == "fireball":
            return str(self.actor.spell)
        if self.verb == "declare":
            return "plan " + str(self.args[1].replace("Plain ", "").lower())
        return self.verb if self.target else "do it"

    def title(self) -> str:
        if self.target:
            return "%s → %s" % (self.actor.name, self.target.name)
        if self.verb == "replace":
            return "New %s for %s" % (self.actor.kind or "character", self.actor.name)
        label = self.app.game.action(self.verb).label
        return "%s: %s" % (self.actor.name, label) if self.actor else label

    def take(self) -> None:
        if self.verb == "enter":
            from hitdice_device.screens import rooms

            rooms.choose_room(self.app)
        elif self.target:
            self.app.act(self.verb, self.args)
        else:
            self.app.begin(self.verb, self.args)


class Home(Screen):
    """The cursor is on the header or on a creature. On an enemy of whoever is next, it aims."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.next = Next(app)
        self.sides = (app.table.side(PARTY), app.table.side(FOE))
        self.stops: list[Any] = self.sides[PARTY] + self.sides[FOE]
        self.cursor = self.next.target if self.next.aims() else None
        if not self.cursor:
            self.stops.insert(0, None)
        self.texts: dict[str, tuple[str, str]] = {}
        self.split = 0

    def _split(self) -> int:
        """Each side's column is as wide as its longest name calls for."""
        party = max([len(player.name) for player in self.sides[PARTY]] + [4]) + 6
        foes = max([min(12, len(foe.name)) for foe in self.sides[FOE]]) + 4
        return min(76, 126 * party // (party + foes))

    def aiming(self) -> bool:
        cursor, upcoming = self.cursor, self.next
        if not cursor or not upcoming.aims():
            return False
        return bool(cursor.side != upcoming.actor.side and cursor.standing())

    def cells(self) -> "list[Cell]":
        cursor, upcoming = self.cursor, self.next
        if cursor and not self.aiming():
            top = header(cursor.name, dice_text(self.app, cursor))
            deed = "options" if self.sides[FOE] or cursor.state == DEAD else "card"
        else:
            chance = chance_text(self.app, upcoming.verb, upcoming.answers)
            if upcoming.verb == "again":
                chance = "round %d" % self.app.table.round
            top = header(upcoming.title(), chance, 0 if cursor else INVERSE)
            deed = upcoming.deed()
        cells = [top]
        if self.sides[FOE]:
            split = self.split = self.split or self._split()
            self._column(cells, self.sides[PARTY], (0, split), ROWS, SMALL)
            cells.append((split + 1, TOP, 1, 40, _divider, "", "", PICTURE))
            self._column(cells, self.sides[FOE], (split + 3, 125 - split), ROWS, SMALL)
        elif self.sides[PARTY]:
            self._column(cells, self.sides[PARTY], (0, 128), 4, NORMAL)
        else:
            cells.append((0, 24, 128, 10, NORMAL, self.app.game.title, "", CENTRE))
            cells.append((0, 36, 128, 8, SMALL, "Nobody is here yet", "", CENTRE))
        cells.append(self.footer(deed, "" if len(self.stops) > 1 else None, "menu"))
        return cells

    def _column(
        self,
        cells: "list[Cell]",
        creatures: "list[Any]",
        column: tuple[int, int],
        rows: int,
        font: "Any",
    ) -> None:
        x, width = column
        first, count = 0, len(creatures)
        if count > rows:
            rows -= 1
            for focus in (self.next.target, self.next.actor, self.cursor):
                if focus and focus.side == creatures[0].side:
                    first = creatures.index(focus) // rows * rows
            pages = "▼ %d/%d" % (first // rows + 1, (count + rows - 1) // rows)
            cells.append(
                (x, TOP + rows * font.height, width, font.height, SMALL, pages, "", CENTRE)
            )
        y = TOP
        for creature in creatures[first : first + rows]:
            left, right = self.texts.get(creature.id) or self._texts(creature)
            style = INVERSE if creature is self.cursor else 0
            cells.append((x, y, width, font.height, font, left, right, style))
            y += font.height

    def _texts(self, creature: "Any") -> tuple[str, str]:
        left, right = creature.name, dice_text(self.app, creature)
        if self.sides[FOE]:
            left = short_name(creature)
            if creature is self.next.actor:
                left = "►" + left
            elif getattr(creature, "order", 0):
                left = "✓" + left
        else:
            if creature.id == getattr(self.app.table, "master", ""):
                left += " ★"
            if getattr(creature, "level", 1) > 1:
                right = "L%d %s  %s" % (creature.level, creature.kind, right)
            elif creature.standing() and getattr(creature, "size", 0) > creature.die:
                right += " of d%d" % creature.size
            else:
                right = creature.kind + "  " + right
        if getattr(creature, "conditions", None):
            right += "*" if self.sides[FOE] else " " + creature.conditions[0][:12]
        self.texts[creature.id] = (left, right)
        return left, right

    def move(self, by: int) -> None:
        self.cursor = self.stops[(self.stops.index(self.cursor) + by) % len(self.stops)]
        if self.aiming():
            self.next.aim(self.cursor)

    def ok(self) -> None:
        if not self.cursor or self.aiming():
            self.next.take()
            return
        from hitdice_device.screens import creature

        if self.sides[FOE] or self.cursor.state == DEAD:
            creature.open_options(self.app, self.cursor)
        else:
            creature.open_card(self.app, self.cursor)

    def back(self) -> None:
        from hitdice_device.screens import main_menu

        main_menu.open_main(self.app)
