"""Formats probabilities as text, and computes confidence intervals for sampled ones."""

from decimal import Decimal
from fractions import Fraction
from math import floor, log10, sqrt

Z_95 = 1.959964  # standard deviations on each side of the mean in a 95% interval


class TooLarge(Exception):
    """An exact answer would take more work than was allowed."""


def fraction_text(value: Fraction) -> str:
    """Return a fraction as text, such as "3/4" or "0".

    This uses Decimal because `str` refuses an int of over 4,300 digits.
    """
    numerator, denominator = f"{Decimal(value.numerator):f}", f"{Decimal(value.denominator):f}"
    return numerator if value.denominator == 1 else f"{numerator}/{denominator}"


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Return a chance as a percentage. Only an impossible or certain event is 0% or 100%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    resolution = 10.0**-places
    percentage = float(chance) * 100
    if percentage < resolution / 2:
        return f"<{resolution:.{places}f}%"
    if percentage >= 100 - resolution / 2:
        return f">{100 - resolution:.{places}f}%"
    return f"{percentage:.{places}f}%"


def one_in(chance: float | Fraction) -> str:
    """Return a chance above 0 as text, such as "1 in 36" or "1 in 10^42"."""
    numerator, denominator = chance.as_integer_ratio()
    exponent = log10(denominator) - log10(numerator)
    if exponent >= 12:
        return f"1 in 10^{round(exponent)}"
    return f"1 in {int(round(denominator / numerator, min(0, 2 - floor(exponent)))):,}"


def sampled_percent(share: float, trials: int) -> str:
    """Return a share of some trials with its 95% interval, as in "61% (55–67%)"."""
    low, high = wilson(share, trials)
    return f"{share:.0%} ({int(low * 100)}–{100 - int(100 - high * 100)}%)"


def wilson(share: float, trials: int) -> tuple[float, float]:
    """Return Wilson's 95% interval, which is accurate even when `share` is near 0 or 1."""
    correction = Z_95**2 / trials
    centre = (share + correction / 2) / (1 + correction)
    half_width = (
        Z_95 * sqrt(share * (1 - share) / trials + correction / trials / 4) / (1 + correction)
    )
    low = 0.0 if share == 0 else centre - half_width
    high = 1.0 if share == 1 else centre + half_width
    return low, high
