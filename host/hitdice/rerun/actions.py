"""Takes one of the laptop's actions again, at a table that has changed since."""

from collections.abc import Callable
from typing import Any

from hitdice.campaign.context import Context
from hitdice.campaign.history import reference_of, story_of
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.relative_values import readjusted
from hitdice.campaign.shelf import Shelved
from hitdice.rerun.context import (
    choice_answered,
    new_names,
    removed_standing,
    roller_ids,
    treasure_taken,
)
from hitdice.rerun.effects import effects, in_words
from hitdice_rules import seating
from hitdice_rules.action import NAME, Action
from hitdice_rules.consequences import dismissed_foes
from hitdice_rules.dice import Dice, NeedFaces
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import REDO, UNDO, Record
from hitdice_rules.refusal import Refused
from hitdice_rules.story import Story
from hitdice_rules.table import Table

Fetch = Callable[[int], Record | None]


def rerun_action(action: Shelved, ledger: Ledger, fetch: Fetch) -> tuple[Record, list[str]]:
    """The action's record on top of this ledger, and what is different about it; or a refusal."""
    old = action.record
    if old.code <= REDO:
        return _undo_or_redo(old, ledger, fetch), []
    rule = ledger.game.find(old.code)
    if not rule:
        raise Refused("This version of Hit Dice has no such action")
    ledger.game.guard_open_choice(ledger.table, rule.verb)
    if action.context["fight_lost"] is False:  # None if an older release did not check
        ledger.game.guard_lost_fight(ledger.table, rule.verb, old.args)
    args = _without_clashes(rule, readjusted(rule, ledger.table, list(old.args)), ledger.table)
    try:
        record = ledger.read(
            ledger.perform(rule.verb, args, Dice.recorded(old.rolls), old.laptop_id).line
        )
    except NeedFaces as more:
        raise Refused(f"It now calls for {more.count}d{more.sides} as well") from more
    story = story_of(record, ledger.table)
    if action.context["rollers"] not in (roller_ids(story), None):
        raise Refused("Its dice would now be somebody else's")
    if action.context["removed"] is not None and rule.verb != "remove":
        _check_who_leaves(story, action.context)
    treasure, choice = action.context["treasure"], action.context["choice"]
    if treasure and treasure != treasure_taken(story):
        if not treasure[0]:
            raise Refused("The gold that it took is no longer there")
        raise Refused(f"The table has taken the treasure of room {treasure[0]}, or has left it")
    if action.context["toggled"] not in (MergeRules.of(ledger.game).toggled(story), None):
        raise Refused("That has been done already")
    if choice is not None and choice_answered(story, fetch) not in (choice, None):
        raise Refused("The choice that it answered is closed, and this is a new one")
    return record, _differences(action, story)


def _check_who_leaves(story: Story, context: Context) -> None:
    for creature in removed_standing(story):
        if creature.id not in (context["removed"] or []):
            raise Refused(f"It would now take {creature.name} out of the fight, still standing")
    for foe in dismissed_foes(story):
        if foe.id not in context["dismissed"]:  # its room kept it, as after a defeat
            raise Refused(f"It would now take {foe.name} out of play")


class Rerunner:
    """Takes actions again one after another, on top of a ledger. It stores nothing."""

    def __init__(self, ledger: Ledger, earlier: Fetch, fate: str = "was set aside") -> None:
        self.ledger, self._earlier, self._fate = ledger, earlier, fate
        self._taken: dict[int, Record] = {}
        self.lost: dict[str, str] = {}  # the titles of those that did not fit, by id

    def fetch(self, number: int) -> Record | None:
        return self._taken.get(number) or self._earlier(number)

    def check(self, action: Shelved) -> None:
        """An undo names an action by its id. A creature's id is that of its action and a letter."""
        named = action.record.args + (action.context["rollers"] or [])
        while named:
            one = named.pop()
            if isinstance(one, list):
                named += one
            elif isinstance(one, str) and (title := self.lost.get(one) or self.lost.get(one[:-1])):
                raise Refused(f'It depends on "{title}", which {self._fate}')

    def append(self, record: Record) -> None:
        self.ledger.append(record)
        self._taken[record.number] = record


def _differences(action: Shelved, story: Story) -> list[str]:
    context, now = action.context, effects(story)
    said = [
        f"Names clashed with the table's, so the laptop's {old} is now {new}."
        for old, new in zip(context["named"], new_names(story), strict=False)
        if old != new
    ][:1]
    was = context.get("effects", now)
    if story.verdict != context["verdict"]:
        said.append(f"{action.title}: the same dice now give {story.verdict or 'another result'}.")
    if was != now:
        after, before = "; ".join(story.notes), "; ".join(context["notes"])
        if after == before or not (after and before):  # the notes do not show it
            after = in_words([one for one in now if one not in was], story)
            before = in_words([one for one in was if one not in now], story)
        said.append(
            f'"{action.title}" now has another effect: {_ended(after)} It was: {_ended(before)}'
        )
    return said


def _ended(sentence: str) -> str:
    return sentence + "." * (not sentence.endswith("!"))


def _undo_or_redo(old: Record, ledger: Ledger, fetch: Fetch) -> Record:
    moves = ledger.done if old.code == UNDO else ledger.undone
    newest = fetch(moves[-1].number) if moves else None
    if not newest or newest.id != reference_of(old).id:
        raise Refused(
            "That is no longer the newest action"
            if old.code == UNDO
            else "That is no longer the action to redo"
        )
    return (ledger.undo if old.code == UNDO else ledger.redo)(fetch, old.laptop_id)


def _without_clashes(rule: Action, args: list[Any], table: Table) -> list[Any]:
    for at, (ask, name) in enumerate(zip(rule.asks, args, strict=False)):
        if ask.kind == NAME and name and ask.why_not(table, name, rule.answers(table, args, False)):
            args[at] = seating.unused_name(table, name)
    return args
