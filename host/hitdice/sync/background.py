"""Keeps a campaign file and a board in sync for as long as a screen is open on the laptop.

It holds the board's port all that time, and syncs whenever either end changes.
"""

import os
import time
from pathlib import Path

from hitdice.campaign import paths
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.rerun.report import count_actions
from hitdice.sync.conflicts import Conflict, ForkConflict
from hitdice.sync.crashes import fetch_crash
from hitdice.sync.exchange import Exchange
from hitdice.sync.report import Report
from hitdice.transport.client import BoardClient, LinkLost, NoFirmware, NotStarting, OtherFormat
from hitdice.transport.port_lock import PortLock
from hitdice.transport.ports import NoBoard, NoPermission, PortBusy, SeveralBoards, find_port


class MovedOn(Problem):
    """The board has changed to another campaign, and the screen must stay on its own file."""


# The two tables are compared only after this long without a change, since the board takes long
# enough to hash a full table that it would delay a button press.
_COMPARE_AFTER_SECONDS = 2.0
_BOARD_BUSY_SECONDS = 0.3  # the wait before trying again while a player is entering dice

# The state to show for each problem, and the seconds before trying again. The port is left free
# meanwhile, for `hitdice flash` or `hitdice sync --use-board`.
_STATE_AND_RETRY: dict[type[Problem], tuple[str, float]] = {
    NoBoard: ("no board", 0.3),
    LinkLost: ("no board", 0.3),
    PortBusy: ("port in use", 0.5),
    SeveralBoards: ("several boards", 1),
    NoPermission: ("no permission on the port", 1),
    NoFirmware: ("board without Hit Dice", 10),
    NotStarting: ("board cannot start", 10),
    OtherFormat: ("board has another version", 10),
    NoCampaign: ("no campaign yet", 1),
    MovedOn: ("board has moved on", 5),
    Conflict: ("board has another campaign", 5),
    ForkConflict: ("board has another history", 5),
}


