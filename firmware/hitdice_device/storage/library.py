"""Reads the rooms, homebrew and saved rolls that a laptop has sent, a line at a time."""

import json

from hitdice_rules import const
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_LONGEST = const(2048)  # bytes in a line


def _starts(folder: str, kind: str) -> "Iterator[tuple[int, bytes]]":
    """The place and first bytes of each line of a kind. `readline` would go a byte at a time."""
    mark = b'\n["' + kind.encode() + b'",'
    stride = 512
    try:
        with open(folder + "/library", "rb") as file:
            start = 0
            while True:
                file.seek(start)
                block = file.read(stride + 32)
                at = block.find(mark)
                while 0 <= at < stride:
                    yield start + at + 1, block[at + len(mark) : at + 32]
                    at = block.find(mark, at + 1)
                if len(block) <= stride:
                    return
                start += stride
    except OSError:
        return


def places(folder: str, kind: str) -> list[int]:
    """The offset of each line of a kind, for `read`."""
    return [place for place, _ in _starts(folder, kind)]


def rooms(folder: str) -> list[tuple[int, int]]:
    """(number, place) in order."""
    return sorted([(int(head.split(b",")[0]), place) for place, head in _starts(folder, "room")])


def read(folder: str, place: int) -> "list[Any]":
    """A line's values after its kind."""
    try:
        with open(folder + "/library", "rb") as file:
            file.seek(place)
            return list(json.loads(file.readline(_LONGEST).decode())[1:])
    except (OSError, ValueError):
        raise Refused("The rooms and homebrew are damaged", "Sync again.")
