"""A campaign's records: numbered segments, and a tail that takes the newest without an erase."""

import os

from hitdice_device.storage import files
from hitdice_rules import const
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import checksum
from hitdice_rules.refusal import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hitdice_rules.record import Record

INLINE = 512  # littlefs keeps a file this small in its folder's metadata
SEGMENT = 8188  # two blocks, less the second's pointer to the first
MARK = b"HD1 "
HEADER = len(MARK) + 9
REPAIRED_SUFFIX = ".mended"
_LAST = const(10**8)  # beyond any record's number


def header(chain: int) -> bytes:
    """The first line of a file of records, which gives the chain before them."""
    return MARK + b"%08x\n" % chain


def snapshot_ledger(state: "Iterable[bytes]") -> Ledger:
    """The ledger that a snapshot's pieces hold. Raises Damaged or TooNew."""
    return Ledger.restore(line for piece in state for line in piece.split(b"\n") if line)


def _chain_before(data: bytes, at: int) -> int:
    """The chain on the line that ends just before `at`."""
    start = data.rfind(b"\n", 0, at - 1) + 1 or (len(MARK) if data.startswith(MARK) else 0)
    try:
        return int(data[start : start + 8].decode(), 16)
    except ValueError:
        raise Damaged


def _last_number(pieces: list[bytes], otherwise: int) -> int:
    """The number of a file's last record, or `otherwise` if it has only a header."""
    data = pieces[-1]
    if data[-1] != 10:
        raise Damaged
    at = data.rfind(b"\n", 0, len(data) - 1) + 1
    if at or len(pieces) > 1:  # the record is not parsed, since a long one takes much RAM
        line = data[at:-1]
        before = _chain_before(data, at) if at else _chain_before(pieces[0], len(pieces[0]))
        digits = line[9 : line.find(b",")]
        if not (digits.isdigit() and line.startswith(b"%08x[" % checksum(line, before))):
            raise Damaged
        return int(digits.decode())
    if len(data) != HEADER:
        raise Damaged
    return otherwise


def _find(data: bytes, number: int) -> int:
    """Where this record's line starts, or the end if it is not there."""
    at = -1
    while True:
        at = data.find(b"[%d," % number, at + 9) - 8
        if at < 0:
            return len(data)
        if not at or data[at - 1] == 10:
            return at


