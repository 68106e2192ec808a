"""Numbers as spreadsheets write them, with any country's decimal mark."""

import re
from fractions import Fraction

from hitdice.core.parsing import plain

# Shares among up to 12 players never need a larger denominator.
_SHARES = 27720
_GROUPED = r"[1-9]\d{0,2}(?:M\d{2,3})*M\d{3}"


class Unclear(ValueError):
    """1,200 is over a thousand in London and little over one in Berlin."""


def decimal_mark(text: str) -> str | None:
    """The decimal mark that this number proves its writer to use, if it proves any."""
    fits = [mark for mark in ".," if _decimal(plain(text), mark) is not None]
    return fits[0] if len(fits) == 1 else None


def number(text: str, mark: str | None = None) -> Fraction:
    """Raises ValueError, or Unclear if it matters which decimal mark is meant."""
    text = plain(text)
    if len(text) > 40:
        raise ValueError(text)
    mixed = re.fullmatch(r"(?:(\d+) +)?(\d+) */ *(0*[1-9]\d*)", text)
    if mixed:
        return int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
    readings = {one: value for one in ".," if (value := _decimal(text, one)) is not None}
    if not readings:
        raise ValueError(text)
    if len(set(readings.values())) > 1 and mark is None:
        raise Unclear(text)
    value = readings[mark] if mark in readings else next(iter(readings.values()))
    # A spreadsheet writes 200/3 as 66.6666666666667.
    return value.limit_denominator(_SHARES)


def _decimal(text: str, mark: str) -> Fraction | None:
    thousands = "[ '’_" + ("," if mark == "." else ".") + "]"
    whole = _GROUPED.replace("M", thousands) + r"|\d*"
    found = re.fullmatch(rf"([-+]?)({whole})(?:[{mark}](\d+))?([eE][-+]?\d\d?)?", text)
    if not found or not (found[2] or found[3]):
        return None
    digits = re.sub(r"\D", "", found[2]) or "0"
    return Fraction(f"{found[1]}{digits}.{found[3] or 0}{found[4] or ''}")
