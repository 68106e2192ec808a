"""Lays out one level at random: rooms that grow from an entrance, with loops and dead ends.

A corridor touches no floor but at its two ends, so it joins just the rooms that it was made for.
"""

from math import floor, sqrt
from random import Random
from typing import NamedTuple

from hitdice.dungeon.route import distances_from
from hitdice.squares import DIRECTIONS, Area, Square, squares_of, step

_SQUARES_FOR_A_ROOM = 44  # with its share of the corridors and the rock
_LONGEST_LOOP = 14  # squares of corridor
_ATTEMPTS = 60  # to place one thing, before the level is allowed more space
_SOUTH = (0, 1)
_CORRIDOR = -1  # in place of a room's index, as the owner of a square
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]

Shape = list[Area]
Doorway = tuple[Square, Square]  # a square just outside a room, and the direction away from it


class Passage(NamedTuple):
    """A corridor between two rooms, which are given by their indexes."""

    start: int
    end: int
    squares: list[Square]


class Layout(NamedTuple):
    """A level. The first room is the entrance, and the last is a large one far from it."""

    rooms: list[Shape]
    passages: list[Passage]
    dead_ends: list[Square]
    way_in: list[Square]  # a corridor from the first room, whose last square is a stair
    way_down: list[Square]  # likewise from the last room, if one was wanted

    def joined(self) -> dict[int, list[int]]:
        """Return the rooms that a passage joins to each room."""
        joined: dict[int, list[int]] = {index: [] for index in range(len(self.rooms))}
        for start, end, _ in self.passages:
            joined[start].append(end)
            joined[end].append(start)
        return joined


def random_layout(room_count: int, has_way_down: bool, random: Random) -> Layout:
    while True:
        if layout := _Builder(room_count, random).build(has_way_down):
            return layout


def _random_shape(random: Random) -> Shape:
    """Return a room at 0,0: a rectangle, a circle, an L, a cross, or one with an alcove."""
    kind = random.choices(["plain", "round", "ell", "cross", "alcove"], [12, 2, 2, 1, 2])[0]
    across, down = random.choice([(3, 2), (3, 3), (4, 3), (4, 3), (4, 4), (5, 3), (5, 4), (6, 3)])
    shape = {
        "plain": [Area(0, 0, across, down)],
        "round": [random.choice([Area(0, 0, 3, 3, True), Area(0, 0, 5, 5, True)])],
        "ell": [Area(0, 0, 5, 3), Area(random.choice([0, 3]), random.choice([-2, 3]), 2, 2)],
        "cross": [Area(0, 1, 5, 3), Area(1, 0, 3, 5)],
        "alcove": [Area(0, 0, 5, 3), Area(1, random.choice([-1, 3]), 3, 1)],
    }[kind]
    return _maybe_turned(shape, random)


def _large_shape(random: Random) -> Shape:
    hall_with_apse = [Area(0, 0, 6, 5), Area(random.choice([-1, 6]), 1, 1, 3)]
    shapes = [[Area(0, 0, 7, 5)], [Area(0, 0, 6, 5)], [Area(0, 0, 7, 7, True)], hall_with_apse]
    return _maybe_turned(random.choice(shapes), random)


def _maybe_turned(shape: Shape, random: Random) -> Shape:
    if random.random() < 0.5:
        return shape
    return [Area(area.y, area.x, area.height, area.width, area.is_round) for area in shape]


def _is_behind(offset: Square, direction: Square) -> bool:
    return offset[0] * direction[0] + offset[1] * direction[1] < 0


def _opposite(direction: Square) -> Square:
    return -direction[0], -direction[1]


