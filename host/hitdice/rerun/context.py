"""Notes what an action meant at its original table, so that a rerun can be checked against that."""

from collections.abc import Callable
from typing import Any

from hitdice.campaign.context import Context
from hitdice.campaign.history import reference_of
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.shelf import Shelved
from hitdice.rerun.effects import effects
from hitdice_rules.consequences import dismissed_foes
from hitdice_rules.record import REDO, Record, each_change
from hitdice_rules.story import Story
from hitdice_rules.table import TABLE, UP, Creature


def with_context(story: Story, time: int, choice: str | None = None) -> Shelved:
    """An action, with what it meant at the table that it was made at.

    `choice` is the id of the action that opened the choice which this one answers.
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
        "choice": choice,
        "fight_lost": story.table.is_fight_lost(),
        "toggled": MergeRules.of(story.table.game).toggled(story),
    }
    record = story.record
    if story.answers and not record.laptop_id:  # a board names creatures by seat, and seats shift
        args = story.table.game.action(story.verb).stored_args(story.answers, None)
        record = Record(record.number, record.code, args, record.rolls, record.changes)
    return Shelved(record, story.title, time, context)


def roller_ids(story: Story) -> list[str]:
    return [throw.roller.id if throw.roller else "" for throw in story.throws]


def new_names(story: Story) -> list[str]:
    renamed = [after["name"] for _, after in story.changed if "name" in after]
    return [creature.name for creature in story.added] + renamed


def removed_standing(story: Story) -> list[Creature]:
    return [creature for creature in story.removed if creature.state == UP]


def event_of(story: Story) -> list[Any]:
    """What the story is the record of, if two like it would be one event. Otherwise nothing."""
    if gold := MergeRules.of(story.table.game).looted(story):
        return ["loot", story.table.room, gold]
    if story.verb == "enter":
        return ["enter", story.answer("room")]
    return [story.verb] if story.verb in MergeRules.of(story.table.game).events else []


def treasure_taken(story: Story) -> list[int]:
    """[room, gold] if it loots gold that was there already. Otherwise nothing."""
    table = story.table
    within_reach = table.treasure + (table.beaten_foes_gold() if story.verb == "end" else 0)
    taken = min(MergeRules.of(table.game).looted(story), within_reach)
    return [table.room, taken] if taken else []


def choice_answered(story: Story, fetch: Callable[[int], Record | None]) -> str | None:
    """The id of the action that opened the choice which this one answers, if it answers one.

    Two choices can look just alike. The id is empty if the log does not reach back so far.
    """
    table = story.table
    chooser = (
        story.answers[0].id if story.answers and isinstance(story.answers[0], Creature) else None
    )
    left = story.after(table).get("choices")
    closed = [] if left is None else [c for c in table.choices if c[0] == chooser and c not in left]
    if not closed:
        return None
    field = table.FIELDS.index("choices")
    number = story.record.number
    undone: set[str] = set()
    while record := fetch(number := number - 1):
        if record.code <= REDO:
            undone ^= {reference_of(record).id}
        if record.code <= REDO or record.id in undone:
            continue
        for slot, changed, old, new in each_change(record.changes):
            if (slot, changed) != (TABLE, field) or closed[0] not in new:
                continue
            if closed[0] not in old or old == new:  # equal, if damage took the answer before it
                return record.id
    return ""
