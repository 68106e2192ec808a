"""Tells a history that damaged flash has altered from one that has truly forked, and mends it.

A board that loses a record puts a stand-in at its number and goes on. Its chain then differs from
the laptop's, though both tell of the same actions. One that loses its newest records gives their
numbers to later actions, but says where it was cut short: the table then wins as in any merge, and
the lost actions follow as the laptop's own.
"""

from hitdice.campaign.history import story_of
from hitdice.campaign.store import Campaign, id_from
from hitdice.progress import quiet
from hitdice.rerun.actions import rerun_action
from hitdice.rerun.context import with_context
from hitdice.rerun.lost_actions import is_alike
from hitdice.sync.board_copy import BoardCopy
from hitdice.transport.client import BoardClient
from hitdice.transport.transfer import pull
from hitdice_rules.game import Game, load_game
from hitdice_rules.record import AMEND, LOST, REDO, Record
from hitdice_rules.refusal import Damaged, Refused

_MAX_LOST = 25  # records that a board's tail can hold


def diverges_at_placeholder(campaign: Campaign, board: BoardClient) -> bool:
    """A quick look, which spares every command under a true fork a copy of the whole board."""
    same = max(board.hello.oldest - 1, campaign.starts()[-1])
    differs = min(board.hello.head, campaign.agreed)
    while differs - same > 1:
        middle = (same + differs) // 2
        if board.ask("chain", middle) in (campaign.chain_at(middle), None):
            same = middle
        else:
            differs = middle
    try:
        records, _ = pull(board, same + 1, campaign.chain_at(same) or 0, quiet, differs)
    except Damaged:
        return False
    return bool(records) and records[0].code == LOST


def resumes_after_placeholder(campaign: Campaign, theirs: list[Record]) -> bool:
    """Whether a board's records begin with a stand-in, and go on with any action of ours."""
    if not theirs or theirs[0].code != LOST:
        return False
    game = load_game(campaign.game)
    pairs = ((campaign.fetch(record.number), record) for record in theirs[1:])
    return any(ours and _same_action(ours, record, game) for ours, record in pairs)


def rerun_after_damage(
    campaign: Campaign, copy: BoardCopy
) -> tuple[list[Record], list[str]] | None:
    """The board's records after `campaign.agreed`, made to follow ours. None for a true fork.

    With them comes a sentence for each that now has another effect.
    """
    agreed = campaign.agreed
    if not _only_damaged(
        campaign, [r for r in copy.records if r.number <= agreed], copy.start.game
    ):
        return None
    lost = (campaign.fetch(r.number) for r in copy.records if r.code == LOST and r.number <= agreed)
    ids = {record.laptop_id or id_from(record.chain) for record in lost if record}
    if any(record.laptop_id in ids for record in copy.records):  # it has been brought back since
        return None
    ledger = campaign.ledger(agreed)
    theirs = copy.start.table.copy()
    grafted: dict[int, Record] = {}
    notes: list[str] = []

    def fetch(number: int) -> Record | None:
        return grafted.get(number) or campaign.fetch(number)

    for record in copy.records:
        if record.number > agreed:
            try:
                if record.code <= REDO or record.code == AMEND or ledger.game.find(record.code):
                    again, said = rerun_action(
                        with_context(story_of(record, theirs), 0), ledger, fetch
                    )
                    notes += said
                else:
                    again = Record(ledger.head + 1, LOST, [], [], []).seal(ledger.chain)
            except Refused:
                return None
            ledger.append(again)
            grafted[again.number] = again
        theirs.apply(record.changes)
    return list(grafted.values()), notes


def _only_damaged(campaign: Campaign, theirs: list[Record], game: Game) -> bool:
    damaged = False
    for record in theirs:
        ours = campaign.fetch(record.number)
        if record.code == LOST:
            damaged = damaged or bool(ours and ours.chain != record.chain)
        elif (ours or damaged) and not (ours and _same_action(ours, record, game)):
            return False
    return damaged


def _same_action(ours: Record, theirs: Record, game: Game) -> bool:
    return ours.id == theirs.id and is_alike(ours, theirs, game)


def truncation_point(campaign: Campaign, board: BoardClient) -> int | None:
    """The last record that the ends share, if the board lost those that the laptop has after it."""
    agreed = campaign.agreed
    for number in board.hello.shortened:
        if max(agreed - _MAX_LOST, campaign.starts()[-1]) <= number < agreed:
            last, next_one = (board.ask("chain", at) for at in (number, number + 1))
            same = last == campaign.chain_at(number)
            if same and next_one not in (None, campaign.chain_at(number + 1)):
                return number
    return None
