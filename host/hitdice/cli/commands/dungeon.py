"""The `dungeon` command, which generates or stocks a whole dungeon, and gives its odds.

The generator is slow to load, so each subcommand imports it late.
"""

from pathlib import PurePath
from random import Random, randrange
from textwrap import fill
from typing import TYPE_CHECKING

from hitdice.campaign.library import MAX_ROOMS, Library, Room, group_text, level_of
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands.fights import (
    CHANCE_TOLERANCE,
    OTHER_GAME,
    OTHER_PARTY,
    print_footnote,
    side_text,
)
from hitdice.cli.file_options import DRY_RUN, FORCE, HOW_TO_RESTORE
from hitdice.core import parsing
from hitdice.core.command import arg, command, number
from hitdice.core.random_tables.collection import TableCollection
from hitdice.core.session import any_session
from hitdice.core.views import unusual_rules
from hitdice.errors import Misuse, Problem
from hitdice.files import loading
from hitdice.files.library import library_toml
from hitdice.odds.lineup import LineUp, line_up
from hitdice.progress import progress
from hitdice.suggested_commands import quoted
from hitdice.words import bold, counted, dim, rooms_text
from hitdice_rules.common import MAX_ROOM
from hitdice_rules.table import PARTY, Table

if TYPE_CHECKING:
    from hitdice.dungeon.summary import Summary

_CHANCE = arg(
    "--chance",
    type=parsing.chance,
    default=0.7,
    metavar="PERCENT",
    help="the chance that the party should have of clearing every room (default: 70)",
)
_SEED = number(
    "--seed", help="give the same number to get the same result again (default: a random number)"
)
_LEVEL = number("--level", type=parsing.within(0, 9), help="only this level's rooms")
_SEEDS = 100_000  # how many a new seed is chosen from


@command
def dungeon(call: Call) -> None:
    """Generate or stock a dungeon, or get the odds of clearing it.

    hitdice dungeon new crypt.toml
    hitdice dungeon stock
    hitdice dungeon odds
    """
    raise Misuse("say which: new, stock or odds")


@dungeon.subcommand
def new(
    call: Call,
    file: str = arg(help="the .toml file to write"),
    room_count: int = number(
        "--rooms",
        type=parsing.within(1, MAX_ROOMS),
        default=12,
        help="how many rooms (default: 12)",
    ),
    first: int | None = number(
        "--first",
        type=parsing.within(1, MAX_ROOM),
        help="the first room's number (default: 1, or the start of the first unused level)",
    ),
    chance: float = _CHANCE,
    seed: int | None = _SEED,
    force: bool = FORCE,
    party: list[str] | None = OTHER_PARTY,
    game: str | None = OTHER_GAME,
) -> object:
    """Generate a file of rooms, with a map, to suit the party as it is now.

    Read it, change what you like, and then load it with `hitdice room load`.
    hitdice dungeon new crypt.toml
    hitdice dungeon new deeper.toml --rooms 30 --first 101 --chance 50 --seed 7
    """
    from hitdice.dungeon.generating import first_free_number, generate
    from hitdice.dungeon.stocking import Setting

    if PurePath(file).suffix.lower() not in (".toml", "") or (call.json and file == "-"):
        raise Misuse("name a .toml file")
    seed = randrange(_SEEDS) if seed is None else seed
    with any_session(call.target) as session:
        lineup = line_up(session, game, [], party, [], [])
        start = first or first_free_number(lineup.library, lineup.table, room_count)
        numbers = range(start, start + room_count)
        if numbers[-1] > MAX_ROOM:
            raise Misuse(f"the last room would be {numbers[-1]}, and the limit is {MAX_ROOM}")
        entered = [one for one in numbers if lineup.table.has_visited(one)]
        unexplored = lineup.table.copy()
        unexplored.visited = "0"
        tables = TableCollection(session.campaign if session else None)
        with progress("Stocking the dungeon") as on_progress:
            setting = Setting(unexplored, lineup.table, lineup.library, chance)
            title, library, drawings = generate(setting, tables, numbers, seed, on_progress)
    summary = _summary(unexplored, lineup, library.rooms)
    heading = [
        f"{title}: {counted(room_count, 'room')}, from seed {seed}.",
        *fill(f"Made for {side_text(lineup.table, PARTY)}.", 90).splitlines(),
        *[f"{label}: {text}" for label, text in summary.rows()],
    ]
    text = "".join(f"# {line}\n" for line in heading) + "\n"
    text += library_toml(library, lineup.game, [], drawings)
    if not output.save(file, text.encode(), force):
        return None
    output.say(f"Wrote {file}: ", bold(title), f", from seed {seed}.")
    output.say(fill(f"It is made for {side_text(lineup.table, PARTY)}.", 79))
    _print_rooms(library.rooms)
    _print_odds(summary, lineup, chance)
    if start != 1 and not first:
        output.say(f"The numbers start at {start}, since earlier levels are in use.")
    _advise_on_loading(file, lineup.library, numbers, entered)
    made = {"file": file, "title": title, "seed": seed, "rooms": list(numbers), "wanted": chance}
    return made | summary.as_json()


def _advise_on_loading(file: str, library: Library, numbers: range, entered: list[int]) -> None:
    option = ""
    if len(library.rooms.keys() | set(numbers)) > MAX_ROOMS:
        output.warn(f"A campaign holds {MAX_ROOMS} rooms, so these can only replace all of yours.")
        option = " --replace"
    elif replaced := sorted(library.rooms.keys() & set(numbers)):
        output.warn(
            f"Loading it will replace your {rooms_text(replaced)}. "
            "With --replace, it also removes your other rooms."
        )
    if entered:
        output.warn(
            f"The party has entered {rooms_text(entered)}, so run "
            "`hitdice room restock` on those after loading it."
        )
    output.advise(
        f"Next: `hitdice room load {quoted(file)}{option}`, and then `hitdice map --open`."
    )


