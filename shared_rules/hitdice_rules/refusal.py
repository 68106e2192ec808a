"""The ways in which the rules say no."""


class Refused(Exception):
    """An action that cannot be taken now. `reason` fits a small display. Nothing has changed."""

    def __init__(self, reason: str, remedy: str = "") -> None:
        super().__init__(reason + ". " + remedy if remedy else reason)
        self.reason = reason
        self.remedy = remedy


class Unfit(Refused):
    """A refusal so plain that menus leave the choice out, such as a Fighty's fireball."""


class Waiting(Refused):
    """A refusal that lasts only until an open choice is answered."""


class Damaged(ValueError):
    """A record or snapshot that fails its checksum, or does not fit the state before it."""


class TooNew(ValueError):
    """A snapshot in a format that a later version wrote."""