def _doorways(shape: Shape) -> list[Doorway]:
    """Return the places where a corridor can meet a room.

    A round room has only four. One at a corner is used only on a side that has no other.
    """
    inside = set(squares_of(shape))
    middle_x, middle_y = map(floor, shape[0].centre())
    doorways = []
    for direction in DIRECTIONS:
        by_contact: dict[int, list[Doorway]] = {}  # by how many of the room's squares it touches
        for x, y in sorted(inside):
            outside = step((x, y), direction)
            touched = [offset for offset in _AROUND if step(outside, offset) in inside]
            is_off_centre = shape[0].is_round and x != middle_x and y != middle_y
            if not is_off_centre and all(_is_behind(offset, direction) for offset in touched):
                by_contact.setdefault(len(touched), []).append((outside, direction))
        doorways += by_contact[max(by_contact)]
    return doorways


class _Builder:
    """Makes one attempt at a level."""

    def __init__(self, room_count: int, random: Random) -> None:
        self._room_count = room_count
        self._random = random
        self._layout = Layout([], [], [], [], [])
        self._doorways: list[list[Doorway]] = []  # for each room
        self._owners: dict[Square, int] = {}  # a room's index or _CORRIDOR, for all of the floor
        # The level stays north of its entrance, within this many squares of it.
        self._height = sqrt(room_count * _SQUARES_FOR_A_ROOM * 0.75)
        self._left = -random.uniform(0.25, 1.05) * self._height
        self._right = self._left + self._height / 0.75

    def build(self, has_way_down: bool) -> Layout | None:
        """Return the level, or None if it has too few loops or no place for its last parts."""
        layout = self._layout
        self._add_entrance()
        while len(layout.rooms) < self._room_count - 1:
            if not any(self._attach(self._likely_parent(), False) for _ in range(_ATTEMPTS)):
                self._widen(1)
        wanted = 2 + self._room_count // 6 if self._room_count > 5 else self._room_count // 4
        loops = sum(any(self._add_loop() for _ in range(10 * _ATTEMPTS)) for _ in range(wanted))
        if loops < min(2, wanted) or (self._room_count > 1 and not self._add_last_room()):
            return None
        if has_way_down and not any(self._add_way_down() for _ in range(_ATTEMPTS)):
            return None
        if self._room_count <= 2:
            return layout
        for _ in range(1 + self._room_count // 8):
            any(self._add_dead_end() for _ in range(_ATTEMPTS))
        return layout if layout.dead_ends else None

    def _widen(self, squares: int) -> None:
        self._left -= squares / 2
        self._right += squares / 2
        self._height += squares * 0.75

    def _is_free(self, square: Square, *room_sides: Square) -> bool:
        """Return whether a square is within the level, and touches no floor.

        It may touch a room that lies behind someone who faces in one of the `room_sides`.
        """
        if not (self._left <= square[0] <= self._right and -self._height <= square[1] < 0):
            return False
        for offset in _AROUND:
            owner = self._owners.get(step(square, offset))
            if owner is not None and (
                owner == _CORRIDOR or not any(_is_behind(offset, side) for side in room_sides)
            ):
                return False
        return True

    def _add_room(self, shape: Shape) -> int:
        self._owners |= dict.fromkeys(squares_of(shape), len(self._layout.rooms))
        self._layout.rooms.append(shape)
        self._doorways.append(_doorways(shape))
        return len(self._layout.rooms) - 1

    def _dig(self, squares: list[Square]) -> list[Square]:
        self._owners |= dict.fromkeys(squares, _CORRIDOR)
        return squares

    def _placed(self, shape: Shape, square: Square, outwards: Square) -> Shape:
        """Return the shape moved so that one of its doorways is at this square, facing this way."""
        doorway = self._random.choice([one for one, way in _doorways(shape) if way == outwards])
        return [area.moved(step(square, doorway, -1)) for area in shape]

    def _add_entrance(self) -> None:
        self._add_room(self._placed([Area(0, 0, self._random.choice([3, 5]), 3)], (0, 0), _SOUTH))
        self._layout.way_in.extend(self._dig([(0, 0), (0, 1)]))

    def _likely_parent(self) -> int:
        """Return a room to grow from. It is often a new one, which makes the level deep."""
        count = len(self._layout.rooms)
        return self._random.randrange(
            max(0, count - 2) if self._random.random() < 0.5 else 0, count
        )

    def _random_corridor(self, start: Doorway, length: int) -> list[Doorway]:
        """Return the squares of a corridor, each with the direction in which it is entered."""
        square, direction = start
        corridor = []
        next_turn = self._random.randint(1, 7)
        for index in range(length):
            corridor.append((square, direction))
            if index == next_turn:
                across = direction[1], direction[0]
                direction = self._random.choice([across, _opposite(across)])
                next_turn += self._random.randint(3, 8)
            square = step(square, direction)
        return corridor

    def _has_space_for(self, corridor: list[Doorway]) -> bool:
        """Return whether a corridor touches nothing but the room that it starts from."""
        return self._is_free(*corridor[0]) and all(self._is_free(one) for one, _ in corridor[1:])

    def _attach(self, parent: int, is_large: bool) -> bool:
        """Try to add a room at the end of a new corridor from another."""
        random = self._random
        length = random.choice([1, 1, 1, 3, 3, 4, 5, 6, 7])
        corridor = self._random_corridor(random.choice(self._doorways[parent]), length)
        last, direction = corridor[-1]
        if not self._has_space_for(corridor):
            return False
        shape = _large_shape(random) if is_large else _random_shape(random)
        shape = self._placed(shape, last, _opposite(direction))
        inside = set(squares_of(shape))
        squares = [square for square, _ in corridor]
        beside = {step(square, offset) for square in squares[:-1] for offset in _AROUND}
        if inside & beside or not all(map(self._is_free, inside)):
            return False
        self._layout.passages.append(Passage(parent, self._add_room(shape), self._dig(squares)))
        return True

    def _add_loop(self) -> bool:
        """Try to run a corridor from one room to another that is not its neighbour."""
        start = self._random.randrange(len(self._layout.rooms))
        corridor = self._random_corridor(self._random.choice(self._doorways[start]), _LONGEST_LOOP)
        for index, (square, direction) in enumerate(corridor):
            end = self._owners.get(step(square, direction), _CORRIDOR)
            arrives = end != _CORRIDOR and (square, _opposite(direction)) in self._doorways[end]
            sides = [direction] if index == 0 else []
            if not self._is_free(square, *sides, *([_opposite(direction)] if arrives else [])):
                return False
            if arrives:
                apart = distances_from(start, self._layout.joined())[end]
                if apart < (3 if self._room_count > 7 else 2):
                    return False
                squares = [square for square, _ in corridor[: index + 1]]
                self._layout.passages.append(Passage(start, end, self._dig(squares)))
                return True
        return False

    def _add_last_room(self) -> bool:
        """Try to add a large room that is at least as far from the entrance as any other."""
        distances = distances_from(0, self._layout.joined())
        furthest = max(distances.values())
        for least_distance in (furthest, furthest, furthest, furthest - 1, furthest - 1):
            self._widen(4)
            parents = [room for room, distance in distances.items() if distance >= least_distance]
            if any(self._attach(self._random.choice(parents), True) for _ in range(_ATTEMPTS)):
                return True
        return False

    def _add_way_down(self) -> bool:
        square, direction = self._random.choice(self._doorways[-1])
        # The squares beyond the stair are kept free for its label.
        corridor = [(step(square, direction, index), direction) for index in range(5)]
        self._widen(1)
        if not self._has_space_for(corridor):
            return False
        self._layout.way_down.extend(self._dig([square for square, _ in corridor])[:2])
        return True

    def _add_dead_end(self) -> bool:
        """Try to add a corridor that leads nowhere, from any room but the last."""
        doorways = self._random.choice(self._doorways[:-1])
        corridor = self._random_corridor(self._random.choice(doorways), self._random.randint(4, 8))
        if not self._has_space_for(corridor):
            return False
        self._layout.dead_ends.extend(self._dig([square for square, _ in corridor]))
        return True
