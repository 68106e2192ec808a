"""What the DM screen looks at and acts on: the campaign file, and a thread that keeps it synced."""

import queue
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self

from hitdice.campaign.history import backwards
from hitdice.campaign.store import Campaign
from hitdice.library import Library, Room
from hitdice.narration import told
from hitdice.session import Session
from hitdice.sync.keeper import Keeper
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger

FEED_LENGTH = 50
_POLL_SECONDS = 0.03


@dataclass(frozen=True)
class Scene:
    """The campaign at one moment."""

    ledger: Ledger
    library: Library
    feed: list[dict[str, Any]]  # newest first: `told`, with `undone` added
    unsent: int

    @property
    def game(self) -> Game:
        return self.ledger.game

    @property
    def table(self) -> Any:
        return self.ledger.table

    @property
    def room(self) -> Room | None:
        return self.library.rooms.get(self.table.room)

    def recent_rolls(self) -> list[str]:
        rolls = [action for action in self.feed if action["action"] in ("roll", "expression")]
        return [action["title"].removeprefix("Roll ") for action in rolls[:3]]


class Desk:
    """Actions only go into the file. The thread sends them on, as it does other commands'."""

    def __init__(self, path: Path, port: str | None = None, offline: bool = False) -> None:
        self.session = Session(Campaign.open(path))
        self.news: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._keeper = None if offline else Keeper(path, port)
        self._seen: int | None = None
        self._told: dict[bytes, dict[str, Any]] = {}
        self._stopping = threading.Event()
        self._closing = ExitStack()
        self._closing.callback(self.session.close)

    def __enter__(self) -> Self:
        if self._keeper:
            thread = threading.Thread(target=self._keep, args=(self._keeper,), daemon=True)
            thread.start()
            # A sync that is stuck on a dead board is safe to abandon, so quitting need not wait.
            self._closing.callback(thread.join, 2)
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._closing.close()

    def link(self) -> tuple[bool, str]:
        """Whether a board is connected, and the link's state in words."""
        return (self._keeper.connected, self._keeper.state) if self._keeper else (False, "offline")

    def changed(self) -> bool:
        """Whether the thread or another command has written since the last `scene`."""
        return self.session.campaign.revision() != self._seen

    def scene(self) -> Scene:
        campaign = self.session.campaign
        self._seen = campaign.revision()
        with campaign.transaction(write=False):
            known, self._told, feed = self._told, {}, []
            for entry in islice(backwards(campaign), FEED_LENGTH):
                line = entry.record.line  # which starts with a checksum of all history before it
                self._told[line] = known.get(line) or told(entry.story())
                feed.append(self._told[line] | {"undone": entry.undone})
            return Scene(campaign.ledger(), Library(campaign.library()), feed, campaign.unsent())

    def _keep(self, keeper: Keeper) -> None:
        last_turn = False
        try:
            while not last_turn:
                # One more turn after quitting sends what the DM has only just done.
                last_turn = self._stopping.wait(_POLL_SECONDS)
                if last_turn and not keeper.connected:
                    break
                if report := keeper.poll():
                    for sentence in report.sentences():
                        self.news.put(sentence)
        finally:
            keeper.close()
