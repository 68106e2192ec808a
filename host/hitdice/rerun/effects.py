"""Describes what an action did, in a form that can be compared between two tables.

For example, a gain in gold is "+5" whatever the total was. `changes_between` also works out the
changes that turn one table into another.
"""

import json
from difflib import SequenceMatcher
from fractions import Fraction
from typing import Any

from hitdice.campaign.merge_rules import MergeRules
from hitdice_rules import exact
from hitdice_rules.dice import Dice
from hitdice_rules.play import Play
from hitdice_rules.record import each_change
from hitdice_rules.story import Story, answer_text
from hitdice_rules.table import DOORS, ROOMS, STATES, WHOLE_ROW, Creature, Table

Effect = list[str]  # [the creature's id or "" for the table, the field, the change in words]


def effects(story: Story) -> list[Effect]:
    """Return the action's effects, sorted and without duplicates."""
    merge_rules = MergeRules.of(story.table.game)
    found = [
        [creature.id, "", _describe_arrival(story.table, creature)] for creature in story.added
    ]
    found += [[creature.id, "", "leaves the table"] for creature in story.removed]
    for owner, after in story.changed:
        for field in after.keys() - merge_rules.bookkeeping:
            old = merge_rules.readable(story.table, field, getattr(owner, field))
            new = merge_rules.readable(story.table, field, after[field])
            description = _describe_change(merge_rules, story.verb, field, old, new)
            found.append([getattr(owner, "id", ""), field, description])
    if story.verb == "amend":
        for change in each_change(story.record.changes):
            if change.slot == ROOMS:
                number = (change.old or change.new)[0]
                found.append(["", "", f"what is left in room {number} has changed"])
    return sorted(effect for index, effect in enumerate(found) if effect not in found[:index])


def _describe_arrival(table: Table, creature: Creature) -> str:
    if creature.standing():
        return f"joins with {table.game.dice_of(creature)}"
    return f"is back in the list of creatures, as {STATES[creature.state]}"


def _describe_change(merge_rules: MergeRules, verb: str, field: str, old: Any, new: Any) -> str:
    """Return a field's change as text: "+5" for a total, "+rope" for a collection, or "a → b"."""
    # A house rule, whose value is a string, may have the same name as a total.
    is_total = field in merge_rules.totals and not isinstance(new, str)
    if is_total and verb not in ("set", "table"):
        gain = Fraction(*exact.parts(new)) - Fraction(*exact.parts(old))
        size = exact.mixed_number(exact.ratio(abs(gain.numerator), gain.denominator))
        return ("+" if gain > 0 else "-") + size
    if field in merge_rules.collections:
        gained = [f"+{answer_text(item)}" for item in new if new.count(item) > old.count(item)]
        lost = [f"-{answer_text(item)}" for item in old if old.count(item) > new.count(item)]
        return " ".join(dict.fromkeys(gained + lost)) or "in another order"
    if field == "name":  # the new name is left out, since a clash of names is reported separately
        return f"no longer {old}"
    return f"{_value_text(field, old, is_total)} → {_value_text(field, new, is_total)}"


def _value_text(field: str, value: Any, is_total: bool) -> str:
    if value in ("", []):
        return "none"
    if field == "die":
        return f"d{value}"
    if field == "room" and not value:
        return "outside"
    if is_total:
        return exact.text(value)
    if field == "state":
        return str(STATES[value])
    return str(value)


def describe_effects(effect_list: list[Effect], story: Story) -> str:
    """Return the effects as one line of text, with the creatures' names in place of their ids."""
    names = {creature.id: creature.name for creature in story.table.creatures + story.added}
    field_words = MergeRules.of(story.table.game).field_words
    phrases = []
    for owner, field, change in effect_list:
        subject = ""
        if owner:
            subject = names.get(owner, "someone")
            if field:
                subject += "'s"
        what = field_words.get(field, field.replace("_", " "))
        phrases.append(" ".join(filter(None, [subject, what, change])))
    return "; ".join(phrases) or "nothing"


def changes_between(current: Table, goal: Table) -> list[Any]:
    """Return the changes that turn the table `current` into `goal`. Neither table is altered."""
    play = Play(current.copy(), Dice(), "")
    _match_creatures(play, goal)
    for field in goal.FIELDS:
        if field != "opened":
            play.set_unchecked(play.table, field, getattr(goal, field))
    _match_open_doors(play, goal)
    _match_remembered_rooms(play, goal)
    return play.changes


def _match_creatures(play: Play, goal: Table) -> None:
    """Make the play's table hold the same creatures as `goal`, in the same slots."""
    table = play.table
    for creature in table.creatures[:]:
        wanted = goal.find(creature.id)
        if wanted is None or wanted.side != creature.side:
            play.remove(creature)
    for slot, wanted in enumerate(goal.creatures):
        existing = table.find(wanted.id)
        if existing and table.creatures[slot] is existing:
            for field in wanted.FIELDS:
                play.set_unchecked(existing, field, getattr(wanted, field))
            continue
        if existing:  # it is in the wrong slot
            play.remove(existing)
        play.apply([slot, WHOLE_ROW, 0, wanted.row()])


def _match_open_doors(play: Play, goal: Table) -> None:
    """Make the play's table have the same open doors as `goal`, in the same order."""
    table = play.table
    current, wanted = table.opened.split(), goal.opened.split()
    edits = SequenceMatcher(None, current, wanted, autojunk=False).get_opcodes()
    for kind, start, end, wanted_start, wanted_end in edits:
        if kind == "equal":
            continue
        index = sum(len(door) + 1 for door in wanted[:wanted_start])
        for door in current[start:end]:
            play.apply([DOORS, index, door + " ", ""])
        for door in reversed(wanted[wanted_start:wanted_end]):
            play.apply([DOORS, index, "", door + " "])


def _match_remembered_rooms(play: Play, goal: Table) -> None:
    """Make the play's table remember the same rooms as `goal`, in the same order."""
    table = play.table

    def forget_room(index: int) -> None:
        play.apply([ROOMS, index, json.loads(table.remembered[index]), 0])

    for index, line in enumerate(goal.remembered):
        while index < len(table.remembered) and table.remembered[index] != line:
            forget_room(index)
        if index >= len(table.remembered):
            play.apply([ROOMS, index, 0, json.loads(line)])
    while len(table.remembered) > len(goal.remembered):
        forget_room(len(goal.remembered))
