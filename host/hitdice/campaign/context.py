"""What a shelved action did when it was first taken.

A shelved action is a laptop's action that is not in the history. When a merge reruns its rule on a
different table, the result is compared with this context, to check that the action still means the
same.
"""

from typing import Any, TypedDict


class Context(TypedDict, total=False):
    """Facts about one action, which `rerun.context.with_context` fills in.

    A value of None turns off the check that uses that key.
    """

    rollers: list[str] | None  # for each roll, the id of the creature that rolled, or ""
    removed: list[str] | None  # the ids of standing creatures that the action took off the table
    dismissed: list[str]  # the ids of standing foes that the action took out of play
    named: list[str]  # the names that the action gave to creatures
    verdict: str
    notes: list[str]
    effects: list[list[str]]  # the action's changes, in words: see `rerun.effects`
    event: list[Any]  # a key that is equal for two records of the same event, or empty
    treasure: list[int]  # [room, gold] if the action looted gold that was already there
    item_room: int  # the room from whose floor the action took an item, or 0
    choice: str | None  # the id of the action that opened the choice which this action answered
    fight_lost: bool | None  # whether the action was taken in a lost fight
    toggled: bool | None  # if the action switched something on or off: True for on
    creatures: list[list[Any]]  # only for a secret roll: the row of each creature at the table
