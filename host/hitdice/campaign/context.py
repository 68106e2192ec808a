"""What is stored with a shelved action about the table at which it was first taken."""

from typing import Any, TypedDict


class Context(TypedDict, total=False):
    """`rerun.context.with_context` fills it in. A value of None turns that check off."""

    rollers: list[str] | None  # for each roll, the id of the creature that rolled, or ""
    removed: list[str] | None  # the ids of creatures that it took off the table while they stood
    dismissed: list[str]  # the ids of standing foes that it took out of play
    named: list[str]  # the names that it gave to creatures
    verdict: str
    notes: list[str]
    effects: list[list[str]]  # see `rerun.effects`
    event: list[Any]  # a key that is equal for two records of the same event, or empty
    treasure: list[int]  # [room, gold] if it looted gold that was already there
    choice: str | None  # the id of the action that opened the choice which it answered
    fight_lost: bool | None  # whether it was taken in a lost fight
    toggled: bool | None  # if it switched something on or off: whether that was then on
    creatures: list[list[Any]]  # only for a secret roll: the row of each creature at the table
