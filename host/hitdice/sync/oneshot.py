"""Syncs for a single command, which holds the board's port only until it ends."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from hitdice.campaign import shelf
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.progress import Tick, ignore_progress, progress
from hitdice.sync.crashes import fetch_crash
from hitdice.sync.exchange import Exchange
from hitdice.sync.report import Report
from hitdice.transport.client import BoardClient
from hitdice.transport.port_lock import PortLock
from hitdice.transport.ports import PortBusy, find_port, scaled_timeout


class OneShotSync:
    """Connects to the board on its first sync, and keeps the port until `close`.

    `warn` shows a sentence to the user. `confirm` asks a yes-or-no question, if there is a
    terminal.
    """

    def __init__(
        self,
        path: Path,
        port: str | None,
        warn: Callable[[str], object],
        confirm: Callable[[str], bool] | None = None,
    ) -> None:
        self._confirm = confirm
        self._path = path
        self._port = port
        self._warn = warn
        self._shown_warnings: set[str] = set()
        self._lock: PortLock | None = None
        self._board: BoardClient | None = None
        self._offline = False  # a sync has failed, so `try_sync` does not try again

    def close(self) -> None:
        if self._board:
            self._board.close()
        if self._lock:
            self._lock.release()
        self._board = self._lock = None

    def sync(
        self, report: Report, use: str = "", tick: Tick = ignore_progress, keep_blank: bool = False
    ) -> bool:
        """Sync, and return True. Return False if another process syncs this campaign instead.

        `use` is the DM's choice in a conflict, if any. `keep_blank` is as for `try_sync`.
        """
        greeted = not self._board  # a new connection starts with a greeting
        board = self._board or self._connect(must_own_port=bool(use))
        if not board:
            self._wait_for_port_holder(report)
            return False
        fetch_crash(board, report)
        exchange = Exchange(board, self._path, report, tick, self._confirm)
        exchange.resolver.keep_blank = keep_blank
        exchange.run(use, greeted=greeted)
        return True

    def try_sync(self, keep_blank: bool = False) -> None:
        """Sync if possible, and otherwise warn once and stay offline.

        With `keep_blank`, a blank campaign on the laptop is not replaced by the board's.
        """
        if self._offline:
            return
        report = Report()
        try:
            with progress("Syncing") as tick:
                self.sync(report, tick=tick, keep_blank=keep_blank)
        except NoCampaign:
            pass
        except Problem as problem:
            self._offline = True
            self.close()
            report.say(f"Working offline. {problem}")
        for sentence in report.sentences():
            if sentence not in self._shown_warnings:
                self._shown_warnings.add(sentence)
                self._warn(sentence)

    def _connect(self, must_own_port: bool = False) -> BoardClient | None:
        """Take the port's lock and connect to the board. Raise PortBusy if the port stays in use.

        Return None if another process holds the port and syncs this campaign, unless
        `must_own_port`.
        """
        name = find_port(self._port)
        lock = PortLock(name)
        deadline = time.monotonic() + scaled_timeout(2.5)
        taken = lock.take()
        while not taken:
            kept_for = lock.holder_campaign_path()
            if kept_for == os.path.realpath(self._path) and not must_own_port:
                return None
            if kept_for or time.monotonic() > deadline:
                screen = f"hitdice watch or hitdice table, for {kept_for}"
                holder = screen if kept_for else "another hitdice command"
                raise PortBusy(f"{name} is in use by {holder}.", "Try again when that has ended.")
            taken = lock.take(0.1)
        self._lock = lock
        self._board = BoardClient.connect(name)
        return self._board

    def _wait_for_port_holder(self, report: Report) -> None:
        """Wait briefly for the process that holds the port to send, and report what it did."""
        with Campaign.open(self._path) as campaign:
            unsent_before = campaign.unsent_count()
            set_aside_before = len(shelf.set_aside_actions(campaign))
            deadline = time.monotonic() + scaled_timeout(1)
            while campaign.head > campaign.agreed and time.monotonic() < deadline:
                time.sleep(0.01)
            report.set_aside = shelf.set_aside_actions(campaign)[set_aside_before:]
            report.waiting = campaign.unsent_count()
            report.pushed = max(0, unsent_before - report.waiting - len(report.set_aside))
        if report.waiting:
            report.say("The board has not taken everything yet. The open screen will send it.")
