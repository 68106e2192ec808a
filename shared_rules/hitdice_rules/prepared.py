"""Actions that play out the rooms that the laptop prepared (P20)."""

from hitdice_rules import roster, seating
from hitdice_rules.action import (
    CREATURES,
    DATA,
    HAND,
    NUMBER,
    TEXT,
    UNLISTED,
    Action,
    Ask,
    action,
)
from hitdice_rules.common import MOST_ROOM, roll_prepared
from hitdice_rules.refusal import Refused, Unfit, listed, whole_number
from hitdice_rules.table import MOST_FOES, MOST_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Table

ACTIONS: list[Action] = []


def _meet(play: "Play", groups: "list[list[Any]]") -> None:
    """Seat [monster, count] groups, which may end with the gold that each of them carries."""
    from hitdice_rules.rooms import amount  # a board's menus can do without it

    for group in listed(groups, "list of foes"):
        monster, count = listed(listed(group, "group of foes")[:2], "group of foes", 2)
        if not isinstance(count, (list, tuple)):
            whole_number(count, 1, MOST_FOES, "number of foes")
        count = amount(play, count)
        whole_number(count, 0, MOST_FOES, "number of foes")
        if count:
            seating.seat_foes(play, monster, count, "", group[2] if group[2:] else 0)


@action(
    ACTIONS, 13, "enter", "Enter room", "Room {0}: {1}", UNLISTED,
    Ask("room", NUMBER, "Which room?", (1, MOST_ROOM)),
    Ask("name", TEXT, "", default=""),
    Ask("foes", DATA, "", default=[]),
    Ask("treasure", DATA, "", default=0),
)  # fmt: skip
def enter(play: "Play", room: int, name: str, foes: "list[list[Any]]", treasure: "Any") -> None:
    """P20. A room is stocked only the first time. After that it has what it remembers."""
    table = play.table
    if not roster.is_over(table):
        raise Refused("The fight is not over", "End it, or flee.")
    from hitdice_rules import holdings, rooms

    seating.leave(play)
    play.set(table, "room", room)
    if not table.has_visited(room):
        play.set(table, "visited", table.marked(room, True))
        _meet(play, foes)
        holdings.transfer(
            play, holdings.OUTSIDE, holdings.FLOOR, rooms.amount(play, treasure, True)
        )
    elif table.rooms == "remember":
        rooms.recall(play, room)
    rooms.forget(play, room)


@action(
    ACTIONS, 14, "wander", "Wandering monster", "Wandering monster", UNLISTED,
    Ask("table", DATA, ""),
)  # fmt: skip
def wander(play: "Play", entries: "list[list[Any]]") -> None:
    """P20. Each entry is a [monster, count] group, or [] for nothing."""
    if not listed(entries, "table"):
        raise Refused("There is no wandering-monster table", "Prepare one on the laptop.")
    entry = entries[roll_prepared(play, (1, len(entries))) - 1]
    _meet(play, [entry] if entry else [])


def _some_room_is_visited(table: "Table") -> None:
    if int(table.visited, 16) < 2:
        raise Unfit("No room has been entered")


def _visited(table: "Table", room: int, earlier: "list[Any]") -> None:
    if not table.has_visited(room):
        raise Refused("Room %d has not been entered" % room)


@action(
    ACTIONS, 15, "restock", "Restock room", "Room {0} is stocked again", HAND,
    Ask("room", NUMBER, "Which room?", (1, MOST_ROOM), lambda t, _: t.room or 1, _visited),
    check=_some_room_is_visited,
)  # fmt: skip
def restock(play: "Play", room: int) -> None:
    from hitdice_rules import rooms

    play.set(play.table, "visited", play.table.marked(room, False))
    rooms.forget(play, room)


@action(
    ACTIONS, 202, "spring", "Spring a trap", "{0} catches {1}", UNLISTED,
    Ask("trap", DATA, ""),
    Ask("targets", CREATURES, "On whom?", (1, MOST_PLAYERS + MOST_FOES), [], roster.is_standing),
)  # fmt: skip
def spring(play: "Play", trap: "list[Any]", targets: "list[Creature]") -> None:
    """A trap is [name, verb, the answers after its victim]. Each victim has a roll of their own."""
    _, verb, args = listed(trap, "trap", 3)
    if verb not in ("harm", "trap", "risk") or len({one.id for one in targets}) < len(targets):
        raise Refused("A trap harms or tests each victim once", "Name each of them once.")
    action = play.table.game.action(verb)
    for one in targets:
        action.rule(play, *action.answers(play.table, [one.id] + list(listed(args, "trap"))))
