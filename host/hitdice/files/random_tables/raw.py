"""A random table as a reader finds it in a file, before it is checked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hitdice.core.random_tables.rolling import dice_in
from hitdice.core.ranges import Span
from hitdice.errors import Problem

_DICE = r"\d*[dw](?:\d+|%)(?: ?[-+] ?\d*d?\d+)*"
# Titles such as `d6 Rumours`, `Rumours (d6)` and `Rumours: d6`.
_TITLES_WITH_DICE = (
    rf"(?i)(?P<dice>{_DICE})(?:[ :.–-]+(?P<name>.+))?",
    rf"(?i)(?P<name>.+?) ?[(\[](?:roll )?(?P<dice>{_DICE})[)\]]",
    rf"(?i)(?P<name>.+?)[ :,–-]+(?P<dice>{_DICE})",
)


class RawEntry(NamedTuple):
    where: str  # such as "rumours.md, line 12"
    spans: list[Span] | None  # None if the entry is not numbered
    text: str


@dataclass
class RawTable:
    where: str
    name: str
    dice: str = ""  # empty if none are stated
    entries: list[RawEntry] = field(default_factory=list)
    # Words that tell the table from others of the same name, such as a parent heading.
    qualifiers: list[str] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)  # as `Entry.remarks` has them
    faults: list[Problem] = field(default_factory=list)

    @classmethod
    def titled(cls, where: str, title: str, default_name: str) -> "RawTable":
        """Return an empty table, with the name and any dice in its title."""
        name, dice = split_title(title)
        return cls(where, name or default_name, dice)

    def add_fault(self, where: str, cause: str, remedy: str = "") -> None:
        self.faults.append(Problem(f"{where}: {cause}.", remedy))


def split_title(title: str) -> tuple[str, str]:
    """Return the name and the dice in a title such as `# d6 Rumours:`. Either may be empty."""
    title = " ".join(title.split()).lstrip("# ").rstrip(": ")
    for pattern in _TITLES_WITH_DICE:
        if len(title) < 200 and (match := re.fullmatch(pattern, title)):
            return match["name"] or "", dice_in_heading(match["dice"])
    return title, ""


def dice_in_heading(heading: str) -> str:
    """Return the dice in a column's heading such as `d6`, `dice: 1d20` or `Roll (2d6)`, or ""."""
    text = re.sub(r"(?i)\b(dice|die|roll|result|total|on)\b:?|[`*]", " ", heading[:100]).strip()
    text = re.sub(r"(?i)(?<=\d) ?[-+] ?[a-z]{2,}[a-z .]*", "", text)  # a modifier, as in 2d6+CHA
    text = re.sub(r"(?i)(?<![a-z])w(?=\d)", "d", re.sub(r"^\((.*)\)$", r"\1", text))  # German 1W6
    return text if "/" not in text and dice_in(text) else ""  # d6/d12 offers a choice


def sections(spans: Sequence[list[Span] | None]) -> Iterator[tuple[range, range]]:
    """Divide lines into tables, given the spans that each line starts with, if any.

    Yield the indexes of each table's title lines, and of its body. Lines without spans are a title
    if they come first, or if the numbers start again after them.
    """
    numbered = [index for index, line_spans in enumerate(spans) if line_spans]
    if not numbered:
        return
    title_start, body_start = 0, numbered[0]
    for previous, index in zip(numbered, numbered[1:], strict=False):
        (low, _), (previous_low, _) = (spans[index] or [])[0], (spans[previous] or [])[0]
        if index > previous + 1 and low <= previous_low:
            yield range(title_start, body_start), range(body_start, previous + 1)
            title_start, body_start = previous + 1, index
    yield range(title_start, body_start), range(body_start, len(spans))
