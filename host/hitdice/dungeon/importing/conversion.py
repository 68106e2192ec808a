"""Collects what is read from another tool's dungeon, and fits it into rooms and a map."""

from collections import defaultdict
from typing import Any

from hitdice.campaign.library import DOOR_KINDS, MAX_ROOMS, OUTSIDE, Exit, Library, Room, level_of
from hitdice.campaign.maps import Drawing
from hitdice.core.floor_plan import FloorPlan
from hitdice.dungeon.room_text import free_bytes, shortened, with_notes
from hitdice.errors import Problem
from hitdice.files.game_format import GameFormat
from hitdice.files.library import library_values
from hitdice.files.maps import LONGEST_MAP_TITLE, MAX_DISTANCE, MAX_SQUARES
from hitdice.squares import Area, Square, neighbours
from hitdice.words import counted, list_text
from hitdice_rules.common import MAX_ROOM
from hitdice_rules.game import Game

_NEAREST_EXITS = 6  # that a room keeps, where one corridor leads to a great many
_LONGEST_TEXT = 4000  # characters that are read of one note


class Unusable(Problem):
    """A file that is sound, but that cannot be loaded. Its cause is part of a sentence."""


def whole_number(value: Any) -> int:
    """Return a number from a file, which may be written as text, or raise ValueError."""
    if isinstance(value, bool) or float(value) != int(value):
        raise ValueError
    return int(value)


