"""Copies all that a board holds into a campaign file."""

from pathlib import Path
from typing import NamedTuple

from hitdice.campaign.places import backup_path
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.link import Board
from hitdice.sync.library import read_library
from hitdice.sync.transfer import Gap, Progress, no_progress, pull_after_gap
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import Record
from hitdice_rules.refusal import Damaged, TooNew


class Copy(NamedTuple):
    start: Ledger
    records: list[Record]

    def tip(self) -> tuple[int, int]:
        """The head and its chain."""
        if self.records:
            return self.records[-1].number, self.records[-1].chain
        return self.start.head, self.start.chain

    def was_peopled(self) -> bool:
        table = self.start.table.copy()
        for record in self.records:
            if table.peopled:
                break
            table.apply(record.changes)
        return bool(table.peopled)

    def write(self, campaign: Campaign) -> None:
        """In the place of all that the campaign holds."""
        with campaign.transaction():
            campaign.restart(self.start)
            campaign.append(campaign.ledger(), self.records)
            campaign.note("agreed", campaign.head)

    def save_as(self, path: Path) -> Campaign:
        return Campaign.create(path, self.start, self.write)

    def back_up(self, board: Board) -> Path:
        library = read_library(board)
        with self.save_as(backup_path("board")) as backup:
            if library:
                backup.set_library(library)
            return backup.path


def copy_board(board: Board, progress: Progress = no_progress) -> Copy:
    oldest = board.hello.oldest
    return Copy(*pull_after_gap(board, Gap(oldest, board.ask("chain", oldest - 1)), progress))


def back_up_board(board: Board, progress: Progress = no_progress) -> Path | None:
    """A campaign file in the backups folder, unless the board has no campaign."""
    if not board.greet().campaign:
        return None
    try:
        return copy_board(board, progress).back_up(board)
    except (Damaged, TooNew) as error:
        raise Problem(
            f"The board's campaign cannot be copied: {error}.", "Replug it, and try again."
        ) from error
