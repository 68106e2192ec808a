"""Places the parts of a map's page: its sections side by side, and then its boxes."""

from math import dist, gcd
from typing import NamedTuple

from hitdice.core.players.map_view import MapPage, MapRoom, Section
from hitdice.squares import Area, Square, bounds_of

BOX_SIZE = (5, 3)  # in squares, for a room that has no geometry
_BOX_SPACING = (9, 7)  # from one box's corner to the next one's
_BOX_MARGIN = 3  # around all of the boxes, for the exits that lead to no box
_GAP = 4  # between two parts
_BOXES_IN_A_ROW = 6  # for those that no exit joins
# The places near a neighbour that are tried for a box, nearest first.
_NEARBY = sorted(
    [(x, y) for x in range(-3, 4) for y in range(-3, 4)],
    key=lambda place: (abs(place[0]) + abs(place[1]), -place[0], -place[1]),
)


class Arrangement(NamedTuple):
    """Where each part of a page is, in squares from the page's top left corner."""

    sections: list[tuple[Square, Section]]
    boxes: list[MapRoom]  # each has its box as its one area
    width: int
    height: int

    def room_bounds(self) -> dict[int, Area]:
        """Return the area that each room covers, in order of the rooms' numbers."""
        bounds = {box.number: box.areas[0] for box in self.boxes}
        for corner, section in self.sections:
            bounds |= {room.number: bounds_of(room.areas).moved(corner) for room in section.rooms}
        return dict(sorted(bounds.items()))


def arrange(page: MapPage) -> Arrangement:
    sections = []
    left = height = 0
    for section in page.sections:
        bounds = bounds_of(
            [area for room in section.rooms for area in room.areas] + section.corridors
        )
        sections.append(((left, 0), section))
        left += bounds.width + _GAP
        height = max(height, bounds.height)
    if not page.boxes:
        return Arrangement(sections, [], left - _GAP, height)
    places = _box_places(page)
    grid = bounds_of([Area(*place) for place in places.values()])
    boxes = []
    for box in page.boxes:
        column, row = places[box.number]
        x = _BOX_MARGIN + (column - grid.x) * _BOX_SPACING[0]
        y = _BOX_MARGIN + (row - grid.y) * _BOX_SPACING[1] + height
        boxes.append(box._replace(areas=[Area(x, y, *BOX_SIZE)]))
    extent = bounds_of([box.areas[0] for box in boxes])
    width = max(left - _GAP, extent.x + extent.width + _BOX_MARGIN)
    return Arrangement(sections, boxes, width, extent.y + extent.height + _BOX_MARGIN)


def _box_places(page: MapPage) -> dict[int, Square]:
    """Return a (column, row) for each box, near to those that it is joined to."""
    joined: dict[int, set[int]] = {box.number: set() for box in page.boxes}
    for start, beyond, *_ in page.links:
        if beyond in joined and beyond is not None:
            joined[start].add(beyond)
            joined[beyond].add(start)
    places: dict[int, Square] = {}
    unjoined = [number for number in joined if not joined[number]]
    for first in joined:
        if first not in places and joined[first]:
            group = _place_group(first, joined)
            top = min(row for _, row in group.values()) - _next_free_row(places)
            left = min(column for column, _ in group.values())
            places |= {number: (x - left, y - top) for number, (x, y) in group.items()}
    top = _next_free_row(places)
    for index, number in enumerate(unjoined):
        places[number] = index % _BOXES_IN_A_ROW, top + index // _BOXES_IN_A_ROW
    return places


def _next_free_row(places: dict[int, Square]) -> int:
    return max((row + 1 for _, row in places.values()), default=0)


def _place_group(first: int, joined: dict[int, set[int]]) -> dict[int, Square]:
    """Return places for the boxes that can be reached from the first, placing them one by one."""
    places = {first: (0, 0)}
    taken = {(0, 0)}
    crossed: set[Square] = set()  # the places over which a line passes
    waiting = [first]
    for parent in waiting:
        for number in sorted(joined[parent] - places.keys()):
            others = [places[other] for other in joined[number] if other in places]
            x, y = places[parent]
            free = [(x + dx, y + dy) for dx, dy in _NEARBY if (x + dx, y + dy) not in taken]
            free = free or [(x, _next_free_row(places))]
            place = min(free, key=lambda place: _cost(place, others, taken, crossed))
            places[number] = place
            taken.add(place)
            crossed.update(*[_places_between(place, other) for other in others])
            waiting.append(number)
    return places


def _cost(place: Square, others: list[Square], taken: set[Square], crossed: set[Square]) -> float:
    """Return how badly a box would fit: with long lines, lines over boxes, or far from the rest."""
    cost = 0.02 * dist(place, (0, 0)) ** 1.5 + (5 if place in crossed else 0)
    for other in others:
        cost += dist(place, other) + 5 * len(taken.intersection(_places_between(place, other)))
    return float(cost)


def _places_between(start: Square, end: Square) -> list[Square]:
    """Return the places whose centres a straight line passes through."""
    across, down = end[0] - start[0], end[1] - start[1]
    parts = gcd(across, down)
    return [
        (start[0] + across * part // parts, start[1] + down * part // parts)
        for part in range(1, parts)
    ]
