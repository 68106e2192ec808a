"""What gets a screen of its own after a result: a level, a title, an epitaph, a lapsed attack."""

from hitdice_device.storage.past import Past
from hitdice_device.ui import pictures
from hitdice_device.ui.layout import CENTRE, HEADER, band, cell, columns, picture, rows
from hitdice_device.ui.page import Page
from hitdice_device.ui.screen import Screen
from hitdice_device.ui.text import BIG, NORMAL
from hitdice_rules.story import tell
from hitdice_rules.table import DEAD, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui
    from hitdice_rules.record import Record
    from hitdice_rules.story import Note
    from hitdice_rules.table import Creature, Table


def open_fanfares(ui: "Ui", notes: "list[Note]", fallen: list[str]) -> None:
    lapses = [note.text for note in notes if note.kind == "lapse"]
    if lapses:
        ui.open(Page(ui, "Too late", lapses, ok="go on"))
    for note in reversed(notes):
        if note.kind != "lapse":
            ui.open(Fanfare(ui, note))
    for player in reversed(fallen):
        ui.open(Epitaph(ui, ui.table.get(player)))


class Fanfare(Screen):
    def __init__(self, ui: "Ui", note: "Note") -> None:
        super().__init__(ui)
        self.name = note.who
        self.picture = "star" if note.kind == "level" else "crown"
        self.big, self.small = note.parts

    def cells(self) -> "list[Cell]":
        left, middle, right = columns(band(5, BIG.height), (16, 92, 16))
        return [
            cell(HEADER, self.name, BIG, CENTRE),
            picture(left, pictures.icon, self.picture),
            cell(middle, self.big, BIG, CENTRE),
            picture(right, pictures.icon, self.picture),
            cell(band(26, NORMAL.height), self.small, NORMAL, CENTRE),
            self.footer("go on", None),
        ]

    def move(self, by: int) -> None:
        self.back()


class Epitaph(Screen):
    def __init__(self, ui: "Ui", player: "Creature") -> None:
        super().__init__(ui)
        self.player = player
        self.beaten = ui.table.is_fight_lost()  # the fight must end before a new hero comes
        self.slayer = ""
        self._search: Iterator[str] | None = _search_for_slayer(ui, player.id)

    def prepare(self) -> bool:
        """One record at a time, so that the loop can unload the rules that each one has needed."""
        if not self._search:
            return False
        try:
            self.slayer = next(self._search)
        except StopIteration:
            self._search = None
        return True

    def cells(self) -> "list[Cell]":
        ui = self.ui
        fate = ["Slain by", self.slayer] if self.slayer else ["Fell to", "mischance"]
        lines = [ui.game.rank(ui.table, self.player)] + fate + ["on day %d" % ui.table.day]
        left, middle, right = columns(band(0, 40), (16, 96, 16))
        cells = [cell(HEADER, "RIP " + self.player.name, BIG, CENTRE)]
        for box in (left, right):
            cells.append(picture(rows(box, BIG)[1], pictures.icon, "grave"))
        cells += [cell(box, line, NORMAL, CENTRE) for box, line in zip(rows(middle, NORMAL), lines)]
        hint = "▼new hero" if self.ui.keys.style == "four" else "▼new"
        return cells + [self.footer("go on", None if self.beaten else hint)]

    def move(self, by: int) -> None:
        if not self.beaten:
            self.ui.ask("replace", [self.player.id])


def _search_for_slayer(ui: "Ui", fallen: str) -> "Iterator[str]":
    """Yields "" for each record that it reads, and last the name of whoever felled this id."""
    past, state = Past(ui.journal), DEAD
    for move in reversed(ui.ledger.done):
        found = past.find(move.number)
        one = found and found[1].find(fallen)
        if not (found and one):
            break
        if one.state != state or state == UP:  # no other record can hold the blow
            state = one.state
            if slayer := _attacker_who_hit(one, found[0], found[1]):
                yield slayer
                break
            if state == UP and not found[1].choices:  # with a choice open, the blow is earlier
                break
        found = None  # free a long record before the next is read
        yield ""


def _attacker_who_hit(target: "Creature", record: "Record", table: "Table") -> str:
    story = tell(record, table, 1)
    return story.actor.name if story.hits and story.actor and target in story.targets else ""
