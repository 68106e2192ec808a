"""The `room` command, whose subcommands prepare numbered rooms and play them.

A prepared room is kept in the campaign's library. Once the party has entered the room, the table
holds what is left in it.
"""

from pathlib import Path
from typing import Any

from hitdice.campaign.library import DOORS, Room, amount_text, group_text
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands.transfer import (
    DIE,
    DRY_RUN,
    ENCODING,
    FILE,
    HOW_TO_RESTORE,
    SKIP_BAD,
    print_loaded,
    warn_of_entered,
)
from hitdice.core import matching, parsing
from hitdice.core.command import (
    DICE,
    MONSTERS,
    arg,
    command,
    creature_arg,
    flag,
    number,
    repeatable,
)
from hitdice.core.dice import amounts
from hitdice.core.rooms import (
    current_contents,
    find_room,
    foes_and_gold,
    has_left_room,
    room_number,
)
from hitdice.core.views import view_of
from hitdice.errors import Misuse, Problem
from hitdice.files import loading, rooms
from hitdice.files.entry import Entry
from hitdice.words import bold, counted, dim, list_text, styled
from hitdice_rules.table import PARTY, Table


def _parse_gold(text: str) -> str:
    """Check a typed amount of gold, such as 30 or 2d6x10, and return it in its standard form."""
    return amount_text(amounts.gold(text))


_CURRENT_ROOM_HELP = "(default: where the party is)"
_ROOM_NAMES = arg(nargs="*", metavar="ROOM", help="a number or a name")
_ALL = flag("--all", help="every one")
# The arguments that `room add` and `room edit` share, and receive as `**parts`.
_PARTS = {
    "number": number(metavar="NUMBER"),
    "title": arg(nargs="?", metavar="NAME"),
    "name": arg("--name", help="the same, as an option"),
    "foes": repeatable(
        "--foe", offer=MONSTERS, help="such as Orc, '2 Goblins' or '1d4 Kobolds with 2d6 gold'"
    ),
    "treasure": arg(
        "--treasure", "--gold", type=_parse_gold, metavar="GOLD", help="such as 30 or 2d6x10"
    ),
    "traps": repeatable(
        "--trap",
        metavar="'NAME: EFFECT'",
        help="the effect is `harm 1`, a pool such as 2d6, or in the step game `risk +2`",
    ),
    "notes": repeatable("--note", metavar="TEXT"),
    "exits": repeatable("--exit", metavar="'ROOM: DOOR'", help=f"a door is {list_text(DOORS)}"),
}


@command
def room(call: Call) -> object:
    """Prepare, list and enter numbered rooms.

    After a sync, the board enters rooms with no laptop.
    hitdice room load dungeon.toml
    hitdice room add 2 "Well Room" --foe "1d4 Kobolds" --treasure 30 --trap "Hidden pit: 1d6"
    hitdice room enter 2
    hitdice room trap Pip
    """
    return list_.run(call)


def _room_json(prepared: Room, table: Table) -> dict[str, Any]:
    """Return the room's JSON data: how it was prepared, its state, and what is left in it."""
    state = {"entered": table.has_visited(prepared.number), "here": table.room == prepared.number}
    contents = current_contents(table, prepared.number)
    now = None
    if contents:
        now = {
            "foes": [view_of(table, foe).data for foe in contents.foes],
            "treasure": contents.gold,
            "items": contents.items,
        }
    return rooms.room_values(prepared, table.game) | state | {"now": now}


def _state_label(values: dict[str, Any], table: Table) -> str:
    """Return the label that says whether the party is in the room, or has entered it before."""
    if values["here"]:
        return styled("just left" if has_left_room(table) else "party here", "green")
    return dim("entered" if values["entered"] else "")


