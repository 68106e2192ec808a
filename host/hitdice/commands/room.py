"""`room`: preparing numbered rooms, and playing them."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hitdice import arguments, matching, output
from hitdice.acting import acting, looking
from hitdice.commands.homebrew import add_file_options
from hitdice.errors import Problem
from hitdice.library import Library, Room
from hitdice.prep import loading, rooms
from hitdice.prep.entry import Entry

_PARTS = ("name", "foes", "treasure", "traps", "notes")


def configure_room(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(step=_list)
    steps = parser.add_subparsers(metavar="ACTION")

    def step(name: str, run: Callable[..., None], about: str, *lines: str) -> Any:
        nested = steps.add_parser(name, help=about, description=about.capitalize() + ".")
        nested.set_defaults(step=run, usage_error=nested.error)
        arguments.examples(nested, *[f"room {name} {line}".strip() for line in lines])
        return nested

    step("list", _list, "list the rooms (the default)", "")
    show = step("show", _show, "show a room with its traps and notes", "3", "")
    show.add_argument("room", nargs="?", metavar="ROOM", help="(default: where the party is)")
    add = step("add", _add, "prepare a room", '1 Guardroom --foe "2 Goblins" --treasure 40')
    _add_parts(add)
    edit = step("edit", _edit, "change the parts that you name", "1 --treasure 60 --clear traps")
    _add_parts(edit)
    edit.add_argument("--clear", action="append", choices=_PARTS, default=[], help="empty a part")
    load = step("load", _load, "take rooms and their monsters from a file", "dungeon.toml")
    add_file_options(load)
    load.add_argument("--replace", action="store_true", help="remove all other rooms")
    _add_some(step("remove", _remove, "remove rooms", "3 4", "--all"))
    table = step("table", _table, "show or set the wandering monsters", '"1d4 Kobold" Orc nothing')
    table.add_argument("entries", nargs="*", metavar="FOES", help="one entry for each face")
    table.add_argument("--clear", action="store_true", help="remove the table")
    enter = step("enter", _enter, "take the party into a room", "3", "Guardroom --dice 2")
    enter.add_argument("room", metavar="ROOM", help="its number or name")
    trap = step("trap", _trap, "spring a room's trap on someone", "Pip", "Pip --trap pit --room 2")
    arguments.add_creature(trap, "victim")
    trap.add_argument("--trap", metavar="NAME", help="needed if the room has several")
    trap.add_argument("--room", metavar="ROOM", help="(default: where the party is)")
    wander = step("wander", _wander, "roll for a wandering monster", "", "--dice 4")
    for rolling in (enter, trap, wander):
        arguments.add_dice(rolling)
    _add_some(step("restock", _restock, "fill entered rooms again", "3", "--all"))
    arguments.examples(
        parser,
        "room load dungeon.toml",
        'room add 2 "Well Room" --foe "1d4 Kobolds" --treasure 30 --trap "Hidden pit: 1d6"',
        "room enter 2",
        "room trap Pip",
        notes="After a sync, the board enters rooms with no laptop.",
    )


def _add_parts(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", type=arguments.number, metavar="NUMBER")
    parser.add_argument("title", nargs="?", metavar="NAME")
    parser.add_argument("--name", help="the same, as an option")
    foe = parser.add_argument(
        "--foe", dest="foes", action="append", help="such as Orc, '2 Goblins' or '1d4 Kobolds'"
    )
    arguments.offer(foe, arguments.MONSTERS)
    parser.add_argument("--treasure", "--gold", type=arguments.number, metavar="GOLD")
    parser.add_argument(
        "--trap",
        dest="traps",
        action="append",
        metavar="'NAME: EFFECT'",
        help="the effect is `harm 1`, a pool such as 2d6, or in the step game `risk +2`",
    )
    parser.add_argument("--note", dest="notes", action="append", metavar="TEXT")


def _add_some(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rooms", nargs="*", metavar="ROOM", help="a number or a name")
    parser.add_argument("--all", action="store_true", help="every one")


def run_room(args: argparse.Namespace) -> None:
    args.step(args)


def _number(library: Library, typed: str) -> int:
    if typed.strip().isdecimal() and len(typed) < 10:
        return int(typed)
    remedy = "`hitdice room` lists them."
    return matching.pick(typed, library.rooms.values(), "room", lambda r: r.name, remedy).number


def _find(library: Library, typed: str | None, here: int = 0) -> Room:
    if typed is None and not here:
        raise Problem("The party is in no room.", "Name one, or run `hitdice room enter` first.")
    number = here if typed is None else _number(library, typed)
    if number not in library.rooms:
        known = matching.either([str(one) for one in sorted(library.rooms)])
        remedy = f"Choose from {known}." if known else "Prepare it with `hitdice room add`."
        raise Problem(f"There is no room {number}.", remedy)
    return library.rooms[number]


def _values(room: Room, table: Any) -> dict[str, Any]:
    state = {"entered": table.has_visited(room.number), "here": table.room == room.number}
    return rooms.room_values(room) | state


def _state(values: dict[str, Any]) -> str:
    return "party here" if values["here"] else "entered" * int(values["entered"])


def _list(args: argparse.Namespace) -> None:
    with looking(args) as session:
        library = Library(session.campaign.library())
        listed = [_values(room, session.table) for _, room in sorted(library.rooms.items())]
    wandering = [rooms.group_text(group) for group in library.wandering]
    if args.json:
        output.print_json({"rooms": listed, "wandering": wandering})
        return
    if not listed:
        output.advise("There are no rooms yet. `hitdice room --help` shows how to prepare some.")
        return
    rows = [
        [
            str(room["number"]),
            output.bold(room["name"]),
            ", ".join(room["foes"]),
            f"{room['treasure']:,}" if room["treasure"] else "",
            str(len(room["traps"]) or ""),
            output.styled(_state(room), "green" if room["here"] else "dim"),
        ]
        for room in listed
    ]
    output.table(rows, ["Room", "Name", "Foes", "Gold", "Traps"], "><<>>")
    if wandering:
        output.advise(
            f"Wandering monsters are on a d{len(wandering)}: `hitdice room table`.", "dim"
        )


def _print_room(values: dict[str, Any], as_json: bool) -> None:
    if as_json:
        output.print_json(values)
        return
    title = f"Room {values['number']}: {values['name']}".removesuffix(": ")
    output.say(output.bold(title), "  ", output.dim(_state(values)))
    treasure = [f"{values['treasure']:,} gold"] if values["treasure"] else []
    parts = {"Foes": values["foes"], "Treasure": treasure, "Trap": values["traps"]}
    rows = [[output.dim(label), text] for label, texts in parts.items() for text in texts]
    output.table(rows + [[output.dim("Note"), note] for note in values["notes"]], indent=2)


def _show(args: argparse.Namespace) -> None:
    with looking(args) as session:
        room = _find(Library(session.campaign.library()), args.room, session.table.room)
        _print_room(_values(room, session.table), args.json)


def _add(args: argparse.Namespace) -> None:
    def start(library: Library) -> dict[str, Any]:
        if args.number in library.rooms:
            remedy = f"Change it with `hitdice room edit {args.number}`, or use another number."
            raise Problem(f"There is already a room {args.number}.", remedy)
        return {"number": args.number}

    _prepare(args, start)


def _edit(args: argparse.Namespace) -> None:
    def start(library: Library) -> dict[str, Any]:
        values = rooms.room_values(_find(library, str(args.number)))
        return {part: value for part, value in values.items() if part not in args.clear}

    _prepare(args, start)


def _prepare(args: argparse.Namespace, start: Callable[[Library], dict[str, Any]]) -> None:
    if args.title and args.name:
        args.usage_error("give the room one name")
    args.name = args.title or args.name
    given = {part: getattr(args, part) for part in _PARTS if getattr(args, part) is not None}
    with looking(args) as session:
        with loading.editing(session) as library:
            entry = Entry(f"Room {args.number}", start(library) | given, typed=True)
            room = rooms.read_room(entry, session.ledger.game, library)
            loading.check_traps(session.table, [room])
            library.rooms[room.number] = room
        values = _values(room, session.table)
    _print_room(values, args.json)
    loading.warn_of_entered([room.number] if values["entered"] else [])


def _load(args: argparse.Namespace) -> None:
    with looking(args) as session:
        contents = loading.read(session, args.file, args.encoding)
        loading.tell(loading.load(session, contents, args.dry_run, args.replace), args.json)


def _need_some(args: argparse.Namespace) -> None:
    if args.all == bool(args.rooms):
        args.usage_error("name some rooms, or give --all")


def _remove(args: argparse.Namespace) -> None:
    _need_some(args)
    backups: list[Path] = []
    with (
        looking(args) as session,
        loading.editing(session, backups if args.all else None) as library,
    ):
        chosen = {_find(library, typed).number for typed in args.rooms}
        numbers = sorted(library.rooms if args.all else chosen)
        library.rooms = {n: room for n, room in library.rooms.items() if n not in numbers}
    backup = str(backups[0]) if backups else None
    if args.json:
        output.print_json({"removed": numbers, "backup": backup})
    else:
        kept = f" The campaign as it was is kept in {backup}." if backup else ""
        output.say(f"Removed {output.counted(len(numbers), 'room')}.{kept}")


def _table(args: argparse.Namespace) -> None:
    if args.clear and args.entries:
        args.usage_error("give entries, or --clear")
    with looking(args) as session:
        if args.entries or args.clear:
            entry = Entry("The wandering table", {"foes": args.entries}, typed=True)
            game = session.ledger.game
            with loading.editing(session) as library:
                library.wandering = [] if args.clear else rooms.read_wandering(entry, game, library)
        texts = [rooms.group_text(one) for one in Library(session.campaign.library()).wandering]
    if args.json:
        output.print_json({"wandering": texts})
    elif texts:
        rows = [[str(face), text] for face, text in enumerate(texts, 1)]
        output.table(rows, [f"d{len(texts)}", "Wandering monster"], ">")
    else:
        output.advise("There is no wandering-monster table. `hitdice room table --help` shows one.")


def _enter(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        room = _find(turn.library(), args.room)
        again = turn.table.has_visited(room.number)
        turn.perform("enter", room.entering())
        lines = ["The party has been here, so it is not stocked again."] * again
        lines += [f"Note: {note}" for note in room.notes]
        lines += [f"Trap: {rooms.trap_text(trap)}" for trap in room.traps]
        turn.reminder = "\n".join(lines)


def _trap(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        room = _find(turn.library(), args.room, turn.table.room)
        if not room.traps:
            raise Problem(f"Room {room.number} has no trap.", "`hitdice harm` deals harm by hand.")
        if len(room.traps) > 1 and not args.trap:
            names = matching.either([trap[0] for trap in room.traps])
            raise Problem(f"Room {room.number} has several traps.", f"Give --trap: {names}.")
        typed = args.trap or room.traps[0][0]
        _, verb, rest = matching.pick(typed, room.traps, "trap", lambda trap: trap[0])
        turn.perform(verb, [turn.creature(args.victim).id, *rest])


def _wander(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        table = turn.library().wandering
        if not table:
            raise Problem(
                "There is no wandering-monster table.", "See `hitdice room table --help`."
            )
        turn.perform("wander", [table])


def _restock(args: argparse.Namespace) -> None:
    _need_some(args)
    with acting(args) as turn:
        numbers = [_number(turn.library(), typed) for typed in args.rooms]
        if args.all:
            numbers = rooms.entered(turn.table)
            turn.reminder = "" if numbers else "No room has been entered."
        for number in dict.fromkeys(numbers):
            turn.perform("restock", [number])
