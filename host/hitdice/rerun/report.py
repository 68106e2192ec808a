"""What a merge did. A sync's report adds to this."""

from hitdice.campaign.shelf import Shelved
from hitdice.words import counted


def count_actions(count: int) -> str:
    return counted(count, "action")


class MergeReport:
    def __init__(self) -> None:
        self.pulled = 0  # how many of the board's actions were taken in
        self.set_aside: list[Shelved] = []  # the laptop's actions that no longer fit
        self.notes: list[str] = []  # whatever else the DM should know

    def say(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)
