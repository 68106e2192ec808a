"""The report of what a merge did. `hitdice.sync.report` extends it to cover a whole sync."""

from hitdice.campaign.shelf import Shelved
from hitdice.words import counted


def count_actions(count: int) -> str:
    """Return the count as text, such as "1 action" or "3 actions"."""
    return counted(count, "action")


class MergeReport:
    def __init__(self) -> None:
        self.pulled = 0  # how many of the board's actions were added to the campaign
        self.set_aside: list[Shelved] = []  # the laptop's actions that no longer fit
        self.notes: list[str] = []  # whatever else the DM should know

    def say(self, note: str) -> None:
        """Add a note for the DM, unless the report already has it."""
        if note not in self.notes:
            self.notes.append(note)
