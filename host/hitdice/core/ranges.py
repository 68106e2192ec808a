"""The ranges that number a table's entries, such as `1-3`, `11,12` or `96-00`.

Random tables and wandering-monster tables both use them. A span is (lowest, highest), and an entry
has a list of spans.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from hitdice.core.parsing import normalise

Span = tuple[int, int]

NO_LIMIT = 10**9  # the open end of a span such as `12+`, or negated, of `2 or less`
_NUMBER = r"\d{1,6}"
_SPAN = (
    rf"({_NUMBER})(?:\s*(?:[-‐‑‒–—−]|to|\.\.)\s*({_NUMBER})"
    r"|( ?\+| or (?:more|higher))|( or (?:less|lower)))?"
)
_SPANS = rf"{_SPAN}(?:\s*(?:[,&]|or)\s*{_SPAN}){{0,50}}"
# Spans, and then a mark or only a space. Neither `1.5 pints` nor `12:30` has a mark.
_NUMBERED_LINE = re.compile(
    rf"(?i)[(\[]?(?P<spans>{_SPANS})"
    r"(?:(?P<mark> *(?:[)\]\t]|:(?!\d\d)|\.(?!\d))| +[-–—|=](?= |$))| )"
)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


def parse_spans(text: str) -> list[Span] | None:
    """Return the spans in a cell such as `5`, `1-2` or `11,12`, or None if it holds other text."""
    text = normalise(text[:500]).rstrip(".:)")
    if not re.fullmatch(_SPANS, text):
        return None
    return [
        (-NO_LIMIT if or_less else int(low), NO_LIMIT if or_more else int(high or low))
        for low, high, or_more, or_less in re.findall(_SPAN, text)
    ]


def split_numbered(line: str) -> tuple[list[Span] | None, str, bool]:
    """Return the spans that start a line, the rest of it, and whether a mark such as ":" is there.

    With no spans, return None and the whole line.
    """
    match = _NUMBERED_LINE.match(line)
    if not match:
        return None, line, False
    return parse_spans(match["spans"]), line[match.end() :].strip(), bool(match["mark"])


def number_entries(entries: Sequence[list[Span] | None], first: int = 1) -> list[list[Span]]:
    """Return each entry's spans. One that has none follows the entry before, or starts at `first`.

    In the last entry, or at the end of a span, 0 and 00 mean the top face of a d10 or a d100.
    """
    stated = [end for spans in entries for span in spans or () for end in span]
    top = 10 ** len(str(max((end for end in stated if end < NO_LIMIT), default=0)))
    numbered: list[list[Span]] = []
    for spans in entries:
        if spans is None:
            following = numbered[-1][-1][1] + 1 if numbered else first
            spans = [(following, following)]
        elif spans == [(0, 0)] and 0 < len(numbered) == len(entries) - 1:
            spans = [(top, top)]
        numbered.append([(low, top if high == 0 < low else high) for low, high in spans])
    return numbered


def stated_bounds(entries: Iterable[list[Span]]) -> Span:
    """Return the lowest and highest number that the entries state."""
    ends = [end for spans in entries for span in spans for end in span if abs(end) < NO_LIMIT]
    return min(ends), max(ends)


def implied_dice(low: int, high: int) -> tuple[int, int, int]:
    """Return (dice, sides, number to add) for a roll from `low` to `high`: 2d6 for 2 to 12."""
    if 1 < low <= 10 and high % low == 0 and high // low in _USUAL_SIDES:
        return low, high // low, 0
    if 1 < low <= high // 2 + 1:  # the first faces are probably missing
        return 1, high, 0
    return 1, high - low + 1, low - 1


def holds(spans: Iterable[Span], total: int) -> bool:
    return any(low <= total <= high for low, high in spans)


def gaps_and_overlaps(entries: Iterable[list[Span]], bounds: Span) -> tuple[list[Span], list[Span]]:
    """Return the runs of numbers within `bounds` that no entry has, and those that several have."""
    lowest, highest = bounds
    steps = Counter({lowest: 0, highest + 1: 0})  # a number -> how the count of entries changes
    for low, high in chain(*entries):
        if low <= highest and high >= lowest:
            steps[max(low, lowest)] += 1
            steps[min(high, highest) + 1] -= 1
    gaps: list[Span] = []
    overlaps: list[Span] = []
    count = 0
    for start, next_start in pairwise(sorted(steps)):
        count += steps[start]
        if count != 1:
            runs = overlaps if count else gaps
            continues_run = runs and runs[-1][1] == start - 1
            runs.append((runs.pop()[0] if continues_run else start, next_start - 1))
    return gaps, overlaps


def spans_text(spans: Iterable[Span]) -> str:
    """Return spans as text that `parse_spans` reads back, such as "1-3, 5"."""
    texts = []
    for low, high in spans:
        if high == NO_LIMIT:
            texts.append(f"{low}+")
        elif low == -NO_LIMIT:
            texts.append(f"{high} or less")
        else:
            texts.append(f"{low}-{high}" if low != high else str(low))
    return ", ".join(texts)
