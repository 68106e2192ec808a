"""The standings, in a game that has them."""

from hitdice_device.screens.creature import open_card
from hitdice_device.ui.menu import Menu
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.state import Ui
    from hitdice_rules.table import Creature


def open_standings(ui: "Ui") -> None:
    def label(entry: "tuple[Creature, str]") -> tuple[str, str]:
        player, score = entry
        return player.name, score

    ranked = ui.game.standings(ui.table)
    if not ranked:
        raise Refused("No player is alive")
    ui.open(Menu(ui, "Standings", ranked, label, lambda entry: open_card(ui, entry[0]), ok="card"))
