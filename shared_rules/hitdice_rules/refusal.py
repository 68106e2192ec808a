"""The ways in which the rules say no."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Refused(Exception):
    """An action that cannot be taken now. `reason` fits a small display. Nothing has changed."""

    def __init__(self, reason: str, remedy: str = "") -> None:
        super().__init__(reason + ". " + remedy if remedy else reason)
        self.reason = reason
        self.remedy = remedy


class NotApplicable(Refused):
    """A refusal so plain that menus leave the choice out, such as a Fighty's fireball."""


class WrongPhase(NotApplicable):
    """It hangs on whether there is a fight. A board's menus keep its place."""


class ChoicePending(Refused):
    """A refusal that lasts only until an open choice is answered."""


class NeedFaces(Refused):
    """The action calls for real dice. Ask for them, `Dice.supply` them and try it again."""

    summed = False  # only their total matters, which may be given as the one face `[total]`

    def __init__(self, count: int, sides: int, roller: str) -> None:
        whose = roller + "'s " if roller else ""
        super().__init__(
            "No faces were given for %s%dd%d" % (whose, count, sides),
            "Give one face for each die, in the order they are rolled.",
        )
        self.count = count
        self.sides = sides
        self.roller = roller


class Damaged(ValueError):
    """A record or snapshot that fails its checksum, or does not fit the state before it."""


class TooNew(ValueError):
    """A snapshot in a format that a later version wrote."""


def require_integer(value: object, low: int, high: int, what: str) -> None:
    if type(value) is not int or not low <= value <= high:
        raise Refused("The %s must be from %d to %d" % (what, low, high))


def require_list(value: object, what: str, length: int = 0) -> "Any":
    """A list that was prepared elsewhere, or a refusal if it has the wrong shape."""
    if not isinstance(value, (list, tuple)) or length not in (0, len(value)):
        raise Refused("That %s is not in a form that the rules know" % what, "Define it again.")
    return value
