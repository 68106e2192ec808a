"""Everything the board and the laptop must agree on. No I/O, clock or hardware."""

VERSION = "1.2.0"


def const(number: int) -> int:
    """Mark a constant. MicroPython's compiler inlines `_NAME = const(5)`, so it takes no RAM."""
    return number
