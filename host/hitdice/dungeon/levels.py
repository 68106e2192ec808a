"""Turns random layouts into numbered, empty rooms with their exits, and a drawing of each level."""

from itertools import groupby
from random import Random

from hitdice.campaign.library import OUTSIDE, Exit, Room, level_of
from hitdice.campaign.maps import Drawing
from hitdice.dungeon.layout import Layout, Passage, Shape, random_layout
from hitdice.dungeon.route import distances_from
from hitdice.squares import Square, areas_of

_ARCHWAY = ""  # in place of a kind of door


def empty_dungeon(
    numbers: range, title: str, usual_door: str, may_seal_rooms: bool, random: Random
) -> tuple[dict[int, Room], list[Drawing]]:
    """Return rooms that are numbered in the order of their distance from the entrance.

    With `may_seal_rooms`, the only way into a side room may be locked or hidden.
    """
    rooms: dict[int, Room] = {}
    drawings = []
    for _, group in groupby(numbers, level_of):
        on_level = list(group)
        above = on_level[0] - 1 if on_level[0] - 1 in numbers else OUTSIDE
        below = on_level[-1] + 1 if on_level[-1] + 1 in numbers else None
        layout = random_layout(len(on_level), below is not None, random)
        distances = distances_from(0, layout.joined())
        number_of = dict(
            zip(sorted(distances, key=lambda one: (distances[one], one)), on_level, strict=True)
        )
        exits: dict[int, list[Exit]] = {number: [] for number in on_level}
        doors: dict[Square, str] = {}
        kinds = _door_kinds(layout, distances, usual_door, may_seal_rooms, random)
        for (start, end, squares), kind in zip(layout.passages, kinds, strict=True):
            exits[number_of[start]].append([number_of[end], kind or "loose"])
            exits[number_of[end]].append([number_of[start], kind or "loose"])
            doors |= dict.fromkeys(_door_squares(squares, kind, random), kind)
        stairs: dict[Square, int | None] = {layout.way_in[-1]: above}
        exits[on_level[0]].append([above, "loose"])
        if below:
            stairs[layout.way_down[-1]] = below
            exits[on_level[-1]].append([below, "loose"])
        corridors = [square for passage in layout.passages for square in passage.squares]
        corridors += layout.dead_ends + layout.way_in + layout.way_down
        drawing = Drawing(
            title,
            {number: layout.rooms[index] for index, number in number_of.items()},
            areas_of(corridors),
            doors,
            stairs,
            [
                corner
                for shape in layout.rooms
                if shape is layout.rooms[-1] or random.random() < 0.4
                for corner in _columns(shape)
            ],
            water=[],
        )
        drawings.append(drawing.moved_to_origin())
        rooms |= {
            number: Room(number, "", [], 0, [], [], sorted(exits[number])) for number in exits
        }
    return rooms, drawings


def _door_kinds(
    layout: Layout, distances: dict[int, int], usual: str, may_seal_rooms: bool, random: Random
) -> list[str]:
    """Return the kind of door for each passage.

    Each room keeps one ordinary way towards the entrance. The other passages make the loops, and
    only those are hidden or locked, unless a side room may be sealed.
    """
    kinds = random.choices(
        [usual, _ARCHWAY, "loose", "stuck"], [10, 4, 3, 3], k=len(layout.passages)
    )
    way_back: dict[int, int] = {}  # by room, the index of a passage
    for index, passage in enumerate(layout.passages):
        near, far = _ends_by_distance(passage, distances)
        if distances[near] < distances[far]:
            way_back.setdefault(far, index)
    loops = [index for index in range(len(kinds)) if index not in way_back.values()]
    random.shuffle(loops)
    hidden_count = random.randint(1, 2) + len(layout.rooms) // 25
    special = ["hidden"] * hidden_count + ["locked"] * (1 + len(layout.rooms) // 25)
    for index, kind in zip(loops[1:], special, strict=False):  # one loop is left in plain sight
        kinds[index] = kind
    if may_seal_rooms:
        joined = layout.joined()
        side_rooms = [room for room in range(1, len(layout.rooms) - 1) if len(joined[room]) == 1]
        for room in random.sample(side_rooms, min(len(side_rooms), 1 + len(layout.rooms) // 25)):
            kinds[way_back[room]] = "locked"
    return kinds


def _ends_by_distance(passage: Passage, distances: dict[int, int]) -> list[int]:
    return sorted([passage.start, passage.end], key=lambda room: distances[room])


def _door_squares(squares: list[Square], kind: str, random: Random) -> list[Square]:
    """Return the squares of a passage that have a door: one end, both ends, or neither."""
    ends = [squares[0], squares[-1]]
    if kind == _ARCHWAY:
        return []
    if len(squares) > 2 and (kind == "hidden" or random.random() < 0.35):
        return ends
    return [random.choice(ends)]


def _columns(shape: Shape) -> list[Square]:
    """Return two rows of columns along a hall, or four in a round room. A small room has none."""
    x, y, across, down, is_round = shape[0]
    inset = 2 if is_round else 1
    if min(across, down) < 2 + 2 * inset or across * down < 20:
        return []
    xs, ys = range(x + inset, x + across - inset + 1), range(y + inset, y + down - inset + 1)
    if across >= down or is_round:
        return [
            (one, row) for row in (ys[0], ys[-1]) for one in ((xs[0], xs[-1]) if is_round else xs)
        ]
    return [(column, one) for column in (xs[0], xs[-1]) for one in ys]
