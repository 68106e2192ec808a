"""A campaign's records: numbered segments, and a tail that takes the newest without an erase."""

import os
from binascii import crc32

from hitdice_device.storage import files
from hitdice_rules.ledger import FORMAT, Ledger
from hitdice_rules.record import parse
from hitdice_rules.refusal import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hitdice_rules.record import Record

INLINE = 512  # littlefs keeps a file this small in its folder's metadata
SEGMENT = 8188  # two blocks, less the second's pointer to the first
MARK = b"HD%d " % FORMAT
HEADER = len(MARK) + 9
MENDED = ".mended"


def header(chain: int) -> bytes:
    """The first line of a file of records, which gives the chain before them."""
    return MARK + b"%08x\n" % chain


def _chain_before(data: bytes, at: int) -> int:
    """The chain on the line that ends just before `at`."""
    start = data.rfind(b"\n", 0, at - 1) + 1 or len(MARK)
    try:
        return int(data[start : start + 8].decode(), 16)
    except ValueError:
        raise Damaged


def _last_number(data: bytes, otherwise: int) -> int:
    if not data.startswith(MARK) or data[-1] != 10:
        raise Damaged
    if len(data) == HEADER:
        return otherwise
    at = data.rfind(b"\n", 0, len(data) - 1) + 1
    return parse(data[at:-1], _chain_before(data, at)).number


class Log:
    """A segment is named for its first record, and counts only up to where the next begins."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.starts: list[int] = []
        self.mended = ""  # a segment that recovery has yet to put in place
        for name in os.listdir(folder + "/log"):
            if name.isdigit():
                self.starts.append(int(name))
            elif name.endswith(MENDED):
                self.mended = name
        self.starts.sort()
        self.tail = b""  # a header, and the records that are in no segment yet
        self.head = self.folded = 0  # the newest record, and the newest in a segment
        self.size = 0  # of the last segment
        self.forget()

    def path(self, start: int) -> str:
        return "%s/log/%08d" % (self.folder, start)

    def forget(self) -> None:
        """Give back the RAM of the segment that was read last."""
        self._held = (0, b"")

    def segment(self, start: int) -> bytes:
        if self._held[0] != start:
            self.forget()
            self._held = (start, files.read(self.path(start)))
        return self._held[1]

    def replay(self, ledger: Ledger) -> int:
        """Bring a snapshot's ledger up to date, and say how many bytes that took. Or Damaged."""
        starts = self.starts
        if starts and not self.segment(starts[-1]):  # the power went as it was being made
            starts.pop()
        if self.mended or not starts:
            raise Damaged
        data = self.segment(starts[-1])
        self.size = len(data)
        self.head = self.folded = _last_number(data, starts[-1] - 1)
        self.tail = header(_chain_before(data, len(data)))
        del data
        tail = files.read(self.folder + "/tail")
        if tail and _last_number(tail, 0) > self.folded:
            if not tail.startswith(self.tail):
                raise Damaged
            self.tail, self.head = tail, _last_number(tail, 0)
        size = 0
        for line in self.read(ledger.head + 1):
            ledger.append(ledger.read(line))
            size += len(line)
        if ledger.head != self.head or ledger.chain != _chain_before(self.tail, len(self.tail)):
            raise Damaged
        return size

    def read(self, number: int) -> "Iterator[bytes]":
        """Checked lines from this number to the head. Damaged at one that is bad or missing."""
        while number <= self.head:
            data, last = self.tail, self.head
            if number <= self.folded:
                data, last = b"", self.folded
                for start in reversed(self.starts):
                    if start <= number:
                        data = self.segment(start)
                        break
                    last = start - 1
            at = 0
            while at < HEADER or data[at - 1] != 10:
                at = data.find(b"[%d," % number, at + 9) - 8
                if at < 0 or not data.startswith(MARK):
                    raise Damaged
            chain = _chain_before(data, at)
            while number <= last:
                end = data.find(b"\n", at)
                line = data[at:end]
                chain = crc32(line[8:], chain)
                if not line.startswith(b"%08x[" % chain):
                    raise Damaged
                yield line
                at = end + 1
                number += 1

    def add(self, record: "Record") -> None:
        line = record.line + b"\n"
        tail = self.tail + line
        if len(tail) > INLINE:
            self._fold(tail, record.number)
        else:
            if self.head > self.folded:
                files.write(self.folder + "/tail", line, len(self.tail))
            else:  # all that the file holds is in a segment by now
                files.write(self.folder + "/tail", tail)
            self.tail = tail
        self.head = record.number

    def fold(self) -> None:
        """Copy the tail into a segment, which costs an erase."""
        if self.head > self.folded:
            self._fold(self.tail, self.head)

    def _fold(self, tail: bytes, last: int) -> None:
        self.forget()
        size = self.size + len(tail) - HEADER
        if size <= SEGMENT or self.size == HEADER:
            files.write(self.path(self.starts[-1]), tail[HEADER:], self.size)
        else:
            size = len(tail)
            files.write(self.path(self.folded + 1), tail)
            self.starts.append(self.folded + 1)
        self.size, self.folded = size, last
        self.tail = header(_chain_before(tail, len(tail)))
