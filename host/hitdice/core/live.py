"""An open campaign for long-running screens, which are notified whenever it changes.

A background thread keeps the campaign file in step with the board.
"""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

from hitdice.campaign import paths
from hitdice.campaign.database import is_missing_or_empty
from hitdice.campaign.history import backwards
from hitdice.campaign.library import Library, Room
from hitdice.campaign.store import Campaign
from hitdice.core.action_summary import ActionSummary, secrets_of, summarize
from hitdice.core.session import Session
from hitdice.sync.background import BackgroundSync
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger
from hitdice_rules.table import Table

T = TypeVar("T")

FEED_LENGTH = 50
_POLL_SECONDS = 0.03
_LOOKUP_SECONDS = 0.2  # between checks of which campaign is the current one


@dataclass(frozen=True)
class Scene:
    """A snapshot of the campaign, with everything that a screen shows."""

    ledger: Ledger
    library: Library
    feed: list[ActionSummary]  # the latest actions, newest first
    unsent: int  # how many actions the board has yet to receive
    secrets: Sequence[ActionSummary] = ()  # each is numbered as the action before it

    @property
    def game(self) -> Game:
        return self.ledger.game

    @property
    def table(self) -> Table:
        return self.ledger.table

    @property
    def room(self) -> Room | None:
        return self.library.rooms.get(self.table.room)

    def feed_with_secrets(self) -> list[ActionSummary]:
        """Return the feed with the secret actions in their places, newest first."""
        secrets = [
            secret._replace(title=f"Secret: {secret.title}") for secret in reversed(self.secrets)
        ]
        return sorted(secrets + self.feed, key=lambda action: -action.number)

    def recent_rolls(self) -> list[str]:
        """Return the expressions of the last three free rolls, newest first."""
        return [action.expression for action in self.feed if action.expression][:3]


class LiveCampaign:
    """A campaign with listeners, and a sync thread that runs during the `with` block.

    Actions are only written to the file. The thread sends them to the board, along with those that
    other commands write.
    """

    def __init__(
        self, path: Path, port: str | None = None, offline: bool = False, follows: bool = True
    ) -> None:
        """Open the campaign.

        With `follows`, switch campaign whenever the board does, or `new` or `use` does.
        """
        self.session = Session(Campaign.open(path))
        self.news: queue.SimpleQueue[str] = queue.SimpleQueue()  # sync messages for the user
        self._board = None if offline else BackgroundSync(path, port, follows)
        self._port = port
        # The current campaign's file when it was last looked up, or None if not following.
        self._current_path = paths.campaign_path(None) if follows else None
        self._next_lookup_time = 0.0
        self._notified_revision: int | None = None  # the file's, at the last notification
        self._summaries: dict[bytes, ActionSummary] = {}  # a cache, by the record's line
        self._listeners: list[Callable[[Scene], object]] = []
        self._stopping = threading.Event()
        self._closing = ExitStack()
        self._closing.callback(lambda: self.session.close())

    def __enter__(self) -> Self:
        if self._board:
            thread = threading.Thread(target=self._sync_until_stopped, daemon=True)
            thread.start()
            # A sync that is stuck on a dead board is safe to abandon, so quitting need not wait.
            self._closing.callback(thread.join, 2)
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._closing.close()

    def link_status(self) -> tuple[bool, str]:
        """Return whether a board is connected, and the link's state in words."""
        return (self._board.connected, self._board.state) if self._board else (False, "offline")

    def is_board_unreachable(self) -> bool:
        """Return whether syncing is on but failing, so that the board's actions cannot arrive."""
        return bool(self._board and self._board.problem and not self._board.synced_elsewhere)

    def subscribe(self, listener: Callable[[Scene], object]) -> None:
        """Add a listener, which `poll` and `act` call with each new Scene."""
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[Scene], object]) -> None:
        self._listeners.remove(listener)

    def poll(self) -> None:
        """Notify the listeners if anything else has written to the file since the last time."""
        if self._board and self._board.path != self.session.campaign.path:
            self._switch_to(self._board.path)  # the sync thread has followed the board
        self._follow_current_campaign()
        if self.session.campaign.revision() != self._notified_revision:
            self._notify_listeners()

    def _follow_current_campaign(self) -> None:
        """Switch campaign if a command has made another one current."""
        if not self._current_path or time.monotonic() < self._next_lookup_time:
            return
        self._next_lookup_time = time.monotonic() + _LOOKUP_SECONDS
        path = paths.campaign_path(None)
        if path == self._current_path or is_missing_or_empty(path):
            return
        self._current_path = path
        if path.resolve() == self.session.campaign.path.resolve():
            return
        self._switch_to(path)
        if self._board:
            # The DM chose this campaign, so the board's must not replace it while it is blank.
            self._board = BackgroundSync(path, self._port, follows=True, keep_blank=True)
        self.news.put(f"The current campaign is now {path}. This screen follows it.")

    def _switch_to(self, path: Path) -> None:
        old_session = self.session
        self.session = Session(Campaign.open(path))
        old_session.close()
        self._notified_revision = None

    def act(self, operation: Callable[[Session], T]) -> T:
        """Call `operation` with the session, notify the listeners, and return its result."""
        result = operation(self.session)
        self._notify_listeners()
        return result

    def _notify_listeners(self) -> None:
        self._notified_revision = self.session.campaign.revision()
        scene = self.scene()
        for listener in self._listeners:
            listener(scene)

    def scene(self) -> Scene:
        campaign = self.session.campaign
        with campaign.transaction(write=False):
            cached = self._summaries
            self._summaries = {}
            feed = []
            for entry in islice(backwards(campaign), FEED_LENGTH):
                # A line is a safe key, since it starts with a checksum of all history before it.
                line = entry.record.line
                self._summaries[line] = cached.get(line) or summarize(entry.story())
                feed.append(self._summaries[line]._replace(undone=entry.undone))
            ledger = campaign.ledger()
            secrets = secrets_of(campaign, ledger.table, ledger.head - FEED_LENGTH)
            secret_summaries = [action._replace(number=secret.after) for secret, action in secrets]
            return Scene(
                ledger, self.session.library(), feed, campaign.unsent_count(), secret_summaries
            )

    def _sync_until_stopped(self) -> None:
        while board := self._board:
            try:
                self._sync_until_replaced(board)
            finally:
                board.close()
            if self._stopping.is_set():
                return

    def _sync_until_replaced(self, board: BackgroundSync) -> None:
        """Keep syncing until told to stop, or until the screen switches to another campaign."""
        is_last_poll = False
        while not is_last_poll:
            # Poll once more after that, to send the DM's last actions.
            is_last_poll = self._stopping.wait(_POLL_SECONDS) or board is not self._board
            if is_last_poll and not board.connected:
                break
            if report := board.poll():
                for sentence in report.sentences():
                    self.news.put(sentence)
