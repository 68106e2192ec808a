"""Prepares to merge actions that a board lost to damaged flash, and that the laptop still has."""

from typing import Any, cast

from hitdice.campaign.context import Context
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import id_from
from hitdice_rules.action import CREATURE
from hitdice_rules.game import Game
from hitdice_rules.record import AMEND, REDO, Record, Roll, read_roll
from hitdice_rules.table import TABLE


def is_alike(ours: Record, theirs: Record, game: Game) -> bool:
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


def brought_back_already(lost: list[Record], theirs: list[Record], game: Game) -> list[str]:
    """The ids of lost actions that another laptop seems to have brought back, one for each.

    If its copy of one came after a stand-in, that had another chain, and so got another id.
    """
    unmatched, found = [record for record in theirs if record.laptop_id], []
    for ours in lost:
        if twin := next((record for record in unmatched if is_alike(ours, record, game)), None):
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
        old = action.record
        context = cast(Context, {key: renamed(one) for key, one in action.context.items()})
        args = renamed(old.args)
        if old.code <= REDO or old.code == AMEND:
            args[0] = ids.get(args[0], args[0])
        if (choice := context.get("choice")) and choice in ids:
            context["choice"] = ids[choice]
        new_id = ids.get(old.id, old.id)
        record = Record(old.number, old.code, args, old.rolls, old.changes, old.outcome, new_id)
        return action._replace(record=record.seal(0), context=context)

    return [adopted(action) for action in actions] if ids else actions
