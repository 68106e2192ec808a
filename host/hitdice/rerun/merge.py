"""Merges a board's new records with the actions that the laptop has taken meanwhile.

The board's records go in first, unchanged. The laptop's actions are then rerun on top of them. An
action that no longer fits is set aside, and an action that meets an open choice waits for a later
merge. Both kinds are stored on the campaign's shelf.

Every function here runs inside one of the campaign's transactions.
"""

import time
from collections.abc import Sequence

from hitdice.campaign import evenings, history, shelf
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import Campaign, id_from
from hitdice.errors import Problem
from hitdice.rerun.actions import RerunState, describe_differences, rerun_action
from hitdice.rerun.amend import amend_again
from hitdice.rerun.context import choice_answered, with_context
from hitdice.rerun.duplicates import find_duplicates
from hitdice.rerun.lost_actions import find_already_restored, with_laptop_ids
from hitdice.rerun.report import MergeReport, count_actions
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import AMEND, Record
from hitdice_rules.refusal import ChoicePending, Refused
from hitdice_rules.story import Story

# Reasons for setting an action aside.
_MAY_BE_ON_BOARD = (
    "The board may already have this action, but has deleted the history that would show it"
)
_ALREADY_RESTORED = (
    "The board had lost this action, and another computer has since sent an identical one"
)


def merge(
    campaign: Campaign,
    last_shared: int,
    incoming: Sequence[Record],
    report: MergeReport,
    start: Ledger | None = None,
    in_new_evening: bool = False,
) -> None:
    """Store the board's `incoming` records, and rerun the laptop's later actions on top of them.

    `last_shared` is the number of the last record that both ends have. `incoming` follows that
    record, or else follows the ledger `start` if there is a gap in the board's history. With
    `in_new_evening`, the records count as part of any evening that the laptop began meanwhile.
    """
    evening = evenings.unsent_evening(campaign, incoming) if in_new_evening else None
    pending, lost_chains = _actions_after(campaign, last_shared)
    pending = with_laptop_ids(pending, lost_chains)
    waiting = with_laptop_ids(shelf.take_waiting(campaign), lost_chains)
    laptop_times = {action.record.id: action.time for action in waiting + pending}
    ledger = _store_incoming(campaign, last_shared, start, incoming, laptop_times)

    new_records = [record for record in incoming if record.id not in laptop_times]
    report.pulled += len(new_records)
    gap_length = start.head - last_shared if start else 0
    shelf.shift_secrets(campaign, last_shared, len(new_records) + gap_length)
    if len(new_records) < len(incoming):
        report.notes += _differences_on_board(campaign, last_shared, waiting + pending)

    queue = _actions_to_rerun(pending, waiting, incoming, ledger)
    if evening and new_records:
        _backdate_evening(evening, queue, new_records, report)

    rejected: dict[str, str] = {}  # why an action is set aside without being rerun, by its id
    if start:
        rejected = {action.record.id: _MAY_BE_ON_BOARD for action in queue}
    elif any(action.context["event"] for action in queue):
        board_actions = [
            with_context(entry.story(), entry.time)
            for entry in history.forwards(campaign, last_shared)
            if entry.record.id not in laptop_times
        ]
        rejected = find_duplicates(ledger.game, board_actions, queue, report)
    lost_ids = {id_from(chain) for chain in lost_chains.values()}
    lost = [action.record for action in queue if action.record.id in lost_ids]
    for action_id in find_already_restored(lost, new_records, ledger.game):
        rejected[action_id] = _ALREADY_RESTORED
    _rerun_queue(campaign, ledger, queue, rejected, report)


def _actions_after(campaign: Campaign, last_shared: int) -> tuple[list[Shelved], dict[str, int]]:
    """Return the campaign's actions after `last_shared`, and the chains of the lost ones by id.

    An action here that has no laptop id was taken on a board, which has since lost it.
    """
    actions = []
    lost_chains = {}
    for entry in history.forwards(campaign, last_shared):
        story = entry.story()
        actions.append(with_context(story, entry.time, choice_answered(story, campaign.fetch)))
        if not entry.record.laptop_id:
            lost_chains[entry.record.id] = entry.record.chain
    return actions, lost_chains


