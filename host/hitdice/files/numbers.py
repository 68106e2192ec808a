"""Parses numbers as spreadsheets write them, with a point or a comma as the decimal mark."""

import re
from fractions import Fraction

from hitdice.core.parsing import normalise

# Shares among up to 12 players never need a larger denominator.
_MAX_DENOMINATOR = 27720
_GROUPED = r"[1-9]\d{0,2}(?:M\d{2,3})*M\d{3}"  # digits in groups; M stands for the separator


class AmbiguousNumber(ValueError):
    """The number's value depends on the decimal mark: 1,200 could be 1200 or 1.2."""


class ScoreOutOfTotal(ValueError):
    """A fraction such as 1500/2000, which on a character sheet is XP out of the next level's."""


def decimal_mark(text: str) -> str | None:
    """Return the decimal mark if the text is a valid number with only one of them, else None."""
    valid_marks = [mark for mark in ".," if _parse_decimal(normalise(text), mark) is not None]
    return valid_marks[0] if len(valid_marks) == 1 else None


def number(text: str, mark: str | None = None) -> Fraction:
    """Parse a decimal number or a fraction such as 66 2/3. `mark` is the decimal mark, if known.

    Raise AmbiguousNumber if the value depends on an unknown mark, or ValueError for other bad text.
    """
    text = normalise(text)
    if len(text) > 40:
        raise ValueError(text)
    mixed = re.fullmatch(r"(?:(\d+) +)?(\d+) */ *(0*[1-9]\d*)", text)
    if mixed:
        part, total = Fraction(int(mixed[2]), int(mixed[3])), int(mixed[3])
        if not mixed[1] and total >= 100 and (part < 1 or part.denominator != total):
            raise ScoreOutOfTotal(text)
        return int(mixed[1] or 0) + part
    readings = {
        candidate: value
        for candidate in ".,"
        if (value := _parse_decimal(text, candidate)) is not None
    }
    if not readings:
        raise ValueError(text)
    if len(set(readings.values())) > 1 and mark is None:
        raise AmbiguousNumber(text)
    value = readings[mark] if mark in readings else next(iter(readings.values()))
    # A spreadsheet writes 200/3 as 66.6666666666667.
    return value.limit_denominator(_MAX_DENOMINATOR)


def _parse_decimal(text: str, mark: str) -> Fraction | None:
    """Return the text's value with this decimal mark, or None if it is not then a number."""
    thousands = "[ '’_" + ("," if mark == "." else ".") + "]"
    integer_part = _GROUPED.replace("M", thousands) + r"|\d*"
    found = re.fullmatch(rf"([-+]?)({integer_part})(?:[{mark}](\d+))?([eE][-+]?\d\d?)?", text)
    if not found or not (found[2] or found[3]):
        return None
    digits = re.sub(r"\D", "", found[2]) or "0"
    return Fraction(f"{found[1]}{digits}.{found[3] or 0}{found[4] or ''}")
