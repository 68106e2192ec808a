"""`room`: preparing numbered rooms, and playing them."""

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
    tell_loaded,
    warn_of_entered,
)
from hitdice.core import matching, parsing
from hitdice.core.command import DICE, MONSTERS, arg, command, flag, number, several, who
from hitdice.core.dice import amounts
from hitdice.core.rooms import find_room, foes_and_gold, has_left_room, present, room_number
from hitdice.core.views import view_of
from hitdice.errors import Misuse, Problem
from hitdice.files import loading, rooms
from hitdice.files.entry import Entry
from hitdice.words import bold, counted, dim, either, styled
from hitdice_rules.table import PARTY, Table


def _gold(text: str) -> str:
    return amount_text(amounts.gold(text))


_HERE = "(default: where the party is)"
_SOME = arg(nargs="*", metavar="ROOM", help="a number or a name")
_ALL = flag("--all", help="every one")
_PARTS = {
    "number": number(metavar="NUMBER"),
    "title": arg(nargs="?", metavar="NAME"),
    "name": arg("--name", help="the same, as an option"),
    "foes": several(
        "--foe", offer=MONSTERS, help="such as Orc, '2 Goblins' or '1d4 Kobolds with 2d6 gold'"
    ),
    "treasure": arg(
        "--treasure", "--gold", type=_gold, metavar="GOLD", help="such as 30 or 2d6x10"
    ),
    "traps": several(
        "--trap",
        metavar="'NAME: EFFECT'",
        help="the effect is `harm 1`, a pool such as 2d6, or in the step game `risk +2`",
    ),
    "notes": several("--note", metavar="TEXT"),
    "exits": several("--exit", metavar="'ROOM: DOOR'", help=f"a door is {either(DOORS)}"),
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


def _values(one: Room, table: Table) -> dict[str, Any]:
    state = {"entered": table.has_visited(one.number), "here": table.room == one.number}
    left = present(table, one.number)
    now = left and {
        "foes": [view_of(table, foe).data for foe in left.foes],
        "treasure": left.gold,
        "items": left.items,
    }
    return rooms.room_values(one, table.game) | state | {"now": now}


def _state(values: dict[str, Any], table: Table) -> str:
    here = "just left" if has_left_room(table) else "party here"
    return styled(here, "green") if values["here"] else dim("entered" * values["entered"])


@room.step
def list_(call: Call) -> object:
    """List the rooms, with what is in them now (the default)."""
    with call.open() as session:
        library, table = session.library(), session.table
    listed, rows = [], []
    for _, one in sorted(library.rooms.items()):
        listed.append(_values(one, table))
        foes, gold = foes_and_gold(table, one)
        exits = " ".join(str(beyond) for beyond, _ in one.exits)
        cells = [", ".join(foes), gold, str(len(one.traps) or ""), exits, _state(listed[-1], table)]
        rows.append([str(one.number), bold(one.name), *cells])
    output.table(rows, ["Room", "Name", "Foes", "Gold", "Traps", "Exits"], "><<>>")
    if not listed:
        output.advise("There are no rooms yet. `hitdice room --help` shows how to prepare some.")
    elif faces := len(library.wandering):
        output.advise(f"Wandering monsters are on a d{faces}: `hitdice room table`.", "dim")
    return {"rooms": listed, "wandering": [group_text(group) for group in library.wandering]}


def _print_room(one: Room, table: Table) -> object:
    values, (foes, gold) = _values(one, table), foes_and_gold(table, one)
    output.say(
        bold(f"Room {one.number}: {one.name}".removesuffix(": ")), "  ", _state(values, table)
    )
    parts = {"Foes": foes, "Treasure": [f"{gold} gold"] * bool(gold)}
    if values["now"]:
        parts["On the floor"] = values["now"]["items"]
        prepared = values["foes"] + [f"{values['treasure']} gold"] * bool(one.treasure)
        parts["Stocked with"] = [", ".join(prepared)] * bool(prepared)
    parts |= {"Trap": values["traps"], "Exit": values["exits"], "Note": values["notes"]}
    output.table([[dim(label), text] for label in parts for text in parts[label]], indent=2)
    return values


@room.step
def show(call: Call, name: str | None = arg(nargs="?", metavar="ROOM", help=_HERE)) -> object:
    """Show a room with its traps and notes.

    hitdice room show 3
    """
    with call.open() as session:
        return _print_room(find_room(session.library(), name, session.table.room), session.table)


@room.step
def add(call: Call, **parts: Any) -> object:
    """Prepare a room.

    hitdice room add 1 Guardroom --foe "2 Goblins" --treasure 40
    """
    return _prepare(call, parts, None, [], [])


@room.step
def edit(
    call: Call,
    clear: list[str] = several("--clear", choices=rooms.ROOM_KEYS[1:], help="empty a part"),
    more: list[str] = several("--add-note", metavar="TEXT", help="keep the other notes"),
    closed: list[int] = several(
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
    return _prepare(call, parts, clear, more, closed)


add.params, edit.params = [*_PARTS.items()], [*_PARTS.items(), *edit.params]


def _prepare(
    call: Call, parts: dict[str, Any], clear: list[str] | None, more: list[str], closed: list[int]
) -> object:
    """With parts to `clear`, even none, it changes a room that exists."""
    title, wanted = parts.pop("title"), parts["number"]
    if title and parts["name"]:
        raise Misuse("give the room one name")
    parts["name"] = title or parts["name"]
    given = {part: value for part, value in parts.items() if value not in (None, [])}
    with call.open(changing=True) as session, loading.editing(session) as library:
        table = session.table
        old = None if clear is None else find_room(library, str(wanted))
        if not old and wanted in library.rooms:
            remedy = f"Change it with `hitdice room edit {wanted}`, or use another number."
            raise Problem(f"There is already a room {wanted}.", remedy)
        before = rooms.room_values(old, table.game) if old else {}
        kept = {part: before[part] for part in before if part not in (*(clear or ()), "exits")}
        given["notes"] = (kept | given).get("notes", []) + more
        entry = Entry(f"Room {wanted}", kept | given, typed=True)
        made = rooms.read_room(entry, table.game, library)
        if old and "exits" not in (clear or ()):
            made = made._replace(exits=_exits_after(old, made.exits, closed))
        library.rooms[wanted] = made
        rooms.check_traps(table, [made])
    _tell_replaced(before, rooms.room_values(made, table.game))
    warn_of_entered([wanted] * table.has_visited(wanted))
    return _print_room(made, table)


def _exits_after(old: Room, named: list[list[Any]], closed: list[int]) -> list[list[Any]]:
    doors = dict(old.exits)
    for beyond in dict.fromkeys(closed):
        if not doors.pop(beyond, None):
            remedy = f"`hitdice room show {old.number}` lists its exits."
            raise Problem(f"Room {old.number} has no exit to room {beyond}.", remedy)
    doors |= dict(named)
    return [[beyond, door] for beyond, door in doors.items()]


def _tell_replaced(before: dict[str, Any], after: dict[str, Any]) -> None:
    gone = []
    for part, was in before.items():
        if isinstance(was, list):
            gone += [f'{part.removesuffix("s")} "{one}"' for one in was if one not in after[part]]
        elif was and was != after[part]:
            gone.append(f'{part} "{was}"')
    if gone:
        output.note(f"Replaced or removed: {', '.join(gone)}. {HOW_TO_RESTORE}")


@room.step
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
        return tell_loaded(loading.load(session, contents, dry_run, replace, skip_bad))


def _need_some(names: list[str], every: bool) -> None:
    if every == bool(names):
        raise Misuse("name some rooms, or give --all")


@room.step
def remove(call: Call, names: list[str] = _SOME, every: bool = _ALL) -> object:
    """Remove rooms.

    hitdice room remove 3 4
    """
    _need_some(names, every)
    backups: list[Path] = []
    with (
        call.open(changing=True) as session,
        loading.editing(session, backups if every else None) as library,
    ):
        numbers = sorted(
            library.rooms if every else {find_room(library, one).number for one in names}
        )
        library.rooms = {n: one for n, one in library.rooms.items() if n not in numbers}
    backup = str(backups[0]) if backups else None
    kept = f" The campaign as it was is kept in {backup}." if backup else ""
    output.say(f"Removed {counted(len(numbers), 'room')}. {HOW_TO_RESTORE}{kept}")
    return {"removed": numbers, "backup": backup}


@room.step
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


@room.step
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
        found = find_room(batch.library, name)
        again = batch.table.has_visited(found.number)
        story, values = batch.perform("enter", found.entering()), _values(found, batch.table)
        been = "it has only what was left" if story.added else "it is not stocked again"
        lines = [f"The party has been here, so {been}."] * again
        lines += [f"Note: {note}" for note in found.notes]
        lines += [f"Trap: {text}" for text in values["traps"]]
        lines += [f"Exits: {', '.join(values['exits'])}"] * bool(found.exits)
        batch.reminder = "\n".join(lines)


@room.step
def trap(
    call: Call,
    victims: list[str] = who(nargs="*", metavar="VICTIM"),
    party: bool = flag("--party", help="it catches all of the party who stand"),
    name: str | None = arg("--trap", help="needed if the room has several"),
    where: str | None = arg("--room", metavar="ROOM", help=_HERE),
    dice: list[int] | None = DICE,
) -> None:
    """Spring a room's trap on someone, or on several.

    hitdice room trap Pip
    hitdice room trap Pip Odo
    hitdice room trap Pip --trap pit --room 2
    """
    if party == bool(victims):
        raise Misuse("name a VICTIM or several, or give --party")
    with call.batch(dice) as batch:
        if party and not batch.table.standing(PARTY):
            raise Problem("Nobody in the party stands.", "Name a VICTIM.")
        found = find_room(batch.library, where, batch.table.room)
        names = [one[0] for one in found.traps]
        if not names:
            raise Problem(f"Room {found.number} has no trap.", "`hitdice harm` deals harm by hand.")
        if len(names) > 1 and not name:
            raise Problem(
                f"Room {found.number} has several traps.", f"Give --trap: {either(names)}."
            )
        chosen = matching.pick(name or names[0], found.traps, "trap", lambda one: one[0])
        ids = [one.id for one in batch.creatures(victims) or batch.table.standing(PARTY)]
        batch.perform(*(chosen[1], ids + chosen[2]) if len(ids) == 1 else ("spring", [chosen, ids]))


@room.step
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


@room.step
def restock(call: Call, names: list[str] = _SOME, every: bool = _ALL) -> None:
    """Fill entered rooms again.

    hitdice room restock 3
    """
    _need_some(names, every)
    with call.batch() as batch:
        numbers = (
            rooms.entered(batch.table) if every else [room_number(batch.library, n) for n in names]
        )
        batch.reminder = "" if numbers else "No room has been entered."
        for one in dict.fromkeys(numbers):
            batch.perform("restock", [one])
