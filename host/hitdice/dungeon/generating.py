"""Generates a whole dungeon: its layout, its contents and its wandering monsters."""

from random import Random
from typing import NamedTuple

from hitdice.campaign.library import ROOMS_PER_LEVEL, Library, Room, WanderingTable, level_of
from hitdice.campaign.maps import Drawing
from hitdice.core.random_tables.collection import TableCollection
from hitdice.dungeon import wording
from hitdice.dungeon.describing import Describer
from hitdice.dungeon.encounters import EncounterChooser
from hitdice.dungeon.game_dungeon import GameDungeon
from hitdice.dungeon.levels import empty_dungeon
from hitdice.dungeon.room_text import with_notes
from hitdice.dungeon.stocking import Setting, Stocker
from hitdice.errors import Problem
from hitdice.files.game_format import GameFormat
from hitdice.progress import Tick
from hitdice.squares import Area
from hitdice_rules.common import MAX_ROOM
from hitdice_rules.table import Table

_WANDERERS_GOLD = [2, 6]  # dice, for each


class Dungeon(NamedTuple):
    title: str
    library: Library  # its rooms and wandering monsters, without the homebrew that they use
    drawings: list[Drawing]


def first_free_number(library: Library, table: Table, room_count: int) -> int:
    """Return the first number of the first level from which no room is prepared or entered."""
    used = {
        level_of(number)
        for number in range(1, MAX_ROOM + 1)
        if number in library.rooms or table.has_visited(number)
    }
    for first in range(1, MAX_ROOM - room_count + 2, ROOMS_PER_LEVEL):
        if not used.intersection(map(level_of, range(first, first + room_count))):
            return first
    raise Problem(
        "Every level has rooms that are prepared or were entered.",
        "Choose the numbers with --first, or free them with `hitdice room restock --all` and "
        "`hitdice room remove --all`.",
    )


def generate(
    setting: Setting, tables: TableCollection, numbers: range, seed: int, tick: Tick
) -> Dungeon:
    """Return a dungeon with these room numbers, none of which the party may have entered."""
    random = Random(f"dungeon {seed}")
    game = setting.table.game
    describer = Describer(tables, random)
    title = describer.title()
    may_seal_rooms = GameDungeon.of(game).can_pass_any_door(setting.party)
    usual_door = GameFormat.of(game).default_door
    rooms, drawings = empty_dungeon(numbers, title, usual_door, may_seal_rooms, random)
    stocker = Stocker(setting, rooms, describer, random)
    library = Library()
    library.rooms = rooms | stocker.stock(True, tick)
    rumour = f"A rumour to start with: {describer.roll('Rumours')}"
    library.rooms[numbers[0]], _ = with_notes(library.rooms[numbers[0]], [rumour])
    for drawing in drawings:
        on_level = [library.rooms[number] for number in drawing.rooms]
        drawing.water.extend(
            _pool_in(drawing.rooms[one.number][0]) for one in on_level if _is_wet(one)
        )
        level = level_of(on_level[0].number)
        library.wandering[level] = _wandering_table(level, on_level, stocker.chooser, describer)
    return Dungeon(title, library, drawings)


def _is_wet(room: Room) -> bool:
    return room.name.endswith(wording.WET_ROOMS)


def _pool_in(area: Area) -> Area:
    """Return the water for a room: its middle, or half of a small one."""
    if min(area.width, area.height) > 2:
        return Area(area.x + 1, area.y + 1, area.width - 2, area.height - 2)
    return Area(area.x, area.y, (area.width + 1) // 2, (area.height + 1) // 2)


def _wandering_table(
    level: int | None, rooms: list[Room], chooser: EncounterChooser, describer: Describer
) -> WanderingTable:
    """Return a d6 table on which a 5 or a 6 brings some of the level's weakest monsters."""
    groups = [group for room in rooms for group in room.foes] or chooser.fights[0].groups
    by_monster = {repr(monster): [monster, (count + 1) // 2] for monster, count in groups}
    weakest = sorted(by_monster.values(), key=lambda group: chooser.danger_of([group]))
    wanderers = [[*group, _WANDERERS_GOLD] for group in (weakest * 2)[:2]]
    # The second and third faces repeat the first, so they hold its index.
    return WanderingTable([[], 0, 0, describer.pick(wording.WANDERING_SIGNS), *wanderers], 1, level)
