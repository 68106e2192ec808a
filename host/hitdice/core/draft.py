"""Actions that are saved together or not at all."""

from typing import Any

from hitdice.campaign import shelf
from hitdice.campaign.store import Campaign, new_id
from hitdice.core.face_source import fresh_dice
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import Record
from hitdice_rules.story import Story, tell
from hitdice_rules.table import Table


class Draft:
    """`ledger` and `table` show the actions so far. A refused one leaves the draft as it was."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.ledger = campaign.ledger()
        self._base = (self.ledger.head, self.ledger.chain)
        self.stories: list[Story] = []
        self.secrets: list[Story] = []

    @property
    def table(self) -> Table:
        return self.ledger.table

    def do(
        self, verb: str, args: list[Any] | dict[str, Any] | None = None, dice: Dice | None = None
    ) -> Story:
        game = self.ledger.game
        args = game.action(verb).args_in_order(args) if isinstance(args, dict) else args or []
        game.guard_lost_fight(self.table, verb, args)
        return self._add(self.ledger.perform(verb, args, dice or fresh_dice(), new_id()))

    def do_secretly(self, verb: str, args: list[Any], dice: Dice) -> Story:
        """A roll or a note for the DM alone. It stays out of the history, so no board gets it."""
        record = self.ledger.perform(verb, args, dice, new_id())
        record.changes = []  # such as whose turn it is, which the players would see
        self.secrets.append(tell(record.seal(0), self.table.copy()))
        return self.secrets[-1]

    def trial(self) -> "Draft":
        """Another, of the campaign as it is saved."""
        return Draft(self._campaign)

    def undo(self) -> Story:
        return self._add(self.ledger.undo(self._fetch, new_id()))

    def redo(self) -> Story:
        return self._add(self.ledger.redo(self._fetch, new_id()))

    def _add(self, record: Record) -> Story:
        # Read back from its line, so that the table holds just what every later replay will.
        record = self.ledger.read(record.line)
        self.stories.append(tell(record, self.table.copy()))
        self.ledger.append(record)
        return self.stories[-1]

    def _fetch(self, number: int) -> Record | None:
        index = number - self._base[0] - 1
        return self.stories[index].record if index >= 0 else self._campaign.fetch(number)

    def save(self) -> Ledger:
        """Store the actions, and give the campaign's ledger after them."""
        campaign = self._campaign
        with campaign.transaction():
            ledger = campaign.ledger()
            if (ledger.head, ledger.chain) == self._base:
                campaign.append(ledger, [story.record for story in self.stories])
            else:
                from hitdice.rerun.merge import rerun_draft

                self.stories = rerun_draft(campaign, ledger, self.stories)
            for story in self.secrets:
                shelf.keep_secret(campaign, story)
        return ledger
