"""Divides a campaign's history into evenings of play.

The board has no clock, so an action's time is when the laptop made it or first fetched it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hitdice.campaign import history
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.words import counted
from hitdice_rules.record import Record, parse

EVENING_CODE = 201  # the code of the `evening` action, by which the DM begins an evening
BREAK_SECONDS = 6 * 3600  # a longer time without an action ends an evening


class Evening(NamedTuple):
    number: int
    first: int  # the number of the evening's first action
    last: int  # the number of its last action
    time: int  # Unix seconds of its first roll, or of its last action if it has no roll
    title: str | None  # from the `evening` action, perhaps empty. None without that action.

    def heading(self) -> str:
        if self.title:
            return f"Evening {self.number}: {self.title}"
        return f"Evening {self.number}"


def evenings_of(campaign: Campaign) -> list[Evening]:
    """Return the campaign's evenings, oldest first.

    An evening ends at a long break, or where the DM begins another with `evening`. Actions among
    which no die was rolled count as preparation, and join the next evening, or the last evening if
    none follows. No break ends an evening before its first roll, even if the DM began the evening.
    """
    titles = {
        _first_action_of(record): _title_of(record)
        for record in history.in_force(campaign, EVENING_CODE)
    }
    evenings: list[Evening] = []
    # These describe the evening that is being collected. 0 means that there is none yet.
    first = last = first_roll_time = last_time = 0
    title: str | None = None
    for start, end in campaign.stretches():
        for number, (line, action_time) in enumerate(campaign.rows(start + 1, end), start + 1):
            if number in titles:
                begins_evening = bool(first_roll_time) or title is not None
            else:
                begins_evening = bool(first_roll_time) and action_time - last_time > BREAK_SECONDS
            if begins_evening:
                evening_time = first_roll_time or last_time
                evenings.append(Evening(len(evenings) + 1, first, last, evening_time, title))
                first = first_roll_time = 0
                title = None
            first = first or number
            last = number
            last_time = action_time
            title = titles.get(number, title)
            if not first_roll_time and parse(line).rolls:
                first_roll_time = action_time
    if first_roll_time or title is not None or (first and not evenings):
        evening_time = first_roll_time or last_time
        evenings.append(Evening(len(evenings) + 1, first, last, evening_time, title))
    elif first:
        evenings[-1] = evenings[-1]._replace(last=last)
    return evenings


def _title_of(evening: Record) -> str:
    title: str = evening.args[0] if evening.args else ""
    return title


def _is_backdated(evening: Record) -> bool:
    """Return whether an `evening` record names an earlier action as the evening's first."""
    return len(evening.args) > 1


def _first_action_of(evening: Record) -> int:
    number: int = evening.args[1] if _is_backdated(evening) else evening.number
    return number


def unsent_evening(campaign: Campaign, incoming: Sequence[Record]) -> Record | None:
    """Return the first `evening` record that has not reached the board, unless it is backdated.

    `incoming` holds the records that the board made while it was disconnected.
    """
    for record in history.with_code(campaign, EVENING_CODE):
        if record.number > campaign.agreed and record.id not in [other.id for other in incoming]:
            return None if _is_backdated(record) else record
    return None


def backdated_args(evening: Record, incoming: Sequence[Record]) -> list[Any]:
    """Return args for an `evening` record that make the evening include the board's records.

    The evening then begins at the last `evening` record in `incoming`, or else at the first record.
    """
    board_evenings = [record for record in incoming if record.code == EVENING_CODE]
    first = board_evenings[-1] if board_evenings else incoming[0]
    return [_title_of(evening), first.number]


def name_of(evening: Record) -> str:
    """Return the words by which a message refers to an `evening` record."""
    return f'the evening "{evening.args[0]}"' if evening.args else "the new evening"


def evening_by_number(evenings: list[Evening], number: int) -> Evening:
    """Return the evening with this number, counting from 1, or raise a Problem."""
    if not 1 <= number <= len(evenings):
        played = counted(len(evenings), "evening")
        raise Problem(f"The campaign has had {played}.", "`hitdice report --list` shows them.")
    return evenings[number - 1]
