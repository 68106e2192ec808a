"""Draws a histogram of a roll's totals, in rows that fit a terminal."""

from fractions import Fraction
from math import gcd

from hitdice.odds.distribution import Distribution
from hitdice.odds.formatting import percent
from hitdice.words import styled

MAX_ROWS = 26
BAR_COLUMNS = 40  # of the longest bar
_TAIL_SHARE = Fraction(1, 2000)  # the share of rolls at each end that may be merged into one row


def bar(share: float, columns: int = BAR_COLUMNS) -> str:
    """Return a bar that fills this share of `columns`, to the nearest eighth of a column."""
    whole, eighths = divmod(round(share * columns * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def bands(distribution: Distribution) -> list[tuple[int, int, int]]:
    """Group the totals into bands, and return (lowest total, highest total, ways) for each.

    The bands are equally wide, except that each thin tail of a wide distribution is one band.
    """
    totals = list(distribution.ways)
    low, high = totals[0], totals[-1]
    stride = gcd(*[total - low for total in totals]) or 1
    if (high - low) // stride >= MAX_ROWS:
        low, high = distribution.quantile(_TAIL_SHARE), distribution.quantile(1 - _TAIL_SHARE)
    value_count = (high - low) // stride + 1
    round_sizes = (size * 10**power for power in range(20) for size in (1, 2, 4, 5))
    width = stride * next(size for size in round_sizes if size * MAX_ROWS >= value_count)
    if stride == 1:
        low -= (low - 1) % width
    last_band = (high - low) // width
    # The totals in each band, by the band's index. The tails are at -1 and last_band + 1.
    totals_by_band: dict[int, list[int]] = {}
    for total in totals:
        totals_by_band.setdefault(max(-1, min(last_band + 1, (total - low) // width)), []).append(
            total
        )
    return [
        (band[0], band[-1], sum(distribution.ways[total] for total in band))
        for band in totals_by_band.values()
    ]


def rows_of(distribution: Distribution) -> list[list[str]]:
    """Return a row for each band: its totals, its chance, the chance of at least it, and a bar."""
    rows = []
    all_bands = bands(distribution)
    max_ways = max(ways for _, _, ways in all_bands)
    at_least = distribution.rolls
    for low, high, ways in all_bands:
        if low == high:
            totals = f"{low}"
        elif low < 0:
            totals = f"{low} to {high}"
        else:
            totals = f"{low}–{high}"
        chances = [percent(Fraction(count, distribution.rolls)) for count in (ways, at_least)]
        rows.append([totals, *chances, styled(bar(ways / max_ways), "cyan")])
        at_least -= ways
    return rows
