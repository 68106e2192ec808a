"""Reads facts about the previous campaign from its files, without loading its game."""

import json

from hitdice_device.storage import files, folders
from hitdice_device.storage.log import Log
from hitdice_rules import const
from hitdice_rules.game import GAMES
from hitdice_rules.record import each_change, parse
from hitdice_rules.table import TABLE, WHOLE_ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Fields that are in the same place in every game.
_NAME = const(1)
_SIDE = const(2)
_DAY = const(0)


def _log(folder: str) -> Log:
    log = Log(folder)
    log.find_last()
    log.find_tail()
    return log


def has_unsynced_actions(folder: str) -> bool:
    """Whether the campaign in this folder, if any, may have actions that no laptop has."""
    if not files.read(folder + "/tail") and not folders.size(folder, "log"):
        return False
    try:
        return _log(folder).head > files.number(folder + "/synced")
    except (ValueError, OSError):
        return True


def identify(root: str) -> "list[Any]":
    """Its id and its head, or ["", 0] if there is none that can be read."""
    folder = root + "/previous"
    try:
        for piece in files.each_piece(folder + "/state"):
            return [json.loads(piece.split(b"\n")[0].decode())[2], _log(folder).head]
    except (ValueError, OSError, LookupError):
        pass
    return ["", 0]


def describe(root: str) -> tuple[str, str, int]:
    """Its game's title, its players' names, and its day."""
    folder = root + "/previous"
    try:
        return _describe(folder)
    except (ValueError, OSError, LookupError, TypeError):
        return "The earlier campaign", "It is damaged, and will be mended if it is played.", 0


def _describe(folder: str) -> tuple[str, str, int]:
    rows: list[Any] = []
    for piece in files.each_piece(folder + "/state"):
        for line in piece.split(b"\n"):
            # Skip the undo and redo stacks, which are the second and third lines, and the rooms.
            if line[:1] == b"[" and not (rows[3:] and line[1:2].isdigit()):
                rows.append(json.loads(line.decode())[:4] if len(rows) not in (1, 2) else [])
    _, game, _, head = rows[0]
    day, seats = (rows[3] + [1])[_DAY], rows[4:]
    for line in _log(folder).read(head + 1):
        for slot, field, _, new in each_change(parse(line).changes):
            if isinstance(slot, list):  # a share of XP or gold
                continue
            if slot == TABLE:
                day = new if field == _DAY else day
            elif field == WHOLE_ROW:
                end = slot if new else slot + 1
                seats[slot:end] = [new[:4]] if new else []
            elif field == _NAME and slot >= 0:
                seats[slot][_NAME] = new
    party = [seat[_NAME] for seat in seats if not any(seat[_SIDE : _SIDE + 1])]
    return dict(GAMES)[game], ", ".join(party) or "Nobody", day
