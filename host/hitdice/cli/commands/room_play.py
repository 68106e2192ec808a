"""The subcommands of `room` that take actions: entering a room, and playing what is in it."""

from hitdice.campaign.library import OUTSIDE, Group, Library, group_text, level_of, name_of
from hitdice.cli.call import Call
from hitdice.cli.room_display import room_json
from hitdice.core import matching, parsing
from hitdice.core.command import DICE, arg, creature_arg, flag, number
from hitdice.core.rooms import (
    action_to_enter,
    action_to_spring,
    find_room,
    require_party_in_room,
    room_number,
)
from hitdice.errors import Misuse, Problem
from hitdice.files import rooms
from hitdice.files.wandering import MAX_LEVEL
from hitdice.words import fold, list_text
from hitdice_rules.names import item_name
from hitdice_rules.table import PARTY
from hitdice_rules.titles import name_of_group

CURRENT_ROOM_HELP = "a room's number or name (default: the room that the party is in)"
ROOM_NAMES = arg(nargs="*", metavar="ROOM", help="a room's number or name")
ALL = flag("--all", help="every room")
LEVEL = number(
    "--level",
    type=parsing.within(0, MAX_LEVEL),
    help="the level of the dungeon; rooms 100 to 199 are level 1",
)


def require_names_or_all(names: list[str], every: bool) -> None:
    """Raise Misuse unless exactly one of room names and --all was given."""
    if (every and names) or not (every or names):
        raise Misuse("name some rooms, or give --all")


def whole_room_names(library: Library, words: list[str]) -> list[str]:
    """Return the rooms that typed words name. `Great Hall` is one room, even without quotes."""
    return matching.with_names_joined(words, [room.name for room in library.rooms.values()])


def enter(
    call: Call,
    name: str = arg(metavar="ROOM", help="the room's number or name, or `outside`"),
    dice: list[int] | None = DICE,
) -> None:
    """Take the party into a room.

    The door that the party comes through stays open from then on.
    hitdice room enter 3
    hitdice room enter Guardroom --dice 2
    """
    with call.batch(dice) as batch:
        library = batch.library
        room_names = [fold(room.name) for room in library.rooms.values()]
        if fold(name) == "outside" and "outside" not in room_names:
            batch.perform(*action_to_enter(library, batch.table, OUTSIDE))
            return
        prepared = find_room(library, name)
        visited = batch.table.has_visited(prepared.number)
        story = batch.perform(*action_to_enter(library, batch.table, prepared.number))
        values = room_json(prepared, library, batch.table)
        lines = []
        if visited:
            result = "it has only what was left" if story.added else "it is not stocked again"
            lines.append(f"The party has been here, so {result}.")
        lines += [f"Note: {note}" for note in prepared.notes]
        lines += [f"Trap: {text}" for text in values["traps"]]
        if exits := values["now"]["exits"]:
            lines.append(f"Exits: {', '.join(exits)}")
        batch.reminder = "\n".join(lines)


def reveal(
    call: Call,
    words: list[str] = arg(
        nargs="*",
        metavar="GROUP",
        help="the group's name or kind of monster (default: every group)",
    ),
    dice: list[int] | None = DICE,
) -> None:
    """Bring the room's hidden, waiting creatures into play.

    hitdice room reveal
    hitdice room reveal Old Beggar
    """
    with call.batch(dice) as batch:
        require_party_in_room(batch.table)
        room, waiting = batch.table.room, batch.table.waiting
        if not waiting:
            is_restocked = not batch.table.has_visited(room)
            remedy = _enter_again(room) if is_restocked else "`hitdice foe` brings in any foe."
            raise Problem(f"Nobody is waiting in room {room}.", remedy)
        groups = [_waiting_group(" ".join(words), waiting)] if words else waiting
        batch.perform("reveal", [room, groups])
        if batch.table.waiting:
            batch.reminder = f"Still waiting: {', '.join(map(group_text, batch.table.waiting))}"


