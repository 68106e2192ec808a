"""The one way a command fails."""


class Problem(Exception):
    """A failure that the user can act on. The command prints both parts and exits with 1."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy


class Misuse(Problem):
    """Arguments that are missing or do not go together. The command exits with 2."""

    usage = ""
