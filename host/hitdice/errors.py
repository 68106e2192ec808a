"""The one way a command fails."""


class Problem(Exception):
    """A failure that the user can act on. The command prints both parts and exits with 1."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy
