"""Divides a campaign's history into evenings of play.

The board has no clock, so an action's time is when the laptop made it or first fetched it.
"""

import time
from typing import NamedTuple

from hitdice.campaign.store import Campaign
from hitdice_rules.record import parse

BREAK = 6 * 3600  # seconds without an action that end an evening


class Evening(NamedTuple):
    number: int
    first: int  # action numbers
    last: int
    time: int  # of its first roll


def evenings_of(campaign: Campaign) -> list[Evening]:
    """A sitting in which no die was rolled is preparation, and joins the evening after it."""
    evenings: list[Evening] = []
    first = began = previous = number = 0
    for start, end in campaign.stretches():
        for at, (line, when) in enumerate(campaign.rows(start + 1, end), start + 1):
            if began and when - previous > BREAK:
                evenings.append(Evening(len(evenings) + 1, first, number, began))
                first = began = 0
            first, number, previous = first or at, at, when
            if not began and parse(line).rolls:
                began = when
    if began or (first and not evenings):
        evenings.append(Evening(len(evenings) + 1, first, number, began or previous))
    elif first:
        evenings[-1] = evenings[-1]._replace(last=number)
    return evenings


def date_text(when: int) -> str:
    moment = time.localtime(when)
    return f"{moment.tm_mday} {time.strftime('%B %Y', moment)}"
