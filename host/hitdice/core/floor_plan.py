"""Works out from a drawing which rooms its corridors join, and through which doors."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from heapq import heappop, heappush

from hitdice.campaign.library import DOOR_KINDS, Exit
from hitdice.campaign.maps import PORTCULLIS, Drawing
from hitdice.squares import Square, neighbours, squares_of

# How hard each kind of door is to pass, as an index in DOOR_KINDS. "" is no door.
_DIFFICULTY = {kind: index for index, kind in enumerate(DOOR_KINDS)}
_DIFFICULTY |= {"": _DIFFICULTY["loose"], PORTCULLIS: _DIFFICULTY["stuck"]}


@dataclass
class Route:
    """The easiest way from one room to another, or off the drawing."""

    door: str  # the hardest kind of door on the way, as an exit gives it
    length: int
    _find_squares: Callable[[], list[Square]]

    @cached_property
    def squares(self) -> list[Square]:
        """Its squares of corridor, in order. There are none between rooms that touch."""
        return self._find_squares()


class FloorPlan:
    """A drawing as single squares. Its doors can differ from the drawing's: see `follow_exits`."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.doors = dict(drawing.doors)
        self.corridors = drawing.corridor_squares()
        self.room_at = {
            square: number
            for number, areas in drawing.rooms.items()
            for square in squares_of(areas)
        }
        self._routes: dict[int, dict[int, Route]] = {}

    def is_floor(self, square: Square) -> bool:
        return square in self.corridors or square in self.room_at

    def routes_from(self, room: int) -> dict[int, Route]:
        """Return the route to each room, or OUTSIDE, that can be reached without crossing another.

        The routes go by the doors of the drawing.
        """
        if room not in self._routes:
            self._routes[room] = self._search(room)
        return self._routes[room]

    def _search(self, room: int) -> dict[int, Route]:
        """Run Dijkstra's algorithm, which here prefers easier doors, and then shorter ways."""
        doors, stairs = self.drawing.doors, self.drawing.stairs
        starts = squares_of(self.drawing.rooms[room])
        previous: dict[Square, Square | None] = dict.fromkeys(starts)
        queue = sorted((0, 0, square) for square in starts)  # (difficulty, length, square)
        routes: dict[int, Route] = {}
        while queue:
            difficulty, length, square = heappop(queue)
            beyond = self.room_at.get(square, stairs.get(square))
            if beyond not in (None, room):
                if beyond not in routes:
                    trace = partial(self._trace, square, previous)
                    routes[beyond] = Route(DOOR_KINDS[difficulty], length, trace)
                continue
            for neighbour in neighbours(square):
                if neighbour not in previous and self.is_floor(neighbour):
                    previous[neighbour] = square
                    hardest = max(difficulty, _DIFFICULTY[doors.get(neighbour, "")])
                    heappush(queue, (hardest, length + 1, neighbour))
        return routes

    def _trace(self, end: Square, previous: dict[Square, Square | None]) -> list[Square]:
        """Return the squares of corridor by which a search came to `end`."""
        squares = []
        square: Square | None = end
        while square:
            squares.append(square)
            square = previous[square]
        return [square for square in reversed(squares) if square in self.corridors]

    def stairs_following_exits(self, exits: dict[int, list[Exit]]) -> dict[Square, int | None]:
        """Return the drawing's stairs, changed where the exits have been edited since.

        A stair that is none of its room's exits takes the room's one exit off the drawing that has
        no stair, if there is exactly one.
        """
        stairs = dict(self.drawing.stairs)
        for square, beyond in stairs.items():
            room = self._nearest_room(square)
            listed = {one[0] for one in exits.get(room, ())} if room else set()
            if room and beyond not in listed:
                undrawn = listed - self.drawing.rooms.keys() - self.routes_from(room).keys()
                if len(undrawn) == 1 and not undrawn & {*stairs.values()}:
                    stairs[square] = undrawn.pop()
        return stairs

    def _nearest_room(self, start: Square) -> int | None:
        reached, seen = [start], {start}
        for square in reached:
            if square in self.room_at:
                return self.room_at[square]
            found = [one for one in neighbours(square) if self.is_floor(one) and one not in seen]
            reached += found
            seen.update(found)
        return None

    def follow_exits(self, exits: dict[int, list[Exit]]) -> None:
        """Change each door that disagrees with its room's exit, as it does after `room edit`.

        The door nearest to the room changes, unless other exits share it, and then the furthest
        does. If two rooms disagree about one door, it is the harder kind.
        """
        claims: dict[Square, list[str]] = {}
        for room in self.drawing.rooms:
            routes = self.routes_from(room)
            drawn = [
                (door, routes[beyond])
                for beyond, door, *_ in exits.get(room, ())
                if beyond in routes and routes[beyond].squares
            ]
            users = Counter(route.squares[0] for _, route in drawn)
            for door, route in drawn:
                if door != route.door:
                    square = route.squares[0 if users[route.squares[0]] == 1 else -1]
                    claims.setdefault(square, []).append(door)
                    continue
                for square in route.squares:
                    if self.doors.get(square) == door:
                        claims.setdefault(square, []).append(door)
        self.doors |= {square: max(kinds, key=DOOR_KINDS.index) for square, kinds in claims.items()}
