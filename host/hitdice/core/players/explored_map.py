"""The map as the players know it: the rooms that they have entered, and what they saw from them.

They also know each corridor that they have walked, and what can be seen from it. Sight goes in
straight lines, as far as a closed door. A hidden door is a wall until the party comes through it.
"""

from hitdice.campaign import history, maps
from hitdice.campaign.library import OUTSIDE, Library, Room
from hitdice.campaign.maps import PORTCULLIS
from hitdice.campaign.store import Campaign
from hitdice.core.floor_plan import FloorPlan
from hitdice.core.map_pages import floor_plans, pages_of, section_of
from hitdice.core.players.history import ENTER_CODE
from hitdice.core.players.map_view import ANY_DOOR, Link, MapPage, MapRoom, Section
from hitdice.squares import DIRECTIONS, Square, squares_of, step
from hitdice_rules.doors import exits_now
from hitdice_rules.table import Table


def explored_map(campaign: Campaign, table: Table) -> list[MapPage]:
    """Return a page for each level that the party has entered. `table` is the table now."""
    library = Library(campaign.library())
    drawings, replaced_after = maps.read(campaign)
    unseen = set(replaced_after)
    names = {}  # as they were when the party last entered, since the DM may have changed them
    for record in history.in_force(campaign, ENTER_CODE) if library.rooms else ():
        number = record.args[0]
        names[number] = (record.args[1] or "") if record.args[1:] else ""
        if record.number > replaced_after.get(number, 0):
            unseen.discard(number)
    known = {
        number: room._replace(name=names.get(number, ""))
        for number, room in library.rooms.items()
        if table.has_visited(number) and number not in unseen
    }
    sections = []
    undrawn = dict(known)
    for plan in floor_plans(drawings, library) if known else ():
        if rooms := [undrawn.pop(number) for number in plan.drawing.rooms if number in undrawn]:
            sections.append(("", _seen_section(plan, rooms, known, table)))
    boxes = [MapRoom(number, known[number].name, [], table.room == number) for number in undrawn]
    links = [link for number in sorted(undrawn) for link in _links(known[number], known, table)]
    return pages_of(sections, boxes, links)


def _ways_taken(room: Room, known: dict[int, Room], table: Table) -> list[int]:
    """Return the rooms, or OUTSIDE, to which the party knows the way from this one."""
    exits = exits_now(table, room.number, room.exits)
    return sorted(one[0] for one in exits if one[1] == "open" and one[0] in (OUTSIDE, *known))


def _links(room: Room, known: dict[int, Room], table: Table) -> list[Link]:
    """Return a link for each way that the party has taken, and for each other door that it sees."""
    taken = _ways_taken(room, known, table)
    others = [beyond for beyond, door, *_ in room.exits if beyond not in taken and door != "hidden"]
    return [Link(room.number, beyond, ANY_DOOR) for beyond in [*taken, *[None] * len(others)]]


def _seen_section(
    plan: FloorPlan, rooms: list[Room], known: dict[int, Room], table: Table
) -> Section:
    walked: set[Square] = set()
    known_ends: dict[Square, int] = {}  # for the last square of each way taken, where it led
    for room in rooms:
        routes = plan.routes_from(room.number)
        for beyond in _ways_taken(room, known, table):
            if beyond in routes and routes[beyond].squares:
                walked.update(routes[beyond].squares)
                known_ends[routes[beyond].squares[-1]] = beyond
    shut = {square: kind for square, kind in plan.doors.items() if square not in walked}
    shown = [
        MapRoom(one.number, one.name, plan.drawing.rooms[one.number], table.room == one.number)
        for one in rooms
    ]
    viewpoints = walked.union(*[squares_of(room.areas) for room in shown])
    seen = walked | _in_sight(plan, viewpoints, shut)
    doors = {
        square: kind if kind in (PORTCULLIS, "hidden") else ANY_DOOR
        for square, kind in plan.doors.items()
        if square in seen
    }
    stairs = {
        square: known_ends.get(square)
        for square in plan.drawing.stairs
        if square in seen and square not in shut
    }
    open_ends = _open_ends(plan, viewpoints | seen, shut)
    return section_of(plan, shown, seen, doors, stairs, open_ends, one_way=[])


def _in_sight(plan: FloorPlan, viewpoints: set[Square], shut: dict[Square, str]) -> set[Square]:
    """Return the squares of corridor in line with the viewpoints. `shut` has the closed doors."""
    seen = set()
    for viewpoint in viewpoints:
        for direction in DIRECTIONS:
            square = step(viewpoint, direction)
            # A line that reaches another viewpoint is continued from that one.
            while square in plan.corridors and square not in viewpoints:
                if shut.get(square) == "hidden":
                    break
                seen.add(square)
                if shut.get(square, PORTCULLIS) != PORTCULLIS:
                    break
                square = step(square, direction)
    return seen


def _open_ends(
    plan: FloorPlan, floor: set[Square], shut: dict[Square, str]
) -> list[tuple[Square, Square]]:
    """Return (square, direction) for each side of the known floor at which no wall was seen."""
    ends = []
    for square in floor:
        for direction in DIRECTIONS:
            beyond = step(square, direction)
            if shut.get(square, PORTCULLIS) != PORTCULLIS:
                # The far side of a closed door is left open, whatever is really there.
                is_open = step(square, direction, -1) in floor
            else:
                is_open = plan.is_floor(beyond) and shut.get(beyond) != "hidden"
            if is_open and beyond not in floor:
                ends.append((square, direction))
    return ends
