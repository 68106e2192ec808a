"""Tells a history that damaged flash has altered from one that has truly forked.

Damage alters a board's history in two ways. A board that loses a record in the middle puts a
placeholder at that number. Its chain (the checksum of its history) then differs from the laptop's,
although both describe the same actions.

A board that loses its newest records reuses their numbers for later actions, but reports where its
history was cut. The board's actions then go first, as in any merge, and the lost actions are rerun
after them as if they were the laptop's own.
"""

from hitdice.campaign.history import is_correction, story_of
from hitdice.campaign.store import Campaign, id_from
from hitdice.progress import ignore_progress
from hitdice.rerun.actions import rerun_action
from hitdice.rerun.context import with_context
from hitdice.rerun.lost_actions import is_alike
from hitdice.sync.board_copy import BoardCopy
from hitdice.transport.client import BoardClient
from hitdice.transport.transfer import pull
from hitdice_rules.game import Game, load_game
from hitdice_rules.record import LOST_RECORD, Record
from hitdice_rules.refusal import Damaged, Refused

_MAX_LOST_RECORDS = 25  # how many records the tail of a board's journal can hold


def diverges_at_placeholder(campaign: Campaign, board: BoardClient) -> bool:
    """Return whether the first record at which the two histories differ is a placeholder.

    This is a quick binary search on the chains. Without it, every command would copy the whole
    board for as long as a true fork lasted.
    """
    last_same = max(board.hello.oldest - 1, campaign.stretch_starts()[-1])
    first_different = min(board.hello.head, campaign.agreed)
    while first_different - last_same > 1:
        middle = (last_same + first_different) // 2
        if board.ask("chain", middle) in (campaign.chain_at(middle), None):
            last_same = middle
        else:
            first_different = middle
    try:
        records, _ = pull(
            board,
            last_same + 1,
            campaign.chain_at(last_same) or 0,
            ignore_progress,
            first_different,
        )
    except Damaged:
        return False
    return bool(records) and records[0].code == LOST_RECORD


def resumes_after_placeholder(campaign: Campaign, board_records: list[Record]) -> bool:
    """Return whether the records start with a placeholder, and a later one matches the laptop's."""
    if not board_records or board_records[0].code != LOST_RECORD:
        return False
    game = load_game(campaign.game)
    for board_record in board_records[1:]:
        laptop_record = campaign.fetch(board_record.number)
        if laptop_record and _same_action(laptop_record, board_record, game):
            return True
    return False


def rerun_after_damage(
    campaign: Campaign, copy: BoardCopy
) -> tuple[list[Record], list[str]] | None:
    """Rerun the board's actions after `campaign.agreed` on top of the laptop's intact history.

    Return the new records, and notes on the actions whose effect is different. Return None if
    the histories have truly forked, or if an action no longer fits. Nothing is stored.
    """
    agreed = campaign.agreed
    agreed_records = [record for record in copy.records if record.number <= agreed]
    if not _differs_only_by_placeholders(campaign, agreed_records, copy.start.game):
        return None
    lost = (
        campaign.fetch(record.number) for record in agreed_records if record.code == LOST_RECORD
    )
    lost_ids = {record.laptop_id or id_from(record.chain) for record in lost if record}
    if any(record.laptop_id in lost_ids for record in copy.records):
        return None  # a lost action has since been restored to the board
    ledger = campaign.ledger(agreed)
    board_table = copy.start.table.copy()
    new_records: dict[int, Record] = {}
    notes: list[str] = []

    def fetch(number: int) -> Record | None:
        return new_records.get(number) or campaign.fetch(number)

    for record in copy.records:
        if record.number > agreed:
            try:
                if is_correction(record) or ledger.game.find(record.code):
                    action = with_context(story_of(record, board_table), 0)
                    new_record, differences = rerun_action(action, ledger, fetch)
                    notes += differences
                else:  # a placeholder, or an action that this version does not have
                    new_record = Record(ledger.head + 1, LOST_RECORD, [], [], []).seal(ledger.chain)
            except Refused:
                return None
            ledger.append(new_record)
            new_records[new_record.number] = new_record
        board_table.apply(record.changes)
    return list(new_records.values()), notes


def _differs_only_by_placeholders(
    campaign: Campaign, board_records: list[Record], game: Game
) -> bool:
    """Return whether the board has a placeholder for a laptop's record, and otherwise agrees."""
    damaged = False
    for board_record in board_records:
        laptop_record = campaign.fetch(board_record.number)
        if board_record.code == LOST_RECORD:
            if laptop_record and laptop_record.chain != board_record.chain:
                damaged = True
        elif laptop_record:
            if not _same_action(laptop_record, board_record, game):
                return False
        elif damaged:  # the laptop lacks a record after the damage, so it cannot be compared
            return False
    return damaged


def _same_action(laptop_record: Record, board_record: Record, game: Game) -> bool:
    return laptop_record.id == board_record.id and is_alike(laptop_record, board_record, game)


def truncation_point(campaign: Campaign, board: BoardClient) -> int | None:
    """Return the number of the last shared record, if the board lost the records after it.

    Return None unless the board reports such a loss, and has since reused the next number.
    """
    agreed = campaign.agreed
    for number in board.hello.shortened:
        if max(agreed - _MAX_LOST_RECORDS, campaign.stretch_starts()[-1]) <= number < agreed:
            chain = board.ask("chain", number)
            next_chain = board.ask("chain", number + 1)
            is_shared = chain == campaign.chain_at(number)
            if is_shared and next_chain not in (None, campaign.chain_at(number + 1)):
                return number
    return None
