"""What a command is run with: which campaign it is for, and how to show what it did."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from hitdice.campaign.database import is_vacant
from hitdice.cli import narration, output
from hitdice.cli.table import print_table
from hitdice.core.faces import Faces
from hitdice.core.session import Session, Target, open_session
from hitdice.core.turn import Turn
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
    def turn(self, dice: list[int] | None = None) -> Iterator[Turn]:
        """Save and show what the block does. If it raises, nothing is saved."""
        with self.open(changing=True) as session, self.turn_in(session, dice) as turn:
            yield turn

    @contextmanager
    def turn_in(self, session: Session, dice: list[int] | None) -> Iterator[Turn]:
        faces = Faces(dice, output.ask_until if output.interactive() else None)
        with Turn(session, faces, narration.print_action) as turn:
            yield turn
        if self.json:
            output.print_json({"actions": [one.as_json() for one in turn.saved]} | summary(session))
        elif turn.shows_table:
            print_table(session)
        else:
            if turn.reminder:
                output.advise(turn.reminder)
            narration.print_next(session.ledger)
