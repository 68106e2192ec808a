"""Reruns one action at a table that has changed since the action was first taken.

The rule runs with the same dice. The result is compared with the action's context (see
`context.py`), and the action is refused if it no longer means what it meant at first.
"""

from collections.abc import Callable
from typing import Any

from hitdice.campaign.context import Context
from hitdice.campaign.history import is_undo_or_redo, reference_of, story_of
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.relative_values import reapply_relative_change
from hitdice.campaign.shelf import Shelved
from hitdice.rerun.context import (
    choice_answered,
    new_names,
    removed_standing,
    roller_ids,
    room_of_taken_item,
    treasure_taken,
)
from hitdice.rerun.effects import describe_effects, effects
from hitdice_rules import seating
from hitdice_rules.action import NAME, Action
from hitdice_rules.consequences import dismissed_foes
from hitdice_rules.dice import Dice, NeedFaces
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import LOST_RECORD, UNDO, Record
from hitdice_rules.refusal import Refused
from hitdice_rules.story import Story
from hitdice_rules.table import Table

Fetch = Callable[[int], Record | None]  # returns the record with this number, if there is one


def rerun_action(action: Shelved, ledger: Ledger, fetch: Fetch) -> tuple[Record, list[str]]:
    """Return the action's new record on top of `ledger`, and notes on how its result differs.

    Raise Refused if the action no longer fits. The record is not appended to the ledger.
    """
    original = action.record
    if is_undo_or_redo(original):  # an undo or a redo
        return _undo_or_redo(original, ledger, fetch), []
    if original.code == LOST_RECORD:
        raise Refused("It cannot be run again, because its record is missing")
    rule = ledger.game.find(original.code)
    if not rule:
        raise Refused("This version of Hit Dice has no such action")
    ledger.game.guard_open_choice(ledger.table, rule.verb)
    if action.context["fight_lost"] is False:  # None if an older release did not check
        ledger.game.guard_lost_fight(ledger.table, rule.verb, original.args)
    args = reapply_relative_change(rule, ledger.table, list(original.args))
    args = _rename_clashing_names(rule, args, ledger.table)
    try:
        dice = Dice.recorded(original.rolls)
        record = ledger.read(ledger.perform(rule.verb, args, dice, original.laptop_id).line)
    except NeedFaces as needed:
        raise Refused(f"It now calls for {needed.count}d{needed.sides} as well") from needed
    story = story_of(record, ledger.table)
    _check_same_meaning(story, action.context, rule, ledger, fetch)
    return record, describe_differences(action, story)


def _check_same_meaning(
    story: Story, context: Context, rule: Action, ledger: Ledger, fetch: Fetch
) -> None:
    """Raise Refused unless the rerun's story matches the context of the original action.

    A value of None in the context turns that check off.
    """
    if context["rollers"] not in (roller_ids(story), None):
        raise Refused("Its dice would now be somebody else's")
    if context["removed"] is not None and rule.verb != "remove":
        _check_removals(story, context)
    treasure = context["treasure"]
    choice = context["choice"]
    # A loot may take more of the room's gold than before, and so add less, but not the reverse.
    taken = treasure_taken(story)
    if treasure and not (taken[:1] == treasure[:1] and taken[1] >= treasure[1]):
        room = treasure[0]
        if not room:
            raise Refused("The gold that it took is no longer there")
        raise Refused(
            f"The party has already taken the treasure of room {room}, or has left the room"
        )
    if context.get("item_room", 0) not in (0, room_of_taken_item(story)):
        raise Refused(f"The party is no longer at the item in room {context['item_room']}")
    if context["toggled"] not in (MergeRules.of(ledger.game).toggled(story), None):
        raise Refused("That has been done already")
    if choice is not None and choice_answered(story, fetch) not in (choice, None):
        raise Refused("The choice that it answered is closed, and a different choice is open now")


