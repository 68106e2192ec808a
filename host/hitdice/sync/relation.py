"""Works out how a board's history relates to the laptop's. It changes neither of them.

`campaign.agreed` is the number of the newest record that a board is known to have. A record's chain
is a checksum of all history up to it, so two histories with the same chain there are the same.
"""

from typing import NamedTuple

from hitdice.campaign.store import Campaign
from hitdice.progress import Tick
from hitdice.transport import transfer
from hitdice.transport.client import BoardClient
from hitdice_rules.record import Record
from hitdice_rules.refusal import Damaged


class Same:
    """Both ends have the same records."""


class LaptopAhead:
    """The laptop has all of the board's records, and more after them."""


class BoardAhead(NamedTuple):
    """The board has new records. The laptop may have new ones too, which a merge will rerun."""

    agreed: int  # the number of the last record that both have
    chain: int  # that record's chain
    records: list[Record]  # the board's records after that one


class Gap(NamedTuple):
    """The board has new records, but dropped the first of them before this laptop fetched them."""

    agreed: int  # the number of the last record that both are known to have had
    resumes: transfer.Gap  # where the board's records start again
    is_proven: bool  # a chain shows that the board's history continues the laptop's


class UnconfirmedFill(NamedTuple):
    """The board's history starts with a fill from this laptop, whose last reply was lost."""

    head: int  # the number of the laptop's record that comes just before the board's first
    chain: int  # that record's chain


class Fork:
    """The ends have different records at a number on which they had agreed."""


class OtherCampaign:
    """The board has another campaign, or none."""


class Changing:
    """The board's campaign changed while it was being read, so it must be classified again."""


Relation = Same | LaptopAhead | BoardAhead | Gap | UnconfirmedFill | Fork | OtherCampaign | Changing


def classify(campaign: Campaign, board: BoardClient, progress: Tick) -> Relation:
    """Compare the campaign with the board's last greeting, and pull any records that are new."""
    hello = board.hello
    if (hello.campaign, hello.game) != (campaign.id, campaign.game):
        return OtherCampaign()
    if campaign.chain_at(hello.head) == hello.chain:
        return Same() if hello.head == campaign.head else LaptopAhead()
    with campaign.transaction(write=False):
        agreed = campaign.agreed
        chain = campaign.chain_at(agreed) or 0
    if hello.head <= agreed:
        return Fork()
    try:
        records, gap = transfer.pull(board, agreed + 1, chain, progress)
    except Damaged:  # the records do not follow the laptop's chain, or one is unreadable
        if board.ask("chain", agreed) == chain:
            raise
        return Fork() if board.greet().campaign == hello.campaign else Changing()
    if records:
        return BoardAhead(agreed, chain, records)
    return _classify_gap(campaign, board, agreed, chain, gap) if gap else Changing()


def _classify_gap(
    campaign: Campaign, board: BoardClient, agreed: int, chain: int, gap: transfer.Gap
) -> Relation:
    """Classify a board that no longer has the record after `agreed`, whose chain is `chain`."""
    if gap.chain is not None and campaign.chain_at(gap.first - 1) == gap.chain:
        return UnconfirmedFill(gap.first - 1, gap.chain)
    # Every history of a campaign has the same start, so there is nothing to check at record 0.
    board_chain = board.ask("chain", agreed) if agreed else chain
    if board_chain in (None, chain):
        return Gap(agreed, gap, is_proven=board_chain == chain)
    return Fork()
