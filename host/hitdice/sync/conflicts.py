"""Resolves the cases in which the board's campaign and the laptop's cannot simply be merged.

Either one end replaces the other, or damage to the board's history is repaired, or the DM is asked
to choose. A blank campaign, which has nothing but free rolls, can be replaced without asking.
"""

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
    """The two ends cannot be merged, and the DM must choose which to keep.

    `existing_file` is another file on this computer that already holds the board's campaign.
    """

    def __init__(self, cause: str, existing_file: Path | None = None) -> None:
        if existing_file:
            in_data_folder = existing_file.parent == data_folder().resolve()
            name = existing_file.stem if in_data_folder else str(existing_file)
            cause += (
                " The board's campaign already has a file on this computer, "
                f"which `use {shlex.quote(name)}` opens."
            )
        super().__init__(
            cause,
            "Run `hitdice sync --use-board` to keep the board's campaign, or `hitdice sync "
            "--use-laptop` "
            "to keep this computer's. The other is backed up first.",
        )


class ForkConflict(Conflict):
    """A Conflict in which the two ends have the same campaign, with different histories."""


def files_of_campaign(campaign_id: str) -> list[Path]:
    """Return the readable files on this computer that hold the campaign with this id."""
    found = []
    for path in paths.files_that_may_hold(campaign_id):
        with suppress(Problem), Campaign.open(path) as campaign:
            if campaign.id == campaign_id:
                found.append(path)
    return found