@room.subcommand
def list_(call: Call) -> object:
    """List the rooms, with what is in them now (the default)."""
    with call.open() as session:
        library = session.library()
        table = session.table
    listed = []
    rows = []
    for _, prepared in sorted(library.rooms.items()):
        listed.append(_room_json(prepared, table))
        foes, gold = foes_and_gold(table, prepared)
        exits = " ".join(str(destination) for destination, _ in prepared.exits)
        cells = [
            ", ".join(foes),
            gold,
            str(len(prepared.traps) or ""),
            exits,
            _state_label(listed[-1], table),
        ]
        rows.append([str(prepared.number), bold(prepared.name), *cells])
    output.table(rows, ["Room", "Name", "Foes", "Gold", "Traps", "Exits"], "><<>>")
    if not listed:
        output.advise("There are no rooms yet. `hitdice room --help` shows how to prepare some.")
    elif faces := len(library.wandering):
        output.advise(f"Wandering monsters are on a d{faces}: `hitdice room table`.", "dim")
    return {"rooms": listed, "wandering": [group_text(group) for group in library.wandering]}


def _print_room(prepared: Room, table: Table) -> object:
    """Print the room in full, and return its JSON data."""
    values = _room_json(prepared, table)
    foes, gold = foes_and_gold(table, prepared)
    output.say(
        bold(f"Room {prepared.number}: {prepared.name}".removesuffix(": ")),
        "  ",
        _state_label(values, table),
    )
    parts = {"Foes": foes, "Treasure": [f"{gold} gold"] if gold else []}
    if values["now"]:
        parts["On the floor"] = values["now"]["items"]
        stock = list(values["foes"])
        if prepared.treasure:
            stock.append(f"{values['treasure']} gold")
        parts["Stocked with"] = [", ".join(stock)] if stock else []
    parts |= {"Trap": values["traps"], "Exit": values["exits"], "Note": values["notes"]}
    output.table([[dim(label), text] for label in parts for text in parts[label]], indent=2)
    return values


@room.subcommand
def show(
    call: Call, name: str | None = arg(nargs="?", metavar="ROOM", help=_CURRENT_ROOM_HELP)
) -> object:
    """Show a room with its traps and notes.

    hitdice room show 3
    """
    with call.open() as session:
        return _print_room(find_room(session.library(), name, session.table.room), session.table)


@room.subcommand
def add(call: Call, **parts: Any) -> object:
    """Prepare a room.

    hitdice room add 1 Guardroom --foe "2 Goblins" --treasure 40
    """
    return _add_or_edit(call, parts, None, [], [])


@room.subcommand
def edit(
    call: Call,
    clear: list[str] = repeatable("--clear", choices=rooms.ROOM_KEYS[1:], help="empty a part"),
    more: list[str] = repeatable("--add-note", metavar="TEXT", help="keep the other notes"),
    closed: list[int] = repeatable(
        "--remove-exit", type=parsing.number, metavar="ROOM", help="remove the exit to this room"
    ),
    **parts: Any,
) -> object:
    """Change the parts that you name.

    --foe, --trap and --note take the place of all that the room had of that kind.
    --exit adds an exit, or changes the door of the one to that room.
    hitdice room edit 1 --treasure 60 --clear traps
    hitdice room edit 1 --add-note "The lever is stuck"
    hitdice room edit 1 --exit "2: loose" --remove-exit 3
    """
    return _add_or_edit(call, parts, clear, more, closed)


add.params = list(_PARTS.items())
edit.params = [*_PARTS.items(), *edit.params]


