"""Defines `Call`, through which a command opens its campaign and shows the actions it took."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from hitdice.campaign.database import is_missing_or_empty
from hitdice.cli import narration, output
from hitdice.cli.table import print_table
from hitdice.core.batch import Batch
from hitdice.core.face_source import FaceSource
from hitdice.core.session import Session, Target, open_session
from hitdice.core.views import table_data

if TYPE_CHECKING:
    from hitdice.core.live import LiveCampaign


class Call(NamedTuple):
    """The options that every command takes. It is the first argument of a `@command` function."""

    target: Target  # which campaign and which board to use
    json: bool  # --json: `output.say` prints nothing, and the command's return value is printed

    def open(self, sync: bool = True, changing: bool = False) -> Session:
        """Open the campaign, synced with the board if there is one. See `open_session`."""
        return open_session(self.target, sync, changing)

    def live(self) -> "LiveCampaign":
        """Return the campaign as a `LiveCampaign`, which syncs in the background.

        If there is no campaign yet, the board's is fetched first. Otherwise this does not wait for
        the board.
        """
        from hitdice.core.live import LiveCampaign

        with self.open(sync=is_missing_or_empty(self.target.path)) as session:
            path = session.campaign.path
        return LiveCampaign(path, self.target.port, self.target.offline, not self.target.campaign)

    @contextmanager
    def batch(self, dice: list[int] | None = None) -> Iterator[Batch]:
        """Open the campaign and yield a batch, whose actions are saved and shown after the block.

        If the block raises, nothing is saved. `dice` holds the faces of real dice, from --dice.
        """
        with self.open(changing=True) as session, self.batch_in(session, dice) as batch:
            yield batch

    @contextmanager
    def batch_in(self, session: Session, dice: list[int] | None) -> Iterator[Batch]:
        """Yield a batch as `batch` does, in a session that is already open."""
        faces = FaceSource(dice, output.ask_until if output.interactive() else None)
        with Batch(session, faces, narration.print_action) as batch:
            yield batch
        if self.json:
            output.print_json(
                {"actions": [action.as_json() for action in batch.saved]} | table_data(session)
            )
        elif batch.shows_table:
            print_table(session)
        else:
            if batch.reminder:
                output.advise(batch.reminder)
            narration.print_next(session.ledger)
