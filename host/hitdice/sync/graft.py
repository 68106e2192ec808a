"""Tells a history that damage has altered from one that has truly forked, and mends the first.

A board that loses a record to damaged flash puts a stand-in at its number and goes on. Its chain
then differs from the laptop's, though both tell of the same actions.
"""

from hitdice.campaign.history import story_of
from hitdice.campaign.store import Campaign
from hitdice.link import Board
from hitdice.sync.copy import Copy
from hitdice.sync.replay import remember, replay
from hitdice.sync.transfer import no_progress, pull
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import LOST, REDO, Record
from hitdice_rules.refusal import Damaged, Refused


def parts_at_a_stand_in(campaign: Campaign, board: Board) -> bool:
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
        records, _ = pull(board, same + 1, campaign.chain_at(same) or 0, no_progress, differs)
    except Damaged:
        return False
    return bool(records) and records[0].code == LOST


def graft(campaign: Campaign, copy: Copy) -> list[Record] | None:
    """The board's records after `campaign.agreed`, made to follow ours. None for a true fork."""
    agreed = campaign.agreed
    if not _only_damaged(campaign, [r for r in copy.records if r.number <= agreed]):
        return None
    ledger = campaign.ledger(agreed)
    theirs = copy.start.table.copy()
    grafted: dict[int, Record] = {}

    def fetch(number: int) -> Record | None:
        return grafted.get(number) or campaign.fetch(number)

    for record in copy.records:
        if record.number > agreed:
            story = story_of(record, theirs)
            action = remember(story, 0)
            rule = ledger.game.find(record.code)
            try:
                if rule:  # seats may have shifted, so name creatures by id
                    action = action._replace(
                        record=_by_id(record, rule.stored(story.answers, None))
                    )
                if rule or record.code <= REDO:
                    again = replay(action, ledger, fetch)[0]
                else:
                    again = _stand_in(ledger)
            except Refused:
                return None
            ledger.append(again)
            grafted[again.number] = again
        theirs.apply(record.changes)
    return list(grafted.values())


def _only_damaged(campaign: Campaign, theirs: list[Record]) -> bool:
    damaged = False
    for record in theirs:
        ours = campaign.fetch(record.number)
        if not ours or ours.chain == record.chain:
            continue
        if record.code == LOST:
            damaged = True
        elif _gist(ours) != _gist(record):
            return False
    return damaged


def _gist(record: Record) -> object:
    return record.code, record.laptop_id, [roll[1:] for roll in record.rolls]


def _by_id(record: Record, args: list[object]) -> Record:
    return Record(record.number, record.code, args, record.rolls, [], 0, record.laptop_id)


def _stand_in(ledger: Ledger) -> Record:
    return Record(ledger.head + 1, LOST, [], [], []).seal(ledger.chain)
