"""Builds the pages of a map from the rooms and squares that someone may see."""

import json
from functools import lru_cache
from typing import Any

from hitdice.campaign.library import ROOMS_PER_LEVEL, Library
from hitdice.campaign.maps import Drawing
from hitdice.core.floor_plan import FloorPlan
from hitdice.core.players.map_view import Link, MapDoor, MapPage, MapRoom, MapStairs, Section
from hitdice.squares import DIRECTIONS, Area, Square, areas_of, bounds_of, squares_of, step

Ways = list[tuple[Square, Square]]  # (square, direction) for each


def floor_plans(drawings: list[Drawing], library: Library) -> list[FloorPlan]:
    """Return a plan of each drawing that has a prepared room. Its doors agree with the exits."""
    plans = []
    for drawing in drawings:
        if rooms := {key: areas for key, areas in drawing.rooms.items() if key in library.rooms}:
            exits = [(number, library.rooms[number].exits) for number in rooms]
            plans.append(_floor_plan(json.dumps([drawing._replace(rooms=rooms).as_json(), exits])))
    return plans


@lru_cache(maxsize=20)
def _floor_plan(drawing_and_exits: str) -> FloorPlan:
    """Return the plan for some JSON. It is cached, since the table screen asks at every action."""
    parts: Any = json.loads(drawing_and_exits)
    plan = FloorPlan(Drawing.from_json(parts[0]))
    exits = dict(parts[1])
    if (stairs := plan.stairs_following_exits(exits)) != plan.drawing.stairs:
        plan = FloorPlan(plan.drawing._replace(stairs=stairs))
    plan.follow_exits(exits)
    return plan


def section_of(
    plan: FloorPlan,
    rooms: list[MapRoom],
    corridors: set[Square],
    doors: dict[Square, str],
    stairs: dict[Square, int | None],
    open_ends: Ways,
    one_way: Ways,
) -> Section:
    """Return a section with just these parts of a plan, moved so that it tells nothing of the rest.

    Columns and water are shown where the floor is.
    """
    room_areas = [area for room in rooms for area in room.areas]
    corridor_areas = areas_of(corridors)
    floor = corridors.union(squares_of(room_areas))
    bounds = bounds_of(room_areas + corridor_areas)
    offset = -bounds.x, -bounds.y

    def moved(areas: list[Area]) -> list[Area]:
        return [area.moved(offset) for area in areas]

    columns = [
        (x, y)
        for x, y in plan.drawing.columns
        if floor.issuperset(Area(x - 1, y - 1, 2, 2).squares())
    ]
    return Section(
        rooms=[room._replace(areas=moved(room.areas)) for room in sorted(rooms)],
        corridors=moved(corridor_areas),
        doors=[
            MapDoor(step(square, offset), kind, passage_direction(square, floor))
            for square, kind in sorted(doors.items())
        ],
        stairs=[
            MapStairs(step(square, offset), passage_direction(square, floor), stairs[square])
            for square in sorted(stairs)
        ],
        columns=[step(corner, offset) for corner in sorted(columns)],
        water=moved(areas_of(floor.intersection(squares_of(plan.drawing.water)))),
        open_ends=[(step(square, offset), way) for square, way in sorted(open_ends)],
        one_way=[(step(square, offset), way) for square, way in sorted(one_way)],
    )


def passage_direction(square: Square, floor: set[Square]) -> Square:
    """Return the direction in which one walks into a square from the floor beside it.

    Where there is a choice, it is one that goes on to more floor.
    """
    ways_in = [way for way in DIRECTIONS if step(square, way, -1) in floor] or [DIRECTIONS[0]]
    return max(ways_in, key=lambda way: step(square, way) in floor)


def pages_of(
    titled_sections: list[tuple[str, Section]], boxes: list[MapRoom], links: list[Link]
) -> list[MapPage]:
    """Return a page for each level. A section goes on the page of its first room."""
    pages: dict[int, MapPage] = {}

    def page_of(room: int, title: str = "") -> MapPage:
        level = room // ROOMS_PER_LEVEL
        return pages.setdefault(level, MapPage(level, title, [], [], []))

    for title, section in sorted(titled_sections, key=lambda pair: pair[1].rooms[0].number):
        page_of(section.rooms[0].number, title).sections.append(section)
    for box in sorted(boxes):
        page_of(box.number).boxes.append(box)
    for link in links:
        page_of(link.start).links.append(link)
    return [pages[level] for level in sorted(pages)]
