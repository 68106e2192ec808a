"""The order in which a party explores a dungeon: the rooms nearest to the entrance first."""

from collections.abc import Iterable, Mapping

from hitdice.campaign.library import OUTSIDE, Room


def distances_from(start: int, joined: Mapping[int, Iterable[int]]) -> dict[int, int]:
    """Return how many exits lie between `start` and each room that can be reached from it."""
    distances = {start: 0}
    waiting = [start]
    for room in waiting:
        for beyond in joined[room]:
            if beyond not in distances:
                distances[beyond] = distances[room] + 1
                waiting.append(beyond)
    return distances


def exploring_order(rooms: Mapping[int, Room]) -> list[int]:
    """Return the rooms' numbers by their distance from the entrance, and then by number.

    The entrance is the lowest room with a way in from outside, or else the lowest room. Rooms that
    no exit joins to it come afterwards, from an entrance of their own.
    """
    joined: dict[int, list[int]] = {number: [] for number in rooms}
    entrances = []
    for number, room in rooms.items():
        for beyond, _, *is_one_way in room.exits:
            if beyond in rooms:
                joined[number].append(beyond)
                if not is_one_way:
                    joined[beyond].append(number)
            elif beyond == OUTSIDE and not is_one_way:
                entrances.append(number)
    order: dict[int, None] = {}
    for start in sorted(entrances) + sorted(rooms):
        if start not in order:
            distances = distances_from(start, joined)
            order |= dict.fromkeys(sorted(distances, key=lambda room: (distances[room], room)))
    return list(order)
