"""Builds an action's context: the facts that show what it meant at its original table.

The context says who rolled, who was removed, what treasure was taken, and so on. A rerun of the
action is checked against it.
"""

from collections.abc import Callable
from typing import Any

from hitdice.campaign.context import Context
from hitdice.campaign.history import is_undo_or_redo, reference_of
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.shelf import Shelved
from hitdice.rerun.effects import effects
from hitdice_rules.consequences import dismissed_foes
from hitdice_rules.record import Record, each_change
from hitdice_rules.story import Story
from hitdice_rules.table import TABLE, UP, Creature


def with_context(story: Story, time: int, choice: str | None = None) -> Shelved:
    """Return the story's action together with its context, ready to be rerun.

    `choice` is the id of the action that opened the choice which this action answers.
    """
    context: Context = {
        "rollers": roller_ids(story),
        "removed": [creature.id for creature in removed_standing(story)],
        "dismissed": [foe.id for foe in dismissed_foes(story)],
        "named": new_names(story),
        "verdict": story.verdict,
        "notes": story.notes,
        "effects": effects(story),
        "event": event_of(story),
        "treasure": treasure_taken(story),
        "item_room": room_of_taken_item(story),
        "choice": choice,
        "fight_lost": story.table.is_fight_lost(),
        "toggled": MergeRules.of(story.table.game).toggled(story),
    }
    record = story.record
    if story.answers and not record.laptop_id:
        # A board's record refers to creatures by slot, and slots can shift, so use their ids.
        args = story.table.game.action(story.verb).stored_args(story.answers, seats=None)
        record = Record(record.number, record.code, args, record.rolls, record.changes)
    return Shelved(record, story.title, time, context)


def roller_ids(story: Story) -> list[str]:
    """Return the id of the creature that made each roll, or "" where no creature did."""
    return [throw.roller.id if throw.roller else "" for throw in story.throws]


def new_names(story: Story) -> list[str]:
    """Return the names of the creatures that the action added or renamed."""
    renamed = [after["name"] for _, after in story.changed if "name" in after]
    return [creature.name for creature in story.added] + renamed


def removed_standing(story: Story) -> list[Creature]:
    """Return the creatures that the action removed while they were still standing."""
    return [creature for creature in story.removed if creature.state == UP]


def event_of(story: Story) -> list[Any]:
    """Return a key that is equal for two records of the same event, such as entering a room.

    Return [] for an action that counts each time that it is recorded.
    """
    if gold := MergeRules.of(story.table.game).looted(story):
        return ["loot", story.table.room, gold]
    if story.verb == "enter":
        return ["enter", story.answer("room")]
    return [story.verb] if story.verb in MergeRules.of(story.table.game).events else []


def treasure_taken(story: Story) -> list[int]:
    """Return [room, gold] if the action loots gold that was already there, or else []."""
    table = story.table
    within_reach = table.treasure + (table.beaten_foes_gold() if story.verb == "end" else 0)
    taken = min(MergeRules.of(table.game).looted(story), within_reach)
    return [table.room, taken] if taken else []


def room_of_taken_item(story: Story) -> int:
    """Return the room from whose floor the action takes an item, or 0 if it takes none."""
    is_from_floor = story.verb == "take" and "floor" in story.after(story.table)
    return story.table.room if is_from_floor else 0


def choice_answered(story: Story, fetch: Callable[[int], Record | None]) -> str | None:
    """Return the id of the action that opened the choice which this action answers.

    The id tells apart two choices that look alike. Return None if the action answers no choice,
    and "" if the history does not reach back to where the choice was opened.
    """
    table = story.table
    chooser_id = None
    if story.answers and isinstance(story.answers[0], Creature):
        chooser_id = story.answers[0].id
    still_open = story.after(table).get("choices")
    if still_open is None:  # the action did not change the open choices
        return None
    for choice in table.choices:
        creature_id, _, _ = choice
        if creature_id == chooser_id and choice not in still_open:
            return _action_that_opened(choice, story, fetch)
    return None


def _action_that_opened(choice: Any, story: Story, fetch: Callable[[int], Record | None]) -> str:
    """Search back from the story for the action that opened `choice`. Return its id, or ""."""
    choices_field = story.table.FIELDS.index("choices")
    number = story.record.number
    undone: set[str] = set()
    while record := fetch(number := number - 1):
        if is_undo_or_redo(record):  # an undo or a redo, each of which cancels the other
            undone ^= {reference_of(record).id}
            continue
        if record.id in undone:
            continue
        for slot, field, old, new in each_change(record.changes):
            if (slot, field) != (TABLE, choices_field) or choice not in new:
                continue
            # If damaged flash lost the record that answered an identical earlier choice, that
            # choice was still open here, so the two lists are equal.
            if choice not in old or old == new:
                return record.id
    return ""
