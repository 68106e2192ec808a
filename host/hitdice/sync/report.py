"""What a sync did, and how to say it."""

from pathlib import Path
from typing import Any

from hitdice.rerun.report import MergeReport, count_actions
from hitdice.suggested_commands import aimed

# The DM's answers to a conflict: the end that wins, or that the board's carries on from ours.
BOARD, LAPTOP, BOTH = "board", "laptop", "both"


class Report(MergeReport):
    def __init__(self) -> None:
        super().__init__()
        self.pushed = 0
        self.filled = ""  # "board" or "laptop": the end that was replaced by the other
        self.library = False
        self.waiting = 0
        self.backups: list[Path] = []

    def note_gap(self, missing: int) -> None:
        if missing:
            self.say(
                f"The board no longer had {count_actions(missing)} of older history, so the log "
                "has a gap. The game itself is whole."
            )

    def sentences(self) -> list[str]:
        """What deserves a word even when nobody asked for a sync."""
        said = list(self.notes)
        said += [f"Set aside: {action.title}. {action.reason}." for action in self.set_aside]
        return said + [f"What was replaced is kept in {path}" for path in self.backups]

    def summary(self) -> str:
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
            "notes": [aimed(note) for note in self.notes],
        }
