"""Both ends may note the same event. It must not happen twice."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from hitdice.campaign.games import Records
from hitdice.campaign.shelf import Shelved
from hitdice.sync.report import Report
from hitdice_rules.game import Game
from hitdice_rules.record import REDO, UNDO, Record, each_change
from hitdice_rules.story import Story
from hitdice_rules.table import TABLE, Creature


def event(story: Story) -> list[Any]:
    """What the story is the record of, if two like it would be one event. Otherwise nothing."""
    if gold := Records.of(story.table.game).looted(story):
        return ["loot", story.table.room, gold]
    if story.verb == "enter":
        return ["enter", story.answer("room")]
    return [story.verb] if story.verb in Records.of(story.table.game).events else []


def treasure_taken(story: Story) -> list[int]:
    """[room, gold] if it loots gold that was there already. Otherwise nothing."""
    table = story.table
    within_reach = table.treasure + (table.beaten_foes_gold() if story.verb == "end" else 0)
    taken = min(Records.of(table.game).looted(story), within_reach)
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
            undone ^= {record.args[0]}
        if record.code <= REDO or record.id in undone:
            continue
        for slot, changed, old, new in each_change(record.changes):
            if (slot, changed) != (TABLE, field) or closed[0] not in new:
                continue
            if closed[0] not in old or old == new:  # equal, if damage took the answer before it
                return record.id
    return ""


def repeats(
    game: Game, theirs: list[Shelved], ours: list[Shelved], report: Report
) -> dict[str, str]:
    """Ids of our actions that the table has also taken, with the reason to give."""
    unmatched = Counter(tuple(action.context["event"]) for action in _live(theirs))
    found = {}
    for action in _live(ours):
        same = tuple(action.context["event"])
        if same and unmatched[same]:
            unmatched[same] -= 1
            if same[:2] == ("loot", 0):  # with no room to go by, these may be two finds
                report.say(f"Both ends looted {same[2]:,} gold, and both count. Check the haul.")
            else:
                found[action.record.id] = Records.of(game).events[same[0]].format(*same[1:])
    return found


def _live(actions: Iterable[Shelved]) -> list[Shelved]:
    """Those that are no undo or redo, and are not undone by the end."""
    deeds, undone = [], {}
    for action in actions:
        if action.record.code <= REDO:
            undone[action.record.args[0]] = action.record.code == UNDO
        else:
            deeds.append(action)
    return [action for action in deeds if not undone.get(action.record.id)]
