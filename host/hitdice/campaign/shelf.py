"""The laptop's actions that are not in the history: set aside, waiting on a choice, or secret."""

import json
import time
from typing import NamedTuple

from hitdice.campaign.context import Context
from hitdice.campaign.database import DamagedCampaign
from hitdice.campaign.migration import complete_context
from hitdice.campaign.store import SECRET, Campaign
from hitdice_rules.record import Record, dump, parse
from hitdice_rules.story import Story


class Shelved(NamedTuple):
    record: Record  # as it was made, with every face
    title: str
    time: int
    context: Context
    reason: str = ""  # why it was set aside; empty while it only waits
    after: int = 0  # the head of the history when it was shelved


def set_aside(campaign: Campaign) -> list[Shelved]:
    return _select(campaign, f"reason NOT IN ('', '{SECRET}')")


def secrets(campaign: Campaign) -> list[Shelved]:
    return _select(campaign, f"reason = '{SECRET}'")


def keep_secret(campaign: Campaign, story: Story) -> None:
    """A secret is told long afterwards, so the creatures are kept with one that names any."""
    context = Context()
    if story.actor:
        context["creatures"] = [one.row() for one in story.table.creatures]
    secret = Shelved(story.record, story.title, int(time.time()), context, SECRET, campaign.head)
    shelve(campaign, secret)


def everything(campaign: Campaign) -> list[Shelved]:
    return _select(campaign, "true")


def shift_secrets(campaign: Campaign, after: int, by: int) -> None:
    """Keep their places among the actions after this one, which now come so much later."""
    sql = "UPDATE shelf SET after = after + ? WHERE reason = ? AND after > ?"
    campaign.database.run(sql, by, SECRET, after)


def forget(campaign: Campaign, action: Shelved) -> None:
    campaign.database.run("DELETE FROM shelf WHERE line = ?", action.record.line.decode())


def waiting(campaign: Campaign) -> list[Shelved]:
    return [
        action._replace(context=complete_context(action.record, action.context))
        for action in _select(campaign, "reason = ''")
    ]


def take_waiting(campaign: Campaign) -> list[Shelved]:
    found = waiting(campaign)
    campaign.database.run("DELETE FROM shelf WHERE reason = ''")
    return found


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
