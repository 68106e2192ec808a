"""One line of the journal: an action, every face rolled, and what changed."""

import json
import sys
from binascii import crc32

from hitdice_rules.refusal import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 3  # of everything that is stored. Older formats are read, and never written.
UNDO, REDO = 1, 2
FREE_ROLLS = (3, 4)  # the codes of `roll` and `expression`
AMEND = 18  # corrects an earlier action. Only a laptop has the history to work one out.
LOST = 19  # stands in for a record that was damaged, so that later ones keep their numbers
LONGEST = 24000  # bytes in a line
MOST_DICE = 100
MOST_SIDES = 1000
# Real dice of which only the total was given are kept as one die of count × SUMMED + sides.
SUMMED = 10000
COUNTS, SUCCEEDS, DROPPED = 0, 1, 2  # what became of a face
_SOME = 16  # items of a long record's changes that are written out at a time

if sys.implementation.name == "micropython":

    def dump(value: "Any") -> bytes:
        return json.dumps(value, separators=(",", ":")).encode()

    _load: "Any" = json.loads  # it takes any buffer, so a long record is never copied
else:

    def _load(body: "Any") -> "Any":
        return json.loads(str(body, "utf-8"))

    def dump(value: "Any") -> bytes:
        """Compact UTF-8 JSON, byte for byte as MicroPython writes it."""
        text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)  # type: ignore[call-arg, call-overload, unused-ignore]
        return text.encode()


class Record:
    """`rolls` holds [slot of the roller or -1, sides, face, …], with real dice's sides negated.

    `lost` is what the action took out of play without naming it: see `Play.lost`.
    """

    def __init__(
        self,
        number: int,
        code: int,
        args: "list[Any]",
        rolls: list[list[int]],
        changes: "list[Any]",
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
        """Survives merging: the board never renumbers, and a laptop's id starts with a letter."""
        return self.laptop_id or str(self.number)

    def seal(self, chain_before: int) -> "Record":
        self.line = b"".join(self._pieces(chain_before))
        return self

    def _pieces(self, chain_before: int) -> list[bytes]:
        """Its line in short pieces. One `dump` of a long record would need the RAM for it twice."""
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
        while len(parts) > 2 and not parts[-1]:
            parts.pop()
        if len(self.changes) > 2 * _SOME:
            pieces = [dump(parts[:4] + [self.changes[:_SOME]])[:-2]]
            for at in range(_SOME, len(self.changes), _SOME):
                pieces.append(b"," + dump(self.changes[at : at + _SOME])[1:-1])
            pieces.append(dump([[]] + parts[5:])[2:])
        else:
            pieces = [dump(parts)]
        self.chain = chain_before
        for piece in pieces:
            self.chain = crc32(piece, self.chain)
        return [("%08x" % self.chain).encode()] + pieces


def checksum(line: bytes, chain_before: int) -> int:
    """The chain that a line should start with."""
    return crc32(memoryview(line)[8:], chain_before)


def parse(line: bytes, chain_before: "int | None" = None) -> Record:
    """Read a line that has no newline. Its checksum is tested if `chain_before` is given."""
    try:
        chain = int(line[:8].decode(), 16)
        if chain_before is not None and checksum(line, chain_before) != chain:
            raise ValueError
        parts = _load(memoryview(line)[8:])
        parts += [0, 0, [], [], [], 0, "", 0][len(parts) :]
        if type(parts[7]) is not list:  # format 2 kept its own number here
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
