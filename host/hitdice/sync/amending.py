"""Corrects an action some way back, and takes the later ones again as a merge would.

History is never rewritten, since a board has it too. An amendment is one more record, whose changes
turn the table as it stands into the table as it should be.
"""

import copy
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any, NamedTuple

from hitdice.campaign import history
from hitdice.campaign.history import Entry
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import UNDO_DEPTH, Campaign
from hitdice.sync.effects import changes_between
from hitdice.sync.repeats import choice_answered
from hitdice.sync.replay import Retaking, replay, with_context
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import AMEND, FORMAT, LONGEST, REDO, Record
from hitdice_rules.refusal import Refused


class Retaken(NamedTuple):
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


def _reach(amendments: list[Record], number: int) -> int:
    """The first action to take again, if all from this number on are to be."""
    for record in reversed(amendments):
        if record.number >= number:
            number = min(number, record.args[1])
    return number


def _by_id(campaign: Campaign, entry: Entry, amendments: list[Record]) -> Shelved:
    """A board's action keeps its id, so that the creatures that it made keep theirs."""
    story = entry.story()
    choice = choice_answered(story, campaign.fetch)
    action = with_context(
        story, entry.time, None if choice in [a.id for a in amendments] else choice
    )
    record = copy.copy(action.record)
    record.laptop_id = entry.record.id
    if story.verb in ("retreat", "end", "leave"):  # whoever now stands, the fight ended there
        action.context["removed"] = None
    return action._replace(record=record)


def _retake(
    campaign: Campaign, ledger: Ledger, last: int, amendments: list[Record]
) -> Iterator[Retaken]:
    """The actions after the ledger's head, corrected. Each is appended once it has been seen."""
    again = Retaking(ledger, campaign.fetch, "no longer counts")
    corrections = history.corrections(amendments)
    entries = history.forwards(campaign, ledger.head)
    for entry in takewhile(lambda one: one.record.number <= last, entries):
        old, now = entry.record, entry._replace(table=ledger.table)
        if entry.undone or old.code <= REDO or old.code == AMEND:
            yield Retaken(now)
            continue
        action, misfit = _by_id(campaign, entry, amendments), ""
        if old.id in corrections:
            action.record.rolls, action.context["rollers"] = corrections[old.id][1], None
        try:
            if action.record.rolls != 0:  # type: ignore[comparison-overlap]
                again.check(action)
                record, notes = replay(action, ledger, again.fetch)
                in_place = copy.copy(record)
                in_place.number = old.number
                yield Retaken(now._replace(record=in_place), action.title, notes)
                again.append(record)
                continue
        except Refused as refusal:
            misfit = refusal.reason
        again.lost[old.id] = action.title
        yield Retaken(now._replace(undone=True), action.title, [], misfit)


def _target(campaign: Campaign, number: int, amendments: list[Record]) -> tuple[Entry, int]:
    """The action with this number, and where taking them again must begin."""
    if not 1 <= number <= campaign.head:
        raise Refused(f"There is no action {number}", "`hitdice log` numbers them.")
    first = _reach(amendments, number)
    if first <= max(campaign.starts()[-1], campaign.head - UNDO_DEPTH):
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
            f"Amend the action that it names, which is number {entry.record.args[1]}.",
        )
    return entry, first


def rolls_for(campaign: Campaign, number: int, dice: Dice) -> list[list[int]]:
    """What the action would record with these dice, at the table as it should have stood."""
    amendments = history.with_code(campaign, AMEND)
    entry, first = _target(campaign, number, amendments)
    ledger, action = campaign.ledger(first - 1), _by_id(campaign, entry, amendments)
    for _ in _retake(campaign, ledger, number - 1, amendments):
        pass
    rule = ledger.game.find(entry.record.code)
    if not rule:
        raise Refused("This version of Hit Dice has no such action")
    return ledger.perform(rule.verb, action.record.args, dice, entry.record.id).rolls


def amend(campaign: Campaign, number: int, rolls: Any, laptop_id: str) -> Amendment:
    """With `rolls` in place of the action's own, or with 0 to drop it."""
    earlier, now = history.with_code(campaign, AMEND), campaign.ledger()
    entry, first = _target(campaign, number, earlier)
    target = entry.record.id
    if rolls == 0 == history.corrections(earlier).get(target, (0, None))[1]:
        raise Refused(f"Action {number} has been dropped already", "`hitdice log` shows by what.")
    faces = ", ".join(str(face) for roll in rolls or () for face in roll[2:])
    title = f"Amended: {entry.story().title}" + (f", with {faces}" if faces else "")
    title = f"Dropped: {entry.story().title}" if rolls == 0 else title
    args: list[Any] = [target, number, title[:200], rolls, []]
    record = Record(now.head + 1, AMEND, args, [], [], 0, laptop_id, FORMAT)
    before = _retake(campaign, campaign.ledger(first - 1), now.head, earlier)
    known = {note for one in before for note in one.notes}
    ledger, notes, misfits = campaign.ledger(first - 1), [], []
    for one in _retake(campaign, ledger, now.head, [*earlier, record]):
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
            args[4].append(one.entry.record.id)
    record.changes = changes_between(now.table, ledger.table)
    if len(record.seal(now.chain).line) > LONGEST:
        raise Refused("That changes too much for one action", "Set the numbers by hand.")
    return Amendment(now.read(record.line), notes, misfits)


def amend_again(campaign: Campaign, old: Record) -> tuple[Record, list[str]]:
    """An amendment that no board had, now that the table has played on."""
    recent = islice(history.backwards(campaign), UNDO_DEPTH)
    number = next((one.record.number for one in recent if one.record.id == old.args[0]), 0)
    if not number:
        raise Refused("The action that it amends is too far back")
    record, _, misfits = amend(campaign, number, old.args[3], old.laptop_id)
    lost = [f'Action {n}, "{title}", does not fit it: {why}.' for n, title, why in misfits]
    differs = record.changes != old.changes or record.args[4] != old.args[4]
    return record, [f'"{old.args[2]}" now covers what the table has played.', *lost] * differs


def corrected(campaign: Campaign, after: int = 0) -> Iterator[Entry]:
    """As `history.forwards`, but as things should have gone."""
    amendments = history.with_code(campaign, AMEND)
    spans: list[tuple[int, int]] = []
    for record in reversed(amendments):
        if not spans or record.number < spans[0][0]:
            older = [one for one in amendments if one.number <= record.number]
            spans.insert(0, (_reach(older, record.number), record.number))
    for first, last in spans:
        if last > after and any(a < first and last <= b for a, b in campaign.stretches()):
            for entry in history.forwards(campaign, after):
                if entry.record.number >= first:
                    break
                yield entry
            older = [one for one in amendments if one.number <= last]
            for one in _retake(campaign, campaign.ledger(first - 1), last, older):
                if one.entry.record.number > after:
                    yield one.entry
            after = last
    yield from history.forwards(campaign, after)
