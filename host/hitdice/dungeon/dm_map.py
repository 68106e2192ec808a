"""The DM's map and its key, which show everything."""

from hitdice.campaign.library import Library, Room, exit_text
from hitdice.campaign.maps import Drawing
from hitdice.core.floor_plan import FloorPlan
from hitdice.core.map_pages import Ways, floor_plans, pages_of, section_of
from hitdice.core.players.map_view import KeyEntry, Link, MapPage, MapRoom, Section
from hitdice.core.ranges import spans_text
from hitdice.core.rooms import current_contents, current_exits, foes_and_gold, items_and_waiting
from hitdice.dungeon.room_text import is_pit
from hitdice.files.rooms import room_values
from hitdice.squares import Square, neighbours
from hitdice_rules.table import Table

_MANY_ROUTES = 8  # a room with more is on a corridor of many rooms, and need not list them all


def dm_map(drawings: list[Drawing], library: Library, table: Table) -> list[MapPage]:
    """Return a page for each level."""
    undrawn = dict(library.rooms)
    sections = []
    for plan in floor_plans(drawings, library):
        rooms = [undrawn.pop(number) for number in plan.drawing.rooms]
        sections.append((plan.drawing.title, _whole_section(plan, rooms, table)))
    links = [
        Link(number, beyond, door, bool(one_way))
        for number, room in sorted(undrawn.items())
        for beyond, door, *one_way in room.exits
    ]
    return pages_of(sections, [_map_room(room, table) for room in undrawn.values()], links)


def _map_room(room: Room, table: Table) -> MapRoom:
    contents = current_contents(table, room.number)
    return MapRoom(
        room.number,
        room.name,
        areas=[],
        has_party=table.room == room.number,
        is_cleared=bool(contents and not (contents.foes or contents.waiting)),
        traps=["pit" if is_pit(name) else "trap" for name, *_ in room.traps],
    )


def _whole_section(plan: FloorPlan, rooms: list[Room], table: Table) -> Section:
    shown = []
    one_way: Ways = []
    for room in rooms:
        routes = plan.routes_from(room.number)
        undrawn_exits = [beyond for beyond, *_ in room.exits if beyond not in routes]
        areas = plan.drawing.rooms[room.number]
        shown.append(_map_room(room, table)._replace(areas=areas, undrawn_exits=undrawn_exits))
        for beyond, _, *is_one_way in room.exits:
            if is_one_way and beyond in routes and routes[beyond].squares:
                x, y = routes[beyond].squares[0]
                inside = next(
                    one for one in neighbours((x, y)) if plan.room_at.get(one) == room.number
                )
                one_way.append((inside, (x - inside[0], y - inside[1])))
    corridors = _corridors_in_use(plan)
    doors = {square: kind for square, kind in plan.doors.items() if square in corridors}
    stairs = {square: to for square, to in plan.drawing.stairs.items() if square in corridors}
    return section_of(plan, shown, corridors, doors, stairs, [], one_way)


def _corridors_in_use(plan: FloorPlan) -> set[Square]:
    """Return the corridor squares that lead to a room, which not all do once rooms are removed."""
    reached = list(plan.room_at)
    found: set[Square] = set()
    for square in reached:
        for neighbour in neighbours(square):
            if neighbour in plan.corridors and neighbour not in found:
                found.add(neighbour)
                reached.append(neighbour)
    return found


def ways_without_exits(drawings: list[Drawing], library: Library) -> list[tuple[int, int]]:
    """Return each pair of rooms that a corridor of their own joins, though neither has the exit."""
    pairs = []
    for plan in floor_plans(drawings, library):
        for number in plan.drawing.rooms:
            routes = plan.routes_from(number)
            if len(routes) > _MANY_ROUTES:
                continue
            starts = [route.squares[:1] for route in routes.values()]
            for beyond, route in routes.items():
                if beyond <= number or beyond not in plan.drawing.rooms:
                    continue
                exits = library.rooms[number].exits + library.rooms[beyond].exits
                is_listed = any(room_exit[0] in (number, beyond) for room_exit in exits)
                if not is_listed and starts.count(route.squares[:1]) == 1:
                    pairs.append((number, beyond))
    return sorted(pairs)


def dm_key(page: MapPage, library: Library, table: Table) -> list[KeyEntry]:
    """Return what is now in each room on the page, followed by the level's wandering monsters."""
    entries = [_key_entry(room, library, table) for room in page.rooms()]
    if wandering := library.wandering_on(page.level):
        facts = [(spans_text([(low, high)]), text) for low, high, text in wandering.ranges()]
        entries.append(KeyEntry(None, "Wandering monsters", wandering.dice_text(), [], facts))
    return entries


def _key_entry(shown: MapRoom, library: Library, table: Table) -> KeyEntry:
    room = library.rooms[shown.number]
    foes, gold = foes_and_gold(table, room)
    items, waiting = items_and_waiting(table, room)
    parts = {
        "Foes": foes,
        "Waiting": waiting,
        "Trap": room_values(room, table.game, library)["traps"],
        "Treasure": [f"{gold} gold", *items] if gold else items,
        "Exits": [*map(exit_text, current_exits(library, table, room.number))],
    }
    state = "cleared" if shown.is_cleared else "entered" if table.has_visited(room.number) else ""
    return KeyEntry(
        room.number,
        room.name,
        "the party is here" if shown.has_party else state,
        room.notes,
        [(heading, ", ".join(texts)) for heading, texts in parts.items() if texts],
    )
