"""Arithmetic on exact fractions, such as shares of XP. MicroPython has no `fractions` module.

A value has the form in which it is stored: an int when whole, otherwise [numerator, denominator].
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Exact = int | list[int]


def parts(value: "Exact") -> tuple[int, int]:
    """Return the numerator and the denominator."""
    return (value, 1) if isinstance(value, int) else (value[0], value[1])


def ratio(top: int, bottom: int) -> "Exact":
    """Return top / bottom in lowest terms."""
    divisor, remainder = top, bottom
    while remainder:  # Euclid's algorithm for the greatest common divisor
        divisor, remainder = remainder, divisor % remainder
    return top // divisor if divisor == bottom else [top // divisor, bottom // divisor]


def add(first: "Exact", second: "Exact") -> "Exact":
    top, bottom = parts(first)
    other_top, other_bottom = parts(second)
    if bottom == 1 and other_bottom == 1:
        return top + other_top
    return ratio(top * other_bottom + other_top * bottom, bottom * other_bottom)


def subtract(first: "Exact", second: "Exact") -> "Exact":
    top, bottom = parts(second)
    return add(first, [-top, bottom])


def whole(value: "Exact") -> int:
    """Return the value rounded down to an int."""
    top, bottom = parts(value)
    return top // bottom


def text(value: "Exact") -> str:
    """Return the value as text such as "50" or "200/3"."""
    return str(value) if isinstance(value, int) else "%d/%d" % parts(value)


def mixed_number(value: "Exact") -> str:
    """Return the value as text such as "50", "66⅔" or "28 4/7"."""
    top, bottom = parts(value)
    if bottom == 1:
        return str(top)
    fraction = "%d/%d" % (top % bottom, bottom)
    suffix = {"1/2": "½", "1/3": "⅓", "2/3": "⅔"}.get(fraction, " " + fraction)
    return (str(top // bottom) + suffix) if top > bottom else suffix.strip()


def percent(wins: int, total: int) -> int:
    """Return wins / total as a rounded percentage.

    Only the impossible is 0, and the certain 100.
    """
    if wins in (0, total):
        return 100 if wins else 0
    return min(99, max(1, (200 * wins + total) // (2 * total)))
