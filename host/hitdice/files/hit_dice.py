"""Parses Hit Dice as other games' monster lists write them.

Examples are 2, 2+1, 3*, 4 to 6, ½, 1 hp, 11 (2d8+2) and 8d12 plus 10d8.
"""

import re
from typing import NamedTuple

from hitdice.core.parsing import normalise
from hitdice.files.entry import Entry, quoted

_TRIMMED_REMARK = (
    "Only the number of Hit Dice was read: additions, stars and ranges are left out, as in {}."
)
_HIT_POINTS_PER_DIE = 4.5  # the average of a d8
_POOL = r"(\d{1,9})? ?d ?(\d{1,9})"
_BONUS = r"(?: ?[-+] ?\d{1,9}(?! ?d|\d))?"
# How the text may start. The first form that matches is used.
_FORMS = re.compile(
    r"(hd |[-~] ?)?(?:"
    r"(?P<tiny>(1/(\d\d|[2-9])|2/3|3/4|0?[.,]\d+)(?!\d)( ?d\d+)?)"
    # Dice in brackets, perhaps after the hit points that they give on average.
    rf"|(\d{{1,9}} ?(hp )?)?\((?P<bracketed>{_POOL}){_BONUS}\)"
    r"|(\d{1,9}[-d])?(?P<points>\d{1,9}) ?(hp|hit points?)"
    rf"|(?P<pools>{_POOL}({_BONUS} ?(plus|\+) ?\d{{1,9}} ?d ?\d{{1,9}})*)"
    r"|(?P<only>\d{1,9}))"
)
# What may follow in any file. In another game's list, so may any other words.
_IGNORED_SUFFIX = re.compile(
    r"([-+*/.,~ \d]|\([^)]*\)|d(?=\d)|to|or|hp|hd|hit (dice|points?)|more)*"
)
_NO_FIGURE = re.compile(r"(varies|variable|various|special|(see|as|by|per|same) .*|\?+)\W*")


class HitDice(NamedTuple):
    number: int  # 0 for less than one
    sides: int | None = None


def gives_no_figure(value: object) -> bool:
    """Return whether Hit Dice are words such as `varies` or `see below`."""
    return bool(_NO_FIGURE.fullmatch(normalise(str(value)[:60])))


def read_hit_dice(entry: Entry, key: str) -> HitDice:
    """Return the Hit Dice under `key`, and add a remark if part of the text was ignored."""
    written = entry.raw(key)
    text = re.sub(r"(?<![a-z])w(?=\d)", "d", normalise(str(written)[:200]))  # German dice
    found = _FORMS.match(text)
    rest = text[found.end() :] if found else ""
    is_comment = entry.is_from_other_game and not rest[:1].isalnum()
    if not found or not (is_comment or _IGNORED_SUFFIX.fullmatch(rest[:60])):
        entry.refuse(f"{quoted(written)} is no number of Hit Dice", "Write it like 3, or 3d8.")
    if rest.strip(" hd") and not found["tiny"]:
        entry.remarks[_TRIMMED_REMARK] = quoted(written)
    if dice := found["bracketed"] or found["pools"]:
        pools = [HitDice(int(count or 1), int(sides)) for count, sides in re.findall(_POOL, dice)]
        # A monster with a class has two kinds of dice. They all become the commoner kind.
        return HitDice(sum(pool.number for pool in pools), max(pools).sides)
    if found["only"]:
        return HitDice(int(found["only"]))
    if found["points"]:
        return HitDice(int(int(found["points"]) / _HIT_POINTS_PER_DIE))
    return HitDice(0)
