"""The exceptions that the rules raise, and two checks on arguments."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Refused(Exception):
    """An action cannot be taken now, and nothing has changed.

    `reason` is short enough for a small display. `remedy`, which may be empty, says what to do.
    """

    def __init__(self, reason: str, remedy: str = "") -> None:
        super().__init__(reason + ". " + remedy if remedy else reason)
        self.reason = reason
        self.remedy = remedy


class NotApplicable(Refused):
    """A refusal so obvious that menus leave the choice out, such as a Fighty casting a fireball."""


class WrongPhase(NotApplicable):
    """A refusal because there is a fight, or because there is none.

    A board's menus still list the action, so that their rows do not move.
    """


class ChoicePending(Refused):
    """A refusal that lasts only until an open choice is answered."""


class NeedFaces(Refused):
    """The action needs real dice. Ask for the faces, pass them to `Dice.supply`, and try again."""

    summed = False  # whether only the total matters. It may be supplied as one face, `[total]`.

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
    """Raise Refused unless `value` is an int from `low` to `high`. `what` names the value."""
    if type(value) is not int or not low <= value <= high:
        raise Refused("The %s must be from %d to %d" % (what, low, high))


def require_list(value: object, what: str, length: int = 0) -> "Any":
    """Return `value` if it is a list or a tuple, and otherwise raise Refused.

    If `length` is not 0, the value must have that length. This checks data that was prepared
    elsewhere, such as a homebrew definition.
    """
    if not isinstance(value, (list, tuple)) or length not in (0, len(value)):
        raise Refused("That %s is not in a form that the rules know" % what, "Define it again.")
    return value
