"""Draws how a roll's totals are spread, in rows that fit a terminal."""

from fractions import Fraction
from math import gcd

from hitdice.odds.distribution import Distribution
from hitdice.odds.formatting import percent
from hitdice.words import styled

MAX_ROWS = 26
BAR = 40  # columns
_TAIL = Fraction(1, 2000)


def bar(share: float, columns: int = BAR) -> str:
    whole, eighths = divmod(round(share * columns * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def bands(spread: Distribution) -> list[tuple[int, int, int]]:
    """(lowest, highest, ways). Bands are equally wide, but for one at each thin tail."""
    totals = list(spread.ways)
    low, high = totals[0], totals[-1]
    stride = gcd(*[total - low for total in totals]) or 1
    if (high - low) // stride >= MAX_ROWS:
        low, high = spread.quantile(_TAIL), spread.quantile(1 - _TAIL)
    values = (high - low) // stride + 1
    sizes = (size * 10**power for power in range(20) for size in (1, 2, 4, 5))
    width = stride * next(size for size in sizes if size * MAX_ROWS >= values)
    if stride == 1:
        low -= (low - 1) % width
    last = (high - low) // width
    found: dict[int, list[int]] = {}
    for total in totals:
        found.setdefault(max(-1, min(last + 1, (total - low) // width)), []).append(total)
    return [
        (inside[0], inside[-1], sum(spread.ways[total] for total in inside))
        for inside in found.values()
    ]


def rows_of(spread: Distribution) -> list[list[str]]:
    """Totals, their chance, the chance of at least them, and a bar."""
    rows = []
    drawn = bands(spread)
    most, at_least = max(ways for _, _, ways in drawn), spread.rolls
    for low, high, ways in drawn:
        totals = f"{low}" if low == high else f"{low} to {high}" if low < 0 else f"{low}–{high}"
        chances = [percent(Fraction(part, spread.rolls)) for part in (ways, at_least)]
        rows.append([totals, *chances, styled(bar(ways / most), "cyan")])
        at_least -= ways
    return rows
