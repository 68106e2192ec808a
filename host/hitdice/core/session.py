"""The entry point for front ends: opens a campaign, takes actions, and syncs before and after.

with open_session(Target()) as session:
    story = session.do("foe", ["Owlbear"])
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from hitdice.campaign import paths
from hitdice.campaign.database import HOW_TO_START, NoCampaign, is_missing_or_empty
from hitdice.campaign.library import Library
from hitdice.campaign.store import LAPTOP_UNDO_DEPTH, Campaign, new_id
from hitdice.core.draft import Draft
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.transport.ports import attached_boards
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.story import Story, tell
from hitdice_rules.table import Table

# These are imported only when needed. Without a board, that saves a command 50 ms.
if TYPE_CHECKING:
    from hitdice.rerun.amend import Amendment
    from hitdice.sync.oneshot import OneShotSync


class Target(NamedTuple):
    """The campaign to open and the board to sync with.

    If `campaign` is None, the current campaign is used. If `port` is None, the only attached board
    is used.
    """

    campaign: str | None = None
    port: str | None = None
    offline: bool = False
    warn: Callable[[str], object] = lambda _: None  # receives the messages from a sync
    confirm: Callable[[str], bool] | None = None  # asks the DM yes or no; None with no terminal

    @property
    def path(self) -> Path:
        return paths.campaign_path(self.campaign)

    def new_path(self) -> Path:
        """Return the path for a new campaign.

        That is the target's path if it was named or is vacant, or else an unused path in the data
        folder.
        """
        usable = self.campaign or is_missing_or_empty(self.path)
        return self.path if usable else paths.unused_path(data_folder(), "campaign")


class Session:
    """An open campaign, and the board to sync it with, if there is one.

    Its methods raise `Refused` when the rules refuse an action, and `Problem` for other failures.
    """

    def __init__(self, campaign: Campaign, board: "OneShotSync | None" = None) -> None:
        self.campaign = campaign
        self._board = board
        self._ledger: Ledger | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._board:
            self._board.close()
        self.campaign.close()

    @property
    def ledger(self) -> Ledger:
        """Return the ledger as of opening, or of this session's last change. Do not modify it."""
        if not self._ledger:
            self._ledger = self.campaign.ledger()
        return self._ledger

    @property
    def table(self) -> Table:
        return self.ledger.table

    def library(self) -> Library:
        return Library(self.campaign.library())

    @contextmanager
    def draft(self, asking: bool = False) -> Iterator[Draft]:
        """Yield a draft, then save its actions and sync. If the block raises, nothing is saved.

        Other commands wait for the block to end, unless it is `asking` a person for faces. In that
        case its actions are rerun after any that were saved meanwhile, so read `draft.stories` only
        after the block.
        """
        with nullcontext() if asking else self.campaign.transaction():
            draft = Draft(self.campaign)
            yield draft
            if not (draft.stories or draft.secrets):
                return
            ledger = draft.save()
        self._ledger = ledger
        self.sync()

    def do(
        self, verb: str, args: list[Any] | dict[str, Any] | None = None, dice: Dice | None = None
    ) -> Story:
        """Take and save one action. It is refused if any faces in `dice` are left over."""
        with self.draft() as draft:
            draft.do(verb, args, dice)
            if dice:
                dice.finish()
        return draft.stories[0]

    def do_secretly(self, verb: str, args: list[Any], dice: Dice | None = None) -> Story:
        """Make and save a roll or a note for the DM alone. See `Draft.do_secretly`."""
        with self.draft() as draft:
            return draft.do_secretly(verb, args, dice or Dice())

    def amend(
        self,
        number: int,
        rolls: list[list[int]] | None,
        save: bool = True,
        args: list[Any] | None = None,
    ) -> tuple["Amendment", Story]:
        """Correct the rolls or args of action `number`, or with `save` false only preview that.

        See `hitdice.rerun.amend`.
        """
        from hitdice.rerun.amend import amend

        with self.campaign.transaction(write=save):
            ledger = self.campaign.ledger()
            amendment = amend(self.campaign, number, rolls, new_id(), args)
            story = tell(amendment.record, ledger.table.copy())
            if save:
                self.campaign.append(ledger, [amendment.record])
                self._ledger = ledger
        if save:
            self.sync()
        return amendment, story

    def undo(self) -> Story:
        with self.draft() as draft:
            return draft.undo()

    def redo(self) -> Story:
        with self.draft() as draft:
            return draft.redo()

    def sync(self) -> None:
        """Sync with the board, if there is one. A failure causes only a warning."""
        if self._board:
            self._board.try_sync(keep_blank=True)
            self._ledger = None


def open_session(target: Target, sync: bool = True, changing: bool = False) -> Session:
    """Open the target's campaign, or else an attached board's. Raise NoCampaign if neither exists.

    The board's campaign replaces a blank one, unless the caller is `changing` the campaign: the
    change would then go into a campaign that the DM did not choose.
    """
    path = target.path
    board = _board_sync(target, path) if sync else None
    try:
        if board:
            if not is_missing_or_empty(path):
                Campaign.open(path).close()  # a wrong file is an error, not a warning
            board.try_sync(keep_blank=changing)
        if not target.campaign and is_missing_or_empty(path):
            raise NoCampaign("There is no campaign yet.", HOW_TO_START)
        return Session(Campaign.open(path), board)
    except BaseException:
        if board:
            board.close()
        raise


@contextmanager
def any_session(target: Target, sync: bool = True) -> Iterator[Session | None]:
    """Yield a session, or None if there is no campaign, for work that does not need one.

    A missing campaign is fetched from a board only if the target names that board's port.
    """
    session = None
    if (sync and target.port and not target.offline) or not is_missing_or_empty(target.path):
        with suppress(NoCampaign):
            session = open_session(target, sync)
    with session or nullcontext():
        yield session


def create_campaign(
    target: Target, game: str, house_rules: dict[str, str] | None = None, advanced: bool = False
) -> Session:
    """Create a campaign in a new file. It becomes the current one unless the target names it."""
    start = Ledger.start(game, new_id(10), house_rules, advanced, LAPTOP_UNDO_DEPTH, usual=True)
    path = target.new_path()
    campaign = Campaign.create(path, start)
    try:
        if not target.campaign:
            paths.make_current(path)
    except Problem:
        campaign.close()
        raise
    board = _board_sync(target, path)
    if board:
        board.try_sync(keep_blank=True)
    return Session(campaign, board)


def _board_sync(target: Target, path: Path) -> "OneShotSync | None":
    """Return a OneShotSync for the target's board, or None if offline or there is no board."""
    if target.offline or not (target.port or attached_boards()):
        return None
    from hitdice.sync.oneshot import OneShotSync

    return OneShotSync(path, target.port, target.warn, target.confirm)
