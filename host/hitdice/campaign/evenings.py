"""Divides a campaign's history into evenings of play.

The board has no clock, so an action's time is when the laptop made it or first fetched it.
"""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from hitdice.campaign import history
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.words import counted
from hitdice_rules.record import Record, parse

EVENING = 201  # the code of the action that begins one
BREAK = 6 * 3600  # seconds without an action that end an evening


class Evening(NamedTuple):
    number: int
    first: int  # action numbers
    last: int
    time: int  # of its first roll
    title: str | None  # None unless the DM began it

    def heading(self) -> str:
        return f"Evening {self.number}" + f": {self.title}" * bool(self.title)


def evenings_of(campaign: Campaign) -> list[Evening]:
    """A sitting in which no die was rolled is preparation, and joins the evening after it.

    One that the DM has begun with `evening` waits for its first roll, however long that takes.
    """
    titles = {
        one.args[1] if one.args[1:] else one.number: "".join(one.args[:1])
        for one in history.with_code(campaign, EVENING)
    }
    evenings: list[Evening] = []
    first = began = previous = number = 0
    title = None
    for start, end in campaign.stretches():
        for at, (line, when) in enumerate(campaign.rows(start + 1, end), start + 1):
            if (began or title is not None) if at in titles else began and when - previous > BREAK:
                evenings.append(Evening(len(evenings) + 1, first, number, began or previous, title))
                first, began, title = 0, 0, None
            first, number, previous, title = first or at, at, when, titles.get(at, title)
            if not began and parse(line).rolls:
                began = when
    if began or title is not None or (first and not evenings):
        evenings.append(Evening(len(evenings) + 1, first, number, began or previous, title))
    elif first:
        evenings[-1] = evenings[-1]._replace(last=number)
    return evenings


def unsent_start(campaign: Campaign, incoming: Sequence[Record]) -> Record | None:
    """The first `evening` that the DM gave while the board was away playing `incoming`."""
    for record in history.with_code(campaign, EVENING):
        if record.number > campaign.agreed and record.id not in [one.id for one in incoming]:
            return None if record.args[1:] else record
    return None


def backdated(evening: Record, incoming: Sequence[Record]) -> list[Any]:
    """Its arguments, such that it begins with `incoming`, or where the board began an evening."""
    begun = [one for one in incoming if one.code == EVENING]
    return ["".join(evening.args[:1]), (begun[-1] if begun else incoming[0]).number]


def name_of(evening: Record) -> str:
    return f'the evening "{evening.args[0]}"' if evening.args else "the new evening"


def evening_number(evenings: list[Evening], number: int) -> Evening:
    if not 1 <= number <= len(evenings):
        played = counted(len(evenings), "evening")
        raise Problem(f"The campaign has had {played}.", "`hitdice report --list` shows them.")
    return evenings[number - 1]


def date_text(when: int) -> str:
    moment = time.localtime(when)
    return f"{moment.tm_mday} {time.strftime('%B %Y', moment)}"