def _waiting_group(typed: str, waiting: list[Group]) -> Group:
    """Return the group that is typed as it was prepared, or by the name or kind of its foes."""
    kinds = [name_of(group[0]) for group in waiting]
    count, kind, name = parsing.foe_group(typed, [*kinds, *map(name_of_group, waiting)])
    found = (
        [group for group in waiting if fold(group_text(group)) == fold(typed)]
        or matching.matches(name or kind, waiting, name_of_group)
        or matching.matches(kind, [] if name else waiting, lambda group: name_of(group[0]))
    )
    if count:
        stored_count = list(count) if isinstance(count, tuple) else count
        found = [group for group in found if group[1] == stored_count]
    texts = list(dict.fromkeys(map(group_text, found)))
    if len(texts) > 1:
        raise Problem(f'"{typed}" could be {list_text(texts)}.', "Give the whole group.")
    if not found:
        remedy = f"Choose from {list_text([*map(group_text, waiting)])}."
        raise Problem(f'No group "{typed}" is waiting here.', remedy)
    return found[0]


def take(
    call: Call,
    words: list[str] = arg(nargs="+", metavar="ITEM"),
    taker: str = creature_arg("--by", required=True, metavar="NAME", help="who takes it"),
) -> None:
    """Let someone take one of the room's items.

    hitdice room take "Silver idol" --by Pip
    """
    with call.batch() as batch:
        require_party_in_room(batch.table)
        names = dict.fromkeys(map(item_name, batch.table.floor))
        remedy = "" if names else f"Room {batch.table.room} has no item left."
        item = matching.pick(" ".join(words), names, "item here called", remedy=remedy)
        batch.do("take", {"creature": taker, "item": item})


def trap(
    call: Call,
    victims: list[str] = creature_arg(nargs="*", metavar="VICTIM"),
    party: bool = flag(
        "--party", help="the trap catches every member of the party who is still standing"
    ),
    name: str | None = arg("--trap", help="the trap's name, if the room has several traps"),
    where: str | None = arg("--room", metavar="ROOM", help=CURRENT_ROOM_HELP),
    dice: list[int] | None = DICE,
) -> None:
    """Spring a room's trap on someone, or on several.

    hitdice room trap Pip
    hitdice room trap Pip Odo
    hitdice room trap Pip --trap pit --room 2
    """
    if (party and victims) or not (party or victims):
        raise Misuse("name a VICTIM or several, or give --party")
    with call.batch(dice) as batch:
        if party and not batch.table.standing(PARTY):
            raise Problem("Nobody in the party is standing.", "Name a VICTIM.")
        prepared = find_room(batch.library, where, batch.table.room)
        names = [entry[0] for entry in prepared.traps]  # a trap is [name, verb, arguments]
        if not names:
            raise Problem(
                f"Room {prepared.number} has no trap.", "`hitdice harm` deals harm by hand."
            )
        if len(names) > 1 and not name:
            raise Problem(
                f"Room {prepared.number} has several traps.", f"Give --trap: {list_text(names)}."
            )
        chosen = matching.pick(name or names[0], prepared.traps, "trap", lambda entry: entry[0])
        ids = [victim.id for victim in batch.creatures(victims) or batch.table.standing(PARTY)]
        batch.perform(*action_to_spring(chosen, ids))


def wander(call: Call, dice: list[int] | None = DICE, level: int | None = LEVEL) -> None:
    """Roll for a wandering monster.

    The roll uses the wandering-monster table of the level that the party is on,
    or the general table if that level has none.
    hitdice room wander --dice 4
    """
    with call.batch(dice) as batch:
        library = batch.library
        table = library.wandering_on(level_of(batch.table.room) if level is None else level)
        if not table:
            where = " for this level" if library.wandering else ""
            raise Problem(
                f"There is no wandering-monster table{where}.", "See `hitdice room table --help`."
            )
        batch.perform("wander", [table.entries, table.dice])


def restock(call: Call, names: list[str] = ROOM_NAMES, every: bool = ALL) -> None:
    """Restock rooms that the party has entered, as they were prepared.

    A restocked room disappears from the players' map until they enter it again.
    hitdice room restock 3
    """
    require_names_or_all(names, every)
    with call.batch() as batch:
        numbers = (
            rooms.visited_rooms(batch.table)
            if every
            else [
                room_number(batch.library, name) for name in whole_room_names(batch.library, names)
            ]
        )
        batch.reminder = "" if numbers else "No room has been entered."
        for entered_number in dict.fromkeys(numbers):
            batch.perform("restock", [entered_number])
        if batch.table.room in numbers:
            batch.reminder = _enter_again(batch.table.room)


def _enter_again(room: int) -> str:
    return f"The party finds the new stock when you next run `hitdice room enter {room}`."


SUBCOMMANDS = (enter, reveal, take, trap, wander, restock)
