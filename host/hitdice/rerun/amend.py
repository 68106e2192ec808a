"""Corrects an action some way back, and takes the later ones again as a merge would.

History is never rewritten, since a board has it too. An amendment is one more record, whose changes
turn the table as it stands into the table as it should be.
"""

import copy
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import Any, NamedTuple

from hitdice.campaign import history
from hitdice.campaign.history import AmendmentArgs, Correction, Entry, reference_of
from hitdice.campaign.migration import is_older_amendment
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import UNDO_DEPTH, Campaign
from hitdice.rerun.actions import Rerunner, rerun_action
from hitdice.rerun.context import choice_answered, with_context
from hitdice.rerun.effects import changes_between
from hitdice_rules.action import CREATURE, Action
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import AMEND, MAX_RECORD_BYTES, REDO, Record, read_roll
from hitdice_rules.refusal import Refused
from hitdice_rules.story import Story, answer_text
from hitdice_rules.table import Table

_WITH_A_VICTIM = ("harm", "trap", "touch", "risk")  # as their first argument
_NO_TARGET = {
    "resolve": "Amend the attacker's own declaration, if it has one. Otherwise use `hitdice set`.",
    "foes": "The targets that it chose cannot be amended. Use `hitdice undo` or `hitdice set`.",
}


class RerunEntry(NamedTuple):
    """`entry` has the action as it now falls out. One that is dropped counts as undone."""

    entry: Entry
    title: str = ""
    notes: list[str] = []  # on what differs from the first time
    misfit: str = ""  # why it no longer fits


class Misfit(NamedTuple):
    number: int
    title: str
    reason: str


class Amendment(NamedTuple):
    record: Record  # on top of the campaign's head, and not yet stored
    notes: list[str]
    misfits: list[Misfit]


def _first_to_rerun(amendments: list[Record], number: int) -> int:
    """The first action to take again, if all from this number on are to be."""
    for record in reversed(amendments):
        if record.number >= number:
            number = min(number, reference_of(record).number)
    return number


def _as_amended(
    campaign: Campaign, entry: Entry, amendments: list[Record], corrections: dict[str, Correction]
) -> Shelved:
    """The action to take again. A board's keeps its id, so the creatures that it made do too."""
    story = entry.story()
    choice = choice_answered(story, campaign.fetch)
    action = with_context(
        story, entry.time, None if choice in [a.id for a in amendments] else choice
    )
    record, context = copy.copy(action.record), action.context
    record.laptop_id = entry.record.id
    fled = story.verb == "retreat" and context["removed"]  # so it flees from whoever now stands
    over = [
        one for one in amendments if reference_of(one).number < entry.record.number < one.number
    ]
    ends_as_in_1_1 = bool(over) and is_older_amendment(over[-1])
    if fled or (ends_as_in_1_1 and story.verb in ("retreat", "end", "leave")):
        context["removed"] = None
    if any(map(is_older_amendment, over)):  # it may have left this action in a lost fight
        context["fight_lost"] = None
    if context["treasure"] and _takes_what_is_offered(story):
        record.args, context["treasure"] = [], []  # so it takes what is offered now
    if correction := corrections.get(record.id):
        if correction.rolls is not None:
            record.rolls = correction.rolls
        context["rollers"] = None
        record.args = correction.args or record.args
    return action._replace(record=record)


def _takes_what_is_offered(story: Story) -> bool:
    return story.answers == story.table.game.action(story.verb).answers(story.table, [], False)


