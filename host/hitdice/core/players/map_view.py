"""What a map shows, as plain values. A map is drawn from these and from nothing else.

`explored_map` fills them with what the players know, and `dungeon.dm_map` with everything.
"""

from typing import NamedTuple

from hitdice.squares import Area, Square

ANY_DOOR = "loose"  # how every door is shown to players, who cannot see that it is stuck or locked


class MapRoom(NamedTuple):
    number: int
    name: str
    areas: list[Area]  # empty for a room that has no geometry
    has_party: bool
    # These are for the DM alone.
    is_cleared: bool = False
    traps: list[str] = []  # "pit" or "trap", for each
    undrawn_exits: list[int] = []  # the rooms, or OUTSIDE, to which no drawn way leads


class MapDoor(NamedTuple):
    square: Square
    kind: str  # one of DRAWN_DOOR_KINDS
    direction: Square  # in which one goes through it


class MapStairs(NamedTuple):
    square: Square
    direction: Square  # away from the rest of the floor
    beyond: int | None  # the room, or OUTSIDE, to which it leads, if that is known


class Section(NamedTuple):
    """The part of one drawing that is shown. Its top left corner is at 0,0."""

    rooms: list[MapRoom]
    corridors: list[Area]
    doors: list[MapDoor]
    stairs: list[MapStairs]
    columns: list[Square]
    water: list[Area]
    open_ends: list[tuple[Square, Square]]  # (square, direction) where floor goes on out of sight
    one_way: list[tuple[Square, Square]]  # (square, direction) where there is no way back


class Link(NamedTuple):
    """An exit from a room that has no geometry."""

    start: int
    beyond: int | None  # a room or OUTSIDE, or None if it is not known
    door: str
    is_one_way: bool = False


class MapPage(NamedTuple):
    """One level."""

    level: int
    title: str
    sections: list[Section]
    boxes: list[MapRoom]  # the rooms that have no geometry
    links: list[Link]

    def rooms(self) -> list[MapRoom]:
        drawn = [room for section in self.sections for room in section.rooms]
        return sorted(drawn + self.boxes)


class KeyEntry(NamedTuple):
    """A paragraph of a map's key: about a room, or about a level's wandering monsters."""

    number: int | None
    name: str
    state: str  # such as "cleared"
    notes: list[str]
    facts: list[tuple[str, str]]  # (heading, text), such as ("Foes", "2 × Goblin")