def _add_or_edit(
    call: Call,
    parts: dict[str, Any],
    clear: list[str] | None,
    added_notes: list[str],
    removed_exits: list[int],
) -> object:
    """Add a room if `clear` is None, or else edit one. Print the room and return its JSON data.

    An edit empties the parts that `clear` names, and keeps any others that `parts` does not set.
    """
    title = parts.pop("title")
    wanted_number = parts["number"]
    if title and parts["name"]:
        raise Misuse("give the room one name")
    parts["name"] = title or parts["name"]
    given = {part: value for part, value in parts.items() if value not in (None, [])}
    with call.open(changing=True) as session, loading.editing(session) as library:
        table = session.table
        old_room = None if clear is None else find_room(library, str(wanted_number))
        if not old_room and wanted_number in library.rooms:
            remedy = f"Change it with `hitdice room edit {wanted_number}`, or use another number."
            raise Problem(f"There is already a room {wanted_number}.", remedy)
        before = rooms.room_values(old_room, table.game) if old_room else {}
        kept = {part: before[part] for part in before if part not in (*(clear or ()), "exits")}
        given["notes"] = (kept | given).get("notes", []) + added_notes
        entry = Entry(f"Room {wanted_number}", kept | given, typed=True)
        new_room = rooms.read_room(entry, table.game, library)
        if old_room and "exits" not in (clear or ()):
            new_room = new_room._replace(
                exits=_edited_exits(old_room, new_room.exits, removed_exits)
            )
        library.rooms[wanted_number] = new_room
        rooms.check_traps(table, [new_room])
    _print_replaced(before, rooms.room_values(new_room, table.game))
    if table.has_visited(wanted_number):
        warn_of_entered([wanted_number])
    return _print_room(new_room, table)


def _edited_exits(
    old_room: Room, new_exits: list[list[Any]], removed_exits: list[int]
) -> list[list[Any]]:
    """Return the old room's exits, less those to `removed_exits` and updated with `new_exits`."""
    doors = dict(old_room.exits)
    for destination in dict.fromkeys(removed_exits):
        if not doors.pop(destination, None):
            remedy = f"`hitdice room show {old_room.number}` lists its exits."
            raise Problem(f"Room {old_room.number} has no exit to room {destination}.", remedy)
    doors |= dict(new_exits)
    return [[destination, door] for destination, door in doors.items()]


def _print_replaced(before: dict[str, Any], after: dict[str, Any]) -> None:
    """Print what an edit replaced or removed, given the room's values before and after it."""
    replaced = []
    for part, old_value in before.items():
        if isinstance(old_value, list):
            replaced += [
                f'{part.removesuffix("s")} "{entry}"'
                for entry in old_value
                if entry not in after[part]
            ]
        elif old_value and old_value != after[part]:
            replaced.append(f'{part} "{old_value}"')
    if replaced:
        output.note(f"Replaced or removed: {', '.join(replaced)}. {HOW_TO_RESTORE}")


@room.subcommand
def load(
    call: Call,
    file: str = FILE,
    dry_run: bool = DRY_RUN,
    encoding: str | None = ENCODING,
    replace: bool = flag("--replace", help="remove all other rooms"),
    skip_bad: bool = SKIP_BAD,
    die: int = DIE,
) -> object:
    """Take rooms and their monsters from a file.

    hitdice room load dungeon.toml
    """
    with call.open(changing=True) as session:
        contents = loading.read(session, file, encoding, output.warn, die)
        return print_loaded(loading.load(session, contents, dry_run, replace, skip_bad))


def _require_names_or_all(names: list[str], every: bool) -> None:
    """Raise Misuse unless exactly one of room names and --all was given."""
    if (every and names) or not (every or names):
        raise Misuse("name some rooms, or give --all")


@room.subcommand
def remove(call: Call, names: list[str] = _ROOM_NAMES, every: bool = _ALL) -> object:
    """Remove rooms.

    hitdice room remove 3 4
    """
    _require_names_or_all(names, every)
    backups: list[Path] = []
    with (
        call.open(changing=True) as session,
        loading.editing(session, backups if every else None) as library,
    ):
        numbers = sorted(
            library.rooms if every else {find_room(library, name).number for name in names}
        )
        library.rooms = {
            key: prepared for key, prepared in library.rooms.items() if key not in numbers
        }
    backup = str(backups[0]) if backups else None
    kept = f" The campaign as it was is kept in {backup}." if backup else ""
    output.say(f"Removed {counted(len(numbers), 'room')}. {HOW_TO_RESTORE}{kept}")
    return {"removed": numbers, "backup": backup}


