"""Draws the rooms, corridors and boxes of one page of a map, as SVG elements."""

from math import atan2, degrees, dist
from textwrap import wrap

from hitdice.core.players.map_view import Link, MapRoom, Section
from hitdice.dungeon.drawing.arrangement import Arrangement
from hitdice.dungeon.drawing.signs import INK, SIDE, halo_text, sign, text
from hitdice.squares import DIRECTIONS, Area, Square, areas_of, squares_of, step
from hitdice.words import width

_WALL = 3.2  # its thickness, in SVG units
_SHADING = 13  # how far the hatching reaches from the floor
# The directions for a box's exits that lead to no other box, in order of preference.
_STUB_DIRECTIONS = ((-1, 0), (1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))

Point = tuple[float, float]  # in squares


def _outline(area: Area) -> str:
    """Return an area as part of a path. All go clockwise, so that overlapping ones add up."""
    x, y, across, down = (length * SIDE for length in area[:4])
    if not area.is_round:
        return f"M{x} {y}h{across}v{down}h-{across}z"
    arc = f"a{across // 2} {down // 2} 0 0 1"
    return f"M{x} {y + down // 2}{arc} {across} 0{arc} -{across} 0z"


def _middle(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def destination_text(beyond: int) -> str:
    return f"to {beyond}" if beyond else "outside"


class Canvas:
    """Collects the SVG of an arranged page, and the names of the signs that it uses.

    `suffix` ends the ids of the page's patterns. `label_scale` enlarges the rooms' numbers.
    """

    def __init__(self, suffix: str, label_scale: float, shows_names: bool) -> None:
        self.parts: list[str] = []
        self.signs_used: set[str] = set()
        self._suffix = suffix
        self._label_scale = label_scale
        self._shows_names = shows_names

    def draw(self, arrangement: Arrangement, links: list[Link]) -> None:
        for (x, y), section in arrangement.sections:
            self.parts.append(f'<g transform="translate({x * SIDE} {y * SIDE})">')
            self._draw_floor(section)
            self._draw_features(section)
            self.parts.append("</g>")
        self._draw_links({box.number: box.areas[0].centre() for box in arrangement.boxes}, links)
        for box in arrangement.boxes:
            outline = _outline(box.areas[0])
            self.parts.append(f'<path d="{outline}" fill="#fff" stroke="{INK}" stroke-width="3"/>')
            self._draw_room_contents(box, [], shows_name=True)

    def _sign(self, name: str, at: Point, direction: Point = (0, -1), scale: float = 1) -> None:
        self.signs_used.add(name)
        angle = round(degrees(atan2(direction[0], -direction[1])))
        self.parts.append(sign(name, round(at[0] * SIDE, 1), round(at[1] * SIDE, 1), angle, scale))

    def _label(self, words: str, at: Point, size: float) -> None:
        x, y = (round(length * SIDE, 1) for length in at)
        self.parts.append(halo_text(words, x, y, size, 'font-style="italic"'))

    def _draw_floor(self, section: Section) -> None:
        """Draw hatching and walls as wide outlines, and then cover their inner half with floor."""
        areas = [area for room in section.rooms for area in room.areas]
        floor = "".join(map(_outline, areas + section.corridors + _round_room_doorways(section)))
        water = "".join(map(_outline, section.water))
        clip_id = f"floor{self._suffix}-{section.rooms[0].number}"
        if water:
            self.parts.append(f'<clipPath id="{clip_id}"><path d="{floor}"/></clipPath>')
            self.signs_used.add("water")
        layers = [
            (floor, f'stroke="url(#hatch{self._suffix})" stroke-width="{2 * _SHADING}"'),
            (floor, f'stroke="{INK}" stroke-width="{2 * _WALL}" stroke-linejoin="miter"'),
            (floor, 'fill="#fff" stroke="#fff" stroke-width="0.8"'),
            (water, f'fill="url(#water{self._suffix})" clip-path="url(#{clip_id})"'),
            (floor, f'fill="url(#grid{self._suffix})"'),
        ]
        self.parts.append('<g fill="none" stroke-linejoin="round">')
        self.parts += [f'<path d="{path}" {attributes}/>' for path, attributes in layers if path]
        self.parts.append("</g>")
        for square, direction in section.open_ends:
            x, y = (length * SIDE for length in _middle(square))
            start = f"M{x + direction[0] * SIDE * 0.48:g} {y + direction[1] * SIDE * 0.48:g}"
            line = f"{start}l{direction[0] * (_SHADING + 1)} {direction[1] * (_SHADING + 1)}"
            self.parts.append(f'<path d="{line}" stroke="#fff" stroke-width="{SIDE}"/>')

    def _draw_features(self, section: Section) -> None:
        for corner in section.columns:
            self._sign("column", corner)
        door_squares = {door.square for door in section.doors}
        for square, direction, beyond in section.stairs:
            if square not in door_squares:
                self._sign("stairs", _middle(square), direction)
            if beyond is not None:
                x, y = _middle(square)
                at = x + direction[0] * 2.3, y + direction[1] * 1.6
                self._label(destination_text(beyond), at, 13)
        for square, kind, direction in section.doors:
            self._sign(kind, _middle(square), direction)
        for square, direction in section.one_way:
            self._sign("one-way", _middle(square), direction)
        occupied = [square for square, _ in section.one_way]
        for room in section.rooms:
            self._draw_room_contents(room, occupied, self._shows_names)

    def _draw_room_contents(self, room: MapRoom, occupied: list[Square], shows_name: bool) -> None:
        area = max(room.areas, key=lambda area: area.width * area.height)
        x, y = area.centre()
        lines = _name_lines(room.name, area) if shows_name else []
        if room.undrawn_exits:
            lines += wrap(", ".join(map(destination_text, room.undrawn_exits)), 5 * area.width)
        y -= 0.26 * len(lines)
        for trap, square in zip(room.traps, _trap_squares(room, (x, y), occupied), strict=False):
            self._sign(trap, _middle(square))
        for index, line in enumerate(lines):
            self._label(line, (x, y + 0.85 + 0.52 * index), 10)
        scale = min(self._label_scale, 0.7 * min(area.width, area.height))
        size = round((13 if room.has_party else 17) * scale, 1)
        number = room.number, x * SIDE, round(y * SIDE, 1), size
        if room.has_party:
            self._sign("party", (x, y), scale=scale * (1.25 if room.number > 99 else 1.05))
            self.parts.append(text(*number, 'font-weight="bold" fill="#fff"'))
        else:
            self.parts.append(halo_text(*number, 'font-weight="bold"'))
        if room.is_cleared:
            beside = 0.9 if room.has_party else 0.3 + 0.22 * len(str(room.number))
            self._sign("cleared", (x + beside * scale, y - 0.1), scale=scale)

    def _draw_links(self, centres: dict[int, Point], links: list[Link]) -> None:
        """Draw a line for each pair of joined boxes, and a short one for any other exit."""
        directions_used: dict[int, list[Point]] = {number: [] for number in centres}
        joining = [link for link in links if link.beyond in centres]
        doors = {(link.start, link.beyond): link.door for link in joining}
        ends = [(link, centres[link.start], centres[link.beyond or 0]) for link in joining]
        for link, start, end in ends:
            assert link.beyond
            directions_used[link.start].append(_unit_vector(start, end))
            directions_used[link.beyond].append(_unit_vector(end, start))
            if link.start < link.beyond or (link.beyond, link.start) not in doors:
                self._line(start, end)
        for link, start, end in ends:
            # Where the two rooms list different doors, each is drawn nearer to its own room.
            door_back = doors.get((link.beyond or 0, link.start), link.door)
            self._draw_link_door(link, start, end, 0.5 if door_back == link.door else 0.38)
        for link in links:
            if link.beyond not in centres:
                self._draw_stub(link, centres[link.start], directions_used[link.start])

    def _draw_stub(self, link: Link, start: Point, directions_used: list[Point]) -> None:
        def clearance(direction: Square) -> float:
            unit = _unit_vector((0, 0), direction)
            return min([0.7, *(dist(unit, used) for used in directions_used)])

        across, down = max(_STUB_DIRECTIONS, key=clearance)
        directions_used.append(_unit_vector((0, 0), (across, down)))
        end = start[0] + across * 4.2, start[1] + down * 3.1
        self._line(start, end)
        self._draw_link_door(link, start, end, 0.78)
        if link.beyond is not None:
            at = (end[0] + across * 0.2, end[1] + 0.9) if across else (end[0], end[1] + down * 0.45)
            self._label(destination_text(link.beyond), at, 11)

    def _line(self, start: Point, end: Point) -> None:
        points = " ".join(f"{length * SIDE:g}" for length in (*start, *end))
        self.parts.append(f'<path d="M{points}" stroke="{INK}" stroke-width="2"/>')

    def _draw_link_door(self, link: Link, start: Point, end: Point, share: float) -> None:
        """Draw a link's door this share of the way along its line."""
        direction = _unit_vector(start, end)
        x, y = (start[axis] + (end[axis] - start[axis]) * share for axis in (0, 1))
        self._sign(link.door, (x, y), direction)
        if link.is_one_way:
            self._sign("one-way", (x + direction[0] * 0.7, y + direction[1] * 0.7), direction)


def _unit_vector(start: Point, end: Point) -> Point:
    length = dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def _name_lines(name: str, area: Area) -> list[str]:
    """Return a room's name in as many lines as fit in the area, or none if it does not fit."""
    letters = int(4.2 * area.width)
    lines = wrap(name, letters, break_long_words=False)
    fits = len(lines) <= 2 * area.height - 3 and all(width(line) <= letters for line in lines)
    return lines if fits else []


def _trap_squares(room: MapRoom, label: Point, occupied: list[Square]) -> list[Square]:
    """Return the squares for traps, the best first: those near the number, but not on it."""

    def cost(square: Square) -> float:
        x, y = _middle(square)
        is_on_label = (
            abs(x - label[0]) < 0.5 + len(str(room.number)) / 4 and abs(y - label[1]) < 0.9
        )
        return dist((x, y), label) + (10 if is_on_label else 0) + (1.5 if y > label[1] else 0)

    return sorted(set(squares_of(room.areas)) - set(occupied), key=lambda one: (cost(one), one))


def _round_room_doorways(section: Section) -> list[Area]:
    """Return floor that continues each corridor into a round room, whose wall curves away."""
    corridors = set(squares_of(section.corridors))
    squares: set[Square] = set()
    for area in [area for room in section.rooms for area in room.areas if area.is_round]:
        inside = set(area.squares())
        for square in inside:
            for direction in DIRECTIONS:
                if step(square, direction, -1) in corridors:
                    depth = (area.width if direction[0] else area.height) // 2
                    squares.update(step(square, direction, index) for index in range(depth))
    return areas_of(squares)
