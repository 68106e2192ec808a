"""Copies a board's campaign, so that it can be inspected or saved as a campaign file."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

from hitdice.campaign.store import Campaign
from hitdice.progress import Tick, ignore_progress
from hitdice.transport.client import BoardClient
from hitdice.transport.transfer import Gap, pull, pull_after_gap
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import Record


class BoardCopy(NamedTuple):
    """The board's last unbroken run of records, and the ledger as it stood before them."""

    start: Ledger
    records: list[Record]
    before_gap: "BoardCopy | None" = None  # the first records, if damage left a gap after them

    def missing_count(self) -> int:
        """Return how many records before `records` the copy lacks."""
        return self.start.head - (len(self.before_gap.records) if self.before_gap else 0)

    def tip(self) -> tuple[int, int]:
        """Return the newest record's number and its chain."""
        if self.records:
            return self.records[-1].number, self.records[-1].chain
        return self.start.head, self.start.chain

    def write(self, campaign: Campaign, keep_library: bool = False) -> None:
        """Replace the campaign's contents with this copy. The campaign must be new or backed up."""
        if self.before_gap:
            self.before_gap.write(campaign, keep_library)
            campaign.begin_stretch(self.start)
        else:
            campaign.restart(self.start, keep_library)
        campaign.append(campaign.ledger(), self.records)
        campaign.set_fact("agreed", campaign.head)

    def save_as(self, path: Path) -> Campaign:
        """Create a campaign file from this copy, and return it open."""
        return Campaign.create(path, self.start, self.write)


def copy_board(board: BoardClient, progress: Tick = ignore_progress) -> BoardCopy:
    """Fetch the board's snapshot and its records."""
    oldest = board.hello.oldest
    chain = board.ask("chain", oldest - 1)
    start, records = pull_after_gap(board, Gap(oldest, chain), progress)
    has_gap_after_first_records = oldest == 1 and start.head != 0
    initial = _initial_ledger(start, chain) if has_gap_after_first_records else None
    if not initial:
        return BoardCopy(start, records)
    first_records, _ = pull(board, 1, chain, progress, start.head - 1)
    return BoardCopy(start, records, BoardCopy(initial, first_records))


def _initial_ledger(later: Ledger, chain: int) -> Ledger | None:
    """Return the campaign's ledger before its first record, or None if none has this chain.

    Changes cannot be reverted across a gap. The first chain depends on the house rules, so this
    tries each set of house rules until the chain matches.
    """
    house_rules = dict(later.game.house_rules)
    for values in product(*house_rules.values()):
        chosen = dict(zip(house_rules, values, strict=True))
        ledger = Ledger.start(later.game.name, later.campaign, chosen)
        if ledger.chain == chain:
            return ledger
    return None
