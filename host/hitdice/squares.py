"""The geometry of a map, in ten-foot squares. x increases eastwards, and y southwards."""

from collections.abc import Iterable
from typing import NamedTuple

FEET_PER_SQUARE = 10

Square = tuple[int, int]  # (x, y). It also serves as a direction, and as a square's top left corner
DIRECTIONS: tuple[Square, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))


def step(square: Square, direction: Square, distance: int = 1) -> Square:
    return square[0] + direction[0] * distance, square[1] + direction[1] * distance


def neighbours(square: Square) -> tuple[Square, ...]:
    """Return the squares that share a side with this one, in the order of DIRECTIONS."""
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


class Area(NamedTuple):
    """A rectangle of squares."""

    x: int
    y: int
    width: int = 1
    height: int = 1
    is_round: bool = False  # whether it is drawn as the largest ellipse that fits in it

    def squares(self) -> list[Square]:
        columns = range(self.x, self.x + self.width)
        return [(x, y) for y in range(self.y, self.y + self.height) for x in columns]

    def moved(self, offset: Square) -> "Area":
        return self._replace(x=self.x + offset[0], y=self.y + offset[1])

    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


def squares_of(areas: Iterable[Area]) -> list[Square]:
    return [square for area in areas for square in area.squares()]


def bounds_of(areas: Iterable[Area]) -> Area:
    """Return the smallest area that holds all of these. There must be at least one."""
    lefts, tops, rights, bottoms = zip(
        *[(area.x, area.y, area.x + area.width, area.y + area.height) for area in areas],
        strict=True,
    )
    return Area(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def areas_of(squares: Iterable[Square]) -> list[Area]:
    """Return a few areas that cover exactly these squares, whatever order they are given in."""
    left = set(squares)
    areas = []
    for x, y in sorted(left, key=lambda square: square[::-1]):
        if (x, y) not in left:
            continue
        width = height = 1
        while (x + width, y) in left:
            width += 1
        while left.issuperset(Area(x, y + height, width).squares()):
            height += 1
        areas.append(Area(x, y, width, height))
        left.difference_update(areas[-1].squares())
    return areas
