"""Reads what can still be read of a damaged file of records."""

from binascii import crc32

from hitdice_device.storage.log import HEADER, MARK
from hitdice_rules.record import parse
from hitdice_rules.refusal import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hitdice_rules.record import Record

_POLYNOMIAL = 0xEDB88320
_LONGEST_REPAIR = 2000  # bytes. At this length, one wrecked line in 8,000 looks repairable.


def survivors(data: bytes, chain: int | None) -> "Iterator[tuple[int | None, Record | None]]":
    """(chain before, record) for each record, and (chain before, None) for each unreadable part.

    `chain` is a guess at the header's, in case that is damaged. A record that looks whole, but
    whose checksum needs a line that is gone, comes with None for the chain before it.
    """
    chains = [hex_at(data, len(MARK)), chain]
    at, number = min(HEADER, _next_record(data, 0)), -1
    while at < len(data):
        end = _line_end(data, at)
        following = _next_record(data, at + 1)
        # One wrong byte may have made a newline, or unmade one.
        for stop in (end, min(end, following) - 1, _line_end(data, end + 1)):
            before, record = _checked(data[at:stop], chains)
            if record:
                break
        else:
            stop = min(end, following - 1)
            record = _parsed(data[at:stop])
            before, predecessor = None, number
            number = record.number if record else -1
            if not record or at == HEADER or number == predecessor + 1:
                before, record = chains[0], None
        if record:
            number = record.number
        yield before, record
        chains = [record.chain if record else hex_at(data, at)]
        at = stop + 1


def hex_at(data: bytes, at: int) -> int | None:
    digits = data[at : at + 8]
    if len(digits) < 8 or digits.strip(b"0123456789abcdef"):
        return None
    return int(digits.decode(), 16)


def _line_end(data: bytes, at: int) -> int:
    end = data.find(b"\n", at)
    return len(data) if end < 0 else end


def _next_record(data: bytes, at: int) -> int:
    """Where a checksum and a bracket next stand, whether or not a newline is before them."""
    bracket = data.find(b"[", at + 8)
    while bracket >= 0 and hex_at(data, bracket - 8) is None:
        bracket = data.find(b"[", bracket + 1)
    return len(data) + 1 if bracket < 0 else bracket - 8


def _parsed(line: bytes, chain: int | None = None) -> "Record | None":
    try:
        return parse(line, chain) if hex_at(line, 0) is not None else None
    except Damaged:
        return None


def _checked(line: bytes, chains: list[int | None]) -> "tuple[int | None, Record | None]":
    for chain in chains:
        if chain is not None and len(line) > 8:
            record = _parsed(_repaired(line, chain), chain)
            if record:
                return chain, record
    return None, None


def _repaired(line: bytes, chain: int) -> bytes:
    """The line with one wrong byte put right, if that explains its checksum."""
    found = crc32(line[8:], chain)
    prefix = b"%08x" % found
    if sum([a != b for a, b in zip(prefix, line)]) <= 1:
        return prefix + line[8:]
    stored = hex_at(line, 0)
    if stored is None or len(line) > _LONGEST_REPAIR:
        return line
    # A CRC is linear, so running the difference backwards leaves just the error, at its place.
    error = found ^ stored
    for at in range(len(line) - 1, 7, -1):
        for _ in range(8):
            error = (error ^ _POLYNOMIAL) << 1 | 1 if error >> 31 else error << 1
        if error < 256:
            return line[:at] + bytes([line[at] ^ error]) + line[at + 1 :]
    return line
