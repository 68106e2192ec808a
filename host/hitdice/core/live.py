"""A campaign to subscribe to: the file, and a thread that keeps it in step with the board."""

import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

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


@dataclass(frozen=True)
class Scene:
    """The campaign at one moment."""

    ledger: Ledger
    library: Library
    feed: list[ActionSummary]  # newest first
    unsent: int
    secrets: Sequence[ActionSummary] = ()  # each has the number of the action before it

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
        secrets = [one._replace(title=f"Secret: {one.title}") for one in reversed(self.secrets)]
        return sorted(secrets + self.feed, key=lambda one: -one.number)

    def recent_rolls(self) -> list[str]:
        return [action.expression for action in self.feed if action.expression][:3]


class LiveCampaign:
    """Actions only go into the file. The thread sends them on, as it does other commands'."""

    def __init__(
        self, path: Path, port: str | None = None, offline: bool = False, follows: bool = True
    ) -> None:
        """If it `follows`, it changes campaign when the players change the board's."""
        self.session = Session(Campaign.open(path))
        self.news: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._board = None if offline else BackgroundSync(path, port, follows)
        self._seen: int | None = None
        self._told: dict[bytes, ActionSummary] = {}
        self._listeners: list[Callable[[Scene], object]] = []
        self._stopping = threading.Event()
        self._closing = ExitStack()
        self._closing.callback(lambda: self.session.close())

    def __enter__(self) -> Self:
        if self._board:
            thread = threading.Thread(target=self._keep, args=(self._board,), daemon=True)
            thread.start()
            # A sync that is stuck on a dead board is safe to abandon, so quitting need not wait.
            self._closing.callback(thread.join, 2)
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._closing.close()

    def link(self) -> tuple[bool, str]:
        """Whether a board is connected, and the link's state in words."""
        return (self._board.connected, self._board.state) if self._board else (False, "offline")

    def is_adrift(self) -> bool:
        """Whether a board is looked for, and its actions cannot arrive."""
        return bool(self._board and self._board.problem and not self._board.shared)

    def subscribe(self, listener: Callable[[Scene], object]) -> None:
        """It is called from `poll`."""
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[Scene], object]) -> None:
        self._listeners.remove(listener)

    def poll(self) -> None:
        """Tell the listeners if anyone else has written since they were last told."""
        if self._board and self._board.path != self.session.campaign.path:
            old, self.session = self.session, Session(Campaign.open(self._board.path))
            old.close()
            self._seen = None
        if self.session.campaign.revision() != self._seen:
            self._tell()

    def act(self, deed: Callable[[Session], T]) -> T:
        result = deed(self.session)
        self._tell()
        return result

    def _tell(self) -> None:
        self._seen = self.session.campaign.revision()
        scene = self.scene()
        for listener in self._listeners:
            listener(scene)

    def scene(self) -> Scene:
        campaign = self.session.campaign
        with campaign.transaction(write=False):
            known, self._told, feed = self._told, {}, []
            for entry in islice(backwards(campaign), FEED_LENGTH):
                line = entry.record.line  # which starts with a checksum of all history before it
                self._told[line] = known.get(line) or summarize(entry.story())
                feed.append(self._told[line]._replace(undone=entry.undone))
            ledger = campaign.ledger()
            secrets = secrets_of(campaign, ledger.table, ledger.head - FEED_LENGTH)
            hidden = [action._replace(number=one.after) for one, action in secrets]
            return Scene(ledger, self.session.library(), feed, campaign.unsent(), hidden)

    def _keep(self, board: BackgroundSync) -> None:
        last_turn = False
        try:
            while not last_turn:
                # One more turn after quitting sends what the DM has only just done.
                last_turn = self._stopping.wait(_POLL_SECONDS)
                if last_turn and not board.connected:
                    break
                if report := board.poll():
                    for sentence in report.sentences():
                        self.news.put(sentence)
        finally:
            board.close()
