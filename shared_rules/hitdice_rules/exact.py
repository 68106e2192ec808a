"""Exact fractions as they are stored: an int when whole, otherwise [numerator, denominator]."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Exact = int | list[int]


def parts(value: "Exact") -> tuple[int, int]:
    return (value, 1) if isinstance(value, int) else (value[0], value[1])


def ratio(top: int, bottom: int) -> "Exact":
    a, b = top, bottom
    while b:
        a, b = b, a % b
    return top // a if a == bottom else [top // a, bottom // a]


def add(first: "Exact", second: "Exact") -> "Exact":
    a, b = parts(first)
    c, d = parts(second)
    return a + c if b == d == 1 else ratio(a * d + c * b, b * d)


def subtract(first: "Exact", second: "Exact") -> "Exact":
    c, d = parts(second)
    return add(first, [-c, d])


def whole(value: "Exact") -> int:
    top, bottom = parts(value)
    return top // bottom


def text(value: "Exact") -> str:
    """50 or 200/3."""
    return str(value) if isinstance(value, int) else "%d/%d" % parts(value)


def mixed_number(value: "Exact") -> str:
    """50, 66⅔ or 28 4/7."""
    top, bottom = parts(value)
    if bottom == 1:
        return str(top)
    rest = "%d/%d" % (top % bottom, bottom)
    sign = {"1/2": "½", "1/3": "⅓", "2/3": "⅔"}.get(rest, " " + rest)
    return (str(top // bottom) + sign) if top > bottom else sign.strip()


def percent(wins: int, total: int) -> int:
    """Rounded, but 0 and 100 are kept for what is impossible or certain."""
    if wins in (0, total):
        return 100 if wins else 0
    return min(99, max(1, (200 * wins + total) // (2 * total)))
