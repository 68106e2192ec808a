"""Short texts about creatures, for narrow places."""

from hitdice_rules.table import UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui import Ui
    from hitdice_rules.table import Creature

_STATES = ("away", "down", "†", "fled", "yields")


def dice_text(ui: "Ui", creature: "Creature") -> str:
    """A creature's dice, or why it has none to roll."""
    if creature.state == UP and not creature.absent:
        return ui.game.dice_of(creature)
    return _STATES[creature.state]


def short_name(creature: "Creature") -> str:
    """H.Chief 2, where there is no room for Hobgoblin Chief 2."""
    name = creature.name
    words = name.split()
    if creature.side and len(name) > 10 and len(words) > 1 and not words[1].isdigit():
        return name[0] + "." + " ".join(words[1:])
    return name


def chance_text(ui: "Ui", verb: str, answers: "list[Any]") -> str:
    chance = ui.game.chance(ui.table, verb, answers)
    return ("%d%%" if chance[1] else "~%d%%") % chance[0] if chance else ""
