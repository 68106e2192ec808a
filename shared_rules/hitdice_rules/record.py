"""A record is one line of the journal: an action, every face that it rolled, and what it changed.

A record stores its changes and rolls as plain lists, which take the least RAM and flash. Read them
with `each_change` and `read_roll`, which name their parts.
"""

import json
import sys
from binascii import crc32
from collections import namedtuple

from hitdice_rules import const
from hitdice_rules.refusal import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any, NamedTuple

    Value = int | str | Sequence["Value"] | Mapping[str, "Value"]  # anything that can be stored
    Args = list[Any]  # an action's arguments as stored, in the order of its asks
    Changes = list[Any]  # the four parts of one Change, then those of the next, and so on
    StoredRoll = list[int]  # [roller, sides, face, …], with the sides negated for real dice

    class Change(NamedTuple):
        """One reversible change. `table.py` describes the kinds of change."""

        slot: int | list[int]  # an index in `table.creatures`, several, TABLE, ROOMS or DOORS
        field: int  # an index in the owner's FIELDS, or WHOLE_ROW
        old: Any
        new: Any

    class Roll(NamedTuple):
        """Dice that were rolled together."""

        roller: int  # the slot of the creature that rolled, or TABLE for nobody, or SECRET
        sides: int  # see SUMMED
        faces: list[int]
        is_real: bool  # a player rolled physical dice, and gave the faces

else:  # MicroPython has no NamedTuple
    Change = namedtuple("Change", "slot field old new")
    Roll = namedtuple("Roll", "roller sides faces is_real")

FORMAT = 3  # of everything that is stored. Older formats are read, and never written.

# Codes of records. The other codes are those of the actions in a game's catalog.
UNDO, REDO = 1, 2  # their args are the id, the number and the title of the action concerned
FREE_ROLLS = (3, 4)  # the codes of `roll` and `expression`, which change nothing
AMEND = 18  # corrects an earlier action. Only a laptop has the history to work one out.
LOST_RECORD = (
    19  # a placeholder for a record that was damaged, so that later ones keep their numbers
)

MAX_RECORD_BYTES = 24000
MAX_DICE = 100  # in one roll
MAX_SIDES = 1000
# If a player gave only the total of real dice, the roll has that total as its one face, and its
# sides are stored as count × SUMMED + sides.
SUMMED = 10000
COUNTS, SUCCEEDS, DROPPED = 0, 1, 2  # how a face is shown: as usual, as a success, or struck out
_VALUES_PER_PIECE = const(16)  # of a long record's changes: see `Record._pieces`

if sys.implementation.name == "micropython":

    def dump(value: object) -> bytes:
        """Return a value as compact UTF-8 JSON."""
        return json.dumps(value, separators=(",", ":")).encode()

    _load: "Any" = json.loads  # MicroPython's accepts any buffer, so no record is copied
else:

    def _load(body: memoryview) -> "Any":
        return json.loads(str(body, "utf-8"))

    def dump(value: object) -> bytes:
        """Return a value as compact UTF-8 JSON, byte for byte as MicroPython writes it."""
        text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)  # type: ignore[call-arg, call-overload, unused-ignore]
        return text.encode()


def each_change(changes: "Changes") -> "Iterator[Change]":
    """Yield each Change in a flat list of changes."""
    for index in range(0, len(changes), 4):
        yield Change(changes[index], changes[index + 1], changes[index + 2], changes[index + 3])


def read_roll(roll: "StoredRoll") -> Roll:
    return Roll(roll[0], abs(roll[1]), roll[2:], roll[1] < 0)


class Record:
    """One action, undo, redo or amendment.

    `outcome` and `lost` are copied from the `Play` that made the record. `chain` is a checksum of
    this record and of all history before it. `seal` or `parse` sets `chain` and `line`.
    """

    def __init__(
        self,
        number: int,
        code: int,
        args: "Args",
        rolls: "list[StoredRoll]",
        changes: "Changes",
        outcome: "Any" = 0,
        laptop_id: str = "",
        lost: "Any" = 0,
    ) -> None:
        self.number = number
        self.code = code
        self.args = args
        self.rolls = rolls
        self.changes = changes
        self.outcome = outcome
        self.laptop_id = laptop_id
        self.lost = lost
        self.chain = 0
        self.line = b""  # without a newline

    @property
    def id(self) -> str:
        """The id that a merge leaves unchanged, even if it renumbers the record.

        A board's record uses its number, since those are never renumbered. A laptop's id starts
        with a letter, so the two cannot clash.
        """
        return self.laptop_id or str(self.number)

    def seal(self, chain_before: int) -> "Record":
        """Set `line` and `chain` from the previous record's chain, and return this record."""
        self.line = b"".join(self._pieces(chain_before))
        return self

    def _pieces(self, chain_before: int) -> list[bytes]:
        """Set `chain`, and return the record's line in short pieces.

        A single `dump` of a long record would need enough RAM to hold the line twice.
        """
        parts = [
            self.number,
            self.code,
            self.args,
            self.rolls,
            self.changes,
            self.outcome,
            self.laptop_id,
            self.lost,
        ]
        while len(parts) > 2 and not parts[-1]:  # `parse` restores empty parts at the end
            parts.pop()
        if len(self.changes) > 2 * _VALUES_PER_PIECE:
            # The slices cut off brackets, so that the pieces join up into one JSON list.
            pieces = [dump(parts[:4] + [self.changes[:_VALUES_PER_PIECE]])[:-2]]
            for start in range(_VALUES_PER_PIECE, len(self.changes), _VALUES_PER_PIECE):
                pieces.append(b"," + dump(self.changes[start : start + _VALUES_PER_PIECE])[1:-1])
            pieces.append(dump([[]] + parts[5:])[2:])
        else:
            pieces = [dump(parts)]
        self.chain = chain_before
        for piece in pieces:
            self.chain = crc32(piece, self.chain)
        return [("%08x" % self.chain).encode()] + pieces


def checksum(line: bytes, chain_before: int) -> int:
    """Return the chain that a line should start with, as its first 8 hexadecimal digits."""
    return crc32(memoryview(line)[8:], chain_before)


def parse(line: bytes, chain_before: "int | None" = None) -> Record:
    """Return the Record in a line that has no newline, or raise Damaged.

    The line's checksum is verified only if `chain_before` is passed.
    """
    try:
        chain = int(line[:8].decode(), 16)
        if chain_before is not None and checksum(line, chain_before) != chain:
            raise ValueError
        parts = _load(memoryview(line)[8:])
        parts += [0, 0, [], [], [], 0, "", 0][len(parts) :]  # defaults for the omitted parts
        if type(parts[7]) is not list:  # format 2 stored the format number in place of `lost`
            parts[7] = 0
        record = Record(*parts)
        for part, kind in zip(parts, (int, int, list, list, list, object, str)):
            if not isinstance(part, kind):
                raise ValueError
    except (ValueError, TypeError, RuntimeError):
        raise Damaged("a record is damaged")
    record.chain = chain
    record.line = line
    return record