class BackgroundSync:
    """Syncs the campaign at `path` each time that `poll` finds a change at either end.

    Call `poll` every 40 ms or so, always from the same thread. It can block, so do not use the
    thread that draws a screen.

    With `follows`, `path` changes to the new campaign's file when the players change campaign on
    the board. With `keep_blank`, a blank campaign is not replaced by the board's.
    """

    def __init__(
        self, path: Path, port: str | None = None, follows: bool = False, keep_blank: bool = False
    ) -> None:
        self.path = path
        self._keep_blank = keep_blank
        self._follows_board = follows
        self._synced_campaign_id = ""  # the id of the campaign that the board was last synced with
        self._new_campaign_id = ""  # the id of the campaign that the board last changed to
        self.state = "connecting"  # a few words for the screen to show
        self.problem: Problem | None = None
        self.synced_elsewhere = False  # another screen holds the port, and syncs this campaign
        self._port = port
        self._lock: PortLock | None = None
        self._board: BoardClient | None = None
        self._campaign: Campaign | None = None
        # ([the board's head, its chain], the file's revision), as of the last sync.
        self._last_synced: object = None
        self._next_sync_time = float("inf")  # when to sync even if neither end has changed
        self._retry_time = 0.0  # when to try again after a problem
        self._previous_notes: list[str] = []

    @property
    def connected(self) -> bool:
        return self._board is not None

    def poll(self) -> Report | None:
        """Sync if that is needed, and return a report if anything happened.

        The report leaves out any note that the previous sync also had.
        """
        if time.monotonic() < self._retry_time:
            return None
        report = Report()
        try:
            if not self._sync(self._board or self._connect(report), report):
                return None
            self.problem = None
        except Problem as problem:
            self._handle_problem(problem, report)
        previous_notes = self._previous_notes
        self._previous_notes = report.notes
        report.notes = [note for note in report.notes if note not in previous_notes]
        changed = report.pulled or report.pushed or report.filled or report.library
        return report if changed or report.sentences() else None

    def _handle_problem(self, problem: Problem, report: Report) -> None:
        """Release the port, set the state to show, and schedule the next attempt."""
        holder_path = ""  # the campaign of another screen that holds the port
        if self._lock and isinstance(problem, PortBusy):
            holder_path = self._lock.holder_campaign_path()
        holder_has_other_file = holder_path not in ("", os.path.realpath(self.path))
        if self.synced_elsewhere and self._follows_board and holder_has_other_file:
            self.path = Path(holder_path)  # the screen that holds the port has followed the board
        self.synced_elsewhere = holder_path == os.path.realpath(self.path)
        self.close()
        self.state, pause = _STATE_AND_RETRY.get(type(problem), ("cannot sync", 5))
        if self.synced_elsewhere:
            self.state = "synced by another screen"
        self._retry_time = time.monotonic() + pause
        self.problem = problem
        if not isinstance(problem, NoBoard | LinkLost | PortBusy | NoCampaign):
            report.say(str(problem))

    def _connect(self, report: Report) -> BoardClient:
        name = find_port(self._port)
        self._lock = PortLock(name)
        if not self._lock.take():
            raise PortBusy(f"{name} is in use by another hitdice command.")
        self._board = BoardClient.connect(name)
        fetch_crash(self._board, report)
        return self._board

    def _sync(self, board: BoardClient, report: Report) -> bool:
        """Sync if either end has changed or a sync is due. Return whether a sync ran."""
        # Read the revision first, so that a write during this sync causes another sync.
        revision = self._campaign.revision() if self._campaign else None
        unchanged = self._last_synced == (board.ask("head"), revision)
        if unchanged and time.monotonic() < self._next_sync_time:
            return False
        if self._has_moved_on(board):
            self._follow_board(board, report)
            revision = None
        exchange = Exchange(board, self.path, report)
        exchange.resolver.keep_blank = self._keep_blank
        exchange.run(compare=unchanged, greeted=True)
        self._synced_campaign_id = board.hello.campaign
        if not self._campaign:
            self._campaign = Campaign.open(self.path)
            assert self._lock
            self._lock.keep_for(self.path)
        fetch_crash(board, report)
        self._last_synced = (list(board.hello.tip), revision)
        if exchange.board_is_busy:
            pause = _BOARD_BUSY_SECONDS
        elif unchanged:  # the tables have just been compared
            pause = float("inf")
        else:
            pause = _COMPARE_AFTER_SECONDS
        self._next_sync_time = time.monotonic() + pause
        self.state = f"{count_actions(report.waiting)} waiting" if report.waiting else "in sync"
        return True

    def _has_moved_on(self, board: BoardClient) -> bool:
        """Greet the board, and return whether it has changed campaign since the last sync.

        A different board, with a campaign of its own, does not count as a change.
        """
        hello = board.greet()
        if not self._synced_campaign_id or hello.campaign in ("", self._synced_campaign_id):
            return False
        hello.check()
        stayed_connected = self._last_synced is not None
        if stayed_connected or hello.campaign == self._new_campaign_id:
            return True
        with Campaign.open(self.path) as campaign:  # a command may have replaced either end
            return campaign.id != hello.campaign and board.origin().earlier == campaign.id

    def _follow_board(self, board: BoardClient, report: Report) -> None:
        """Switch to the file of the board's new campaign, or raise MovedOn if not following."""
        self._new_campaign_id = board.hello.campaign
        origin = board.origin()
        with Campaign.open(self.path) as old:
            first = old.agreed + 1  # the first record that was not fetched
            board_keeps_old = origin.earlier == old.id
        message = "The board has moved on to another campaign."
        if board_keeps_old and origin.earlier_head >= first:
            last = origin.earlier_head
            missed = f"action {first}" if first == last else f"actions {first} to {last}"
            message += (
                f" This computer never fetched {missed} of the old one. To get the rest, choose "
                'Settings, "Change campaign" and "The earlier one" on the board.'
            )
        if not self._follows_board:
            raise MovedOn(f"{message} This screen stays on {self.path}.")
        old_path = self.path
        self.path = Exchange(board, self.path, report).fetch_all()
        self._synced_campaign_id = board.hello.campaign
        paths.make_current(self.path)
        if self._campaign:
            self._campaign.close()
            self._campaign = None
        report.say(
            f"{message} This screen follows it, in {self.path}. The old one is in {old_path}."
        )

    def close(self) -> None:
        if self._board:
            self._board.close()
        if self._lock:
            self._lock.release()
        if self._campaign:
            self._campaign.close()
        self._board = self._lock = self._campaign = self._last_synced = None
