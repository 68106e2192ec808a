"""Recent actions, newest first. Their words come from walking a copy of the table backwards."""

from hitdice_device.screens.labels import short_name
from hitdice_device.screens.menu import Menu
from hitdice_device.screens.result import Result
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.story import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App
    from hitdice_rules.record import Record
    from hitdice_rules.story import Story


def open_history(app: "App") -> None:
    if app.ledger.head < max(1, app.journal.oldest):
        raise Refused("Nothing has happened yet")
    app.open(History(app))


class History(Menu):
    wraps = False

    def __init__(self, app: "App") -> None:
        numbers = range(app.ledger.head, max(1, app.journal.oldest) - 1, -1)
        super().__init__(app, "History", numbers, self.summary, self.show, ok="details")
        self.table = app.table.copy()
        self.number = app.ledger.head  # of the last record that the copy includes

    def fetch(self, number: int) -> "Record":
        record = self.app.journal.fetch(number)
        if not record:
            raise Damaged
        return record

    def story(self, number: int) -> "Story | None":
        try:
            record = None
            while self.number >= number:
                record = self.fetch(self.number)
                self.table.revert(record.changes)
                self.number -= 1
            while self.number < number - 1:
                self.table.apply(self.fetch(self.number + 1).changes)
                self.number += 1
            return tell(record or self.fetch(number), self.table)
        except Damaged:
            return None

    def summary(self, number: int) -> tuple[str, str]:
        story = self.story(number)
        if not story:
            return "Not kept on this board", ""
        total = str(story.totals[0]) if story.totals else ""
        matchup = story.throws and self.app.game.matchup(self.table, story.verb, story.answers)
        title = "→".join(map(short_name, matchup)) if matchup else story.title
        return title, story.verdict.lower() or total

    def show(self, number: int) -> None:
        story = self.story(number)
        if not story:
            raise Refused("That action is not kept on this board")
        self.app.open(Result(self.app, story, False))
