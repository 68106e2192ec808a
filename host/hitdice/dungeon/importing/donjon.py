"""Reads the map in a donjon dungeon's JSON. `donjon_contents` reads what is in its rooms."""

import re
from typing import Any

from hitdice.campaign.library import OUTSIDE
from hitdice.campaign.maps import PORTCULLIS
from hitdice.dungeon.importing import donjon_contents
from hitdice.dungeon.importing.conversion import Conversion, whole_number
from hitdice.squares import Area, Square, areas_of, bounds_of, squares_of, step

_DOOR_BITS = ("arch", "door", "locked", "trapped", "secret", "portcullis")
_COMPASS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def read(data: Any, conversion: Conversion) -> None:
    settings = data.get("settings") or {}
    conversion.title = settings.get("name") or ""
    rooms = [room for room in data["rooms"] if room is not None]
    _read_floor(data, rooms, conversion)
    if not rooms:
        return
    for room in rooms:
        donjon_contents.read_room(room, conversion)
        _read_doors(room, conversion)
    _read_stairs(data, conversion)
    features = (data.get("corridor_features") or {}).values()
    conversion.add_notes_by_position(
        [(_square(mark), feature["detail"]) for feature in features for mark in feature["marks"]]
    )
    history = (data.get("details") or {}).get("history")
    conversion.room_notes[min(conversion.rooms)].append(history or "")
    donjon_contents.read_wandering(data.get("wandering_monsters") or {}, conversion)


def _square(place: Any) -> Square:
    return whole_number(place["col"]), whole_number(place["row"])


def _bounds(block: Any, conversion: Conversion) -> Area:
    north, south, east, west = (
        whole_number(block[key]) for key in ("north", "south", "east", "west")
    )
    return conversion.area(west, north, east - west + 1, south - north + 1)


def _read_floor(data: Any, rooms: list[Any], conversion: Conversion) -> None:
    """Add the rooms and the corridors.

    A cave's rooms are made of blocks that overlap other rooms, so its cells say which is whose.
    """
    bits = data["cell_bit"]
    floor_bits = sum(bits.get(name, 0) for name in ("room", "corridor", *_DOOR_BITS))
    id_bits = bits.get("room_id", 0)
    lowest_id_bit = id_bits & -id_bits or 1
    # A map with a way out has a border of more cells, which the other positions do not count.
    border = whole_number((data.get("settings") or {}).get("bleed") or 0)
    corridors = set()
    squares_by_id: dict[int, list[Square]] = {}
    for y, row in enumerate(data["cells"], -border):
        for x, cell in enumerate(row, -border):
            if cell & floor_bits:
                corridors.add((x, y))
            if cell & bits["room"]:
                squares_by_id.setdefault((cell & id_bits) // lowest_id_bit, []).append((x, y))
    taken: set[Square] = set()
    for room in rooms:
        number = whole_number(room["id"])
        if room.get("blocks") and number in squares_by_id:
            squares = set(squares_by_id[number])
        else:
            blocks = [_bounds(block, conversion) for block in room.get("blocks") or [room]]
            squares = set(squares_of(blocks))
        areas = areas_of(squares - taken)
        if room.get("shape") == "circle" and areas == [bounds_of(areas)]:
            areas = [areas[0]._replace(is_round=True)]
        conversion.add_room(number, areas)
        taken |= squares
    conversion.drawing.corridors.extend(
        conversion.area(*one[:4]) for one in areas_of(corridors - taken)
    )


def _read_doors(room: Any, conversion: Conversion) -> None:
    number = whole_number(room["id"])
    for side, doors in (room.get("doors") or {}).items():
        for door in doors:
            kind = _door_kind(door, conversion.usual_door)
            if kind:
                conversion.drawing.doors[_square(door)] = kind
            if door.get("out_id"):
                stated = "stuck" if kind == PORTCULLIS else kind or "loose"
                conversion.stated_exits[number, whole_number(door["out_id"])] = stated
            if details := [door[key] for key in ("secret", "trap") if door.get(key)]:
                beyond = f" to {door['out_id']}" if door.get("out_id") else ""
                conversion.room_notes[number].append(
                    f"The {side} door{beyond}: {'. '.join(details)}"
                )


def _door_kind(door: Any, usual: str) -> str:
    """Return the kind of door to draw, or "" for an arch."""
    words = re.findall("[a-z]+", f"{door['type']} {door.get('desc', '')}".lower())
    for word, kind in (
        ("secret", "hidden"), ("locked", "locked"), ("portcullis", PORTCULLIS), ("stuck", "stuck"),
        ("unlocked", "loose"), ("arch", ""),
    ):  # fmt: skip
        if word in words:
            return kind
    return usual


def _read_stairs(data: Any, conversion: Conversion) -> None:
    """Add the ways out of the map. The stairs up are the way out of one that has no other."""
    drawing = conversion.drawing
    corridors = drawing.corridor_squares()
    for way_out in data.get("egress") or ():
        square, direction = _square(way_out), _COMPASS[way_out["dir"]]
        while step(square, direction) in corridors:
            square = step(square, direction)
        if square in corridors:
            drawing.stairs[square] = OUTSIDE
    for stairs in data.get("stairs") or ():
        square = _square(stairs)
        if square in corridors:
            is_way_out = stairs.get("key") == "up" and OUTSIDE not in drawing.stairs.values()
            drawing.stairs[square] = OUTSIDE if is_way_out else None
