"""Builds a fill: the snapshot and the newest records that replace a board's whole campaign."""

from bisect import bisect_right
from itertools import accumulate, takewhile

from hitdice.campaign.store import Campaign
from hitdice_rules import ledger as board_ledger
from hitdice_rules import wire
from hitdice_rules.ledger import Ledger

MAX_BOARD_RECORDS = 5000  # how many of the newest records a board keeps
# The bounds on how many records are sent for the sake of undo, however full the board's flash is.
_MIN_UNDO_RECORDS = 100
_MAX_UNDO_RECORDS = 400


def build_fill(campaign: Campaign, free_bytes: int | None) -> tuple[bytes, Ledger, int]:
    """Return the fill's data, the ledger that the board will then have, and the count of records.

    The data holds a snapshot, the records that the board may be asked to undo or redo, and as many
    of the newest 5,000 as fit in `free_bytes`. If `free_bytes` is None, it holds only the snapshot.
    The history starts after any record that is too long for the board's RAM.
    """
    depth = board_ledger.UNDO_DEPTH
    with campaign.transaction(write=False):
        ledger = campaign.ledger()
        head = ledger.head
        undo_starts = [move.number - 1 for move in ledger.done[-depth:] + ledger.undone[-depth:]]
        undo_start = min([*undo_starts, head - _MIN_UNDO_RECORDS])
        needed_count = min(head - undo_start, _MAX_UNDO_RECORDS)
        start = (
            head
            if free_bytes is None
            else max(head - MAX_BOARD_RECORDS, campaign.stretch_starts()[-1])
        )
        newest_first = [line for line, _ in campaign.rows(start + 1, head, backwards=True)]
        records = list(takewhile(lambda line: len(line) <= wire.MAX_PUSH_BYTES, newest_first))
        running_sizes = list(accumulate(len(line) + 1 for line in records))
        fitting_count = bisect_right(running_sizes, free_bytes or 0)
        del records[max(needed_count, fitting_count) :]
        lines = list(ledger.snapshot(depth))
        if records:
            # A log starts with a header that gives the chain before its first record.
            chain_before = campaign.chain_at(head - len(records)) or 0
            lines += [b"HD1 %08x" % chain_before, *reversed(records)]
    return b"".join(line + b"\n" for line in lines), ledger, len(records)
