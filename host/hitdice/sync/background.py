"""Holds a board's port for as long as a screen is open, and keeps both ends in step."""

import os
import time
from pathlib import Path

from hitdice.campaign import paths
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.rerun.report import count_actions
from hitdice.sync.conflicts import Conflict
from hitdice.sync.crashes import fetch_crash
from hitdice.sync.exchange import Exchange
from hitdice.sync.report import Report
from hitdice.transport.client import BoardClient, LinkLost, NoFirmware, NotStarting, OtherFormat
from hitdice.transport.port_lock import PortLock
from hitdice.transport.ports import NoBoard, NoPermission, PortBusy, SeveralBoards, find_port


class MovedOn(Problem):
    """The board plays another campaign, and the screen was told to stay on its file."""


_COMPARE_AFTER = 2.0  # seconds of quiet, since hashing a full table would delay a button
_HELD_UP = 0.3

# What to show for each trouble, and the seconds before trying again. The port is left free
# meanwhile, for `hitdice flash` or `hitdice sync --use-board`.
_TROUBLES: dict[type[Problem], tuple[str, float]] = {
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
}


class BackgroundSync:
    """Call `poll` every 40 ms or so, always from one thread. It can block, so not a screen's.

    If the players change the board's campaign, and it `follows`, `path` becomes the file of that.
    """

    def __init__(self, path: Path, port: str | None = None, follows: bool = False) -> None:
        self.path = path
        self._follows = follows
        self._in_step_with = ""  # the id of the campaign that the board was last synced with
        self._moved_on_to = ""
        self.state = "connecting"
        self.problem: Problem | None = None
        self.shared = False  # another screen holds the port, and keeps this campaign in step
        self._port = port
        self._lock: PortLock | None = None
        self._board: BoardClient | None = None
        self._campaign: Campaign | None = None
        self._seen: object = None  # both ends, as the last sync left them
        self._due = float("inf")  # when to sync though neither has changed
        self._retry = 0.0
        self._said: list[str] = []

    @property
    def connected(self) -> bool:
        return self._board is not None

    def poll(self) -> Report | None:
        """A report if anything happened. Its sentences are only those not said last time."""
        if time.monotonic() < self._retry:
            return None
        report = Report()
        try:
            if not self._sync(self._board or self._connect(report), report):
                return None
            self.problem = None
        except Problem as problem:
            kept_for = self._lock.kept_for() if self._lock and isinstance(problem, PortBusy) else ""
            if self.shared and self._follows and kept_for not in ("", os.path.realpath(self.path)):
                self.path = Path(kept_for)  # the screen that holds the port has followed the board
            self.shared = kept_for == os.path.realpath(self.path)
            self.close()
            self.state, pause = _TROUBLES.get(type(problem), ("cannot sync", 5))
            if self.shared:
                self.state = "synced by another screen"
            self._retry = time.monotonic() + pause
            self.problem = problem
            if not isinstance(problem, NoBoard | LinkLost | PortBusy | NoCampaign):
                report.say(str(problem))
        said, self._said = self._said, report.notes
        report.notes = [note for note in report.notes if note not in said]
        changed = report.pulled or report.pushed or report.filled or report.library
        return report if changed or report.sentences() else None

    def _connect(self, report: Report) -> BoardClient:
        name = find_port(self._port)
        self._lock = PortLock(name)
        if not self._lock.take():
            raise PortBusy(f"{name} is in use by another hitdice command.")
        self._board = BoardClient.connect(name)
        fetch_crash(self._board, report)
        return self._board

    def _sync(self, board: BoardClient, report: Report) -> bool:
        # Read before the sync, so that whatever is written during it brings on another.
        revision = self._campaign.revision() if self._campaign else None
        quiet = self._seen == (board.ask("head"), revision)
        if quiet and time.monotonic() < self._due:
            return False
        if self._has_moved_on(board):
            self._follow(board, report)
            revision = None
        exchange = Exchange(board, self.path, report)
        exchange.run(compare=quiet, greeted=True)
        self._in_step_with = board.hello.campaign
        if not self._campaign:
            self._campaign = Campaign.open(self.path)
            assert self._lock
            self._lock.keep_for(self.path)
        fetch_crash(board, report)
        self._seen = (list(board.hello.tip), revision)
        pause = _HELD_UP if exchange.held_up else float("inf") if quiet else _COMPARE_AFTER
        self._due = time.monotonic() + pause
        self.state = f"{count_actions(report.waiting)} waiting" if report.waiting else "in step"
        return True

    def _has_moved_on(self, board: BoardClient) -> bool:
        """Whether the board that was in step now plays another campaign. Another board has not."""
        hello = board.greet()
        if not self._in_step_with or hello.campaign in ("", self._in_step_with):
            return False
        hello.check()
        stayed_connected = self._seen is not None
        if stayed_connected or hello.campaign == self._moved_on_to:
            return True
        with Campaign.open(self.path) as campaign:  # a command may have replaced either end
            return campaign.id != hello.campaign and board.origin().earlier == campaign.id

    def _follow(self, board: BoardClient, report: Report) -> None:
        self._moved_on_to, origin = board.hello.campaign, board.origin()
        with Campaign.open(self.path) as old:
            first, is_kept = old.agreed + 1, origin.earlier == old.id
        said = "The board has moved on to another campaign."
        if is_kept and origin.earlier_head >= first:
            last = origin.earlier_head
            missed = f"action {first}" if first == last else f"actions {first} to {last}"
            said += (
                f" This computer never fetched {missed} of the old one. To get the rest, choose "
                'Settings, "Change campaign" and "The earlier one" on the board.'
            )
        if not self._follows:
            raise MovedOn(f"{said} This screen stays on {self.path}.")
        old_path, self.path = self.path, Exchange(board, self.path, report).fetch_all()
        self._in_step_with = board.hello.campaign
        paths.make_current(self.path)
        if self._campaign:
            self._campaign.close()
            self._campaign = None
        report.say(f"{said} This screen follows it, in {self.path}. The old one is in {old_path}.")

    def close(self) -> None:
        if self._board:
            self._board.close()
        if self._lock:
            self._lock.release()
        if self._campaign:
            self._campaign.close()
        self._board = self._lock = self._campaign = self._seen = None
