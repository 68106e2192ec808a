"""What an action did, in a form that shows whether it does the same at another table."""

import json
from fractions import Fraction
from typing import Any

from hitdice.campaign.merge_rules import MergeRules
from hitdice_rules import exact
from hitdice_rules.dice import Dice
from hitdice_rules.play import Play
from hitdice_rules.record import Change, each_change
from hitdice_rules.story import Story, answer_text
from hitdice_rules.table import ROOMS, STATES, WHOLE_ROW, Creature, Table

Effect = list[str]  # [the creature's id or "" for the table, the field, the change in words]


def effects(story: Story) -> list[Effect]:
    game = MergeRules.of(story.table.game)
    found = [[one.id, "", _arrival(story.table, one)] for one in story.added]
    found += [[one.id, "", "leaves the table"] for one in story.removed]
    for owner, after in story.changed:
        for field in after.keys() - game.bookkeeping:
            old, new = (
                game.readable(story.table, field, x) for x in (getattr(owner, field), after[field])
            )
            words = _change(game, story.verb, field, old, new)
            found.append([getattr(owner, "id", ""), field, words])
    changes = story.record.changes if story.verb == "amend" else []
    for change in each_change(changes):
        if change.slot == ROOMS:
            number = (change.old or change.new)[0]
            found.append(["", "", f"room {number} remembers something else"])
    return sorted(one for at, one in enumerate(found) if one not in found[:at])


def _arrival(table: Table, one: Creature) -> str:
    return (
        f"joins with {table.game.dice_of(one)}" if one.standing() else f"joins, {STATES[one.state]}"
    )


def _change(game: MergeRules, verb: str, field: str, old: Any, new: Any) -> str:
    is_total = field in game.totals and not isinstance(new, str)  # a house rule may share its name
    if is_total and verb not in ("set", "table"):
        gain = Fraction(*exact.parts(new)) - Fraction(*exact.parts(old))
        size = exact.mixed_number(exact.ratio(abs(gain.numerator), gain.denominator))
        return ("+" if gain > 0 else "-") + size
    if field in game.collections:
        gained = [f"+{answer_text(one)}" for one in new if new.count(one) > old.count(one)]
        lost = [f"-{answer_text(one)}" for one in old if old.count(one) > new.count(one)]
        return " ".join(dict.fromkeys(gained + lost)) or "in another order"
    if field == "name":  # a clash of names has a sentence of its own
        return f"no longer {old}"
    text = exact.text if is_total else STATES.__getitem__ if field == "state" else str
    return " → ".join("none" if one in ("", []) else text(one) for one in (old, new))


def in_words(some: list[Effect], story: Story) -> str:
    names = {one.id: one.name for one in story.table.creatures + story.added}
    told = []
    for owner, field, change in some:
        name = names.get(owner, "someone") + "'s" * bool(field) if owner else ""
        told.append(" ".join(filter(None, [name, field.replace("_", " "), change])))
    return "; ".join(told) or "nothing"


def changes_between(now: Table, goal: Table) -> list[Any]:
    """The changes that turn the one into the other."""
    play = Play(now.copy(), Dice(), "")
    table = play.table
    for creature in table.creatures[:]:
        if getattr(goal.find(creature.id), "side", None) != creature.side:
            play.remove(creature)
    for slot, wanted in enumerate(goal.creatures):
        seated = table.find(wanted.id)
        if seated and table.creatures[slot] is seated:
            for field in wanted.FIELDS:
                play.set_unchecked(seated, field, getattr(wanted, field))
            continue
        if seated:
            play.remove(seated)
        arrival = list(Change(slot, WHOLE_ROW, 0, wanted.row()))
        play.changes += arrival
        table.apply(arrival)
    for field in goal.FIELDS:
        play.set_unchecked(table, field, getattr(goal, field))
    for at, line in enumerate([*goal.remembered, b""]):
        while table.remembered[at : at + 1] not in ([], [line]):
            play.change_room(at, json.loads(table.remembered[at]), 0)
        if line and not table.remembered[at:]:
            play.change_room(at, 0, json.loads(line))
    return play.changes
