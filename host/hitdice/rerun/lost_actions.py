"""Prepares to merge actions that a board lost to damaged flash, and that the laptop still has."""

from typing import Any, cast

from hitdice.campaign.context import Context
from hitdice.campaign.history import is_correction
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import id_from
from hitdice_rules.action import CREATURE
from hitdice_rules.game import Game
from hitdice_rules.record import LOST_RECORD, Record, Roll, read_roll
from hitdice_rules.table import TABLE


def is_alike(laptop_record: Record, board_record: Record, game: Game) -> bool:
    """Return whether two records have the same verb, rolls and arguments.

    Rollers and arguments that name a creature are ignored, since a board's record refers to a
    creature by its slot, and damage can shift the slots.
    """
    if laptop_record.code != board_record.code:
        return False
    rule = game.find(laptop_record.code)
    if _rolls_without_rollers(laptop_record) != _rolls_without_rollers(board_record):
        return False
    if not rule:
        return True
    arguments = zip(rule.asks, laptop_record.args, board_record.args, strict=False)
    return all(
        laptop_arg == board_arg for ask, laptop_arg, board_arg in arguments if ask.kind != CREATURE
    )


def _rolls_without_rollers(record: Record) -> list[Roll]:
    return [read_roll(roll)._replace(roller=TABLE) for roll in record.rolls]


def find_already_restored(lost: list[Record], board_records: list[Record], game: Game) -> list[str]:
    """Return the ids of the lost actions that another laptop seems to have restored to the board.

    They are matched by content, one to one, since their ids can differ: if one laptop's copy came
    after a placeholder for a damaged record, it had another chain, and so got another id.

    A restored action normally has a laptop id. But if this laptop has the placeholder, the board
    may have been sent the undamaged records as they were, with no such id and at the same numbers.
    """
    starts_with_placeholder = bool(lost) and lost[0].code == LOST_RECORD
    unmatched = list(board_records)
    restored_ids = []
    for lost_record in lost:
        candidates = (
            record
            for record in unmatched
            if record.laptop_id or (starts_with_placeholder and record.number == lost_record.number)
        )
        match = next((record for record in candidates if is_alike(lost_record, record, game)), None)
        if match:
            unmatched.remove(match)
            restored_ids.append(lost_record.id)
    return restored_ids


def with_laptop_ids(actions: list[Shelved], chains: dict[str, int]) -> list[Shelved]:
    """Return the actions with a new id for each lost one, and with references to it updated.

    The id of an action taken on a board is its number, and the board has reused a lost action's
    number. `chains` maps each lost action's id to its chain (checksum). Every laptop derives the
    same new id from the chain, so the action is restored once, however many laptops have it.
    """
    new_ids = {old: id_from(chain) for old, chain in chains.items()}

    def with_new_creature_ids(value: Any) -> Any:
        if isinstance(value, list):
            return [with_new_creature_ids(part) for part in value]
        # A creature's id is the id of the action that made it, followed by a letter.
        if isinstance(value, str) and value[:-1] in new_ids and value[-1].isalpha():
            return new_ids[value[:-1]] + value[-1]
        return value

    def with_new_ids(action: Shelved) -> Shelved:
        old = action.record
        context = cast(
            Context, {key: with_new_creature_ids(fact) for key, fact in action.context.items()}
        )
        args = with_new_creature_ids(old.args)
        if is_correction(old):  # its first argument is another action's id
            args[0] = new_ids.get(args[0], args[0])
        if (choice := context.get("choice")) and choice in new_ids:
            context["choice"] = new_ids[choice]
        new_id = new_ids.get(old.id, old.id)
        record = Record(old.number, old.code, args, old.rolls, old.changes, old.outcome, new_id)
        return action._replace(record=record.seal(0), context=context)

    return [with_new_ids(action) for action in actions] if new_ids else actions
