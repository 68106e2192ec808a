"""Says what has just been undone or redone, and how to take that back."""

from hitdice_device.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.state import Ui
    from hitdice_rules.story import Story


def open_undone(ui: "Ui", story: "Story") -> None:
    _, number, title = story.record.args[:3]
    if title.startswith("Roll "):
        title = _roll_in_words(ui, number) or title
        if not ui.table.peopled:  # the players chose "Just roll dice", so go back to the dice
            from hitdice_device.screens.dice import open_dice

            open_dice(ui)
    if story.verb == "undo":
        ui.open(Page(ui, "Undone", [title], "Redo: in menu"))
    else:
        ui.open(Page(ui, "Redone", [title]))


def _roll_in_words(ui: "Ui", number: int) -> str:
    """Such as "Roll 4d6 drop lowest", if that record is the roll of a formula."""
    record = ui.journal.fetch(number)
    if not record or record.code != ui.game.action("expression").code:
        return ""
    _, name, _, data, _ = ui.game.action("expression").answers(ui.table, record.args, False)
    if not data or type(data[0]) is not int:  # release 1.0 kept no formula
        return ""
    from hitdice_rules.formula import Formula

    return ("Roll %s %s" % (Formula(data).text(True), name)).strip()
