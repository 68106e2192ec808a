"""Ends that cannot be merged: one replaces the other, or the DM is asked to choose."""

import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hitdice.campaign import paths
from hitdice.campaign.blank import is_blank
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.progress import Tick
from hitdice.rerun.merge import merge
from hitdice.rerun.report import count_actions
from hitdice.sync import board_library, fill
from hitdice.sync.board_copy import BoardCopy, copy_board
from hitdice.sync.damage import (
    diverges_at_placeholder,
    rerun_after_damage,
    resumes_after_placeholder,
    truncation_point,
)
from hitdice.sync.replacing import replace_board_campaign, replacing
from hitdice.sync.report import BOARD, LAPTOP, Report
from hitdice.transport import transfer
from hitdice.transport.client import BoardClient
from hitdice_rules import wire


class Conflict(Problem):
    """Only the DM can say which end is right."""

    def __init__(self, cause: str, home: Path | None = None) -> None:
        """`home` is another file that has the board's campaign already."""
        if home:
            name = home.stem if home.parent == data_folder().resolve() else str(home)
            cause += f" The board's has a file already, which `use {shlex.quote(name)}` opens."
        super().__init__(
            cause,
            "Run `hitdice sync --use-board` to keep the board's, or `hitdice sync --use-laptop` "
            "to keep this computer's. The other is backed up first.",
        )


def files_of(campaign_id: str) -> list[Path]:
    """The readable files on this computer that hold the campaign with this id."""
    found = []
    for path in paths.files_that_may_hold(campaign_id):
        with suppress(Problem), Campaign.open(path) as campaign:
            if campaign.id == campaign_id:
                found.append(path)
    return found


class ConflictResolver:
    """`use` is the DM's answer, if there is one. `rescue` runs before another campaign goes."""

    def __init__(
        self, board: BoardClient, report: Report, progress: Tick, rescue: Callable[[], object]
    ) -> None:
        self.board = board
        self.report = report
        self.progress = progress
        self.rescue = rescue
        self.use = ""
        self.keep_blank = False  # the laptop's campaign is not to give way, even if it is blank

    def resolve_different_campaign(self, campaign: Campaign) -> None:
        hello = self.board.hello
        copy = copy_board(self.board, self.progress) if hello.empty and hello.campaign else None
        if not hello.campaign or (copy and self._is_blank(copy)):
            if self.use == BOARD and hello.campaign:
                self.use_board(campaign)
            elif self.use == BOARD:
                raise Problem("The board has no campaign to use.", "Run `hitdice sync` to fill it.")
            else:
                self.use_laptop(campaign, copy)
        elif self.use != LAPTOP and not self.keep_blank and is_blank(campaign):
            self.use_board(campaign, "This computer's campaign was empty, so it took the board's.")
        else:
            self.resolve_by_choice(
                campaign,
                f"The board holds a different campaign ({hello.game} game, "
                f"{count_actions(hello.head)}) from {campaign.path} ({campaign.game} game, "
                f"{count_actions(campaign.head)}).",
            )

    def _is_blank(self, copy: BoardCopy) -> bool:
        """Of the board's campaign. One that a player began in place of another is not blank."""
        if self.board.origin().started:
            return False
        library = board_library.read(self.board)
        with TemporaryDirectory() as folder, copy.save_as(Path(folder, "board")) as theirs:
            if library.campaign == theirs.id:
                theirs.set_library(library.lines)
            return is_blank(theirs)

    def resolve_by_choice(self, campaign: Campaign, conflict: str) -> None:
        if self.use == BOARD:
            self.use_board(campaign)
        elif self.use == LAPTOP:
            self.use_laptop(campaign)
        else:
            theirs = self.board.hello.campaign
            files = [] if theirs == campaign.id else files_of(theirs)
            raise Conflict(conflict, files[0] if files else None)

    def resolve_fork(self, campaign: Campaign) -> None:
        if self.use in (BOARD, LAPTOP) or not (self._graft(campaign) or self._reclaim(campaign)):
            self.resolve_by_choice(
                campaign,
                "The board and this computer tell different histories of this campaign, "
                "as when it was played on two boards.",
            )

    # Each of these two is False if damage to the board's flash does not explain the fork.

    def _reclaim(self, campaign: Campaign) -> bool:
        before, agreed = campaign.revision(), campaign.agreed
        shared = truncation_point(campaign, self.board)
        if shared is None:
            return False
        chain = campaign.chain_at(shared)
        records, _ = transfer.pull(self.board, shared + 1, chain, self.progress)
        if resumes_after_placeholder(campaign, records):  # ours would be applied twice
            return False
        with campaign.transaction():
            if records and campaign.revision() == before:
                with replacing(campaign, self.report.backups):
                    merge(campaign, shared, records, self.report)
                self.report.say(
                    f"The board had lost {count_actions(agreed - shared)} to damaged memory. "
                    "What was lost now follows what the table has played since."
                )
        return bool(records)

    def _graft(self, campaign: Campaign) -> bool:
        agreed = campaign.agreed
        if not diverges_at_placeholder(campaign, self.board):
            return False
        copy = copy_board(self.board, self.progress)
        if not (grafted := rerun_after_damage(campaign, copy)):
            return False
        with campaign.transaction():
            if campaign.agreed != agreed:
                return True
            self.report.notes += grafted[1]
            merge(campaign, agreed, grafted[0], self.report)
        self.use_laptop(campaign, copy)
        self.report.say("The board had lost an action to damaged memory, and has it again.")
        return True

    def use_board(self, campaign: Campaign, words: str = "Took the board's campaign.") -> None:
        before = campaign.revision()
        copy = copy_board(self.board, self.progress)
        with campaign.transaction():
            if campaign.revision() != before:  # it may be empty no longer
                return
            keep_library = campaign.id == copy.start.campaign
            with replacing(campaign, self.report.backups, if_blank=bool(self.use)):
                copy.write(campaign, keep_library)
        self.report_fetched(copy, words)

    def report_fetched(self, copy: BoardCopy, words: str) -> None:
        self.report.filled = LAPTOP
        self.report.pulled += copy.tip()[0] - copy.missing()
        self.report.say(words)
        self.report.note_gap(copy.missing())

    def use_laptop(self, campaign: Campaign, copy: BoardCopy | None = None) -> None:
        """`copy` is the board's campaign, if it has been read and judged fit to go."""
        if self.board.hello.campaign not in ("", campaign.id):
            self.rescue()
        if self.board.hello.campaign and not copy:
            copy = copy_board(self.board, self.progress)
        sent = replace_board_campaign(
            self.board, copy, campaign, self.report.backups, self.progress
        )
        self.report.filled = BOARD
        self.report.say("Filled the board from this computer.")
        if sent < min(fill.BOARD_KEEPS, campaign.agreed - campaign.starts()[-1]):
            self.report.say(_why_history_is_short(campaign, sent))


def _why_history_is_short(campaign: Campaign, sent: int) -> str:
    number = campaign.agreed - sent  # the newest action that was left out
    if any(len(line) > wire.MAX_PUSH_BYTES for line, _ in campaign.rows(number, number)):
        return (
            f"Action {number} is too long for the board's RAM, so History and undo on the board "
            "start after it. This computer has everything."
        )
    return f"It had room for only the newest {count_actions(sent)} of the log."
