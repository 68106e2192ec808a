"""Reads what can still be read of a damaged file of records."""

from binascii import crc32

from hitdice_device.storage.log import HEADER, MARK
from hitdice_rules import const
from hitdice_rules.record import parse
from hitdice_rules.refusal import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hitdice_rules.record import Record

_POLYNOMIAL = const(0xEDB88320)
_LONGEST_REPAIR = const(2000)  # bytes. At this length, one ruined line in 8,000 looks repairable.


def readable_records(pieces: list[bytes]) -> "Iterator[tuple[int | None, Record | None]]":
    """(chain before, record) for each record, and (chain before, None) for each unreadable part.

    A record is checked against the line before it. If that line is gone, it need only look whole.
    """
    data, unread = b"".join(pieces[:2]), pieces[2:]
    chain, header_chain = _hex(data, len(MARK)), data[len(MARK) : HEADER]
    at, number = min(HEADER, _next_record(data, 0)), None
    if data and len(data) <= at and (chain is None or len(data) < HEADER):
        yield None, None
    while at < len(data) or unread:
        while unread and _line_end(data, _line_end(data, at) + 1) == len(data):
            data, at = data[at:] + unread.pop(0), 0
        end = _line_end(data, at)
        following = _next_record(data, at + 1)
        # One wrong byte may have added a newline, or removed one.
        for stop in (end, min(end, following) - 1, _line_end(data, end + 1)):
            record = None if chain is None else _parsed(_repaired(data[at:stop], chain), chain)
            if record:
                break
        else:
            stop = min(end, following - 1)
            record = _parsed(data[at:stop])
            if record:
                before = _chain_before(record)
                if header_chain:
                    is_plausible = chain is None or _wrong_digits(header_chain, before) <= 1
                else:
                    is_plausible = number != record.number - 1
                number = record.number
                chain, record = (before, record) if is_plausible else (chain, None)
            else:
                number = None
        yield chain, record
        chain, number = (record.chain, record.number) if record else (_hex(data, at), number)
        at, header_chain = stop + 1, b""


def _hex(data: bytes, at: int) -> int | None:
    digits = data[at : at + 8]
    if len(digits) < 8 or digits.strip(b"0123456789abcdef"):
        return None
    return int(digits.decode(), 16)


def _wrong_digits(digits: bytes, chain: int) -> int:
    """How many of the first eight digits are not this chain's."""
    return sum([a != b for a, b in zip(b"%08x" % chain, digits)])


def _line_end(data: bytes, at: int) -> int:
    end = data.find(b"\n", at)
    return len(data) if end < 0 else end


def _next_record(data: bytes, at: int) -> int:
    """Where a checksum and a bracket next stand, whether or not a newline is before them."""
    bracket = data.find(b"[", at + 8)
    while bracket >= 0 and _hex(data, bracket - 8) is None:
        bracket = data.find(b"[", bracket + 1)
    return len(data) + 1 if bracket < 0 else bracket - 8


def _parsed(line: bytes, chain: int | None = None) -> "Record | None":
    try:
        return parse(line, chain) if _hex(line, 0) is not None else None
    except Damaged:
        return None


def _back_a_byte(crc: int) -> int:
    """Run the CRC backwards by eight bits."""
    for _ in range(8):
        crc = (crc ^ _POLYNOMIAL) << 1 | 1 if crc >> 31 else crc << 1
    return crc


def _chain_before(record: "Record") -> int:
    """The chain that must have come before the record, for its checksum to be right."""
    crc = record.chain ^ 0xFFFFFFFF
    for at in range(len(record.line) - 1, 7, -1):
        crc = _back_a_byte(crc) ^ record.line[at]
    return crc ^ 0xFFFFFFFF


def _repaired(line: bytes, chain: int) -> bytes:
    """The line with one wrong byte corrected, if that explains its checksum."""
    found = crc32(line[8:], chain)
    if _wrong_digits(line, found) <= 1:
        return b"%08x" % found + line[8:]
    stored = _hex(line, 0)
    if stored is None or len(line) > _LONGEST_REPAIR:
        return line
    # A CRC is linear, so running the difference backwards leaves just the error, at its place.
    error = found ^ stored
    for at in range(len(line) - 1, 7, -1):
        error = _back_a_byte(error)
        if error < 256:
            return line[:at] + bytes([line[at] ^ error]) + line[at + 1 :]
    return line
