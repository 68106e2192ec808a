"""Parses Hit Dice as old-school monster lists write them: 2, 2+1, 3*, 4 to 6, ½ or 1 hp."""

import re
from typing import NamedTuple

from hitdice.core.parsing import normalise
from hitdice.files.entry import Entry, quoted

_TRIMMED_REMARK = (
    "Only the number of Hit Dice was read from {}: additions, stars and ranges are left out."
)
_HIT_POINTS_PER_DIE = 4.5  # the average of a d8
# How the text may start: a fraction below 1, hit points, dice such as 3d8, or only a count.
_FORMS = re.compile(
    r"(?P<tiny>(1/[2-9]|0?[.,]\d+)(?!\d))"
    r"|(\d{1,9}[-d])?(?P<points>\d{1,9}) ?(hp|hit points?)"
    r"|(?P<count>\d{1,9})? ?d ?(?P<sides>\d{1,9})"
    r"|(?P<only>\d{1,9})"
)
# What may follow. Other text is refused, since a spreadsheet may have turned 1/2 into 2-Jan.
_IGNORED_SUFFIX = re.compile(
    r"([-+*/.,~ \d]|\([^)]*\)|d(?=\d)|to|or|hp|hd|hit (dice|points?)|more)*"
)


class HitDice(NamedTuple):
    number: int  # 0 for less than one
    sides: int | None = None


def read_hit_dice(entry: Entry, key: str) -> HitDice:
    """Return the Hit Dice under `key`, and add a remark if part of the text was ignored."""
    written = entry.raw(key)
    text = normalise(str(written))[:60]
    found = _FORMS.match(text)
    if not found or not _IGNORED_SUFFIX.fullmatch(rest := text[found.end() :]):
        entry.refuse(f"{quoted(written)} is no number of Hit Dice", "Write it like 3, or 3d8.")
    if rest.strip(" hd"):
        entry.remarks[_TRIMMED_REMARK] = quoted(written)
    if found["sides"]:
        return HitDice(int(found["count"] or 1), int(found["sides"]))
    if found["only"]:
        return HitDice(int(found["only"]))
    if found["points"]:
        return HitDice(int(int(found["points"]) / _HIT_POINTS_PER_DIE))
    return HitDice(0)
