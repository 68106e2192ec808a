"""What a command is run with: which campaign it is for, and how to show what it did."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from hitdice.campaign.database import is_vacant
from hitdice.cli import narration, output
from hitdice.cli.table import print_table
from hitdice.core.batch import Batch
from hitdice.core.face_source import FaceSource
from hitdice.core.session import Session, Target, open_session
from hitdice.core.views import summary

if TYPE_CHECKING:
    from hitdice.core.live import LiveCampaign


class Call(NamedTuple):
    """With `json`, `output.say` prints nothing, and what the command returns is printed instead."""

    target: Target
    json: bool

    def open(self, sync: bool = True, changing: bool = False) -> Session:
        """The campaign, brought up to date with the board if there is one. See `open_session`."""
        return open_session(self.target, sync, changing)

    def live(self) -> "LiveCampaign":
        """With no campaign yet, the board's is fetched first. Otherwise it opens at once."""
        from hitdice.core.live import LiveCampaign

        with self.open(sync=is_vacant(self.target.path)) as session:
            path = session.campaign.path
        return LiveCampaign(path, self.target.port, self.target.offline, not self.target.campaign)

    @contextmanager
    def batch(self, dice: list[int] | None = None) -> Iterator[Batch]:
        """Save and show what the block does. If it raises, nothing is saved."""
        with self.open(changing=True) as session, self.batch_in(session, dice) as batch:
            yield batch

    @contextmanager
    def batch_in(self, session: Session, dice: list[int] | None) -> Iterator[Batch]:
        faces = FaceSource(dice, output.ask_until if output.interactive() else None)
        with Batch(session, faces, narration.print_action) as batch:
            yield batch
        if self.json:
            output.print_json(
                {"actions": [one.as_json() for one in batch.saved]} | summary(session)
            )
        elif batch.shows_table:
            print_table(session)
        else:
            if batch.reminder:
                output.advise(batch.reminder)
            narration.print_next(session.ledger)
