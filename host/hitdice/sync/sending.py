"""Sends the laptop's new actions to a board that has no new ones of its own."""

from hitdice.campaign import history
from hitdice.campaign.store import Campaign
from hitdice.progress import Tick
from hitdice.sync import fill
from hitdice.sync.board_copy import copy_board
from hitdice.sync.conflicts import ConflictResolver
from hitdice.sync.report import Report
from hitdice.transport import transfer
from hitdice.transport.client import BoardClient, Declined


def send_actions(
    campaign: Campaign,
    board: BoardClient,
    resolver: ConflictResolver,
    report: Report,
    progress: Tick,
) -> bool:
    """Send the records after the board's head. Return whether either end has changed."""
    hello = board.hello
    head, chain = hello.tip
    with campaign.transaction(write=False):
        if campaign.chain_at(head) != chain:  # another process has just merged
            return True
        has_lost_records = head < campaign.agreed
        laptop_head = campaign.head
        # A fill, which replaces the board's whole campaign, is quicker but drops its history. So it
        # is used only if sending the records would push all of that history out anyway, or if there
        # is a gap before them.
        needs_fill = (
            laptop_head - head > fill.MAX_BOARD_RECORDS or head < campaign.stretch_starts()[-1]
        )
        must_wait = hello.choice and not has_lost_records and not _closes_choice(campaign, head)
        records = []
        if not needs_fill and not must_wait:
            records = [entry.record for entry in history.forwards(campaign, head)]
    if hello.choice and (must_wait or head == laptop_head) and campaign.unsent_count():
        report.say(
            "A choice is open on the board. This computer's actions will be sent once it is made."
        )
    if needs_fill and not must_wait:
        _fill_if_unchanged(campaign, board, (head, chain), resolver, progress)
        return True
    if has_lost_records:
        report.say("The board had fallen behind, so it was sent what it lacked.")
    try:
        for sent_count, record in enumerate(records):
            progress(sent_count, len(records), "Sending actions")
            transfer.push(board, record, chain)
            head, chain = record.number, record.chain
            report.pushed += 1
    except Declined as declined:
        if declined.code != "memory":
            raise
        # The record is too long for the board's RAM, and a fill skips over it.
        _fill_if_unchanged(campaign, board, (head, chain), resolver, progress)
    finally:
        campaign.mark_agreed(head, chain)
    return bool(records)


def _fill_if_unchanged(
    campaign: Campaign,
    board: BoardClient,
    tip: tuple[int, int],
    resolver: ConflictResolver,
    progress: Tick,
) -> None:
    """Fill the board, unless its head and chain are no longer `tip` because someone has played."""
    board.greet()
    copy = copy_board(board, progress)
    if copy.tip() == tip:
        resolver.use_laptop(campaign, copy)


def _closes_choice(campaign: Campaign, after: int) -> bool:
    """Return whether a record after number `after` answers or undoes the choice then open."""
    choices = campaign.ledger(after).table.choices
    return campaign.ledger().table.choices != choices or any(
        entry.table.choices != choices for entry in history.forwards(campaign, after)
    )
