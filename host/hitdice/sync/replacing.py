"""Ends that cannot be merged: one replaces the other, or the DM is asked to choose."""

from pathlib import Path

from hitdice.campaign import history
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.link import Board, Declined
from hitdice.sync import transfer
from hitdice.sync.copy import Copy, copy_board
from hitdice.sync.graft import graft, parts_at_a_stand_in
from hitdice.sync.library import send_library
from hitdice.sync.merge import merge
from hitdice.sync.report import Report, actions
from hitdice.sync.transfer import Progress

BOARD, LAPTOP = "board", "laptop"


class Conflict(Problem):
    """Only the DM can say which end is right."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            cause,
            "Run `hitdice sync --use-board` to keep the board's, or `hitdice sync --use-laptop` "
            "to keep this computer's. The other is backed up first.",
        )


class Replacing:
    """`use` names the end that wins a conflict, if the DM has chosen."""

    def __init__(self, board: Board, path: Path, report: Report, progress: Progress) -> None:
        self.board = board
        self.path = path
        self.report = report
        self.progress = progress
        self.use = ""

    def meet_another(self, campaign: Campaign) -> None:
        hello = self.board.hello
        # The board cannot tell that its only creature was undone, but its history can.
        copy = copy_board(self.board, self.progress) if hello.empty and hello.head else None
        if hello.empty and not (copy and copy.was_peopled()):
            if self.use == BOARD and hello.campaign:
                self.use_board(campaign)
            elif self.use == BOARD:
                raise Problem("The board has no campaign to use.", "Run `hitdice sync` to fill it.")
            else:
                self.use_laptop(campaign, copy)
        elif self.use != LAPTOP and not _was_peopled(campaign):
            self.use_board(campaign, "This computer's campaign was empty, so it took the board's.")
        else:
            self.settle(
                campaign,
                f"The board holds a different campaign ({hello.game} game, {actions(hello.head)}) "
                f"from {self.path} ({campaign.game} game, {actions(campaign.head)}).",
            )

    def settle(self, campaign: Campaign, conflict: str) -> None:
        if self.use == BOARD:
            self.use_board(campaign)
        elif self.use == LAPTOP:
            self.use_laptop(campaign, copy_board(self.board, self.progress))
        else:
            raise Conflict(conflict)

    def forked(self, campaign: Campaign) -> None:
        agreed = campaign.agreed
        damaged = not self.use and parts_at_a_stand_in(campaign, self.board)
        copy = copy_board(self.board, self.progress) if damaged else None
        mended = graft(campaign, copy) if copy else None
        if mended is None:
            self.settle(
                campaign,
                "The board and this computer tell different histories of this campaign, "
                "as when it was played on two boards.",
            )
            return
        with campaign.transaction():
            if campaign.agreed != agreed:
                return
            merge(campaign, mended, self.report)
        self.use_laptop(campaign, copy)
        self.report.say("The board had lost an action to damaged memory, and has it again.")

    def use_board(self, campaign: Campaign, words: str = "Took the board's campaign.") -> None:
        before = campaign.revision()
        copy = copy_board(self.board, self.progress)
        library = campaign.library() if campaign.owns_library() else []
        backup = campaign.back_up() if campaign.head or library or self.use else None
        with campaign.transaction():
            if campaign.revision() != before:  # the backup would miss what was just written
                return
            same_game = campaign.game == copy.start.game.name
            keeps_library = same_game and (
                campaign.id == copy.start.campaign or not _was_peopled(campaign)
            )
            copy.write(campaign)
            if library and keeps_library:
                campaign.set_library(library)
        self.report.backups += [backup] if backup else []
        self.adopted(copy, words)

    def adopted(self, copy: Copy, words: str) -> None:
        self.report.filled = LAPTOP
        self.report.pulled += copy.tip()[0] - copy.missing()
        self.report.say(words)
        self.report.note_gap(copy.missing())

    def use_laptop(self, campaign: Campaign, replaced: Copy | None, undoable: bool = True) -> None:
        hello = self.board.hello
        if replaced:
            self.report.backups.append(replaced.back_up(self.board))
        expected = replaced.tip() if replaced else hello.tip
        if hello.campaign != campaign.id and not campaign.owns_library():
            send_library(self.board, campaign.library(), self.progress)  # the board's is another's
        data, ledger = transfer.filling(campaign, undoable)
        try:
            transfer.upload(self.board, "campaign", data, self.progress, *expected)
        except Declined as declined:
            if declined.code == "memory" and undoable and self.board.greet().tip == expected:
                self.use_laptop(campaign, None, undoable=False)
                return
            # A repeated request is declined if the first did its work.
            if not transfer.is_overtaken(declined) or self.board.greet().chain != ledger.chain:
                raise
        campaign.agree(ledger.head, ledger.chain)
        self.report.filled = BOARD
        self.report.say("Filled the board from this computer.")


def _was_peopled(campaign: Campaign) -> bool:
    """An undo can empty the table again, so the history has the last word."""
    return campaign.ledger().table.peopled or any(
        entry.table.peopled for entry in history.backwards(campaign)
    )