@room.subcommand
def table(
    call: Call,
    entries: list[str] = arg(nargs="*", metavar="FOES", help="one entry for each face"),
    clear: bool = flag("--clear", help="remove the table"),
) -> object:
    """Show or set the wandering monsters.

    hitdice room table "1d4 Kobold" Orc nothing
    """
    if clear and entries:
        raise Misuse("give entries, or --clear")
    with call.open(changing=bool(entries or clear)) as session:
        if entries or clear:
            game = session.table.game
            entry = Entry("The wandering table", {"foes": entries}, typed=True)
            with loading.editing(session) as library:
                before = [group_text(group) for group in library.wandering]
                library.wandering = [] if clear else rooms.read_wandering(entry, game, library)
            if before:
                output.advise(f"The table was: {', '.join(before)}. {HOW_TO_RESTORE}")
        texts = [group_text(group) for group in session.library().wandering]
    rows = [[str(face), text] for face, text in enumerate(texts, 1)]
    output.table(rows, [f"d{len(texts)}", "Wandering monster"], ">")
    if not texts:
        output.advise("There is no wandering-monster table. `hitdice room table --help` shows one.")
    return {"wandering": texts}


@room.subcommand
def enter(
    call: Call,
    name: str = arg(metavar="ROOM", help="its number or name"),
    dice: list[int] | None = DICE,
) -> None:
    """Take the party into a room.

    hitdice room enter 3
    hitdice room enter Guardroom --dice 2
    """
    with call.batch(dice) as batch:
        prepared = find_room(batch.library, name)
        visited = batch.table.has_visited(prepared.number)
        story = batch.perform("enter", prepared.enter_args())
        values = _room_json(prepared, batch.table)
        lines = []
        if visited:
            result = "it has only what was left" if story.added else "it is not stocked again"
            lines.append(f"The party has been here, so {result}.")
        lines += [f"Note: {note}" for note in prepared.notes]
        lines += [f"Trap: {text}" for text in values["traps"]]
        if prepared.exits:
            lines.append(f"Exits: {', '.join(values['exits'])}")
        batch.reminder = "\n".join(lines)


@room.subcommand
def trap(
    call: Call,
    victims: list[str] = creature_arg(nargs="*", metavar="VICTIM"),
    party: bool = flag("--party", help="it catches all of the party who stand"),
    name: str | None = arg("--trap", help="needed if the room has several"),
    where: str | None = arg("--room", metavar="ROOM", help=_CURRENT_ROOM_HELP),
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
            raise Problem("Nobody in the party stands.", "Name a VICTIM.")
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
        if len(ids) == 1:
            batch.perform(chosen[1], ids + chosen[2])
        else:
            batch.perform("spring", [chosen, ids])


@room.subcommand
def wander(call: Call, dice: list[int] | None = DICE) -> None:
    """Roll for a wandering monster.

    hitdice room wander --dice 4
    """
    with call.batch(dice) as batch:
        if not batch.library.wandering:
            raise Problem(
                "There is no wandering-monster table.", "See `hitdice room table --help`."
            )
        batch.perform("wander", [batch.library.wandering])


@room.subcommand
def restock(call: Call, names: list[str] = _ROOM_NAMES, every: bool = _ALL) -> None:
    """Fill entered rooms again.

    hitdice room restock 3
    """
    _require_names_or_all(names, every)
    with call.batch() as batch:
        numbers = (
            rooms.visited_rooms(batch.table)
            if every
            else [room_number(batch.library, name) for name in names]
        )
        batch.reminder = "" if numbers else "No room has been entered."
        for entered_number in dict.fromkeys(numbers):
            batch.perform("restock", [entered_number])
