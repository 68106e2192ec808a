"""Converts a drawing between a file's [[map]] section, which is in feet, and its stored form."""

import re
from collections.abc import Callable, Container
from typing import Any, TypeVar

from hitdice.campaign.library import OUTSIDE
from hitdice.campaign.maps import DRAWN_DOOR_KINDS, Drawing
from hitdice.files.entry import Entry, quoted
from hitdice.squares import FEET_PER_SQUARE, Area, Square, neighbours, squares_of
from hitdice.words import fold, list_text

LONGEST_MAP_TITLE = 80
MAX_DISTANCE = 500  # squares from 0,0 in any direction
MAX_SQUARES = 40_000  # of floor and water in one drawing

_POSITION = r"(?:at )?(-?\d{1,9}) ?[, ] ?(-?\d{1,9})"
_AREA = re.compile(rf"(round )?(\d{{1,9}}) ?[x×] ?(\d{{1,9}}) {_POSITION}")
_DOOR = re.compile(rf"([a-z]+) (?:door )?{_POSITION}")
_STAIRS = re.compile(rf"(?:(?:to )?(?:room )?(outside|\d{{1,3}}) (?=at))?{_POSITION}")
_COLUMN = re.compile(_POSITION)

T = TypeVar("T")


def read_drawing(entry: Entry, prepared: Container[int]) -> Drawing:
    """Return the drawing that the entry describes. `prepared` has the numbers of the rooms."""
    entry.allow_keys(*Drawing._fields)
    reader = _Reader(entry)
    drawing = Drawing(
        entry.text("title", "", LONGEST_MAP_TITLE),
        reader.rooms(prepared),
        reader.each("corridors", reader.area),
        dict(reader.each("doors", reader.door)),
        dict(reader.each("stairs", reader.stairs)),
        reader.each("columns", reader.column),
        reader.each("water", reader.area),
    )
    _check_overlaps(entry, drawing)
    _remark_on_strays(entry, drawing, prepared)
    return drawing


