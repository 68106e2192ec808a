"""Copies all that a board holds into a campaign file."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

from hitdice.campaign.store import Campaign
from hitdice.progress import Tick, quiet
from hitdice.transport.client import BoardClient
from hitdice.transport.transfer import Gap, pull, pull_after_gap
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import Record


class BoardCopy(NamedTuple):
    """The board's last unbroken run of records, and the campaign as it stood before them."""

    start: Ledger
    records: list[Record]
    opening: "BoardCopy | None" = None  # its first records, if damage has left a gap after them

    def missing(self) -> int:
        return self.start.head - (len(self.opening.records) if self.opening else 0)

    def tip(self) -> tuple[int, int]:
        """The head and its chain."""
        if self.records:
            return self.records[-1].number, self.records[-1].chain
        return self.start.head, self.start.chain

    def write(self, campaign: Campaign, keep_library: bool = False) -> None:
        """In the place of all that the campaign holds, so it must be new or have a backup."""
        if self.opening:
            self.opening.write(campaign, keep_library)
            campaign.begin_stretch(self.start)
        else:
            campaign.restart(self.start, keep_library)
        campaign.append(campaign.ledger(), self.records)
        campaign.note("agreed", campaign.head)

    def save_as(self, path: Path) -> Campaign:
        return Campaign.create(path, self.start, self.write)


def copy_board(board: BoardClient, progress: Tick = quiet) -> BoardCopy:
    oldest = board.hello.oldest
    chain = board.ask("chain", oldest - 1)
    start, records = pull_after_gap(board, Gap(oldest, chain), progress)
    beginning = _initial_ledger(start, chain) if oldest == 1 and start.head else None
    if not beginning:
        return BoardCopy(start, records)
    return BoardCopy(
        start, records, BoardCopy(beginning, pull(board, 1, chain, progress, start.head - 1)[0])
    )


def _initial_ledger(later: Ledger, chain: int) -> Ledger | None:
    """Nothing can be worked back across a gap, but the first chain betrays the house rules."""
    rules = dict(later.game.house_rules)
    for values in product(*rules.values()):
        chosen = dict(zip(rules, values, strict=True))
        ledger = Ledger.start(later.game.name, later.campaign, chosen)
        if ledger.chain == chain:
            return ledger
    return None