class Conversion:
    """One dungeon. A reader fills in `rooms`, `drawing` and the other attributes."""

    def __init__(self, game: Game, library: Library) -> None:
        self.game = game
        self.library = library
        self.usual_door = GameFormat.of(game).default_door
        self.title = ""
        self.rooms: dict[int, Room] = {}
        self.drawing = Drawing("", {}, [], {}, {}, [], [])
        self.room_notes: defaultdict[int, list[str]] = defaultdict(list)  # the most important first
        self.stated_exits: dict[tuple[int, int], str] = {}  # the door, by (room, room beyond)
        self.wandering: list[str] = []  # an entry for each face, as a rooms file has it
        self.unknown_monsters: dict[str, None] = {}  # an ordered set
        self.remarks: list[str] = []  # for the user
        self._square_count = 0

    def area(self, *parts: Any, is_round: bool = False) -> Area:
        """Return an area from a file's x, y, width and height, if it is within the limits."""
        x, y, width, height = map(whole_number, parts)
        if min(width, height) < 1:
            raise ValueError
        self._square_count += width * height
        if self._square_count > MAX_SQUARES or max(abs(x), abs(y), width, height) > MAX_DISTANCE:
            cause = (
                f"a map has at most {MAX_SQUARES:,} squares, and {MAX_DISTANCE} from side to side"
            )
            raise Unusable(cause, "Make a smaller dungeon.")
        return Area(x, y, width, height, is_round)

    def add_room(self, number: int, areas: list[Area]) -> None:
        if number in self.rooms or not 1 <= number <= MAX_ROOM or not areas:
            raise ValueError
        if len(self.rooms) == MAX_ROOMS:
            raise Unusable(f"it has more than {MAX_ROOMS} rooms", "Make a smaller dungeon.")
        self.rooms[number] = Room(number, "", [], 0, [], [])
        self.drawing.rooms[number] = areas

    def add_notes_by_position(self, notes: list[tuple[Square, str]]) -> None:
        """Give each note to the room that its square is in, or else to the nearest by corridor."""
        plan = FloorPlan(self.drawing)
        nearest = dict(plan.room_at)
        waiting = list(nearest)
        for square in waiting:
            for neighbour in neighbours(square):
                if neighbour in plan.corridors and neighbour not in nearest:
                    nearest[neighbour] = nearest[square]
                    waiting.append(neighbour)
        for square, text in notes:
            prefix = "" if square in plan.room_at else "In a corridor nearby: "
            texts = self.room_notes[nearest.get(square, min(self.rooms))]
            if prefix + text not in texts:
                texts.append(prefix + text)

    def file_values(self, offset: int) -> dict[str, Any]:
        """Return the dungeon as the values of a rooms file, with `offset` added to each number."""
        if not self.rooms:
            raise Unusable("it has no rooms", "Make another dungeon.")
        if (last := max(self.rooms) + offset) > MAX_ROOM:
            raise Unusable(
                f"its last room would be {last}, past {MAX_ROOM}", "Give a lower --first."
            )
        exits = self._exits()
        converted = Library()
        converted.items = self.library.items
        cut_count = 0
        for number, room in self.rooms.items():
            room = room._replace(
                number=number + offset,
                exits=[[beyond and beyond + offset, door] for beyond, door in exits[number]],
            )
            if free_bytes(room) < 0:
                raise Unusable(f"room {number} holds too much for a board", "Make another dungeon.")
            texts = [text[:_LONGEST_TEXT] for text in self.room_notes[number]]
            converted.rooms[room.number], was_cut = with_notes(room, texts)
            cut_count += was_cut
        if cut_count:
            self.remarks.append(
                f"Long text was split or shortened in {counted(cut_count, 'room')}."
            )
        drawing = self.drawing._replace(
            title=shortened(self.title, LONGEST_MAP_TITLE),
            rooms={number + offset: areas for number, areas in self.drawing.rooms.items()},
        )
        values = library_values(converted, self.game, drawings=[drawing.moved_to_origin()])
        wandering: Any = self.wandering
        if offset and wandering:
            wandering = {"level": level_of(offset + 1), "foes": wandering}
        return {"rooms": values["rooms"], "maps": values["maps"], "wandering": wandering}

    def _exits(self) -> dict[int, list[Exit]]:
        """Return each room's exits, in both directions.

        A room keeps those to its nearest rooms, and any more that the rest need to stay joined by
        the easiest doors.
        """
        plan = FloorPlan(self.drawing)
        ways = sorted(
            (DOOR_KINDS.index(route.door), route.length, number, beyond)
            for number in self.rooms
            for beyond, route in plan.routes_from(number).items()
            if beyond < number
        )
        doors = {(number, beyond): DOOR_KINDS[door] for door, _, number, beyond in ways}
        kept: dict[int, dict[int, str]] = defaultdict(dict)

        def keep(number: int, beyond: int, door: str) -> None:
            kept[number][beyond] = kept[beyond][number] = door

        group_of = {number: {number} for number in (OUTSIDE, *self.rooms)}
        for _, _, number, beyond in ways:  # Kruskal's algorithm
            if beyond not in group_of[number]:
                keep(number, beyond, doors[number, beyond])
                merged = group_of[number] | group_of[beyond]
                group_of |= dict.fromkeys(merged, merged)
        for (number, beyond), door in self.stated_exits.items():
            if beyond in self.rooms and beyond != number:
                keep(number, beyond, doors.get((max(number, beyond), min(number, beyond)), door))
        for _, _, number, beyond in sorted(ways, key=lambda way: way[1]):
            if max(len(kept[number]), len(kept[beyond])) < _NEAREST_EXITS:
                keep(number, beyond, doors[number, beyond])
        if any(beyond not in kept[number] for number, beyond in doors):
            self.remarks.append("Where a corridor leads to many rooms, the exits name the nearest.")
        return {number: [[*way] for way in sorted(kept[number].items())] for number in self.rooms}

    def notes(self) -> list[str]:
        """Return what the user should be told about the conversion."""
        notes = list(self.remarks)
        if names := sorted(self.unknown_monsters):
            listed = ", ".join(names) if names[12:] else list_text(names, "and")
            notes.append(
                f"These monsters are not known, so they stay as notes: {listed}. To make them "
                "foes, add them with `hitdice homebrew`, and load this file again."
            )
        if not any(room.foes for room in self.rooms.values()):
            notes.append(
                "Its rooms have no foes. `hitdice dungeon stock` adds some that suit the party."
            )
        return notes
