"""A campaign's history as it should have gone, with its amendments taken into account.

The stored records do not change. From the first amended action on, each action is rerun with the
corrections that the amendments hold. `amend.py` makes new amendments.
"""

import copy
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from hitdice.campaign import history
from hitdice.campaign.history import Correction, Entry, is_correction, reference_of
from hitdice.campaign.migration import is_older_amendment
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import Campaign
from hitdice.rerun.actions import RerunState, rerun_action
from hitdice.rerun.context import choice_answered, with_context
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import AMEND, Record
from hitdice_rules.refusal import Refused
from hitdice_rules.story import Story


class RerunEntry(NamedTuple):
    """The result of rerunning one entry of the history."""

    entry: Entry  # the action with its new result; marked as undone if it is dropped or a misfit
    title: str = ""
    notes: list[str] = []  # how the result differs from the original
    misfit_reason: str = ""  # why the action no longer fits, or "" if it fits


def first_to_rerun(amendments: list[Record], number: int) -> int:
    """Return the number at which a rerun must start in order to cover action `number` onwards.

    That is earlier than `number` if an amendment within the rerun corrects an earlier action.
    """
    for record in reversed(amendments):
        if record.number >= number:
            number = min(number, reference_of(record).number)
    return number


def as_amended(
    campaign: Campaign, entry: Entry, amendments: list[Record], corrections: dict[str, Correction]
) -> Shelved:
    """Return the entry's action, ready to rerun, with any correction applied to it.

    Setting a key of the context to None turns off that check on the rerun.
    """
    story = entry.story()
    choice = choice_answered(story, campaign.fetch)
    if choice in [amendment.id for amendment in amendments]:
        choice = None  # an amendment opened the choice, and amendments are not rerun
    action = with_context(story, entry.time, choice)
    context = action.context
    record = copy.copy(action.record)
    # An action from a board keeps its id, so that the creatures that it made keep theirs.
    record.laptop_id = entry.record.id

    if story.verb == "retreat" and context["removed"]:
        context["removed"] = None  # the party flees from whichever foes are standing in the rerun
    spanning = [  # the amendments that have already rerun this action
        amendment
        for amendment in amendments
        if reference_of(amendment).number < entry.record.number < amendment.number
    ]
    if spanning and is_older_amendment(spanning[-1]) and story.verb in ("retreat", "end", "leave"):
        context["removed"] = None  # release 1.1 ended the fight here, whoever was standing
    if any(map(is_older_amendment, spanning)):
        context["fight_lost"] = None  # release 1.1 may have left this action in a lost fight
    if context["treasure"] and _has_default_answers(story):
        # The action took the treasure on offer, so the rerun takes whatever is then on offer.
        record.args = []
        context["treasure"] = []

    if correction := corrections.get(record.id):
        if correction.rolls is not None:
            record.rolls = correction.rolls
        context["rollers"] = None
        record.args = correction.args or record.args
    return action._replace(record=record)


def _has_default_answers(story: Story) -> bool:
    return story.answers == story.table.game.action(story.verb).answers(story.table, [], False)


def rerun_history(
    campaign: Campaign, ledger: Ledger, last: int, amendments: list[Record]
) -> Iterator[RerunEntry]:
    """Rerun the actions after the ledger's head, up to number `last`, with the amendments applied.

    Each new record is appended to `ledger` only after it has been yielded, so the caller sees the
    table as it stood before the action.
    """
    state = RerunState(ledger, campaign.fetch, "no longer counts")
    entries = history.forwards(campaign, ledger.head)
    corrections = history.corrections(amendments)
    retargeted: set[str] = set()
    is_round_stuck = False  # whether the latest `resolve` did not fit, so its attack is still due
    for entry in takewhile(lambda entry: entry.record.number <= last, entries):
        original = entry.record
        new_entry = entry._replace(table=ledger.table)
        if entry.undone or is_correction(original):
            yield RerunEntry(new_entry)
            continue
        action = as_amended(campaign, entry, amendments, corrections)
        correction = corrections.get(original.id)
        _track_retargeted_attacks(entry, action, correction, retargeted)
        is_dropped = correction is not None and correction.rolls is None
        misfit_reason = ""
        is_resolve = getattr(ledger.game.find(original.code), "verb", "") == "resolve"
        if not is_dropped:
            try:
                state.check_dependencies(action)
                record, notes = rerun_action(action, ledger, state.fetch)
                renumbered = copy.copy(record)
                renumbered.number = original.number
                yield RerunEntry(new_entry._replace(record=renumbered), action.title, notes)
                state.append(record)
                is_round_stuck = is_round_stuck and not is_resolve
                continue
            except Refused as refusal:
                misfit_reason = refusal.reason
                if is_resolve and is_round_stuck:
                    misfit_reason = "It comes after an attack that must be rolled again"
                is_round_stuck = is_round_stuck or is_resolve
        state.skipped[original.id] = action.title
        yield RerunEntry(new_entry._replace(undone=True), action.title, [], misfit_reason)


def _track_retargeted_attacks(
    entry: Entry, action: Shelved, correction: Correction | None, retargeted: set[str]
) -> None:
    """Allow a `resolve` to have different rollers if its `declare` was given another target.

    `retargeted` holds the ids of the creatures whose amended `declare` is not yet resolved.
    """
    if retargeted and (story := entry.story()).verb == "resolve":
        if story.actor and story.actor.id in retargeted:
            retargeted.remove(story.actor.id)
            action.context["rollers"] = None
    elif correction and correction.args and entry.story().verb == "declare":
        retargeted.add(action.record.args[0])


def amended_history(campaign: Campaign, after: int = 0) -> Iterator[Entry]:
    """Yield the entries after number `after`, as `history.forwards` does, but as amended."""
    amendments = history.with_code(campaign, AMEND)
    dropped = history.dropped_ids(campaign)
    for entry in _with_spans_rerun(campaign, amendments, after):
        # A rerun marks a dropped action as undone, but a span with a gap in it is not rerun.
        yield entry._replace(undone=True) if entry.record.id in dropped else entry


def _with_spans_rerun(campaign: Campaign, amendments: list[Record], after: int) -> Iterator[Entry]:
    """Yield the entries after number `after`, with each amended span rerun if it can be."""
    for first, last in _amended_spans(amendments):
        # A span can be rerun only if it lies within one stretch of history, with no gap.
        if last > after and any(
            start < first and last <= end for start, end in campaign.stretches()
        ):
            for entry in history.forwards(campaign, after):
                if entry.record.number >= first:
                    break
                yield entry
            so_far = [amendment for amendment in amendments if amendment.number <= last]
            for result in rerun_history(campaign, campaign.ledger(first - 1), last, so_far):
                if result.entry.record.number > after:
                    yield result.entry
            after = last
    yield from history.forwards(campaign, after)


def _amended_spans(amendments: list[Record]) -> list[tuple[int, int]]:
    """Return the (first, last) numbers of each run of records that amendments affect, in order.

    A span runs from an amended action to its amendment. Spans that overlap are joined.
    """
    spans: list[tuple[int, int]] = []
    for record in reversed(amendments):
        if not spans or record.number < spans[0][0]:
            so_far = [amendment for amendment in amendments if amendment.number <= record.number]
            spans.insert(0, (first_to_rerun(so_far, record.number), record.number))
    return spans
