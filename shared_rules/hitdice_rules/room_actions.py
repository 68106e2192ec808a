"""The actions for what the DM prepared on the laptop: rooms, wandering monsters and traps.

P20 is a numbered rule in docs/rules.md.
"""

from hitdice_rules import checks, seating
from hitdice_rules.action import (
    CREATURES,
    DATA,
    NUMBER,
    TABLE_EDIT,
    TEXT,
    UNLISTED,
    Action,
    Ask,
    action,
)
from hitdice_rules.common import MAX_ROOM, roll_and_sum
from hitdice_rules.refusal import NotApplicable, Refused, require_integer, require_list
from hitdice_rules.table import MAX_FOES, MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.play import Play
    from hitdice_rules.record import Value
    from hitdice_rules.rooms import Amount
    from hitdice_rules.table import Creature, Definition, Table

ACTIONS: list[Action] = []


def _seat_groups(play: "Play", groups: "list[Value]") -> None:
    """Add groups of foes to the table. Each is [monster, count] or [monster, count, gold for each].

    The count and the gold may be rolls: see `rooms.roll_amount`.
    """
    from hitdice_rules.rooms import roll_amount  # late, so that a board's menus do not load it

    for group in require_list(groups, "list of foes"):
        monster, count = require_list(require_list(group, "group of foes")[:2], "group of foes", 2)
        if not isinstance(count, (list, tuple)):
            require_integer(count, 1, MAX_FOES, "number of foes")
        count = roll_amount(play, count)
        require_integer(count, 0, MAX_FOES, "number of foes")
        if count:
            seating.seat_foes(play, monster, count, "", group[2] if len(group) > 2 else 0)


@action(
    ACTIONS, 13, "enter", "Enter room", "Room {0}: {1}", UNLISTED,
    Ask("room", NUMBER, "Which room?", (1, MAX_ROOM)),
    Ask("name", TEXT, "", default=""),
    Ask("foes", DATA, "", default=[]),
    Ask("treasure", DATA, "", default=0),
)  # fmt: skip
def enter(play: "Play", room: int, name: str, foes: "list[Value]", treasure: "Amount") -> None:
    """Leave the current room and enter another (P20).

    `foes` and `treasure` stock the room only on the first visit. On a later visit, the room holds
    whatever the table remembers of it.
    """
    table = play.table
    if not checks.is_fight_over(table):
        raise Refused("The fight is not over", "End it, or flee.")
    from hitdice_rules import holdings, rooms

    seating.leave_room(play)
    play.set(table, "room", room)
    if not table.has_visited(room):
        play.set(table, "visited", table.visited_with(room, True))
        _seat_groups(play, foes)
        holdings.transfer(
            play, holdings.OUTSIDE, holdings.FLOOR, rooms.roll_amount(play, treasure, True)
        )
    elif table.rooms == "remember":
        rooms.recall(play, room)
    rooms.forget(play, room)


@action(
    ACTIONS, 14, "wander", "Wandering monster", "Wandering monster", UNLISTED,
    Ask("table", DATA, ""),
)  # fmt: skip
def wander(play: "Play", entries: "list[Value]") -> None:
    """Roll on a wandering-monster table, and add the foes that come (P20).

    Each entry is a [monster, count] group, or [] for nothing.
    """
    if not require_list(entries, "table"):
        raise Refused("There is no wandering-monster table", "Prepare one on the laptop.")
    entry = entries[roll_and_sum(play, (1, len(entries))) - 1]
    _seat_groups(play, [entry] if entry else [])


def _require_any_visited(table: "Table") -> None:
    if int(table.visited, 16) < 2:  # no bit is set but bit 0, which holds a house rule
        raise NotApplicable("No room has been entered")


def _require_visited(table: "Table", room: int, earlier: object) -> None:
    if not table.has_visited(room):
        raise Refused("Room %d has not been entered" % room)


@action(
    ACTIONS, 15, "restock", "Restock room", "Room {0} is stocked again", TABLE_EDIT,
    Ask(
        "room", NUMBER, "Which room?", (1, MAX_ROOM),
        lambda table, _: table.room or 1, _require_visited,
    ),
    check=_require_any_visited,
)  # fmt: skip
def restock(play: "Play", room: int) -> None:
    """Mark a room as unvisited and forget its contents, so that entering it stocks it again."""
    from hitdice_rules import rooms

    play.set(play.table, "visited", play.table.visited_with(room, False))
    rooms.forget(play, room)


@action(
    ACTIONS, 202, "spring", "Spring a trap", "{0} catches {1}", UNLISTED,
    Ask("trap", DATA, ""),
    Ask("targets", CREATURES, "On whom?", (1, MAX_PLAYERS + MAX_FOES), [], checks.require_standing),
)  # fmt: skip
def spring(play: "Play", trap: "Definition", targets: "list[Creature]") -> None:
    """Run a trap's action on each target in turn, with separate rolls.

    A trap is [name, verb, that action's args after the victim].
    """
    _, verb, args = require_list(trap, "trap", 3)
    if verb not in ("harm", "trap", "risk") or len({target.id for target in targets}) < len(
        targets
    ):
        raise Refused("A trap harms or tests each victim once", "Name each of them once.")
    action = play.table.game.action(verb)
    for target in targets:
        action.rule(
            play, *action.answers(play.table, [target.id] + list(require_list(args, "trap")))
        )
