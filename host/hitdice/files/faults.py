"""Reports the faults of a file together, and briefly."""

import re
from collections.abc import Sequence
from itertools import chain, islice, zip_longest

from hitdice.errors import Problem

MAX_SHOWN = 20


class Faults(Problem):
    """One error that reports the faults found in a file."""

    def __init__(self, problems: list[Problem]) -> None:
        if len(problems) > 1:
            lines = "".join(f"\n  {line}" for line in first_of_each_kind([*map(str, problems)]))
            super().__init__(f"There are {len(problems):,} faults, so nothing was changed:{lines}")
        else:
            super().__init__(problems[0].cause, problems[0].remedy)

    def with_advice_to_skip(self, sound_count: int) -> Problem:
        """Return this error with a remedy that offers the entries that have no faults."""
        advice = f"--skip-bad takes the other {sound_count:,}."
        return Problem(self.cause, f"{self.remedy} {advice}".strip())


def first_of_each_kind(messages: Sequence[str]) -> list[str]:
    """Return a line for each of up to MAX_SHOWN messages, and lines that count the rest.

    If there are more than that, they are grouped by kind, and the kinds share the lines equally.
    """
    if len(messages) <= MAX_SHOWN:
        return list(messages)
    kinds: dict[str, list[int]] = {}  # the indexes of the messages of each kind
    for index, message in enumerate(messages):
        kinds.setdefault(_kind_of(message), []).append(index)
    in_turn = (index for index in chain(*zip_longest(*kinds.values())) if index is not None)
    shown = set(islice(in_turn, MAX_SHOWN))
    lines = []
    groups = list(kinds.values())
    for indexes in groups[:MAX_SHOWN]:
        lines += [messages[index] for index in indexes if index in shown]
        if more := len(set(indexes) - shown):
            lines[-1] += f" There {'is' if more == 1 else 'are'} {more:,} more like this."
    if others := sum(map(len, groups[MAX_SHOWN:])):
        lines.append(f"And {others:,} of other kinds.")
    return lines


def _kind_of(message: str) -> str:
    """Return a message's first sentence, without its place, its quoted values or its numbers."""
    without_values = re.sub(r'"[^"]*"|[A-Z]*\d+', "", message)
    return without_values.partition(": ")[2].partition(". ")[0]
