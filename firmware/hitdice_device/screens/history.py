"""Recent actions, newest first. Their words come from walking a copy of the table backwards."""

from hitdice_device.screens.labels import short_name
from hitdice_device.screens.menu import Menu
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.story import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui import Ui
    from hitdice_rules.record import Record
    from hitdice_rules.story import Story
    from hitdice_rules.table import Table


def open_history(ui: "Ui") -> None:
    if ui.ledger.head < max(1, ui.journal.oldest):
        raise Refused("Nothing has happened yet")
    ui.open(History(ui))


class History(Menu):
    wraps = False

    def __init__(self, ui: "Ui") -> None:
        numbers = range(ui.ledger.head, max(1, ui.journal.oldest) - 1, -1)
        super().__init__(ui, "History", numbers, self.summary, self.show, ok="details")
        # The copy, and the last record that it includes. It is taken out while it is changed, so
        # that a MemoryError cannot leave it half done.
        self.past: list[tuple[Table, int]] = []

    def fetch(self, number: int) -> "Record":
        record = self.ui.journal.fetch(number)
        if not record:
            raise Damaged
        return record

    def story(self, number: int) -> "Story | None":
        table, at = self.past.pop() if self.past else (self.ui.table.copy(), self.ui.ledger.head)
        try:
            record, story = None, None
            while at >= number:
                record = self.fetch(at)
                table.revert(record.changes)
                at -= 1
            while at < number - 1:
                table.apply(self.fetch(at + 1).changes)
                at += 1
            story = tell(record or self.fetch(number), table)
        except Damaged:
            pass
        self.past.append((table, at))
        return story

    def summary(self, number: int) -> tuple[str, str]:
        story = self.story(number)
        if not story:
            return "Not kept on this board", ""
        total = str(story.totals[0]) if story.totals else ""
        matchup = story.throws and self.ui.game.matchup(story.table, story.verb, story.answers)
        title = "→".join(map(short_name, matchup)) if matchup else story.title
        return title, story.verdict.lower() or total

    def show(self, number: int) -> None:
        story = self.story(number)
        if not story:
            raise Refused("That action is not kept on this board")
        from hitdice_device.screens.result import Result

        self.ui.open(Result(self.ui, story, False))
