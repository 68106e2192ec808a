"""The table wins: a board's records go in first, and the laptop's actions are taken again on top.

Every function here runs inside one of the campaign's transactions.
"""

import time
from collections.abc import Sequence

from hitdice.campaign import evenings, history, shelf
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import Campaign, id_from
from hitdice.errors import Problem
from hitdice.rerun.actions import Rerunner, rerun_action
from hitdice.rerun.amend import amend_again
from hitdice.rerun.context import choice_answered, with_context
from hitdice.rerun.duplicates import find_duplicates
from hitdice.rerun.lost_actions import brought_back_already, with_laptop_ids
from hitdice.rerun.report import MergeReport, count_actions
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import AMEND, Record
from hitdice_rules.refusal import ChoicePending, Refused
from hitdice_rules.story import Story

_IN_DOUBT = "The board no longer keeps the history that would show whether it has this already"
_BACK_ALREADY = "The board had lost it, and another computer has given it one just like it"


def merge(
    campaign: Campaign,
    shared: int,
    incoming: Sequence[Record],
    report: MergeReport,
    start: Ledger | None = None,
    in_new_evening: bool = False,
) -> None:
    """Take in the records that follow number `shared`, or that follow `start` after a gap.

    With `in_new_evening`, they count as part of any evening that the laptop began meanwhile.
    """
    evening = evenings.unsent_start(campaign, incoming) if in_new_evening else None
    pending, chains = [], {}
    for entry in history.forwards(campaign, shared):
        story = entry.story()
        pending.append(with_context(story, entry.time, choice_answered(story, campaign.fetch)))
        if not entry.record.laptop_id:
            chains[entry.record.id] = entry.record.chain
    pending = with_laptop_ids(pending, chains)
    held = with_laptop_ids(shelf.take_waiting(campaign), chains)
    made = {action.record.id: action.time for action in held + pending}
    campaign.rewind(shared)
    if start:
        campaign.begin_stretch(start)
    ledger = campaign.ledger()
    now = int(time.time())
    campaign.extend(ledger, [(record, made.get(record.id, now)) for record in incoming])
    campaign.note("agreed", ledger.head)

    played = [record for record in incoming if record.id not in made]
    pulled = len(played)
    report.pulled += pulled
    shelf.shift_secrets(campaign, shared, pulled + (start.head - shared if start else 0))
    # The second id is what a board's action is called once it has been lost and brought back.
    arrived = {one for record in incoming for one in (record.id, id_from(record.chain))}
    # Held actions are the older, but only a pending one can answer a choice that is still open.
    queue = pending + held if ledger.game.choice(ledger.table) else held + pending
    queue = [action for action in queue if action.record.id not in arrived]
    for action in queue:
        if evening and played and action.record.id == evening.id:
            action.record.args = evenings.backdated(evening, played)
            action.record.seal(0)
            count = count_actions(played[-1].number + 1 - action.record.args[1])
            report.say(f"The board's play ({count}) is filed under {evenings.name_of(evening)}.")
    barred = {}
    if start:
        barred = {action.record.id: _IN_DOUBT for action in queue}
    elif any(action.context["event"] for action in queue):
        entries = history.forwards(campaign, shared)
        theirs = [with_context(e.story(), e.time) for e in entries if e.record.id not in made]
        barred = find_duplicates(ledger.game, theirs, queue, report)
    renamed = {id_from(chain) for chain in chains.values()}
    lost = [action.record for action in queue if action.record.id in renamed]
    barred |= dict.fromkeys(brought_back_already(lost, played, ledger.game), _BACK_ALREADY)
    _rerun_queue(campaign, ledger, queue, barred, report)


def _rerun_queue(
    campaign: Campaign,
    ledger: Ledger,
    queue: list[Shelved],
    barred: dict[str, str],
    report: MergeReport,
) -> None:
    stored, again = campaign.ledger(), Rerunner(ledger, campaign.fetch)
    taken: list[tuple[Record, int]] = []
    waiting = False
    for action in queue:
        old, reason = action.record, barred.get(action.record.id, "")
        try:
            if not reason:
                again.check(action)
            if not (reason or waiting):
                if old.code == AMEND:  # it is worked out afresh, from the history as it is now
                    campaign.extend(stored, taken)
                    taken = []
                    record, notes = amend_again(campaign, old)
                else:
                    record, notes = rerun_action(action, ledger, again.fetch)
                again.append(record)
                taken.append((record, action.time))
                report.notes += notes
                continue
        except ChoicePending:
            waiting = True  # and so does all that follows, to keep its order
        except Refused as refusal:
            reason = refusal.reason
        action = action._replace(reason=reason, after=ledger.head)
        shelf.shelve(campaign, action)
        if reason:
            again.lost[old.id] = action.title
            report.set_aside.append(action)
    campaign.extend(stored, taken)


def rerun_draft(campaign: Campaign, ledger: Ledger, stories: list[Story]) -> list[Story]:
    """Store actions that were drafted before the campaign last changed: all of them, or none."""
    told = []
    for story in stories:
        try:
            record, _ = rerun_action(with_context(story, 0), ledger, campaign.fetch)
        except Refused as refusal:
            raise Problem(
                f"The table changed meanwhile, so nothing was done. {refusal.reason}.",
                "See `hitdice status`, and try again.",
            ) from refusal
        told.append(history.story_of(record, ledger.table.copy()))
        campaign.append(ledger, [record])
    return told
