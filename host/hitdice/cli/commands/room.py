"""The `room` command, and those of its subcommands that prepare and show numbered rooms.

A prepared room is kept in the campaign's library. Once the party has entered the room, the table
holds what is left in it. The subcommands that take actions are in `room_play`.
"""

from pathlib import Path
from typing import Any

from hitdice.campaign.library import (
    DOOR_KINDS,
    OUTSIDE,
    Exit,
    Room,
    amount_text,
)
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands import room_play
from hitdice.cli.commands.room_play import (
    ALL,
    CURRENT_ROOM_HELP,
    LEVEL,
    ROOM_NAMES,
    require_names_or_all,
    whole_room_names,
)
from hitdice.cli.commands.transfer import print_loaded, read_library_file, warn_of_entered
from hitdice.cli.file_options import DIE, DRY_RUN, ENCODING, FILE, HOW_TO_RESTORE, SKIP_BAD
from hitdice.cli.room_display import print_room, print_rooms, print_wandering
from hitdice.core import matching, parsing
from hitdice.core.command import ITEMS, MONSTERS, arg, command, flag, number, repeatable
from hitdice.core.dice import amounts
from hitdice.core.rooms import find_room
from hitdice.errors import Misuse, Problem
from hitdice.files import loading, rooms
from hitdice.files.entry import Entry, remark_sentences
from hitdice.files.wandering import read_wandering, wandering_json, wandering_texts
from hitdice.words import counted, fold, list_text, rooms_text
from hitdice_rules.common import MAX_ROOM


def _parse_gold(text: str) -> str:
    """Check a typed amount of gold, such as 30 or 2d6x10, and return it in its standard form."""
    return amount_text(amounts.prepared_amount(text))


def _parse_destination(text: str) -> int:
    """Parse the number of the room that an exit leads to, or `outside`."""
    return OUTSIDE if fold(text) == "outside" else parsing.number(text)


# The arguments that `room add` and `room edit` share, and receive as `**parts`.
_PARTS = {
    "number": number(metavar="NUMBER", help="the room's number"),
    "title": arg(nargs="?", metavar="NAME", help="the room's name"),
    "name": arg("--name", help="another way to give NAME"),
    "foes": repeatable(
        "--foe",
        offer=MONSTERS,
        help="a group of foes, such as '2 Goblins', '1d4 Kobolds with 2d6 gold' or 'Vampire as "
        "Old Beggar'",
    ),
    "waiting": repeatable(
        "--waiting",
        offer=MONSTERS,
        metavar="GROUP",
        help="like --foe, but the group stays hidden until `room reveal`",
    ),
    "items": repeatable(
        "--item",
        offer=ITEMS,
        metavar="NAME",
        help="an item that a character can pick up with `room take`",
    ),
    "treasure": arg(
        "--treasure",
        "--gold",
        type=_parse_gold,
        metavar="GOLD",
        help="the room's gold, such as 30 or 2d6x10",
    ),
    "traps": repeatable(
        "--trap",
        metavar="'NAME: EFFECT'",
        help="a trap; EFFECT is harm such as `harm 1`, a pool such as 2d6, or in the step game "
        "`risk +2`",
    ),
    "notes": repeatable("--note", metavar="TEXT", help="a note for the DM"),
    "exits": repeatable(
        "--exit",
        metavar="'ROOM: DOOR'",
        help=f"a door is {list_text(DOOR_KINDS)}, and may be one-way; ROOM may be `outside`",
    ),
}


@command
def room(call: Call) -> object:
    """Prepare, list and enter numbered rooms.

    After a sync the board has the rooms, so you can play them without a laptop.
    Rooms 100 to 199 are level 1 of the dungeon, 200 to 299 are level 2, and so on.
    hitdice room load dungeon.toml
    hitdice room add 2 "Well Room" --foe "1d4 Kobolds" --treasure 30 --trap "Hidden pit: 1d6"
    hitdice room enter 2
    hitdice room trap Pip
    hitdice room reveal
    hitdice room take "Silver idol" --by Pip
    """
    return list_.run(call)


@room.subcommand
def list_(call: Call) -> object:
    """List the rooms, with what is in them now (the default)."""
    with call.open() as session:
        return print_rooms(session.library(), session.table)


@room.subcommand
def show(
    call: Call, name: str | None = arg(nargs="?", metavar="ROOM", help=CURRENT_ROOM_HELP)
) -> object:
    """Show a room with its traps and notes.

    hitdice room show 3
    """
    with call.open() as session:
        library, table = session.library(), session.table
    return print_room(find_room(library, name, table.room), library, table)


@room.subcommand
def add(call: Call, **parts: Any) -> object:
    """Prepare a room.

    hitdice room add 1 Guardroom --foe "2 Goblins" --treasure 40 --exit outside
    hitdice room add 2 Shrine --waiting "Vampire as Old Beggar" --item "Silver idol"
    """
    return _add_or_edit(call, parts, None, [], [])