def _store_incoming(
    campaign: Campaign,
    last_shared: int,
    start: Ledger | None,
    incoming: Sequence[Record],
    laptop_times: dict[str, int],
) -> Ledger:
    """Replace the records after `last_shared` with the board's, and return the new ledger.

    An action that this laptop made keeps its time. The others get the current time.
    """
    campaign.rewind(last_shared)
    if start:
        campaign.begin_stretch(start)
    ledger = campaign.ledger()
    now = int(time.time())
    campaign.extend(ledger, [(record, laptop_times.get(record.id, now)) for record in incoming])
    campaign.set_fact("agreed", ledger.head)
    return ledger


def _differences_on_board(
    campaign: Campaign, last_shared: int, actions: list[Shelved]
) -> list[str]:
    """Return notes on those of the laptop's actions that the board has with another result.

    That happens if another copy of the campaign file has already merged and sent them.
    """
    actions_by_id = {action.record.id: action for action in actions}
    notes = []
    for entry in history.forwards(campaign, last_shared):
        action = actions_by_id.get(entry.record.id)
        if action and not history.is_undo_or_redo(entry.record):
            notes += describe_differences(action, entry.story())
    return notes


def _actions_to_rerun(
    pending: list[Shelved], waiting: list[Shelved], incoming: Sequence[Record], ledger: Ledger
) -> list[Shelved]:
    """Return the laptop's actions that the board lacks, in the order in which to rerun them."""
    ids_on_board = {record.id for record in incoming}
    # These are the ids that the board's actions get if they are lost and then restored.
    ids_on_board |= {id_from(record.chain) for record in incoming}
    # Waiting actions are older, but only a pending action can answer a choice that is still open.
    actions = pending + waiting if ledger.game.choice(ledger.table) else waiting + pending
    return [action for action in actions if action.record.id not in ids_on_board]


def _backdate_evening(
    evening: Record, queue: list[Shelved], new_records: list[Record], report: MergeReport
) -> None:
    """Change the queued `evening` action, so that its evening includes the board's new records."""
    for action in queue:
        if action.record.id == evening.id:
            action.record.args = evenings.backdated_args(evening, new_records)
            action.record.seal(0)
            first_number = action.record.args[1]
            count = count_actions(new_records[-1].number + 1 - first_number)
            report.say(f"The board's play ({count}) is filed under {evenings.name_of(evening)}.")


def _rerun_queue(
    campaign: Campaign,
    ledger: Ledger,
    queue: list[Shelved],
    rejected: dict[str, str],
    report: MergeReport,
) -> None:
    """Rerun each action and store its record, or else shelve it as set aside or as waiting."""
    stored_ledger = campaign.ledger()  # behind `ledger` by the records in `unstored`
    state = RerunState(ledger, campaign.fetch)
    unstored: list[tuple[Record, int]] = []  # each with its time
    must_wait = False
    for action in queue:
        original = action.record
        reason = rejected.get(original.id, "")
        try:
            if not reason:
                state.check_dependencies(action)
            if not reason and not must_wait:
                if original.code == AMEND:
                    # An amendment is worked out afresh from the stored history, so update that.
                    campaign.extend(stored_ledger, unstored)
                    unstored = []
                    record, notes = amend_again(campaign, original)
                else:
                    record, notes = rerun_action(action, ledger, state.fetch)
                state.append(record)
                unstored.append((record, action.time))
                report.notes += notes
                continue
        except ChoicePending:
            must_wait = True  # all later actions wait too, so that they stay in order
        except Refused as refusal:
            reason = refusal.reason
        action = action._replace(reason=reason, after=ledger.head)  # no reason means "waiting"
        shelf.shelve(campaign, action)
        if reason:
            state.skipped[original.id] = action.title
            report.set_aside.append(action)
    campaign.extend(stored_ledger, unstored)


def rerun_draft(campaign: Campaign, ledger: Ledger, stories: list[Story]) -> list[Story]:
    """Rerun and store actions that were drafted before the campaign last changed.

    Return their new stories. If any no longer fits, raise a Problem, so that the caller's
    transaction stores none of them.
    """
    new_stories = []
    for story in stories:
        try:
            record, _ = rerun_action(with_context(story, 0), ledger, campaign.fetch)
        except Refused as refusal:
            raise Problem(
                "The state of play changed while the command ran, so nothing was done. "
                f"{refusal.reason}.",
                "See `hitdice status`, and try again.",
            ) from refusal
        new_stories.append(history.story_of(record, ledger.table.copy()))
        campaign.append(ledger, [record])
    return new_stories