@dungeon.subcommand
def stock(
    call: Call,
    chance: float = _CHANCE,
    seed: int | None = _SEED,
    level: int | None = _LEVEL,
    dry_run: bool = DRY_RUN,
) -> object:
    """Fill some of the empty rooms, such as an imported map's, to suit the party.

    A room that has foes, treasure or traps, or that was entered, is left as it is.
    hitdice dungeon stock
    hitdice dungeon stock --level 1 --chance 50
    """
    from hitdice.dungeon.describing import Describer
    from hitdice.dungeon.stocking import Setting, Stocker, is_empty

    seed = randrange(_SEEDS) if seed is None else seed
    random = Random(f"stock {seed}")
    with call.open(changing=True) as session:
        table, lineup = session.table, line_up(session, None, [], None, [], [])
        rooms = _rooms_on(lineup.library, level)
        if not any(is_empty(room, table) for room in rooms.values()):
            remedy = "Each has foes, treasure or traps, or was entered. `hitdice room` lists them."
            raise Problem("There is no empty room to stock.", remedy)
        describer = Describer(TableCollection(session.campaign), random)
        stocker = Stocker(
            Setting(table, lineup.table, lineup.library, chance), rooms, describer, random
        )
        with progress("Stocking the dungeon") as on_progress:
            changed = stocker.stock(False, on_progress)
        summary = _summary(table, lineup, rooms | changed)
        if not dry_run:
            with loading.editing(session) as library:
                if any(library.rooms.get(one) != rooms[one] for one in changed):
                    raise Problem("The rooms were changed meanwhile.", "Run this command again.")
                library.rooms |= changed
    stocked = {key: room for key, room in changed.items() if not is_empty(room, table)}
    verb = "This would stock" if dry_run else "Stocked"
    output.say(f"{verb} {counted(len(stocked), 'room')}, from seed {seed}.")
    _print_rooms(stocked)
    _print_odds(summary, lineup, chance)
    if dry_run:
        output.say("This was a dry run, so nothing was saved.")
    elif changed:
        output.advise(HOW_TO_RESTORE)
    done = {"stocked": sorted(stocked), "seed": seed, "wanted": chance, "saved": not dry_run}
    return done | summary.as_json()


@dungeon.subcommand
def odds(
    call: Call,
    level: int | None = _LEVEL,
    party: list[str] | None = OTHER_PARTY,
    trials: int | None = number(
        "--trials", type=parsing.within(2, 10**6), help="simulate the dungeon N times"
    ),
) -> object:
    """Show the chance that the party, as it is now, clears every remaining room.

    hitdice dungeon odds
    hitdice dungeon odds --level 1 --trials 10000
    """
    with call.open() as session:
        table, lineup = session.table, line_up(session, None, [], party, [], [])
    summary = _summary(table, lineup, _rooms_on(lineup.library, level), trials)
    heading = (
        f"{counted(len(summary.rooms), 'room')} to explore, for {side_text(lineup.table, PARTY)}"
    )
    output.say(fill(heading, 79))
    _print_odds(summary, lineup)
    return summary.as_json()


def _rooms_on(library: Library, level: int | None) -> dict[int, Room]:
    """Return one level's rooms, or all of them. Raise a Problem if there are none."""
    rooms = {key: room for key, room in library.rooms.items() if level in (None, level_of(key))}
    if not rooms:
        raise Problem(
            "There are no rooms." if level is None else f"There are no rooms on level {level}.",
            "Make some with `hitdice dungeon new`, and load the file with `hitdice room load`.",
        )
    return rooms


def _summary(
    table: Table, lineup: LineUp, rooms: dict[int, Room], trials: int | None = None
) -> "Summary":
    from hitdice.dungeon.summary import summarize

    with progress("Playing the dungeon") as on_progress:
        return summarize(table, lineup.table, rooms, trials, on_progress)


def _print_rooms(rooms: dict[int, Room]) -> None:
    rows = [
        [
            str(room.number),
            bold(room.name),
            f"{room.treasure:,}" if room.treasure else "",
            ", ".join([*map(group_text, room.foes), *[trap[0] for trap in room.traps]]),
        ]
        for _, room in sorted(rooms.items())
    ]
    output.table(rows, ["Room", "Name", "Gold", "Foes and traps"], "><><", gap=True)


def _print_odds(summary: "Summary", lineup: LineUp, wanted: float | None = None) -> None:
    output.table([[dim(label), bold(text)] for label, text in summary.rows()], gap=True)
    if uncounted := summary.rooms_with_unknown_monsters():
        output.warn(
            "The real chance is lower, since this leaves out the monsters that are only notes, "
            f"in {rooms_text(uncounted)}."
        )
    clear = summary.odds.clear
    if wanted and abs(clear - wanted) > CHANCE_TOLERANCE / 2:
        output.warn(
            f"A chance of {wanted:.0%} could not be reached with these rooms and monsters. "
            f"The nearest is {clear:.0%}."
        )
    non_combat_rules = [rule for rule in lineup.odds.non_combat_rules if rule != "overnight"]
    print_footnote(summary.method(), unusual_rules(lineup.table, tuple(non_combat_rules)))
