"""The report of what a sync did, as sentences for the user or as JSON."""

from pathlib import Path
from typing import Any

from hitdice.rerun.report import MergeReport, count_actions
from hitdice.suggested_commands import with_saved_options

# The DM's choices in a conflict.
BOARD = "board"  # keep the board's campaign
LAPTOP = "laptop"  # keep the laptop's campaign
ACROSS_GAP = "both"  # keep both: the board's history continues the laptop's after a gap


class Report(MergeReport):
    def __init__(self) -> None:
        super().__init__()
        self.pushed = 0  # how many actions were sent to the board
        self.filled = ""  # "board" or "laptop": the end that was replaced by the other
        self.library = False  # whether the rooms and homebrew were sent to the board
        self.waiting = 0  # how many actions have yet to be sent
        self.backups: list[Path] = []

    def note_gap(self, missing: int) -> None:
        """Add a note that the log lacks `missing` actions, unless that is 0."""
        if missing:
            self.say(
                f"The board no longer had {count_actions(missing)} of older history, so the log "
                "has a gap. The state of play is not affected."
            )

    def sentences(self) -> list[str]:
        """Return the sentences to show even if the user did not ask for a sync."""
        sentences = list(self.notes)
        sentences += [f"Set aside: {action.title}. {action.reason}." for action in self.set_aside]
        return sentences + [f"What was replaced is kept in {path}" for path in self.backups]

    def summary(self) -> str:
        """Return one sentence on what was transferred, and whether anything is left to send."""
        done = []
        if self.pulled:
            done.append(f"fetched {count_actions(self.pulled)}")
        if self.pushed:
            done.append(f"sent {count_actions(self.pushed)}")
        if self.library:
            done.append("sent the rooms and homebrew")
        state = f"{count_actions(self.waiting)} yet to send" if self.waiting else "both ends agree"
        text = "; ".join([", ".join(done), state] if done else [state])
        return text[0].upper() + text[1:] + "."

    def as_json(self) -> dict[str, Any]:
        return {
            "pulled": self.pulled,
            "pushed": self.pushed,
            "filled": self.filled or None,
            "library": self.library,
            "waiting": self.waiting,
            "set_aside": [
                {"id": action.record.id, "title": action.title, "reason": action.reason}
                for action in self.set_aside
            ],
            "backups": [str(path) for path in self.backups],
            "notes": [with_saved_options(note) for note in self.notes],
        }
