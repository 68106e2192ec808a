"""The rules and data formats that the board and the laptop share. No I/O, clock or hardware.

To add an action, start at `action.py`. To add a game, start at `game.py`. `table.py` holds the
state of play, and `ledger.py` takes actions and applies their records.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Constant = TypeVar("Constant", int, tuple[str, ...])

VERSION = "1.2.0"


def const(value: "Constant") -> "Constant":
    """Mark a constant. MicroPython's compiler inlines `_NAME = const(5)`, so it takes no RAM."""
    return value