@room.subcommand
def edit(
    call: Call,
    clear: list[str] = repeatable(
        "--clear", choices=rooms.ROOM_KEYS[1:], help="remove everything of this kind from the room"
    ),
    more: list[str] = repeatable(
        "--add-note", metavar="TEXT", help="add a note, and keep the room's other notes"
    ),
    closed: list[int] = repeatable(
        "--remove-exit",
        type=_parse_destination,
        metavar="ROOM",
        help="remove the exit to this room",
    ),
    **parts: Any,
) -> object:
    """Change parts of a prepared room.

    --foe, --waiting, --item, --trap and --note replace all that the room had of that kind.
    --exit adds an exit. If the exit already exists, --exit changes its door.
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
        before = rooms.room_values(old_room, table.game, library) if old_room else {}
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
    _print_replaced(before, rooms.room_values(new_room, table.game, library))
    for remark in remark_sentences([entry.remarks]):
        output.note(remark)
    if table.has_visited(wanted_number):
        warn_of_entered([wanted_number])
    return print_room(new_room, library, table)


def _edited_exits(old_room: Room, new_exits: list[Exit], removed_exits: list[int]) -> list[Exit]:
    """Return the old room's exits, less those to `removed_exits` and updated with `new_exits`."""
    exits = {room_exit[0]: room_exit for room_exit in old_room.exits}
    for destination in dict.fromkeys(removed_exits):
        if not exits.pop(destination, None):
            where = f"room {destination}" if destination else "the outside"
            remedy = f"`hitdice room show {old_room.number}` lists its exits."
            raise Problem(f"Room {old_room.number} has no exit to {where}.", remedy)
    exits |= {room_exit[0]: room_exit for room_exit in new_exits}
    return list(exits.values())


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
    replace: bool = flag("--replace", help="remove all rooms that are not in the file"),
    skip_bad: bool = SKIP_BAD,
    die: int = DIE,
    first: int | None = number(
        "--first",
        type=parsing.within(1, MAX_ROOM),
        help="number the rooms of a donjon or Watabou dungeon from N",
    ),
) -> object:
    """Load rooms, with their monsters and their map, from a file.

    It also reads the JSON of a dungeon from donjon, or from Watabou's One Page Dungeon.
    hitdice room load dungeon.toml
    hitdice room load manor.json --first 101
    """
    with call.open(changing=True) as session:
        contents = read_library_file(session, file, encoding, die, first)
        return print_loaded(loading.load(session, contents, dry_run, replace, skip_bad))


@room.subcommand
def remove(call: Call, names: list[str] = ROOM_NAMES, every: bool = ALL) -> object:
    """Remove rooms.

    hitdice room remove 3 4
    """
    require_names_or_all(names, every)
    backups: list[Path] = []
    with (
        call.open(changing=True) as session,
        loading.editing(session, backups if every else None) as library,
    ):
        numbers = sorted(
            library.rooms
            if every
            else {find_room(library, name).number for name in whole_room_names(library, names)}
        )
        library.rooms = {
            key: prepared for key, prepared in library.rooms.items() if key not in numbers
        }
    backup = str(backups[0]) if backups else None
    kept = f" The campaign as it was is kept in {backup}." if backup else ""
    output.advise(f"Removed {counted(len(numbers), 'room')}. {HOW_TO_RESTORE}{kept}")
    leading_there = [
        one.number for one in library.rooms.values() if any(way[0] in numbers for way in one.exits)
    ]
    if leading_there:
        output.warn(
            f"Exits still lead there from {rooms_text(sorted(leading_there))}. "
            "`hitdice room edit --remove-exit` removes one."
        )
    return {"removed": numbers, "backup": backup}


@room.subcommand
def table(
    call: Call,
    entries: list[str] = arg(
        nargs="*",
        metavar="FOES",
        help="the random table's entries: one for each face of the die, or range of faces",
    ),
    clear: bool = flag("--clear", help="remove the wandering-monster table"),
    level: int | None = LEVEL,
) -> object:
    """Show or set the wandering monsters.

    Without --level, this is the general wandering-monster table, which is used on
    every level that has no table of its own.
    hitdice room table "1d4 Kobold" Orc nothing
    hitdice room table --level 1 "1-3: nothing" "4-5: Goblin (2d4)" "6: note: a cold wind"
    """
    if clear and entries:
        raise Misuse("give entries, or --clear")
    with call.open(changing=bool(entries or clear)) as session:
        if entries or clear:
            entries = matching.with_names_joined(
                entries, session.library().monster_names(session.table.game)
            )
            entry = Entry("The wandering table", {"foes": entries, "level": level}, typed=True)
            with loading.editing(session) as library:
                before = library.wandering.pop(level, None)
                if entries:
                    library.wandering[level] = read_wandering(entry, session.table.game, library)
            if before:
                was = ", ".join(wandering_texts(before))
                output.advise(f"The table was: {was}. {HOW_TO_RESTORE}")
        library = session.library()
    shown = library.wandering_tables()
    if level is not None or entries:
        shown = list(filter(None, [library.wandering_on(level)]))
        if shown and shown[0].level != level:
            output.say(f"Level {level} has no table of its own, so it uses the general one.")
    print_wandering(shown)
    if not shown:
        output.advise("There is no wandering-monster table. `hitdice room table --help` shows one.")
    data = wandering_json(shown)
    return data | {"wandering": shown[0].total_texts()} if shown and level is not None else data


for _subcommand in room_play.SUBCOMMANDS:
    room.subcommand(_subcommand)
