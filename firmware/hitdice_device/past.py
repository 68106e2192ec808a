"""Earlier actions in words, which come from walking a copy of the table backwards."""

from hitdice_device import heap
from hitdice_rules.refusal import Damaged
from hitdice_rules.story import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui import Ui
    from hitdice_rules.record import Record
    from hitdice_rules.story import Story
    from hitdice_rules.table import Table


class Past:
    def __init__(self, ui: "Ui") -> None:
        self.ui = ui
        # The copy, and the last record that it includes. It is taken out while it is changed, so
        # that a MemoryError cannot leave it half done.
        self.past: list[tuple[Table, int]] = []

    def fetch(self, number: int) -> "Record":
        record = self.ui.journal.fetch(number)
        if not record:
            raise Damaged
        return record

    def story(self, number: int, most_notes: int = 1) -> "Story | None":
        """It holds only until the next is asked for. None if the board no longer keeps it."""
        if not self.past:
            spare = heap.spare()  # or the copy would be strewn over the room for a long record
            self.past.append((self.ui.table.copy(), self.ui.ledger.head))
            for twin, one in zip(self.past[0][0].creatures, self.ui.table.creatures):
                twin.name = one.name  # in place of an equal string
            spare.clear()
        table, at = self.past.pop()
        try:
            story = None
            while at > number:
                table.revert(self.fetch(at).changes)
                at -= 1
            while at < number - 1:
                table.apply(self.fetch(at + 1).changes)
                at += 1
            record = self.fetch(number)
            if at == number:
                table.revert(record.changes)
                at -= 1
            record.line = b""
            story = tell(record, table, most_notes)
        except Damaged:
            pass
        self.past.append((table, at))
        return story


def slayer(ui: "Ui", fallen: str) -> str:
    """The name of whoever last hit the creature with this id, unless something else did since."""
    past = Past(ui)
    for move in reversed(ui.ledger.done):
        story = past.story(move.number)
        if not story:
            break
        if story.hits and story.actor and fallen in [one.id for one in story.targets]:
            return story.actor.name
        answered = story.table.choices or story.verb in ui.game.aftermath
        if story.bad and story.actor and story.actor.id == fallen and not answered:
            break
    return ""
