"""A draft: actions that are taken on a copy of the table, then saved together or not at all."""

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
    """Actions that are not yet saved.

    `ledger` and `table` include the actions so far. A refused action leaves the draft unchanged.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.ledger = campaign.ledger()
        self._base = (self.ledger.head, self.ledger.chain)  # where the draft began
        self.stories: list[Story] = []
        self.secrets: list[Story] = []

    @property
    def table(self) -> Table:
        return self.ledger.table

    def do(
        self, verb: str, args: list[Any] | dict[str, Any] | None = None, dice: Dice | None = None
    ) -> Story:
        """Take an action, with its args in order or by name. By default the laptop rolls."""
        game = self.ledger.game
        if isinstance(args, dict):
            args = game.action(verb).args_in_order(args)
        elif not args:
            args = []
        game.guard_lost_fight(self.table, verb, args)
        return self._add(self.ledger.perform(verb, args, dice or fresh_dice(), new_id()))

    def do_secretly(self, verb: str, args: list[Any], dice: Dice) -> Story:
        """Make a roll or a note for the DM alone.

        It stays out of the history, so no board receives it.
        """
        record = self.ledger.perform(verb, args, dice, new_id())
        record.changes = []  # the players would see any change, such as whose turn it is
        self.secrets.append(tell(record.seal(0), self.table.copy()))
        return self.secrets[-1]

    def note_secretly(self, text: str, rolls: list[list[int]]) -> Story:
        """Make a secret note of any length, with the rolls that led to it."""
        code = self.ledger.game.action("note").code
        record = Record(self.ledger.head + 1, code, [text], rolls, [], 0, new_id())
        self.secrets.append(tell(record.seal(0), self.table.copy()))
        return self.secrets[-1]

    def fresh_draft(self) -> "Draft":
        """Return a new, empty draft of the campaign as saved, without this draft's actions."""
        return Draft(self._campaign)

    def undo(self) -> Story:
        return self._add(self.ledger.undo(self._fetch, new_id()))

    def redo(self) -> Story:
        return self._add(self.ledger.redo(self._fetch, new_id()))

    def _add(self, record: Record) -> Story:
        # Parse the record's own line, so that the table is exactly what a later replay will make.
        record = self.ledger.read(record.line)
        self.stories.append(tell(record, self.table.copy()))
        self.ledger.append(record)
        return self.stories[-1]

    def _fetch(self, number: int) -> Record | None:
        """Return the record with this number, from the draft or else from the campaign."""
        index = number - self._base[0] - 1
        return self.stories[index].record if index >= 0 else self._campaign.fetch(number)

    def save(self) -> Ledger:
        """Store the actions, and return the campaign's ledger after them.

        If the campaign has changed since the draft began, the actions are rerun on the new table.
        """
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
