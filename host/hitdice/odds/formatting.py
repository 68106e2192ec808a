"""Chances as people read them."""

from decimal import Decimal
from fractions import Fraction
from math import floor, log10, sqrt

Z_95 = 1.959964


class TooLarge(Exception):
    """An exact answer would take more work than was allowed."""


def fraction_text(value: Fraction) -> str:
    """3/4 or 0. `str` refuses an int of over 4,300 digits, and Decimal has no such limit."""
    top, bottom = f"{Decimal(value.numerator):f}", f"{Decimal(value.denominator):f}"
    return top if value.denominator == 1 else f"{top}/{bottom}"


def percent(chance: float | Fraction, places: int = 1) -> str:
    """0% and 100% are kept for what is impossible or certain."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    least = 10.0**-places
    value = float(chance) * 100
    if value < least / 2:
        return f"<{least:.{places}f}%"
    if value >= 100 - least / 2:
        return f">{100 - least:.{places}f}%"
    return f"{value:.{places}f}%"


def one_in(chance: float | Fraction) -> str:
    """1 in 36, or 1 in 10^42, for a chance above 0."""
    top, bottom = chance.as_integer_ratio()
    power = log10(bottom) - log10(top)
    if power >= 12:
        return f"1 in 10^{round(power)}"
    return f"1 in {int(round(bottom / top, min(0, 2 - floor(power)))):,}"


def wilson(share: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest when nearly all trials go one way."""
    pull = Z_95**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = Z_95 * sqrt(share * (1 - share) / trials + pull / trials / 4) / (1 + pull)
    return 0.0 if share == 0 else middle - reach, 1.0 if share == 1 else middle + reach