class Log:
    """A segment is named for its first record, and counts only up to where the next begins."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._starts: list[int] = []  # until `starts` is asked for, only the last few
        self._listed = False
        self.bookmark = 0
        self.repaired = ""  # the name of a repaired segment that is not yet in place
        self.tail = b""  # a header, and the records that are in no segment yet
        self.head = self.flushed = 0  # the newest record, and the newest in a segment
        self.size = 0  # of the last segment
        self.clear_cache()

    @property
    def starts(self) -> list[int]:
        """Every segment's name. Listing takes a millisecond for each, so a boot does without."""
        if not self._listed:
            last = self._starts[-1] if self._starts else _LAST
            found = []
            for name in os.listdir(self.folder + "/log"):
                if name.endswith(REPAIRED_SUFFIX):
                    self.repaired = name
                elif name.isdigit() and int(name) <= last:
                    found.append(int(name))
            self._starts, self._listed = sorted(found), True
        return self._starts

    def save_bookmark(self) -> None:
        """Save the last segment's name, from which a boot can find any later ones."""
        if self.bookmark != self._starts[-1]:
            files.write(self.folder + "/bookmark", b"%d\n" % self._starts[-1])
            self.bookmark = self._starts[-1]

    def find_last(self) -> None:
        """Follow the segments to their end, which `replay` needs. Raises Damaged."""
        start = self.bookmark = files.number(self.folder + "/bookmark")
        if not (start and self.segment(start)):
            starts = self.starts
            if starts and not self.segment(starts[-1]):  # the power went as it was being made
                starts.pop()
            if self.repaired or not starts or not self.segment(starts[-1]):
                raise Damaged
            start = starts.pop()
        while start not in self._starts and (pieces := self.segment(start)):
            self._starts.append(start)
            self.size = self._cache[2]
            self.head = self.flushed = _last_number(pieces, start - 1)
            self.tail = header(_chain_before(pieces[-1], len(pieces[-1])))
            start = self.flushed + 1
        self.clear_cache()

    def path(self, start: int) -> str:
        return "%s/log/%08d" % (self.folder, start)

    def clear_cache(self) -> None:
        # The last call of `segment`: its two arguments, the offset after its pieces, the pieces.
        self._cache: tuple[int, int, int, list[bytes]] = (0, 0, 0, [])

    def segment(self, start: int, number: int = _LAST) -> list[bytes]:
        """The piece with this record, or else the last piece, after the one before it if any."""
        cached_start, cached_number, end, pieces = self._cache
        if cached_start == start and (
            number == cached_number or _find(pieces[-1], number) < len(pieces[-1])
        ):
            return pieces
        if cached_start != start or number < cached_number:
            end, pieces = 0, []
        self.clear_cache()
        source = files.each_piece(self.path(start), end)
        try:
            for piece in source:
                if not (end or piece.startswith(MARK)):
                    raise Damaged
                end, pieces = end + len(piece), pieces[-1:] + [piece]
                if _find(piece, number) < len(piece):
                    break
                if number != _LAST:  # keep only the last line's chain, since a piece may be long
                    at = piece.rfind(b"\n", 0, len(piece) - 1) + 1
                    piece = pieces[-1] = piece[at : at + HEADER - 1] + b"\n"
        finally:
            source.close()
        if pieces and (number == _LAST or _find(pieces[-1], number) < len(pieces[-1])):
            self._cache = (start, number, end, pieces)
        return pieces

    def find_tail(self) -> None:
        """After `find_last`, read the records that are in no segment yet. Raises Damaged."""
        tail = files.read(self.folder + "/tail")
        if tail and not tail.startswith(MARK):
            raise Damaged
        newest = _last_number([tail], 0) if tail else 0
        if newest > self.flushed:
            if not tail.startswith(self.tail):
                raise Damaged
            self.tail, self.head = tail, newest
        elif self.bookmark and not tail:  # a campaign has a tail before it has a bookmark
            raise Damaged

    def replay(self, ledger: Ledger) -> int:
        """Apply the records after a snapshot, and give their size in bytes. Raises Damaged."""
        self.find_tail()
        size = 0
        for line in self.read(ledger.head + 1, False):
            ledger.append(ledger.read(line))
            size += len(line)
        if ledger.head != self.head or ledger.chain != _chain_before(self.tail, len(self.tail)):
            raise Damaged
        return size

    def read(self, number: int, check: bool = True) -> "Iterator[bytes]":
        """Lines from this number to the head. Raises Damaged at one that is bad or missing."""
        while number <= self.head:
            pieces, last = [self.tail], self.head
            if number <= self.flushed:
                pieces, last = [], self.flushed
                for start in reversed(self._starts if number >= self._starts[0] else self.starts):
                    if start <= number:
                        pieces = self.segment(start, number)
                        break
                    last = start - 1
            data = pieces[-1] if pieces else b""
            at = _find(data, number)
            if at == len(data):
                raise Damaged
            chain = _chain_before(data, at) if at else _chain_before(pieces[0], len(pieces[0]))
            while at < len(data) and number <= last:
                end = data.find(b"\n", at)
                line = data[at:end]
                if check:
                    chain = checksum(line, chain)
                if end < 0 or check and not line.startswith(b"%08x[%d," % (chain, number)):
                    raise Damaged
                yield line
                at = end + 1
                number += 1

    def add(self, record: "Record") -> None:
        if len(self.tail) + len(record.line) >= INLINE:
            self._flush([record.line, b"\n"], record.number, record.chain)
        else:
            line = record.line + b"\n"
            tail = self.tail + line
            if self.head > self.flushed:
                files.write(self.folder + "/tail", line, len(self.tail))
            else:  # the file's old records are all in a segment by now
                files.write(self.folder + "/tail", tail)
            self.tail = tail
        self.head = record.number

    def flush_tail(self) -> None:
        """Copy the tail into a segment, which costs an erase."""
        # After a very long record, start a new segment so that a boot need not read that record.
        if self.head > self.flushed or self.size > SEGMENT:
            self._flush([], self.head, _chain_before(self.tail, len(self.tail)))

    def _flush(self, more: list[bytes], last: int, chain: int) -> None:
        self.clear_cache()
        size = len(self.tail) + sum([len(part) for part in more])
        if self.size + size - HEADER <= SEGMENT or self.size == HEADER:
            files.write(self.path(self._starts[-1]), [self.tail[HEADER:]] + more, self.size)
            size += self.size - HEADER
        else:
            files.write(self.path(self.flushed + 1), [self.tail] + more)
            self._starts.append(self.flushed + 1)
        self.size, self.flushed, self.tail = size, last, header(chain)