def _rerun_history(
    campaign: Campaign, ledger: Ledger, last: int, amendments: list[Record]
) -> Iterator[RerunEntry]:
    """The actions after the ledger's head, corrected. Each is appended once it has been seen."""
    again = Rerunner(ledger, campaign.fetch, "no longer counts")
    entries = history.forwards(campaign, ledger.head)
    corrections = history.corrections(amendments)
    aimed_anew: set[str] = set()  # those whose declared attack now has another target to roll
    for entry in takewhile(lambda one: one.record.number <= last, entries):
        old, now = entry.record, entry._replace(table=ledger.table)
        if entry.undone or old.code <= REDO or old.code == AMEND:
            yield RerunEntry(now)
            continue
        action, misfit = _as_amended(campaign, entry, amendments, corrections), ""
        if aimed_anew and (story := entry.story()).verb == "resolve":
            if story.actor and story.actor.id in aimed_anew:
                aimed_anew.remove(story.actor.id)
                action.context["rollers"] = None
        elif old.id in corrections and corrections[old.id].args and entry.story().verb == "declare":
            aimed_anew.add(action.record.args[0])
        try:
            if old.id not in corrections or corrections[old.id].rolls is not None:  # not dropped
                again.check(action)
                record, notes = rerun_action(action, ledger, again.fetch)
                in_place = copy.copy(record)
                in_place.number = old.number
                yield RerunEntry(now._replace(record=in_place), action.title, notes)
                again.append(record)
                continue
        except Refused as refusal:
            misfit = refusal.reason
        again.lost[old.id] = action.title
        yield RerunEntry(now._replace(undone=True), action.title, [], misfit)


def _amendable_entry(
    campaign: Campaign, number: int, amendments: list[Record]
) -> tuple[Entry, int]:
    """The action with this number, and where taking them again must begin."""
    if not 1 <= number <= campaign.head:
        raise Refused(f"There is no action {number}", "`hitdice log` numbers them.")
    first = _first_to_rerun(amendments, number)
    if number <= campaign.head - UNDO_DEPTH or first <= campaign.starts()[-1]:
        raise Refused(
            f"Only the last {UNDO_DEPTH:,} actions can be amended, and none before a gap",
            "Set the numbers by hand.",
        )
    entry = next(history.forwards(campaign, number - 1))
    if entry.undone:
        raise Refused(f"Action {number} was undone", "It counts for nothing already.")
    if entry.record.code <= REDO or entry.record.code == AMEND:
        raise Refused(
            f"Action {number} is an undo, a redo or an amendment",
            f"Amend the action that it names, which is number {reference_of(entry.record).number}.",
        )
    return entry, first


def _before_action(campaign: Campaign, number: int) -> tuple[Ledger, Action, Record]:
    """The ledger before an action, its rule and its record, all as amended so far."""
    amendments = history.with_code(campaign, AMEND)
    entry, first = _amendable_entry(campaign, number, amendments)
    ledger = campaign.ledger(first - 1)
    action = _as_amended(campaign, entry, amendments, history.corrections(amendments))
    for _ in _rerun_history(campaign, ledger, number - 1, amendments):
        pass
    rule = ledger.game.find(entry.record.code)
    if not rule:
        raise Refused("This version of Hit Dice has no such action")
    return ledger, rule, action.record


def args_with_targets(
    campaign: Campaign, number: int, ids: Callable[[Table], list[str]]
) -> list[Any]:
    """The action's arguments with other targets, whose ids are found at the table before it."""
    ledger, rule, record = _before_action(campaign, number)
    places = [at for at, ask in enumerate(rule.asks) if ask.name in ("target", "targets")]
    if not (places or rule.verb in _WITH_A_VICTIM):
        raise Refused(f"Action {number} names no target", _NO_TARGET.get(rule.verb, "Use --drop."))
    at, targets = places[0] if places else 0, ids(ledger.table)
    if targets[1:] and rule.asks[at].kind == CREATURE:
        raise Refused(f"Action {number} has one target", "Name one.")
    args = record.args + [None] * (at + 1 - len(record.args))
    args[at] = targets[0] if rule.asks[at].kind == CREATURE else targets
    if rule.answers(ledger.table, args, False)[at] is None:  # such as a declared move
        raise Refused(f"Action {number} names no target", "Use --drop.")
    return args


def rolls_for(
    campaign: Campaign, number: int, dice: Dice | None, args: list[Any] | None = None
) -> list[list[int]]:
    """What the action would record with these dice, or its own, and with any new arguments."""
    ledger, rule, record = _before_action(campaign, number)
    dice = dice or Dice.recorded(record.rolls)
    return ledger.perform(rule.verb, args or record.args, dice, record.id).rolls


