"""The shelf, which stores the laptop's actions that are not in the history.

A shelved action is one of three kinds. A merge has set it aside for good, or it is waiting until a
choice on the board is answered, or it is a secret note or roll that stays on the laptop.
"""

import json
import time
from typing import NamedTuple

from hitdice.campaign.context import Context
from hitdice.campaign.database import DamagedCampaign
from hitdice.campaign.migration import complete_context
from hitdice.campaign.store import SECRET_REASON, Campaign
from hitdice_rules.record import Record, dump, parse
from hitdice_rules.story import Story


class Shelved(NamedTuple):
    record: Record  # as first made, with every face that was rolled
    title: str
    time: int  # Unix seconds
    context: Context
    reason: str = ""  # why it was set aside; SECRET_REASON for a secret; empty while waiting
    after: int = 0  # the head of the history when the action was shelved


def set_aside_actions(campaign: Campaign) -> list[Shelved]:
    """Return the actions that were set aside for good."""
    return _select(campaign, f"reason NOT IN ('', '{SECRET_REASON}')")


def secrets(campaign: Campaign) -> list[Shelved]:
    return _select(campaign, f"reason = '{SECRET_REASON}'")


def keep_secret(campaign: Campaign, story: Story) -> None:
    """Shelve a secret note or roll.

    A secret may be displayed long after the table has changed. So if it names a creature, the
    table's creatures are stored with it.
    """
    context = Context()
    if story.actor:
        context["creatures"] = [creature.row() for creature in story.table.creatures]
    secret = Shelved(
        story.record, story.title, int(time.time()), context, SECRET_REASON, campaign.head
    )
    shelve(campaign, secret)


def all_actions(campaign: Campaign) -> list[Shelved]:
    return _select(campaign, "true")


def shift_secrets(campaign: Campaign, after: int, offset: int) -> None:
    """Move the secrets that follow record number `after` later by `offset` records.

    This keeps their places in the log when a merge inserts records before them.
    """
    sql = "UPDATE shelf SET after = after + ? WHERE reason = ? AND after > ?"
    campaign.database.run(sql, offset, SECRET_REASON, after)


def forget(campaign: Campaign, action: Shelved) -> None:
    """Delete an action from the shelf."""
    campaign.database.run("DELETE FROM shelf WHERE line = ?", action.record.line.decode())


def waiting(campaign: Campaign) -> list[Shelved]:
    """Return the actions that are waiting for a choice to be answered."""
    return [
        action._replace(context=complete_context(action.record, action.context))
        for action in _select(campaign, "reason = ''")
    ]


def take_waiting(campaign: Campaign) -> list[Shelved]:
    """Remove the waiting actions from the shelf, and return them."""
    actions = waiting(campaign)
    campaign.database.run("DELETE FROM shelf WHERE reason = ''")
    return actions


def shelve(campaign: Campaign, action: Shelved) -> None:
    campaign.database.run(
        "INSERT INTO shelf VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        action.after,
        action.time,
        action.title,
        action.reason,
        action.record.line.decode(),
        dump(action.context).decode(),
    )


def _select(campaign: Campaign, condition: str) -> list[Shelved]:
    """Return the actions that meet an SQL condition, in the order in which they were shelved."""
    rows = campaign.database.run(
        "SELECT line, title, time, context, reason, after FROM shelf "
        f"WHERE {condition} ORDER BY position"
    )
    try:
        return [
            Shelved(parse(line), title.decode(), when, json.loads(context), reason.decode(), after)
            for line, title, when, context, reason, after in rows
        ]
    except (ValueError, TypeError, AttributeError) as error:
        raise DamagedCampaign(campaign.path, "an action set aside is unreadable") from error
