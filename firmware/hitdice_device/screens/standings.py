"""The pool game's standings."""

from hitdice_device.screens.creature import open_card
from hitdice_device.screens.menu import Menu
from hitdice_rules import exact
from hitdice_rules.pool.experience import standings
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui import Ui
    from hitdice_rules.pool.state import PoolCreature


def open_standings(ui: "Ui") -> None:
    def label(player: "PoolCreature") -> tuple[str, str]:
        title = " ★" if player.id == ui.table.master else ""
        return player.name + title, "L%d  %d XP" % (player.level, exact.whole(player.xp))

    ranked = standings(ui.table)
    if not ranked:
        raise Refused("No player is alive")
    ui.open(Menu(ui, "Standings", ranked, label, lambda one: open_card(ui, one), ok="card"))
