"""Recent actions, newest first, each with its round."""

from hitdice_device.screens.labels import versus
from hitdice_device.storage.past import Past
from hitdice_device.ui.layout import LINE, SMALL_ROWS
from hitdice_device.ui.menu import Menu
from hitdice_device.ui.state import MAX_NOTES
from hitdice_device.ui.text import SMALL
from hitdice_rules.refusal import Refused
from hitdice_rules.story import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.state import Ui
    from hitdice_rules.story import Story


def open_history(ui: "Ui") -> None:
    if not ui.ledger.head:
        raise Refused("Nothing has happened yet")
    if ui.ledger.head < ui.journal.oldest:
        raise Refused("The history so far is on the laptop")
    ui.go_home()  # Back leads to the table
    ui.open(History(ui))


class History(Menu):
    boxes, font = SMALL_ROWS, SMALL
    wraps = False

    def __init__(self, ui: "Ui") -> None:
        numbers = range(ui.ledger.head, max(1, ui.journal.oldest) - 1, -1)
        super().__init__(ui, "History", numbers, self.summary, self.show, ok="details")
        self.past: Past | None = None

    def prepare(self) -> bool:
        """One row at a time, so that the loop can unload the rules that each one has needed."""
        return self.add_label()

    def _story(self, number: int, most_notes: int) -> "Story | None":
        self.past = self.past or Past(self.ui.journal)
        found = self.past.find(number)
        return tell(found[0], found[1], most_notes) if found else None

    def summary(self, number: int) -> tuple[str, str]:
        story, game = self._story(number, 1), self.ui.game
        if not story:
            return "Not kept on this board", ""
        right = story.verdict.lower() or (str(story.totals[0]) if story.totals else "")
        right, lead = (story.symbol + " " + right).strip(), ""
        table = story.table
        if (
            table.in_fight()
            and table.round
            and story.record.code in game.fight_actions
            and not story.added
        ):
            lead = "R%d " % table.round
        matchup = story.throws and game.matchup(story.table, story.verb, story.answers)
        if matchup:
            room = LINE - 4 - SMALL.width(lead + right)
            return lead + versus(matchup[0], matchup[1], room), right
        return lead + story.title, right

    def show(self, number: int) -> None:
        story = self._story(number, MAX_NOTES)
        if not story:
            raise Refused("That action is not kept on this board")
        if story.is_free_roll():
            from hitdice_device.screens.rolled import Rolled

            self.ui.open(Rolled(self.ui, story, False))
        else:
            from hitdice_device.screens.result import Result

            self.ui.open(Result(self.ui, story, False))
