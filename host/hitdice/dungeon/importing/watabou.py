"""Reads the JSON of Watabou's One Page Dungeon, which has no monsters and no room numbers."""

from math import floor
from typing import Any

from hitdice.campaign.library import OUTSIDE
from hitdice.campaign.maps import PORTCULLIS
from hitdice.core.floor_plan import FloorPlan
from hitdice.dungeon.importing.conversion import Conversion, whole_number
from hitdice.dungeon.route import distances_from
from hitdice.squares import Square, areas_of, squares_of

# By a door's type. Types 0 and 2 are openings with no door.
_DOUBLE_DOOR = 5  # a dungeon has one, and a note says if it has a keyhole
_USUAL_DOOR_TYPES = (1, _DOUBLE_DOOR)
_DOOR_KINDS = {4: PORTCULLIS, 6: "hidden", 7: "locked"}
_ENTRANCE, _STAIRS_DOWN, _STAIRWELL = 3, 8, 9


def read(data: Any, conversion: Conversion) -> None:
    drawing = conversion.drawing
    conversion.title = data.get("title") or ""
    for rect in data["rects"]:
        sides = rect["x"], rect["y"], rect["w"], rect["h"]
        area = conversion.area(*sides, is_round=bool(rect.get("rotunda")))
        if min(area.width, area.height) > 1:
            conversion.add_room(len(conversion.rooms) + 1, [area])
        else:
            drawing.corridors.append(area._replace(is_round=False))
    has_keyhole = any("keyhole" in note["text"] for note in data.get("notes") or ())
    door_kinds = _DOOR_KINDS | ({_DOUBLE_DOOR: "locked"} if has_keyhole else {})
    for door in data["doors"]:
        square, door_type = _square(door, conversion), whole_number(door["type"])
        drawing.corridors.append(conversion.area(*square, 1, 1))
        if door_type in _USUAL_DOOR_TYPES or door_type in _DOOR_KINDS:
            drawing.doors[square] = door_kinds.get(door_type, conversion.usual_door)
        elif door_type in (_ENTRANCE, _STAIRS_DOWN, _STAIRWELL):
            drawing.stairs[square] = OUTSIDE if door_type == _ENTRANCE else None
    drawing.corridors[:] = areas_of(squares_of(drawing.corridors))
    drawing.water.extend(areas_of(_square(one, conversion) for one in data.get("water") or ()))
    for column in data.get("columns") or ():
        if column["x"] % 1 == column["y"] % 1 == 0:  # those in a ring are not on the grid
            drawing.columns.append(_square(column, conversion))
    if not conversion.rooms:
        return
    _renumber_from_entrance(conversion)
    notes = sorted(data.get("notes") or (), key=lambda note: str(note.get("ref")))
    conversion.add_notes_by_position(
        [((floor(note["pos"]["x"]), floor(note["pos"]["y"])), note["text"]) for note in notes]
    )
    conversion.room_notes[1].append(data.get("story") or "")


def _square(point: Any, conversion: Conversion) -> Square:
    area = conversion.area(point["x"], point["y"], 1, 1)
    return area.x, area.y


def _renumber_from_entrance(conversion: Conversion) -> None:
    """Number the rooms by their distance from the first one that has a way outside."""
    plan = FloorPlan(conversion.drawing)
    rooms = conversion.drawing.rooms
    joined = {number: plan.routes_from(number).keys() - {OUTSIDE} for number in rooms}
    entrance = next((number for number in rooms if OUTSIDE in plan.routes_from(number)), 1)
    distances = distances_from(entrance, joined)
    in_order = sorted(rooms, key=lambda number: (distances.get(number, len(rooms)), number))
    rooms.update({new: rooms[old] for new, old in enumerate(in_order, 1)})