def amend(
    campaign: Campaign,
    number: int,
    rolls: list[list[int]] | None,
    laptop_id: str,
    args: list[Any] | None = None,
) -> Amendment:
    """Work out the amendment that gives an action these rolls, or with None drops it.

    `args`, if given, replace its arguments.
    """
    earlier, now = history.with_code(campaign, AMEND), campaign.ledger()
    entry, first = _amendable_entry(campaign, number, earlier)
    target, title = entry.record.id, entry.story().title
    if so_far := history.corrections(earlier).get(target):
        if rolls is None and so_far.rolls is None:
            remedy = "`hitdice log` shows by what."
            raise Refused(f"Action {number} has been dropped already", remedy)
        args = args or so_far.args
    faces = ", ".join(str(face) for roll in rolls or () for face in read_roll(roll).faces)
    if rolls is None:
        title = f"Dropped: {title}"
    else:
        aim = f", now {_title_with(campaign, number, rolls, args)}" if args else ""
        title = f"Amended: {title}{aim}" + (f", with {faces}" if faces else "")
    misfit_ids: list[str] = []
    stored = AmendmentArgs(
        target, number, title[:200], 0 if rolls is None else rolls, misfit_ids, args or 0
    )
    record = Record(now.head + 1, AMEND, list(stored), [], [], 0, laptop_id)

    before = _rerun_history(campaign, campaign.ledger(first - 1), now.head, earlier)
    known = {note for one in before for note in one.notes}
    ledger, notes, misfits = campaign.ledger(first - 1), [], []
    for one in _rerun_history(campaign, ledger, now.head, [*earlier, record]):
        fresh = [note for note in one.notes if note not in known]
        if one.entry.record.id == target and not one.entry.undone:
            fresh = [
                f"It now gives {verdict}." for verdict in [one.entry.story().verdict] if verdict
            ]
        notes += fresh
        if one.misfit and one.entry.record.id == target:
            raise Refused(one.misfit)
        if one.misfit:
            misfits.append(Misfit(one.entry.record.number, one.title, one.misfit))
            misfit_ids.append(one.entry.record.id)
    record.changes = changes_between(now.table, ledger.table)
    if len(record.seal(now.chain).line) > MAX_RECORD_BYTES:
        raise Refused("That changes too much for one action", "Set the numbers by hand.")
    return Amendment(now.read(record.line), notes, misfits)


def _title_with(campaign: Campaign, number: int, rolls: list[list[int]], args: list[Any]) -> str:
    ledger, rule, record = _before_action(campaign, number)
    aimed = ledger.perform(rule.verb, args, Dice.recorded(rolls), record.id)
    story = history.story_of(aimed, ledger.table)
    named = [story.answers[at] for at, ask in enumerate(rule.asks) if ask.name == "targets"]
    return f"at {answer_text(named[0])}" if rule.verb == "declare" else story.title


def amend_again(campaign: Campaign, old: Record) -> tuple[Record, list[str]]:
    """An amendment that no board had, now that the table has played on."""
    stored = AmendmentArgs(*old.args)
    recent = islice(history.backwards(campaign), UNDO_DEPTH)
    number = next((one.record.number for one in recent if one.record.id == stored.id), 0)
    if not number:
        raise Refused("The action that it amends is too far back")
    rolls = None if stored.rolls == 0 else stored.rolls
    record, _, misfits = amend(campaign, number, rolls, old.laptop_id, stored.args or None)
    lost = [f'Action {n}, "{title}", does not fit it: {why}.' for n, title, why in misfits]
    if (record.changes, AmendmentArgs(*record.args).misfit_ids) == (old.changes, stored.misfit_ids):
        return record, []
    return record, [f'"{stored.title}" now covers what the table has played.', *lost]


def amended_history(campaign: Campaign, after: int = 0) -> Iterator[Entry]:
    """As `history.forwards`, but as things should have gone."""
    amendments = history.with_code(campaign, AMEND)
    spans: list[tuple[int, int]] = []
    for record in reversed(amendments):
        if not spans or record.number < spans[0][0]:
            older = [one for one in amendments if one.number <= record.number]
            spans.insert(0, (_first_to_rerun(older, record.number), record.number))
    for first, last in spans:
        if last > after and any(a < first and last <= b for a, b in campaign.stretches()):
            for entry in history.forwards(campaign, after):
                if entry.record.number >= first:
                    break
                yield entry
            older = [one for one in amendments if one.number <= last]
            for one in _rerun_history(campaign, campaign.ledger(first - 1), last, older):
                if one.entry.record.number > after:
                    yield one.entry
            after = last
    yield from history.forwards(campaign, after)
