"""Stores the drawings of the DM's rooms, which stay on the laptop.

Two squares of floor that share a side have no wall between them, so a door takes a square of its
own.
"""

import json
from collections.abc import Container
from typing import Any, NamedTuple, Self

from hitdice.campaign.database import DamagedCampaign
from hitdice.campaign.library import DOOR_KINDS, Room
from hitdice.campaign.store import Campaign
from hitdice.squares import Area, Square, bounds_of, squares_of, step
from hitdice_rules.record import dump

PORTCULLIS = "portcullis"  # a door that can be seen through. As an exit, it is stuck.
DRAWN_DOOR_KINDS = (*DOOR_KINDS, PORTCULLIS)
_FACT = "maps"


class Drawing(NamedTuple):
    """The geometry of some rooms, usually those of one level."""

    title: str
    rooms: dict[int, list[Area]]  # by number
    corridors: list[Area]  # the squares of doors and stairs are corridor too, even if not listed
    doors: dict[Square, str]  # one of DRAWN_DOOR_KINDS
    # The room, or OUTSIDE, to which each leads off the drawing. None is for steps that do not.
    stairs: dict[Square, int | None]
    columns: list[Square]  # each stands on its square's top left corner
    water: list[Area]

    @classmethod
    def from_json(cls, parts: list[Any]) -> Self:
        title, rooms, corridors, doors, stairs, columns, water = parts
        return cls(
            title,
            {number: [Area(*area) for area in areas] for number, areas in rooms},
            [Area(*area) for area in corridors],
            {(x, y): kind for (x, y), kind in doors},
            {(x, y): destination for (x, y), destination in stairs},
            [(x, y) for x, y in columns],
            [Area(*area) for area in water],
        )

    def as_json(self) -> list[Any]:
        return [[*part.items()] if isinstance(part, dict) else part for part in self]

    def corridor_squares(self) -> set[Square]:
        return {*squares_of(self.corridors), *self.doors, *self.stairs}

    def moved_to_origin(self) -> "Drawing":
        """Return the drawing with its leftmost and topmost floor at 0."""
        floor = [area for areas in self.rooms.values() for area in areas]
        bounds = bounds_of(floor + [Area(*square) for square in self.corridor_squares()])
        offset = -bounds.x, -bounds.y
        return Drawing(
            self.title,
            {number: [one.moved(offset) for one in areas] for number, areas in self.rooms.items()},
            [area.moved(offset) for area in self.corridors],
            {step(square, offset): kind for square, kind in self.doors.items()},
            {step(square, offset): beyond for square, beyond in self.stairs.items()},
            [step(corner, offset) for corner in self.columns],
            [area.moved(offset) for area in self.water],
        )


class Maps(NamedTuple):
    """A campaign's drawings. No room is in more than one."""

    drawings: list[Drawing]
    # For each entered room whose number has since gone to another room: the newest action at that
    # time. The party has seen the new room only if it entered after that action.
    replaced_after: dict[int, int]

    @classmethod
    def from_json(cls, drawings: list[Any], replaced_after: list[Any]) -> Self:
        return cls([*map(Drawing.from_json, drawings)], dict(replaced_after))

    def as_json(self) -> list[Any]:
        """Return the arguments of `from_json`, or [] if there is nothing to store."""
        parts = [[drawing.as_json() for drawing in self.drawings], [*self.replaced_after.items()]]
        return list(json.loads(dump(parts))) if any(parts) else []

    def other_rooms(
        self, old_rooms: dict[int, Room], new_rooms: dict[int, Room], loaded: list[Drawing] | None
    ) -> set[int]:
        """Return the numbers of the rooms that are new, and not just changed. See `after_edit`."""
        old_areas, new_areas = _areas_by_room(self.drawings), _areas_by_room(loaded or [])

        def is_another_room(number: int) -> bool:
            if number not in old_rooms or loaded is None:
                return number not in old_rooms
            old, new = old_rooms[number], new_rooms[number]
            same_name = old.name == new.name
            same_exits = {one[0] for one in old.exits} == {one[0] for one in new.exits}
            if number in old_areas and number in new_areas:
                return old_areas[number] != new_areas[number] and not (same_name and same_exits)
            return not ((same_name and new.name) or same_exits)

        return {number for number in new_rooms if is_another_room(number)}

    def after_edit(
        self,
        old_rooms: dict[int, Room],
        new_rooms: dict[int, Room],
        loaded: list[Drawing] | None,
        entered: Container[int],
        head: int,
    ) -> "Maps":
        """Return the maps that go with an edited library, whose newest action is `head`.

        `loaded` has the drawings in a file that was loaded, or is None if a command made the edit.
        """
        others = self.other_rooms(old_rooms, new_rooms, loaded)
        staying = new_rooms.keys() - others - _areas_by_room(loaded or []).keys()
        kept = [
            drawing._replace(rooms=rooms)
            for drawing in self.drawings
            if (rooms := {key: areas for key, areas in drawing.rooms.items() if key in staying})
        ]
        replaced_after = self.replaced_after | {
            number: head for number in sorted(others) if number in entered
        }
        drawings = sorted(kept + (loaded or []), key=lambda drawing: min(drawing.rooms))
        return Maps(drawings, replaced_after)


def _areas_by_room(drawings: list[Drawing]) -> dict[int, list[Area]]:
    return {number: areas for drawing in drawings for number, areas in drawing.rooms.items()}


def read(campaign: Campaign) -> Maps:
    try:
        return Maps.from_json(*json.loads(campaign.fact_text(_FACT) or "[]") or ([], []))
    except (ValueError, TypeError) as error:
        raise DamagedCampaign(campaign.path, "its maps are unreadable") from error


def write(campaign: Campaign, parts: list[Any]) -> None:
    """Store the result of `Maps.as_json`. `library_edits.save` also keeps an undo."""
    campaign.set_fact(_FACT, dump(parts).decode())
