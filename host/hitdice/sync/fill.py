"""Builds a fill: the snapshot and the newest records that replace a board's whole campaign."""

from bisect import bisect_right
from itertools import accumulate, takewhile

from hitdice.campaign.store import Campaign
from hitdice_rules import ledger as board_ledger
from hitdice_rules import wire
from hitdice_rules.ledger import Ledger

BOARD_KEEPS = 5000  # records
_FILL_AT_LEAST, _UNDO_AT_MOST = 100, 400  # records that go with a snapshot, however full the flash


def build_fill(campaign: Campaign, room: int | None) -> tuple[bytes, Ledger, int]:
    """What fills a board, the campaign as that leaves it, and the number of records in it.

    With the snapshot go the records that the board may be asked to undo or redo, and as many of
    the newest 5,000 as fit in `room` bytes. With no `room`, the snapshot goes alone. The history
    starts after any record that is too long for the board's RAM.
    """
    depth = board_ledger.UNDO_DEPTH
    with campaign.transaction(write=False):
        ledger = campaign.ledger()
        head = ledger.head
        wanted = [move.number - 1 for move in ledger.done[-depth:] + ledger.undone[-depth:]]
        needed = min(head - min([*wanted, head - _FILL_AT_LEAST]), _UNDO_AT_MOST)
        start = head if room is None else max(head - BOARD_KEEPS, campaign.starts()[-1])
        newest_first = [line for line, _ in campaign.rows(start + 1, head, backwards=True)]
        records = list(takewhile(lambda line: len(line) <= wire.MAX_PUSH_BYTES, newest_first))
        fitting = bisect_right([*accumulate(len(line) + 1 for line in records)], room or 0)
        del records[max(needed, fitting) :]
        lines = list(ledger.snapshot(depth))
        if records:
            lines += [b"HD1 %08x" % (campaign.chain_at(head - len(records)) or 0), *records[::-1]]
    return b"".join(line + b"\n" for line in lines), ledger, len(records)
