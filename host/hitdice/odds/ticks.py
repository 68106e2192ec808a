"""How long work reports its progress, and how it is stopped."""

from collections.abc import Callable

# Called every few milliseconds with (done, total). It stops the work by raising.
Tick = Callable[[float, float], None]


def quiet(done: float, total: float) -> None:
    """The tick of a caller that does not watch."""


class TooLarge(Exception):
    """An exact answer would take more work than was allowed."""
