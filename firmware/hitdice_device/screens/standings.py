"""The pool game's standings."""

from hitdice_device.screens.creature import open_card
from hitdice_device.screens.menu import Menu
from hitdice_rules import exact
from hitdice_rules.pool.experience import standings
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App
    from hitdice_rules.pool.state import PoolCreature


def open_standings(app: "App") -> None:
    def label(player: "PoolCreature") -> tuple[str, str]:
        title = " ★" if player.id == app.table.master else ""
        return player.name + title, "L%d  %d XP" % (player.level, exact.whole(player.xp))

    ranked = standings(app.table)
    if not ranked:
        raise Refused("No player is alive")
    app.open(Menu(app, "Standings", ranked, label, lambda one: open_card(app, one), ok="card"))
