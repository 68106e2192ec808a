"""Short texts about creatures, for narrow places."""

from hitdice_device.ui.text import SMALL, fit
from hitdice_rules.table import UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.state import Ui
    from hitdice_rules.action import Answers
    from hitdice_rules.table import Creature

_STATES = ("away", "down", "†", "fled", "yields")


def marks(ui: "Ui", creature: "Creature") -> tuple[str, ...]:
    """How a creature stands, or why it has no dice to roll, in ever shorter forms."""
    if creature.state == UP and not creature.absent:
        return ui.game.status_texts(ui.table, creature)
    return (_STATES[creature.state],)


def dice_and_marks(ui: "Ui", creature: "Creature") -> str:
    dice, signs = ui.game.dice_of(creature), marks(ui, creature)[:2][-1]
    return signs if dice in signs or not creature.standing() else dice + " " + signs


def creature_label(ui: "Ui", creature: "Creature") -> tuple[str, str]:
    return creature.name, dice_and_marks(ui, creature)


def short_name(name: str, room: int) -> str:
    """H.Chief 2, where the small font has no room for Hobgoblin Chief 2."""
    if SMALL.width(name) <= room:
        return name
    words = name.split()
    if words[1:] and not words[1].isdigit():
        short = name[0] + "." + " ".join(words[1:])
        name = short if words[-1].isdigit() or SMALL.width(short) <= room else name
    return fit(name, room, SMALL)[1]


def versus(actor: "Creature", target: "Creature", room: int) -> str:
    """Brand→G.Toad. Whichever name is the shorter leaves its room to the other."""
    whole = "%s→%s" % (actor.name, target.name)
    if SMALL.width(whole) <= room:
        return whole
    first = short_name(actor.name, max(room // 2, room - SMALL.width(target.name)) - 6) + "→"
    return first + short_name(target.name, room - SMALL.width(first))


def chance_text(ui: "Ui", verb: str, answers: "Answers") -> str:
    chance = ui.game.chance(ui.table, verb, answers)
    return ("%d%%" if chance[1] else "~%d%%") % chance[0] if chance else ""
