"""Moves records and files to and from a board. Nothing here decides what ought to move."""

from typing import NamedTuple

from hitdice.campaign.store import UNDO_DEPTH
from hitdice.progress import Tick
from hitdice.transport.client import BoardClient, Declined
from hitdice_rules import wire
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import MAX_RECORD_BYTES, Record, parse
from hitdice_rules.refusal import Damaged

# The wait for a request that moves records or files. An early repeat only adds to the board's work.
_TRANSFER_SECONDS = 2


class Gap(NamedTuple):
    """The board's history resumes at record `first`, which follows a record with this chain."""

    first: int
    chain: int | None


def pull(
    board: BoardClient, first: int, chain: int | None, progress: Tick, last: int | None = None
) -> tuple[list[Record], Gap | None]:
    """Records from `first`, which follows `chain`, up to `last`, the board's head, or a gap.

    Raises Damaged if they do not follow that chain.
    """
    records: list[Record] = []
    number, partial = first, b""
    while last is None or number <= last:
        head, found, before, data = board.ask(
            "pull", number, len(partial), seconds=_TRANSFER_SECONDS
        )
        last = head if last is None else min(last, head)
        if found != number:
            return records, Gap(found, before)
        *lines, partial = (partial + wire.unpack(data)).split(b"\n")
        if len(partial) > MAX_RECORD_BYTES or (number <= last and not data):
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
    """The board's last unbroken run of records, and the campaign as it stood before them."""
    start = Ledger.restore(board.read_file("snapshot").split(b"\n"), UNDO_DEPTH)
    records: list[Record] = []
    later: Gap | None = gap
    while later:
        gap = later
        records, later = pull(board, gap.first, gap.chain, progress, start.head)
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
    """Send a `campaign` or a `library`. It replaces nothing until the board is told to keep it."""
    for offset in range(0, len(data), wire.CHUNK):
        progress(offset, len(data), f"Sending the {name}")
        chunk = wire.pack(data[offset : offset + wire.CHUNK])
        board.ask("put", name, offset, len(data), chunk, seconds=_TRANSFER_SECONDS)


def is_stale_request(declined: Declined) -> bool:
    """Play moved on, the board restarted, or a repeat found its work done: greet it again."""
    return declined.code in ("moved", "lost")
