"""Makes a RawTable into a RandomTable: works out its dice, and finds its faults and its gaps."""

import re
import unicodedata

from hitdice.campaign.random_tables import RandomTable, TableEntry
from hitdice.core import ranges
from hitdice.core.dice.notation import bounds_of, parse
from hitdice.core.random_tables.rolling import dice_in
from hitdice.core.ranges import Span
from hitdice.errors import Problem
from hitdice.files.entry import quoted
from hitdice.files.random_tables.raw import RawTable
from hitdice.words import list_text

MAX_ENTRIES = 1000
LONGEST_ENTRY = 4000  # characters
LONGEST_NAME = 100
_D66 = "1d6*10+1d6"  # two dice that are read as tens and ones
_CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")

# The notes on a table. Each is a sentence, whose {} takes a list of examples.
_ASSUMED = "No dice are stated, so they were taken from the entries: {}."
_GAPS = "These rolls have no entry, and are rolled again: {}."
_OVERLAPS = "These rolls have several entries, and give them all: {}."
_OUT_OF_REACH = "The dice cannot roll these entries: {}."


def check(raw: RawTable) -> RandomTable | None:
    """Return the table, or None if it has faults. Any faults and notes are added to `raw`."""
    name = _clean(raw, raw.where, raw.name.replace("{", "(").replace("}", ")"))
    if not (raw.faults or 0 < len(name) <= LONGEST_NAME):
        raw.add_fault(raw.where, f"a table's name has 1 to {LONGEST_NAME} characters", "Change it.")
    if len(raw.entries) > MAX_ENTRIES:
        cause = f"{quoted(name)} has {len(raw.entries):,} entries, and the limit is {MAX_ENTRIES:,}"
        raw.add_fault(raw.where, cause, "Split it into tables that another one calls on.")
        return None
    stated_dice = dice_in(raw.dice)
    first = bounds_of(stated_dice.formula)[0] if stated_dice else 1
    numbered = ranges.number_entries([entry.spans for entry in raw.entries], max(first, 0))
    entries = []
    for (where, _, text), spans in zip(raw.entries, numbered, strict=True):
        text = _clean(raw, where, text)
        if len(text) > LONGEST_ENTRY:
            raw.add_fault(where, f"the limit is {LONGEST_ENTRY:,} characters", "Shorten the entry.")
        if any(low > high for low, high in spans):
            raw.add_fault(where, f"the range {ranges.spans_text(spans)} runs backwards", "Swap it.")
        if text:  # an entry with no text is a gap
            entries.append(TableEntry(spans, text))
    if not (entries or raw.faults):
        raw.add_fault(raw.where, f"{quoted(name)} has no entries", "Add some, or delete it.")
    if raw.faults:
        return None
    dice = _dice_text(raw, numbered)
    if not dice:
        return None
    table = RandomTable(name, dice, entries)
    _check_ranges(raw, table)
    if not raw.dice:
        raw.notes[_ASSUMED] = f"{name} ({dice.removeprefix('1') if dice[1] == 'd' else dice})"
    return None if raw.faults else table


def _clean(raw: RawTable, where: str, text: str) -> str:
    """Return the text on one line, with single spaces. A control character is a fault."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if _CONTROL_CHARACTER.search(text):
        raw.add_fault(where, "it holds a control character", "Use printable text.")
    return text


def _dice_text(raw: RawTable, numbered: list[list[Span]]) -> str:
    """Return the table's dice in their standard form, or add a fault and return ""."""
    low, high = ranges.stated_bounds(numbered)
    stated = raw.dice.strip().lower()
    digits = {digit for spans in numbered for span in spans for end in span for digit in str(end)}
    if stated in ("", "d66", "1d66") and (low, high) == (11, 66) and digits <= set("123456"):
        return _D66
    count, sides, plus = ranges.implied_dice(low, high)
    text = raw.dice or f"{count}d{sides}" + (f"{plus:+}" if plus else "")
    # A d100 table may run from 00 to 99, and a d10 table from 0 to 9.
    if low == 0 and stated.removeprefix("1").replace("%", "100") == f"d{high + 1}":
        text = f"1d{high + 1}-1"
    try:
        expression = dice_in(text) or parse(text)
    except Problem as problem:
        cause = problem.cause.partition(":\n")[0].rstrip(".")
        raw.add_fault(
            raw.where, f"its dice, {quoted(text)}, cannot be rolled: {cause}", problem.remedy
        )
        return ""
    if not dice_in(text):
        raw.add_fault(raw.where, f"{quoted(text)} is more than dice", "Write them like 2d6.")
        return ""
    return expression.text


def _check_ranges(raw: RawTable, table: RandomTable) -> None:
    """Add notes on gaps, overlaps and entries that the dice cannot roll, or a fault if all are."""
    lowest, highest = bounds = bounds_of(parse(table.dice).formula)
    gaps, overlaps = ranges.gaps_and_overlaps([entry.spans for entry in table.entries], bounds)
    if gaps == [bounds]:
        cause = f"{table.dice} rolls {lowest} to {highest}, and no entry has any of those"
        raw.add_fault(raw.where, cause, "Correct its dice.")
    if table.dice == parse(_D66).text:  # which cannot roll a number that ends in 7, 8, 9 or 0
        gaps = [(low, high) for low, high in gaps if low % 10 != 7 or high - low > 3]
    out_of_reach = [
        span for entry in table.entries for span in entry.spans if not _meet(span, bounds)
    ]
    for sentence, spans in ((_GAPS, gaps), (_OVERLAPS, overlaps), (_OUT_OF_REACH, out_of_reach)):
        if spans:
            numbers = list_text([ranges.spans_text([span]) for span in spans], "and")
            raw.notes[sentence] = f"{table.name} ({numbers})"


def _meet(first: Span, second: Span) -> bool:
    return first[0] <= second[1] and second[0] <= first[1]
