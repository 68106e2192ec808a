"""A command's short stay at the board's port."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from hitdice.campaign import shelf
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.progress import Tick, progress, quiet
from hitdice.sync.crashes import fetch_crash
from hitdice.sync.exchange import Exchange
from hitdice.sync.report import Report
from hitdice.transport.client import BoardClient
from hitdice.transport.port_lock import PortLock
from hitdice.transport.ports import PortBusy, find_port, scaled_timeout


class OneShotSync:
    def __init__(
        self,
        path: Path,
        port: str | None,
        warn: Callable[[str], object],
        agrees: Callable[[str], bool] | None = None,
    ) -> None:
        self._agrees = agrees
        self._path = path
        self._port = port
        self._warn = warn
        self._said: set[str] = set()
        self._lock: PortLock | None = None
        self._board: BoardClient | None = None
        self._offline = False

    def close(self) -> None:
        if self._board:
            self._board.close()
        if self._lock:
            self._lock.release()
        self._board = self._lock = None

    def sync(
        self, report: Report, use: str = "", tick: Tick = quiet, keep_blank: bool = False
    ) -> bool:
        """False if it was left to another process, which holds the port for this campaign."""
        greeted = not self._board
        board = self._board or self._connect(insist=bool(use))
        if not board:
            self._await_holder(report)
            return False
        fetch_crash(board, report)
        exchange = Exchange(board, self._path, report, tick, self._agrees)
        exchange.resolver.keep_blank = keep_blank
        exchange.run(use, greeted=greeted)
        return True

    def try_sync(self, keep_blank: bool = False) -> None:
        """Sync if that can be done, and otherwise say why not, once.

        With `keep_blank`, a blank campaign is not given up for the board's.
        """
        if self._offline:
            return
        report = Report()
        try:
            with progress("Syncing") as shown:
                self.sync(report, tick=shown, keep_blank=keep_blank)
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

    def _connect(self, insist: bool = False) -> BoardClient | None:
        name = find_port(self._port)
        lock = PortLock(name)
        deadline = time.monotonic() + scaled_timeout(2.5)
        taken = lock.take()
        while not taken:
            kept_for = lock.kept_for()
            if kept_for == os.path.realpath(self._path) and not insist:
                return None
            if kept_for or time.monotonic() > deadline:
                screen = f"hitdice watch or hitdice table, for {kept_for}"
                holder = screen if kept_for else "another hitdice command"
                raise PortBusy(f"{name} is in use by {holder}.", "Try again when that has ended.")
            taken = lock.take(0.1)
        self._lock = lock
        self._board = BoardClient.connect(name)
        return self._board

    def _await_holder(self, report: Report) -> None:
        """Give the process that holds the port a moment to send what is pending."""
        with Campaign.open(self._path) as campaign:
            pending, known = campaign.unsent(), len(shelf.set_aside(campaign))
            deadline = time.monotonic() + scaled_timeout(1)
            while campaign.head > campaign.agreed and time.monotonic() < deadline:
                time.sleep(0.01)
            report.set_aside = shelf.set_aside(campaign)[known:]
            report.waiting = campaign.unsent()
            report.pushed = max(0, pending - report.waiting - len(report.set_aside))
        if report.waiting:
            report.say("The board has not taken everything yet. The open screen will send it.")