class _Reader:
    """Parses the texts of one [[map]]. Each method raises a Problem that shows how to write one."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._square_count = 0

    def each(self, key: str, read: Callable[[object], T]) -> list[T]:
        return [read(given) for given in self._entry.as_list(key, split=False)]

    def rooms(self, prepared: Container[int]) -> dict[int, list[Area]]:
        given_rooms = self._entry.raw("rooms")
        remedy = 'List them under [map.rooms], like 1 = "30x20 at 0,0".'
        if not isinstance(given_rooms, dict) or not given_rooms:
            self._entry.refuse("it has no rooms", remedy)
        rooms: dict[int, list[Area]] = {}
        for key, given in given_rooms.items():
            if not re.fullmatch(r"\d{1,3}", key) or int(key) in rooms or not given:
                self._entry.refuse(f"it is unclear where room {quoted(key)} is", remedy)
            if int(key) not in prepared:
                self._entry.refuse(f"there is no room {key}", "Add it, or take it off the map.")
            rooms[int(key)] = [*map(self.area, given if isinstance(given, list) else [given])]
        return rooms

    def area(self, given: object) -> Area:
        example = "'30x20 at 0,40' or 'round 30x30 at 0,40'"
        is_round, *feet = self._parts(_AREA, given, "an area", example)
        width, height, x, y = self._squares(given, *feet)
        if not width * height:
            self._entry.refuse(f"{quoted(given)} has no floor", "Make it at least 10x10.")
        self._square_count += width * height
        if self._square_count > MAX_SQUARES:
            self._entry.refuse(f"the limit is {MAX_SQUARES:,} squares on a map", "Split it in two.")
        return Area(x, y, width, height, bool(is_round))

    def door(self, given: object) -> tuple[Square, str]:
        example = f"'stuck at 30,10'. A door is {list_text(DRAWN_DOOR_KINDS)}"
        kind, *feet = self._parts(_DOOR, given, "a door", example)
        if kind not in DRAWN_DOOR_KINDS:
            self._entry.refuse(f"{quoted(given)} is not a door", f"Write it like {example}.")
        x, y = self._squares(given, *feet)
        return (x, y), kind

    def stairs(self, given: object) -> tuple[Square, int | None]:
        example = "'to 101 at 30,10', 'to outside at 30,10' or 'at 30,10'"
        beyond, *feet = self._parts(_STAIRS, given, "a stair", example)
        x, y = self._squares(given, *feet)
        if beyond is None:
            return (x, y), None
        return (x, y), OUTSIDE if beyond == "outside" else int(beyond)

    def column(self, given: object) -> Square:
        x, y = self._squares(given, *self._parts(_COLUMN, given, "a column", "'at 30,10'"))
        return x, y

    def _parts(self, pattern: re.Pattern[str], given: object, what: str, example: str) -> list[Any]:
        found = pattern.fullmatch(fold(str(given)[:200]))
        if not found:
            self._entry.refuse(f"{quoted(given)} is not {what}", f"Write it like {example}.")
        return list(found.groups())

    def _squares(self, given: object, *feet: str) -> list[int]:
        if any(int(length) % FEET_PER_SQUARE for length in feet):
            remedy = f"Give feet, in multiples of {FEET_PER_SQUARE}."
            self._entry.refuse(f"{quoted(given)} is off the ten-foot grid", remedy)
        squares = [int(length) // FEET_PER_SQUARE for length in feet]
        if max(map(abs, squares)) > MAX_DISTANCE:
            limit = f"the limit is {MAX_DISTANCE * FEET_PER_SQUARE:,} feet"
            self._entry.refuse(f"{quoted(given)} goes too far: {limit}", "Move it nearer to 0,0.")
        return squares


def _check_overlaps(entry: Entry, drawing: Drawing) -> None:
    """Raise a Problem if a room shares a square with another room, or with a corridor."""
    owners = dict.fromkeys(drawing.corridor_squares(), "a corridor, door or stair")
    for number, areas in drawing.rooms.items():
        name = f"room {number}"
        for area in areas:
            for square in area.squares():
                if (owner := owners.setdefault(square, name)) != name:
                    cause = f"{name} overlaps {owner} {_position_text(square)}"
                    entry.refuse(cause, "Move one of them. A door takes a square outside the room.")


def _remark_on_strays(entry: Entry, drawing: Drawing, prepared: Container[int]) -> None:
    """Name what will not be drawn as it was meant. Removing a room can leave such things behind."""
    areas = [area for room_areas in drawing.rooms.values() for area in room_areas]
    floor = drawing.corridor_squares().union(squares_of(areas))
    strays = [
        square
        for square in (*drawing.doors, *drawing.stairs, *drawing.columns)
        if floor.isdisjoint(neighbours(square))
    ]
    if strays:
        remark = "A door, a stair or a column is away from any floor, and is not drawn: {}."
        entry.remarks[remark] = list_text([*map(_position_text, strays)], "and")
    if unknown := [one for one in drawing.stairs.values() if one and one not in prepared]:
        entry.remarks["Stairs lead to rooms that are not prepared: {}."] = list_text(unknown, "and")


def _position_text(square: Square) -> str:
    return f"at {square[0] * FEET_PER_SQUARE},{square[1] * FEET_PER_SQUARE}"


def _area_text(area: Area) -> str:
    size = f"{area.width * FEET_PER_SQUARE}x{area.height * FEET_PER_SQUARE}"
    return f"{'round ' if area.is_round else ''}{size} {_position_text((area.x, area.y))}"


def _stairs_text(square: Square, beyond: int | None) -> str:
    prefix = "" if beyond is None else f"to {beyond or 'outside'} "
    return prefix + _position_text(square)


def drawing_values(drawing: Drawing) -> dict[str, Any]:
    """Return the drawing as file values, which `read_drawing` can read back."""
    texts = {str(number): [*map(_area_text, areas)] for number, areas in drawing.rooms.items()}
    return {
        "title": drawing.title,
        "corridors": [*map(_area_text, drawing.corridors)],
        "doors": [f"{kind} {_position_text(square)}" for square, kind in drawing.doors.items()],
        "stairs": [_stairs_text(square, beyond) for square, beyond in drawing.stairs.items()],
        "columns": [*map(_position_text, drawing.columns)],
        "water": [*map(_area_text, drawing.water)],
        "rooms": {number: areas if areas[1:] else areas[0] for number, areas in texts.items()},
    }


def read_drawings(entries: list[Entry], prepared: Container[int]) -> list[Drawing]:
    """Return the drawing of each entry that has no fault. The caller must raise the faults."""
    drawings: list[Drawing] = []
    drawn: set[int] = set()
    for entry in entries:
        with entry.collecting_faults():
            drawing = read_drawing(entry, prepared)
            if twice := drawn.intersection(drawing.rooms):
                entry.refuse(f"room {min(twice)} is on another map too", "Draw it once.")
            drawn.update(drawing.rooms)
            drawings.append(drawing)
    return drawings
