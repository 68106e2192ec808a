"""Transfers records and files to and from a board, in pieces that fit the link's frames.

A record's chain is its checksum, which also covers all history before it.
"""

from typing import NamedTuple

from hitdice.campaign.store import LAPTOP_UNDO_DEPTH
from hitdice.progress import Tick
from hitdice.transport.client import BoardClient, Declined
from hitdice_rules import wire
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import MAX_RECORD_BYTES, Record, parse
from hitdice_rules.refusal import Damaged

# How long to wait before repeating a transfer request. An early repeat adds to the board's work.
_TRANSFER_SECONDS = 2


class Gap(NamedTuple):
    """The point at which the board's history resumes, after records that it no longer has."""

    first: int  # the number of the first record after the gap
    chain: int | None  # the chain of the record before `first`, if the board knows it


def pull(
    board: BoardClient, first: int, chain: int | None, progress: Tick, last: int | None = None
) -> tuple[list[Record], Gap | None]:
    """Fetch the records from number `first` up to `last`, the board's head, or a gap.

    Return the records, and the gap if there was one. `chain` is the chain of the record before
    `first`. Raise Damaged if the records do not follow that chain.
    """
    records: list[Record] = []
    number, partial_line = first, b""
    while last is None or number <= last:
        head, next_kept, chain_before, data = board.ask(
            "pull", number, len(partial_line), seconds=_TRANSFER_SECONDS
        )
        last = head if last is None else min(last, head)
        if next_kept != number:
            return records, Gap(next_kept, chain_before)
        *lines, partial_line = (partial_line + wire.unpack(data)).split(b"\n")
        if len(partial_line) > MAX_RECORD_BYTES or (number <= last and not data):
            raise Damaged("a record is damaged")
        for line in lines[: last + 1 - number]:
            record = parse(line, chain)
            if record.number != number:
                raise Damaged("a record is out of place")
            records.append(record)
            number, chain = number + 1, record.chain
        progress(number - first, last + 1 - first, "Fetching actions")
    return records, None


def pull_after_gap(board: BoardClient, gap: Gap, progress: Tick) -> tuple[Ledger, list[Record]]:
    """Fetch the board's last unbroken run of records.

    Return the ledger as it stood before those records, and the records.
    """
    start = Ledger.restore(board.read_file("snapshot").split(b"\n"), LAPTOP_UNDO_DEPTH)
    records: list[Record] = []
    next_gap: Gap | None = gap
    while next_gap:
        gap = next_gap
        records, next_gap = pull(board, gap.first, gap.chain, progress, start.head)
    if not records or gap.chain is None:
        return start, []
    if records[-1].chain != start.chain:
        raise Damaged("the snapshot does not follow the records")
    # A record holds old values as well as new, so the earlier state can be worked out backwards.
    for record in reversed(records):
        start.table.revert(record.changes)
    start.head, start.chain = gap.first - 1, gap.chain
    start.done, start.undone = [], []
    return start, records


def push(board: BoardClient, record: Record, chain_before: int) -> None:
    """Send one record, which the board accepts only if its newest chain is `chain_before`."""
    line = record.line
    for offset in range(0, len(line), wire.CHUNK):
        data = wire.pack(line[offset : offset + wire.CHUNK])
        board.ask(
            "push",
            record.number - 1,
            chain_before,
            offset,
            len(line),
            data,
            seconds=_TRANSFER_SECONDS,
        )


def stage(board: BoardClient, name: str, data: bytes, progress: Tick) -> None:
    """Upload a `campaign` or a `library`. It replaces nothing until a `keep` request follows."""
    for offset in range(0, len(data), wire.CHUNK):
        progress(offset, len(data), f"Sending the {name}")
        chunk = wire.pack(data[offset : offset + wire.CHUNK])
        board.ask("put", name, offset, len(data), chunk, seconds=_TRANSFER_SECONDS)


def is_stale_request(declined: Declined) -> bool:
    """Return whether a request was declined only because the board's state had changed.

    That happens when play has moved on, the board has restarted, or a repeated request had already
    succeeded. The caller should greet the board again.
    """
    return declined.code in ("moved", "lost")
