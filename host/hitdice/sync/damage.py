"""Tells a history that damaged flash has altered from one that has truly forked, and mends it.

A board that loses a record puts a stand-in at its number and goes on. Its chain then differs from
the laptop's, though both tell of the same actions. One that loses its newest records gives their
numbers to later actions, but says where it was cut short: the table then wins as in any merge, and
the lost actions follow as the laptop's own.
"""

from typing import Any

from hitdice.campaign.history import story_of
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import Campaign, id_from
from hitdice.progress import quiet
from hitdice.sync.copy import Copy
from hitdice.sync.link import BoardClient
from hitdice.sync.replay import replay, with_context
from hitdice.sync.transfer import pull
from hitdice_rules.action import CREATURE
from hitdice_rules.game import Game, load_game
from hitdice_rules.record import AMEND, LOST, REDO, Record, Roll, read_roll
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.table import TABLE

_MAX_LOST = 25  # records that a board's tail can hold


def parts_at_a_stand_in(campaign: Campaign, board: BoardClient) -> bool:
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


def resumes_after_a_stand_in(campaign: Campaign, theirs: list[Record]) -> bool:
    """Whether a board's records begin with a stand-in, and go on with any action of ours."""
    if not theirs or theirs[0].code != LOST:
        return False
    game = load_game(campaign.game)
    pairs = ((campaign.fetch(record.number), record) for record in theirs[1:])
    return any(ours and _same_action(ours, record, game) for ours, record in pairs)


def graft(campaign: Campaign, copy: Copy) -> tuple[list[Record], list[str]] | None:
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
                    again, said = replay(with_context(story_of(record, theirs), 0), ledger, fetch)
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
    return ours.id == theirs.id and _alike(ours, theirs, game)


def _alike(ours: Record, theirs: Record, game: Game) -> bool:
    """Leaves out whatever names a creature by its seat, since damage can shift the seats."""
    if ours.code != theirs.code:
        return False
    rule = game.find(ours.code)
    arguments = zip(rule.asks, ours.args, theirs.args, strict=False) if rule else ()
    return _rolls_without_rollers(ours) == _rolls_without_rollers(theirs) and all(
        mine == other for ask, mine, other in arguments if ask.kind != CREATURE
    )


def _rolls_without_rollers(record: Record) -> list[Roll]:
    return [read_roll(roll)._replace(roller=TABLE) for roll in record.rolls]


def cut_short_at(campaign: Campaign, board: BoardClient) -> int | None:
    """The last record that the ends share, if the board lost those that the laptop has after it."""
    agreed = campaign.agreed
    for number in board.hello.shortened:
        if max(agreed - _MAX_LOST, campaign.starts()[-1]) <= number < agreed:
            last, next_one = (board.ask("chain", at) for at in (number, number + 1))
            same = last == campaign.chain_at(number)
            if same and next_one not in (None, campaign.chain_at(number + 1)):
                return number
    return None


def brought_back_already(lost: list[Record], theirs: list[Record], game: Game) -> list[str]:
    """The ids of lost actions that another laptop seems to have brought back, one for each.

    If its copy of one came after a stand-in, that had another chain, and so got another id.
    """
    unmatched, found = [record for record in theirs if record.laptop_id], []
    for ours in lost:
        if twin := next((record for record in unmatched if _alike(ours, record, game)), None):
            unmatched.remove(twin)
            found.append(ours.id)
    return found


def with_laptop_ids(actions: list[Shelved], chains: dict[str, int]) -> list[Shelved]:
    """A board's action has its number as its id, and the board has given that to another.

    `chains` has each such action's chain by its id. Every laptop makes the same new id of that, so
    the action comes back once however many laptops have it.
    """
    ids = {old: id_from(chain) for old, chain in chains.items()}

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(part) for part in value]
        is_creature = isinstance(value, str) and value[:-1] in ids and value[-1].isalpha()
        return ids[value[:-1]] + value[-1] if is_creature else value

    def adopted(action: Shelved) -> Shelved:
        old, context = action.record, {key: renamed(one) for key, one in action.context.items()}
        args = renamed(old.args)
        if old.code <= REDO or old.code == AMEND:
            args[0] = ids.get(args[0], args[0])
        if context.get("choice") in ids:
            context["choice"] = ids[context["choice"]]
        new_id = ids.get(old.id, old.id)
        record = Record(old.number, old.code, args, old.rolls, old.changes, old.outcome, new_id)
        return action._replace(record=record.seal(0), context=context)

    return [adopted(action) for action in actions] if ids else actions
