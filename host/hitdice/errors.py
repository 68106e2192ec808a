"""The exceptions by which a command reports a failure to the user."""


class Problem(Exception):
    """A failure that the user can act on. The command prints cause and remedy, and exits with 1."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy


class Misuse(Problem):
    """A failure caused by missing or conflicting arguments. The command exits with 2."""

    usage = ""  # the usage text to print with the error, if any
