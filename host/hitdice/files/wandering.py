"""Converts wandering-monster tables between a DM's text and the library."""

import re
from typing import Any

from hitdice.campaign.library import NOTHING, Group, Library, WanderingTable, level_of
from hitdice.core import ranges
from hitdice.core.ranges import Span
from hitdice.files.entry import Entry, find_by_name, quoted, raise_faults
from hitdice.files.groups import group_texts, read_group
from hitdice.files.rooms import LONGEST_NOTE
from hitdice.words import fold
from hitdice_rules.common import MAX_ROOM
from hitdice_rules.game import Game

MAX_LEVEL = level_of(MAX_ROOM) or 0
MAX_TOTALS = 100  # that a table's dice can roll
_EXAMPLE = f"An entry is like '1d4 Goblin', '1-3: {NOTHING}' or '6: note: a cold wind'."


def read_wandering(entry: Entry, game: Game, library: Library) -> WanderingTable:
    """Return the wandering-monster table that the entry describes, or raise a Problem."""
    entry.allow_keys("foes", "level")
    level = entry.integer("level") if "level" in entry else None
    if level is not None and not 0 <= level <= MAX_LEVEL:
        entry.refuse(f"a level is from 0 to {MAX_LEVEL}", "Rooms 100 to 199 are level 1.")
    texts = group_texts(entry, "foes", library)
    if not 1 <= len(texts) <= MAX_TOTALS:
        _refuse_size(entry)
    lines = [_split_spans(text, library) for text in texts]
    if any(spans is None for spans, _, _ in lines):
        for text, (spans, _, has_mark) in zip(texts, lines, strict=True):
            if spans and not has_mark:
                entry.refuse(
                    f"{quoted(text)} could start with faces of the die, or with a count",
                    "Put a colon after faces, and write a count as dice, such as 1d3.",
                )
    results = []
    for _, text, _ in lines:
        with entry.collecting_faults():
            results.append(_read_result(entry, text, game, library))
    raise_faults(entry)
    numbered = ranges.number_entries([spans for spans, _, _ in lines])
    dice, totals = _dice_and_totals(entry, numbered)
    entries: list[Any] = [None] * len(totals)
    for spans, result in zip(numbered, results, strict=True):
        first, *others = [index for index, total in enumerate(totals) if ranges.holds(spans, total)]
        entries[first] = result
        for index in others:
            entries[index] = first
    return WanderingTable(entries, dice, level)


def _refuse_size(entry: Entry) -> None:
    entry.refuse(f"a die needs 2 to {MAX_TOTALS} entries, one for each face", _EXAMPLE)


def _split_spans(text: Any, library: Library) -> tuple[list[Span] | None, Any, bool]:
    """Split an entry as `ranges.split_numbered` does, unless it starts with a count or a name."""
    if isinstance(text, str) and not find_by_name(text, library.monsters):
        spans, rest, has_mark = ranges.split_numbered(text.strip())
        if spans and (has_mark or spans[1:] or spans[0][0] != spans[0][1]):
            return spans, rest, has_mark
    return None, text, False


def _read_result(entry: Entry, text: Any, game: Game, library: Library) -> Group | str:
    """Return what one entry gives: a group, [] for nothing, or the text of a note."""
    if isinstance(text, str) and not find_by_name(text, library.monsters):
        if fold(text) in (NOTHING, "none", "-", ""):
            return []
        if note := re.fullmatch(r"(?is)\s*note\s*:(.*)", text):
            return entry.clean_text("a note", note[1], LONGEST_NOTE)
    return read_group(entry, text, game, library)


def _dice_and_totals(entry: Entry, numbered: list[list[Span]]) -> tuple[int, range]:
    """Return how many dice the ranges imply, and their totals. Each must have just one entry."""
    for spans in numbered:
        if any(low > high for low, high in spans):
            entry.refuse(f"the range {ranges.spans_text(spans)} runs backwards", _EXAMPLE)
        if spans[0][0] > ranges.NO_LIMIT:
            entry.refuse("an entry with no faces follows a range with no end", "Give it its faces.")
    low, high = ranges.stated_bounds(numbered)
    dice, _, _ = ranges.implied_dice(low, high)
    totals = range(dice, high + 1)
    if low < 1:
        entry.refuse("a die has no face 0", "Start at 1.")
    if not 2 <= len(totals) <= MAX_TOTALS:
        _refuse_size(entry)
    gaps, overlaps = ranges.gaps_and_overlaps(numbered, (dice, high))
    with entry.collecting_faults():
        if gaps:
            remedy = f"Add one, such as '{ranges.spans_text(gaps[:1])}: {NOTHING}'."
            entry.refuse(f"there is no entry for {ranges.spans_text(gaps)}", remedy)
    with entry.collecting_faults():
        if overlaps:
            entry.refuse(f"several entries have {ranges.spans_text(overlaps)}", "Keep one.")
    raise_faults(entry)
    return dice, totals


def wandering_texts(table: WanderingTable) -> list[str]:
    """Return the table's entries as text that `read_wandering` can read back."""
    entries = table.ranges()
    if table.dice == 1 and len(entries) == len(table.entries):
        return table.total_texts()
    return [f"{ranges.spans_text([(low, high)])}: {text}" for low, high, text in entries]


def wandering_json(tables: list[WanderingTable]) -> dict[str, Any]:
    """Return JSON data: the general table's text for each total, and each table in full."""
    return {
        "wandering": next((table.total_texts() for table in tables if table.level is None), []),
        "wandering_tables": [
            {"level": table.level, "dice": table.dice_text(), "entries": table.total_texts()}
            for table in tables
        ],
    }