class ConflictResolver:
    """Decides which end to keep in a conflict, and carries out the decision.

    `before_replacing` is called just before a different campaign on the board is replaced, so that
    its newest actions can be fetched into its own file.
    """

    def __init__(
        self,
        board: BoardClient,
        report: Report,
        progress: Tick,
        before_replacing: Callable[[], object],
    ) -> None:
        self.board = board
        self.report = report
        self.progress = progress
        self.before_replacing = before_replacing
        self.use = ""  # the DM's choice: BOARD, LAPTOP, ACROSS_GAP, or "" for none
        self.keep_blank = False  # do not replace the laptop's campaign just because it is blank

    def resolve_different_campaign(self, campaign: Campaign) -> None:
        """Handle a board that has another campaign, or none.

        An end that is blank is replaced by the other. Otherwise the DM must choose.
        """
        hello = self.board.hello
        copy = copy_board(self.board, self.progress) if hello.empty and hello.campaign else None
        if not hello.campaign or (copy and self._board_is_blank(copy)):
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

    def _board_is_blank(self, copy: BoardCopy) -> bool:
        """Return whether the board's campaign, which `copy` holds, is blank.

        A campaign that a player began on the board in place of another is never blank.
        """
        if self.board.origin().started:
            return False
        library = board_library.read(self.board)
        with TemporaryDirectory() as folder, copy.save_as(Path(folder, "board")) as board_campaign:
            if library.campaign == board_campaign.id:
                board_campaign.set_library(library.lines)
            return is_blank(board_campaign)

    def resolve_by_choice(self, campaign: Campaign, cause: str) -> None:
        """Keep the end that the DM chose, or raise Conflict if the DM has not chosen."""
        if self.use == BOARD:
            self.use_board(campaign)
        elif self.use == LAPTOP:
            self.use_laptop(campaign)
        elif self.board.hello.campaign == campaign.id:
            raise ForkConflict(cause)
        else:
            files = files_of_campaign(self.board.hello.campaign)
            raise Conflict(cause, files[0] if files else None)

    def resolve_fork(self, campaign: Campaign) -> None:
        """Handle two different histories of one campaign.

        Unless the DM has chosen an end, first try to repair the fork as flash damage.
        """
        has_chosen = self.use in (BOARD, LAPTOP)
        if not has_chosen and (
            self._repair_placeholder(campaign) or self._repair_truncation(campaign)
        ):
            return
        self.resolve_by_choice(
            campaign,
            "The board and this computer have different histories of this campaign, "
            "which can happen if it was played on two boards.",
        )

    def _repair_truncation(self, campaign: Campaign) -> bool:
        """Repair a fork caused by the board losing its newest records and playing on.

        The lost actions are rerun after the board's new ones. Return False if such a loss does not
        explain the fork.
        """
        revision = campaign.revision()
        agreed = campaign.agreed
        last_shared = truncation_point(campaign, self.board)
        if last_shared is None:
            return False
        chain = campaign.chain_at(last_shared)
        records, _ = transfer.pull(self.board, last_shared + 1, chain, self.progress)
        if resumes_after_placeholder(campaign, records):
            return False  # the board still has some of the actions, which a merge would apply twice
        with campaign.transaction():
            if records and campaign.revision() == revision:
                with replacing(campaign, self.report.backups):
                    merge(campaign, last_shared, records, self.report)
                self.report.say(
                    f"The board had lost {count_actions(agreed - last_shared)} to damaged flash. "
                    "What was lost now comes after what has been played on the board since."
                )
        return bool(records)

    def _repair_placeholder(self, campaign: Campaign) -> bool:
        """Repair a fork caused by the board replacing a damaged record with a placeholder.

        The board's new actions are rerun on the laptop's intact history, and the board is then
        filled with the result. Return False if a placeholder does not explain the fork.
        """
        agreed = campaign.agreed
        if not diverges_at_placeholder(campaign, self.board):
            return False
        copy = copy_board(self.board, self.progress)
        rerun = rerun_after_damage(campaign, copy)
        if not rerun:
            return False
        records, notes = rerun
        with campaign.transaction():
            if campaign.agreed != agreed:  # another process has synced, so compare the ends again
                return True
            self.report.notes += notes
            merge(campaign, agreed, records, self.report)
        self.use_laptop(campaign, copy)
        self.report.say("The board had lost an action to damaged flash, and has it again.")
        return True

    def use_board(self, campaign: Campaign, message: str = "Took the board's campaign.") -> None:
        """Replace the laptop's campaign with the board's, unless the file changes meanwhile."""
        revision = campaign.revision()
        copy = copy_board(self.board, self.progress)
        with campaign.transaction():
            if campaign.revision() != revision:  # the campaign may no longer be blank
                return
            keep_library = campaign.id == copy.start.campaign
            with replacing(campaign, self.report.backups, back_up_if_empty=bool(self.use)):
                copy.write(campaign, keep_library)
        self.report_fetched(copy, message)

    def report_fetched(self, copy: BoardCopy, message: str) -> None:
        """Add to the report that the laptop's campaign was filled from `copy`."""
        self.report.filled = LAPTOP
        self.report.pulled += copy.tip()[0] - copy.missing_count()
        self.report.say(message)
        self.report.note_gap(copy.missing_count())

    def use_laptop(self, campaign: Campaign, copy: BoardCopy | None = None) -> None:
        """Replace the board's campaign with the laptop's, after backing it up.

        Pass `copy` if the board's campaign has already been read and found safe to replace.
        """
        if self.board.hello.campaign not in ("", campaign.id):
            self.before_replacing()
        if self.board.hello.campaign and not copy:
            copy = copy_board(self.board, self.progress)
        sent = replace_board_campaign(
            self.board, copy, campaign, self.report.backups, self.progress
        )
        self.report.filled = BOARD
        self.report.say("Filled the board from this computer.")
        if sent < min(fill.MAX_BOARD_RECORDS, campaign.agreed - campaign.stretch_starts()[-1]):
            self.report.say(_why_history_is_short(campaign, sent))


def _why_history_is_short(campaign: Campaign, sent: int) -> str:
    """Return a sentence on why the board was filled with only `sent` records."""
    number = campaign.agreed - sent  # the newest action that was left out
    if any(len(line) > wire.MAX_PUSH_BYTES for line, _ in campaign.rows(number, number)):
        return (
            f"Action {number} is too long for the board's RAM, so History and undo on the board "
            "start after it. This computer has everything."
        )
    return f"The board had room for only the newest {count_actions(sent)} of the log."
