"""The `map` command, which draws the prepared rooms for the DM or for the players."""

from pathlib import PurePath

from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands.transfer import destination
from hitdice.cli.file_options import FORCE, OPEN, OUTPUT
from hitdice.core.command import arg, command, flag
from hitdice.core.players.map_view import KeyEntry, MapPage
from hitdice.errors import Misuse, Problem
from hitdice.squares import FEET_PER_SQUARE
from hitdice.words import counted, list_text

# These mark a file as a map that a new one may replace without asking. They differ, so that the
# DM's map never replaces one that is meant for the players.
_DM_MARKER = "A map by Hit Dice, for the DM"
_PLAYERS_MARKER = "A map by Hit Dice, for the players"


@command
def map_(
    call: Call,
    file: str | None = arg(nargs="?", help="a .html or .svg file (default: map.html)"),
    to: str | None = OUTPUT,
    force: bool = FORCE,
    for_players: bool = flag("--players", help="show only what the party has seen"),
    show: bool = OPEN,
) -> object:
    """Draw the rooms as a map.

    A .html file is a page to print, with a key of the rooms. A .svg file is the map alone.
    The map shows your secrets, unless you give --players.
    hitdice map dungeon.html --open
    hitdice map explored.svg --players
    """
    # These are slow to load, and `hitdice --help` imports this module.
    from hitdice.campaign import maps
    from hitdice.core.players.explored_map import explored_map
    from hitdice.dungeon import dm_map
    from hitdice.dungeon.drawing import svg
    from hitdice.dungeon.drawing.arrangement import arrange

    name = destination(file, to, "map-players.html" if for_players else "map.html")
    suffix = ".svg" if name == "-" else PurePath(name).suffix.lower()
    if suffix not in (".svg", ".html", ".htm"):
        raise Misuse("name a .html or .svg file. For a PDF, print the .html from a browser")
    if call.json and name == "-":
        raise Misuse("with --json, name a file for the map")
    with call.open() as session:
        library, table = session.library(), session.table
        drawings = maps.read(session.campaign).drawings
        if not library.rooms:
            remedy = (
                "Make some with `hitdice dungeon new`, or load a file with `hitdice room load`."
            )
            raise Problem("There are no rooms to draw.", remedy)
        if for_players:
            pages = explored_map(session.campaign, table)
        else:
            pages = dm_map.dm_map(drawings, library, table)
    if not pages:
        remedy = "Run `hitdice room enter` first, or leave out --players for your own map."
        raise Problem(
            "The party has entered none of the rooms as they now are, so it has no map yet.", remedy
        )
    titles = [_title(page, len(pages), for_players) for page in pages]
    marker = _PLAYERS_MARKER if for_players else _DM_MARKER
    if suffix == ".svg":
        content = svg.svg_file(pages, titles, for_players, marker)
    else:
        from hitdice.web.map_page import map_html

        keys = [
            _players_key(page) if for_players else dm_map.dm_key(page, library, table)
            for page in pages
        ]
        content = map_html(pages, titles, keys, for_players, marker)
    if not output.save(name, content.encode(), force, marker.encode()):
        return None
    rooms = [
        {"number": number, "level": page.level}
        | {key: getattr(area, key) * FEET_PER_SQUARE for key in ("x", "y", "width", "height")}
        for page in pages
        for number, area in arrange(page).room_bounds().items()
    ]
    whose = "the players' map" if for_players else "your map"
    output.say(f"Wrote {name}, with {whose} of {counted(len(rooms), 'room')}.")
    if not for_players and (pairs := dm_map.ways_without_exits(drawings, library)):
        joined = list_text([f"{first} to {second}" for first, second in pairs], "and")
        output.warn(f"The drawing joins room {joined}, but the rooms list no such exit.")
    if show:
        output.open_in_browser(name)
    return {"file": name, "players": for_players, "rooms": rooms}


def _title(page: MapPage, page_count: int, for_players: bool) -> str:
    title = page.title or ("The Map So Far" if for_players else "The Dungeon")
    return f"{title}: level {page.level}" if page_count > 1 else title


def _players_key(page: MapPage) -> list[KeyEntry]:
    return [
        KeyEntry(room.number, room.name, "the party is here" if room.has_party else "", [], [])
        for room in page.rooms()
    ]
