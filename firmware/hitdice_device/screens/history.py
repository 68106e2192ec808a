"""Recent actions, newest first, each with its round."""

from hitdice_device.layout import LINE, SMALL_ROWS
from hitdice_device.past import Past
from hitdice_device.screens.menu import Menu
from hitdice_device.text import SMALL
from hitdice_device.ui import MOST_NOTES
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui import Ui


def open_history(ui: "Ui", number: int = 0) -> None:
    """With the cursor on the newest record, or on the one with this number."""
    if ui.ledger.head < max(1, ui.journal.oldest):
        raise Refused("Nothing has happened yet")
    ui.go_home()  # a menu beneath it would take room that long records need
    ui.open(History(ui, ui.ledger.head - number if number else 0))


class History(Menu):
    boxes, font = SMALL_ROWS, SMALL
    wraps = False

    def __init__(self, ui: "Ui", at: int) -> None:
        numbers = range(ui.ledger.head, max(1, ui.journal.oldest) - 1, -1)
        super().__init__(ui, "History", numbers, self.summary, self.show, at, "details")
        self.past = Past(ui)

    def summary(self, number: int) -> tuple[str, str]:
        story, game = self.past.story(number), self.ui.game
        if not story:
            return "Not kept on this board", ""
        right = story.verdict.lower() or (str(story.totals[0]) if story.totals else "")
        right, lead = (story.sign + " " + right).strip(), ""
        table = story.table
        if table.in_fight() and table.round and story.record.code in game.moves and not story.came:
            lead = "R%d " % table.round
        matchup = story.throws and game.matchup(story.table, story.verb, story.answers)
        if matchup:
            from hitdice_device.screens.labels import versus

            room = LINE - 4 - SMALL.width(lead + right)
            return lead + versus(matchup[0], matchup[1], room), right
        return lead + story.title, right

    def show(self, number: int) -> None:
        story = self.past.story(number, MOST_NOTES)
        if not story:
            raise Refused("That action is not kept on this board")
        if story.is_free_roll():
            story.keep_only_words()
            story.number = number
            self.ui.go_home()  # a small heap has no room for both the dice and the history
            self.ui.showing = story
        else:
            from hitdice_device.screens.result import Result

            self.ui.open(Result(self.ui, story, False))
