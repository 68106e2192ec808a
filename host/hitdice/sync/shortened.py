"""A board that lost its newest records to damaged flash, and then played on.

Its later actions took the lost ones' numbers, which looks like a fork. But it says where it was cut
short, so the table wins as in any merge, and the lost actions follow as the laptop's own.
"""

from typing import Any

from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import Campaign, id_from
from hitdice.link import Board
from hitdice_rules.record import REDO, Record

_MOST_LOST = 25  # records that a board's tail can hold


def cut_short_at(campaign: Campaign, board: Board) -> int | None:
    """The last record that the ends share, if the board lost those that the laptop has after it."""
    agreed = campaign.agreed
    for number in board.hello.shortened:
        if max(agreed - _MOST_LOST, campaign.starts()[-1]) <= number < agreed:
            last, next_one = (board.ask("chain", at) for at in (number, number + 1))
            same = last == campaign.chain_at(number)
            if same and next_one not in (None, campaign.chain_at(number + 1)):
                return number
    return None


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
        if old.code <= REDO:
            args[0] = ids.get(args[0], args[0])
        if context.get("choice") in ids:
            context["choice"] = ids[context["choice"]]
        new_id = ids.get(old.id, old.id)
        record = Record(old.number, old.code, args, old.rolls, old.changes, old.outcome, new_id)
        return action._replace(record=record.seal(0), context=context)

    return [adopted(action) for action in actions] if ids else actions