def _check_removals(story: Story, context: Context) -> None:
    """Raise Refused if the rerun removes a standing creature that the original action did not."""
    for creature in removed_standing(story):
        if creature.id not in (context["removed"] or []):
            raise Refused(
                f"It would now take {creature.name} out of the fight while still standing"
            )
    for foe in dismissed_foes(story):
        if foe.id not in context["dismissed"]:  # its room had kept the foe, as after a defeat
            raise Refused(f"It would now take {foe.name} out of play")


class RerunState:
    """Tracks a series of reruns on top of a ledger. It writes nothing to the campaign.

    `fetch_stored` returns the records from before the series. `skipped_wording` describes a
    skipped action in a refusal.
    """

    def __init__(
        self, ledger: Ledger, fetch_stored: Fetch, skipped_wording: str = "was set aside"
    ) -> None:
        self.ledger = ledger
        self._fetch_stored = fetch_stored
        self._skipped_wording = skipped_wording
        self._new_records: dict[int, Record] = {}  # by number
        self.skipped: dict[str, str] = {}  # the titles of the actions that were left out, by id

    def fetch(self, number: int) -> Record | None:
        return self._new_records.get(number) or self._fetch_stored(number)

    def check_dependencies(self, action: Shelved) -> None:
        """Raise Refused if the action refers to a skipped action, or to a creature that it made."""
        values = action.record.args + (action.context["rollers"] or [])
        while values:
            value = values.pop()
            if isinstance(value, list):
                values += value
            elif isinstance(value, str):
                # An undo names an action by its id. A creature's id is the id of the action that
                # made it, followed by a letter.
                title = self.skipped.get(value) or self.skipped.get(value[:-1])
                if title:
                    raise Refused(f'It depends on "{title}", which {self._skipped_wording}')

    def append(self, record: Record) -> None:
        self.ledger.append(record)
        self._new_records[record.number] = record


def describe_differences(action: Shelved, story: Story) -> list[str]:
    """Return sentences on how the story's names, verdict and effects differ from the action's."""
    context = action.context
    new_effects = effects(story)
    notes = []
    for old, new in zip(context["named"], new_names(story), strict=False):
        if old != new:
            notes.append(f"A name was already in use, so the laptop's {old} is now {new}.")
            break
    old_effects = context.get("effects", new_effects)
    if story.verdict != context["verdict"]:
        notes.append(f"{action.title}: the same dice now give {story.verdict or 'another result'}.")
    if old_effects != new_effects:
        after = "; ".join(story.notes)
        before = "; ".join(context["notes"])
        if after == before or not (after and before):  # the notes do not show the difference
            gained = [effect for effect in new_effects if effect not in old_effects]
            lost = [effect for effect in old_effects if effect not in new_effects]
            after = describe_effects(gained, story)
            before = describe_effects(lost, story)
        notes.append(
            f'"{action.title}" now has another effect: {_with_full_stop(after)} '
            f"It was: {_with_full_stop(before)}"
        )
    return notes


def _with_full_stop(sentence: str) -> str:
    return sentence if sentence.endswith("!") else sentence + "."


def _undo_or_redo(original: Record, ledger: Ledger, fetch: Fetch) -> Record:
    """Rerun an undo or a redo. Raise Refused unless it would apply to the same action."""
    moves = ledger.done if original.code == UNDO else ledger.undone
    newest = fetch(moves[-1].number) if moves else None
    if not newest or newest.id != reference_of(original).id:
        raise Refused(
            "That is no longer the newest action"
            if original.code == UNDO
            else "That is no longer the action to redo"
        )
    if original.code == UNDO:
        return ledger.undo(fetch, original.laptop_id)
    return ledger.redo(fetch, original.laptop_id)


def _rename_clashing_names(rule: Action, args: list[Any], table: Table) -> list[Any]:
    """Return `args`, with an unused name such as "Pip 2" in place of any that is refused."""
    for index, (ask, name) in enumerate(zip(rule.asks, args, strict=False)):
        if ask.kind == NAME and name and ask.why_not(table, name, rule.answers(table, args, False)):
            args[index] = seating.unused_name(table, name)
    return args
