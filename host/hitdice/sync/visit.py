"""A command's short stay at the board's port."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from hitdice.campaign import shelf
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.link import Board
from hitdice.ports import PortBusy, find_port, patience
from hitdice.sync.claim import Claim
from hitdice.sync.crashes import fetch_crash
from hitdice.sync.exchange import Exchange
from hitdice.sync.report import Report
from hitdice.sync.transfer import Progress, no_progress


class Visit:
    def __init__(self, path: Path, port: str | None, warn: Callable[[str], None]) -> None:
        self._path = path
        self._port = port
        self._warn = warn
        self._said: set[str] = set()
        self._claim: Claim | None = None
        self._board: Board | None = None
        self._offline = False

    def close(self) -> None:
        if self._board:
            self._board.close()
        if self._claim:
            self._claim.release()
        self._board = self._claim = None

    def sync(self, report: Report, use: str = "", progress: Progress = no_progress) -> bool:
        """False if it was left to another process, which holds the port for this campaign."""
        greeted = not self._board
        board = self._board or self._connect(insist=bool(use))
        if not board:
            self._await_keeper(report)
            return False
        fetch_crash(board, report)
        Exchange(board, self._path, report, progress).run(use, greeted=greeted)
        return True

    def try_sync(self, newborn: bool = False) -> None:
        """Sync if that can be done, and otherwise say why not, once.

        A `newborn` campaign is not given up for the board's by the very command that made it.
        """
        if self._offline:
            return
        from hitdice.output import progress

        report = Report()
        try:
            board = self._connect() if newborn else None
            if board and not board.hello.empty:
                report.say(
                    "The board holds another campaign, which the next sync would fetch in place "
                    "of this empty one. To play this one, run `hitdice sync --use-laptop`."
                )
            else:
                with progress("Syncing") as shown:
                    self.sync(report, progress=shown)
        except NoCampaign:
            pass
        except Problem as problem:
            self._offline = True
            self.close()
            report.say(f"Working offline. {problem}")
        for sentence in report.sentences():
            if sentence not in self._said:
                self._said.add(sentence)
                self._warn(sentence)

    def _connect(self, insist: bool = False) -> Board | None:
        name = find_port(self._port)
        claim = Claim(name)
        deadline = time.monotonic() + patience(2.5)
        taken = claim.take()
        while not taken:
            keeper = claim.kept_for()
            if keeper == os.path.realpath(self._path) and not insist:
                return None
            if keeper or time.monotonic() > deadline:
                holder = f"hitdice watch, for {keeper}" if keeper else "another hitdice command"
                raise PortBusy(f"{name} is in use by {holder}.", "Try again when that has ended.")
            taken = claim.take(0.1)
        self._claim = claim
        self._board = Board.connect(name)
        return self._board

    def _await_keeper(self, report: Report) -> None:
        """Give the process that holds the port a moment to send what is pending."""
        with Campaign.open(self._path) as campaign:
            pending, known = campaign.unsent(), len(shelf.set_aside(campaign))
            deadline = time.monotonic() + patience(1)
            while campaign.head > campaign.agreed and time.monotonic() < deadline:
                time.sleep(0.01)
            report.set_aside = shelf.set_aside(campaign)[known:]
            report.waiting = campaign.unsent()
            report.pushed = max(0, pending - report.waiting - len(report.set_aside))
        if report.waiting:
            report.say("The board has not taken everything yet. hitdice watch will send it.")
