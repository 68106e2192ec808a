"""The actions for what the DM prepared on the laptop: rooms, wandering monsters and traps.

P20 and C10 are numbered rules in docs/rules.md.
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
from hitdice_rules.names import checked_text
from hitdice_rules.refusal import NotApplicable, Refused, require_integer, require_list
from hitdice_rules.table import MAX_FOES, MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.rooms import Amount
    from hitdice_rules.table import Creature, Definition, Group, StoredItem, Table

ACTIONS: list[Action] = []


def _check_group(table: "Table", group: "Group") -> None:
    """Raise Refused unless the group has a monster, a count and, if any, a valid name."""
    monster, _ = require_list(require_list(group, "group of foes")[:2], "group of foes", 2)
    table.game.monster_fields(monster)
    if group[3:]:
        checked_text(group[3])


def _seat_groups(play: "Play", groups: "list[Group]") -> None:
    """Add groups of foes to the table. Counts and gold may be rolls: see `rooms.roll_amount`."""
    from hitdice_rules.rooms import roll_amount  # late, so that a board's menus do not load it

    for group in require_list(groups, "list of foes"):
        _check_group(play.table, group)
        monster, count = group[:2]
        if not isinstance(count, (list, tuple)):
            require_integer(count, 1, MAX_FOES, "number of foes")
        count = roll_amount(play, count)
        require_integer(count, 0, MAX_FOES, "number of foes")
        if count:
            name = group[3] if group[3:] else ""
            seating.seat_foes(play, monster, count, name, group[2] if group[2:] else 0)


@action(
    ACTIONS, 13, "enter", "Enter room", "Room {0}: {1}", UNLISTED,
    Ask("room", NUMBER, "Which room?", (1, MAX_ROOM)),
    Ask("name", TEXT, "", default=""),
    Ask("foes", DATA, "", default=[]),
    Ask("treasure", DATA, "", default=0),
    Ask("items", DATA, "", default=[]),
    Ask("waiting", DATA, "", default=[]),
    seating.DOOR,
)  # fmt: skip
def enter(
    play: "Play",
    room: int,
    name: str,
    foes: "list[Group]",
    treasure: "Amount",
    items: "list[StoredItem]",
    waiting: "list[Group]",
    door: list[int],
) -> None:
    """Leave the current room and enter another (P20).

    `foes`, `treasure`, `items` and `waiting` stock the room only on the first visit. On a later
    visit, the room holds whatever the table remembers of it.
    """
    table = play.table
    checks.require_fight_over(table)
    if (items or waiting) and "waiting" not in table.FIELDS:
        raise Refused("This game's rooms hold only foes and gold")
    from hitdice_rules import holdings, rooms

    seating.leave_room(play)
    seating.move_party(play, room, door)
    if not table.has_visited(room):
        play.set(table, "visited", table.visited_with(room, True))
        _seat_groups(play, foes)
        for item in require_list(items, "list of items"):
            table.game.with_item([], item)  # raises Refused if nobody could carry it
            checked_text(item[0] if item and isinstance(item, list) else item)
        gold = rooms.roll_amount(play, treasure, True)
        holdings.transfer(play, holdings.OUTSIDE, holdings.FLOOR, gold, items)
        for group in require_list(waiting, "list of foes"):
            _check_group(table, group)
        play.set(table, "waiting", waiting)
    elif table.rooms == "remember":
        rooms.recall(play, room)
    rooms.forget(play, room)


@action(
    ACTIONS, 16, "reveal", "Reveal", "Revealed: ", UNLISTED,
    Ask("room", NUMBER, "Which room?", (1, MAX_ROOM)),
    Ask("foes", DATA, ""),
)  # fmt: skip
def reveal(play: "Play", room: int, foes: "list[Group]") -> None:
    """Bring some of the groups that wait in the party's room to the table (C10)."""
    table = play.table
    if table.room != room:
        raise Refused("The party is not in room %d" % room)
    waiting = table.waiting[:]
    for group in require_list(foes, "list of foes") or [[]]:
        if group not in waiting:
            raise Refused("Nobody like that is waiting here")
        waiting.remove(group)
    play.set(table, "waiting", waiting)
    _seat_groups(play, foes)


@action(
    ACTIONS, 14, "wander", "Wandering monster", "Wandering monster", UNLISTED,
    Ask("table", DATA, ""),
    Ask("count", NUMBER, "", (1, 10), 1),
)  # fmt: skip
def wander(play: "Play", entries: "list[Any]", count: int) -> None:
    """Roll `count` dice on a wandering-monster table, and add the foes that come (P20).

    There is an entry for each total: see `entry_at`.
    """
    if not require_list(entries, "table"):
        raise Refused("There is no wandering-monster table", "Prepare one on the laptop.")
    total = roll_and_sum(play, (count, (len(entries) - 1) // count + 1))
    entry = entry_at(entries, total - count)
    if entry and not isinstance(entry, str):
        _seat_groups(play, [entry])


def entry_at(entries: "list[Any]", index: int) -> "Group | str":
    """Return an entry of a wandering-monster table: a group, [] for nothing, or a note's text.

    In a range, only the first entry is stored in full. Each of the others is that one's index.
    """
    if type(entries[index]) is int:
        index = entries[index]
        require_integer(index, 0, len(entries) - 1, "entry")
    entry: Group | str = entries[index]
    return entry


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
    """Mark a room as unvisited, close its doors and forget its contents, so it is stocked anew."""
    from hitdice_rules import doors, rooms

    play.set(play.table, "visited", play.table.visited_with(room, False))
    doors.close_doors(play, room)
    rooms.forget(play, room)


@action(
    ACTIONS, 202, "spring", "Spring a trap", "{0} catches {1}", UNLISTED,
    Ask("trap", DATA, ""),
    Ask("targets", CREATURES, "On whom?", (1, MAX_PLAYERS + MAX_FOES), [], checks.require_standing),
)  # fmt: skip
def spring(play: "Play", trap: "Definition", targets: "list[Creature]") -> None:
    """Run a trap's action on each target in turn, with separate rolls.

    A trap is [name, verb, that action's args after the victim]. The amount of a `harm` may be a
    roll: see `rooms.roll_amount`.
    """
    _, verb, args = require_list(trap, "trap", 3)
    if verb not in ("harm", "trap", "risk"):
        raise Refused("A trap harms or tests its victims")
    action = play.table.game.action(verb)
    require_list(args, "trap")
    for target in checks.distinct(targets):
        rolled = list(args)
        if args and verb == "harm" and isinstance(args[0], list):
            from hitdice_rules.rooms import roll_amount

            rolled[0] = min(roll_amount(play, args[0]), action.asks[1].values[1])
            if not rolled[0]:
                continue
        action.rule(play, *action.answers(play.table, [target.id] + rolled))
