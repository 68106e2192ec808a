"""The one door for commands: open the campaign, act on it, and sync before and after.

with open_session(args) as session:
    story = session.do("foe", ["Owlbear"])
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from hitdice import output
from hitdice.campaign import places
from hitdice.campaign.database import NoCampaign, is_vacant
from hitdice.campaign.draft import Draft
from hitdice.campaign.store import UNDO_DEPTH, Campaign, new_id
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.ports import attached
from hitdice_rules.ledger import Ledger

if TYPE_CHECKING:
    from argparse import Namespace

    from hitdice.sync.visit import Visit
    from hitdice_rules.dice import Dice
    from hitdice_rules.story import Story

__all__ = ["NoCampaign", "Session", "create_campaign", "new_campaign_path", "open_session"]


class Session:
    """An open campaign. Rules refuse with `Refused`, and everything else fails with `Problem`."""

    def __init__(self, campaign: Campaign, visit: Visit | None = None) -> None:
        self.campaign = campaign
        self._visit = visit
        self._ledger: Ledger | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._visit:
            self._visit.close()
        self.campaign.close()

    @property
    def ledger(self) -> Ledger:
        """As of opening, or of this session's last change. Only to be read."""
        if not self._ledger:
            self._ledger = self.campaign.ledger()
        return self._ledger

    @property
    def table(self) -> Any:
        return self.ledger.table

    def refresh(self) -> None:
        """Take in what other processes have written."""
        self._ledger = None

    @contextmanager
    def draft(self, asking: bool = False) -> Iterator[Draft]:
        """Save all that the block does, then sync. If the block raises, nothing is saved.

        Other commands wait for the block to end, unless it is `asking` a person for faces. Then
        its actions go on top of whatever happened meanwhile, so read `draft.stories` afterwards.
        """
        with nullcontext() if asking else self.campaign.transaction():
            draft = Draft(self.campaign)
            yield draft
            if not draft.stories:
                return
            ledger = draft.save()
        self._ledger = ledger
        self.sync()

    def do(
        self, verb: str, args: list[Any] | dict[str, Any] | None = None, dice: Dice | None = None
    ) -> Story:
        """One action. Faces left over in `dice` refuse it."""
        with self.draft() as draft:
            draft.do(verb, args, dice)
            if dice:
                dice.finish()
        return draft.stories[0]

    def undo(self, count: int = 1) -> list[Story]:
        with self.draft() as draft:
            for _ in range(count):
                draft.undo()
        return draft.stories

    def redo(self, count: int = 1) -> list[Story]:
        with self.draft() as draft:
            for _ in range(count):
                draft.redo()
        return draft.stories

    def sync(self) -> None:
        """Bring the board up to date, if there is one. Trouble is only a warning."""
        if self._visit:
            self._visit.try_sync()
            self.refresh()


def open_session(
    args: Namespace, sync: bool = True, warn: Callable[[str], None] = output.note
) -> Session:
    """The campaign that `args` names, or else an attached board's. Raises NoCampaign."""
    path = places.campaign_path(args.campaign)
    visit = _visit(args, path, warn) if sync else None
    try:
        if visit:
            if not is_vacant(path):
                Campaign.open(path).close()  # a wrong file is an error, not a warning
            visit.try_sync()
        if not args.campaign and is_vacant(path):
            raise NoCampaign(
                "There is no campaign yet.",
                "Start one with `hitdice new --game pool`, or fetch a board's with `hitdice sync`.",
            )
        return Session(Campaign.open(path), visit)
    except BaseException:
        if visit:
            visit.close()
        raise


def new_campaign_path(args: Namespace) -> Path:
    """The file that -c names, or else an unused one in the data folder."""
    path = places.campaign_path(args.campaign)
    if args.campaign or is_vacant(path):
        return path
    return places.unused_path(data_folder(), "campaign")


def create_campaign(
    args: Namespace,
    game: str,
    house_rules: dict[str, str] | None = None,
    advanced: bool = False,
    warn: Callable[[str], None] = output.note,
) -> Session:
    """Start a campaign in a file of its own. Without -c it becomes the current one."""
    start = Ledger.start(game, new_id(10), house_rules, advanced, UNDO_DEPTH)
    path = new_campaign_path(args)
    campaign = Campaign.create(path, start)
    try:
        if not args.campaign:
            places.make_current(path)
    except Problem:
        campaign.close()
        raise
    session = Session(campaign, _visit(args, path, warn))
    if session._visit:
        session._visit.try_sync(newborn=True)
    return session


def _visit(args: Namespace, path: Path, warn: Callable[[str], None]) -> Visit | None:
    if args.offline or not (args.port or attached()):
        return None
    from hitdice.sync.visit import Visit

    return Visit(path, args.port, warn)
