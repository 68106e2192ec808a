"""Earlier actions in words, which come from walking a copy of the table backwards."""

from hitdice_device import heap
from hitdice_rules.refusal import Damaged
from hitdice_rules.story import tell
from hitdice_rules.table import DEAD, UP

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
        found = self.find(number)
        return tell(found[0], found[1], most_notes) if found else None

    def find(self, number: int) -> "tuple[Record, Table] | None":
        """A record, if it is kept, and the table before it, which holds until the next call."""
        if not self.past:
            spare = heap.spare()  # or the copy would be strewn over the room for a long record
            self.past.append((self.ui.table.copy(), self.ui.ledger.head))
            for twin, one in zip(self.past[0][0].creatures, self.ui.table.creatures):
                twin.name = one.name  # in place of an equal string
            spare.clear()
        table, at = self.past.pop()
        try:
            found = None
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
            found = record, table
        except Damaged:
            pass
        self.past.append((table, at))
        return found


def slayer(ui: "Ui", fallen: str) -> str:
    """The name of whoever felled the creature with this id, if anyone did."""
    past, state = Past(ui), DEAD
    for move in reversed(ui.ledger.done):
        found = past.find(move.number)
        one = found and found[1].find(fallen)
        if not (found and one):
            break
        if one.state != state or state == UP:  # no other needs words, which take much RAM
            story, state = tell(found[0], found[1], 1), one.state
            if story.hits and story.actor and one in story.targets:
                return story.actor.name
            if state == UP and not story.table.choices:  # or the blow came before a question
                break
        del found
    return ""
