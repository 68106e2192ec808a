"""The latest actions as the players know them, kept up to date as a campaign grows."""

from hitdice.campaign.history import is_correction
from hitdice.campaign.store import Campaign
from hitdice.core.players.actions import KnownAction, known_action
from hitdice.core.players.history import RENAME_CODE, KnownHistory
from hitdice_rules.ledger import Ledger
from hitdice_rules.story import Story
from hitdice_rules.table import Creature

# How many records the feed covers. The longest round of the step game has about 130.
FEED_RECORDS = 200


class Feed:
    """The actions in a campaign's last FEED_RECORDS records. Call `update` after each change."""

    def __init__(self, campaign: Campaign, foe_dice: bool) -> None:
        self.campaign = campaign
        self.foe_dice = foe_dice  # whether the players see the foes' dice
        self.actions: list[KnownAction] = []  # oldest first
        self.current: KnownAction | None = None  # the newest action, unless it is out of date
        self._involved: set[str] = set()  # the ids of the creatures in `current`
        with campaign.transaction(write=False):
            self._read_again()

    def update(self) -> None:
        """Read the new records, or read all of them again if the past has changed."""
        with self.campaign.transaction(write=False):
            if not self._read_new_records():
                self._read_again()
        oldest = self.ledger.head - FEED_RECORDS
        self.actions = [action for action in self.actions if action.number > oldest]
        if not self.actions:
            self.current = None

    def _read_new_records(self) -> bool:
        """Add the records after the ledger's head. Return False if that is not enough."""
        campaign, ledger = self.campaign, self.ledger
        last_start, head = campaign.stretches()[-1]
        is_continued = (
            last_start <= ledger.head <= head <= ledger.head + FEED_RECORDS
            and campaign.id == ledger.campaign
            and campaign.chain_at(ledger.head) == ledger.chain
        )
        if not is_continued:
            return False
        for line, _ in campaign.rows(ledger.head + 1, head):
            record = ledger.read(line)
            if is_correction(record) or record.code == RENAME_CODE:
                return False
            self._add(self._history.story(record, ledger.table))
            ledger.append(record)
        return True

    def _read_again(self) -> None:
        self.ledger: Ledger = self.campaign.ledger()
        after = max(0, self.ledger.head - FEED_RECORDS)
        self._history = KnownHistory(self.campaign, self.ledger.table, after)
        self.actions = []
        self.current = None
        self.room_names: dict[int, str] = {}
        for entry, story in self._history.entries():
            if entry.gap:
                self.current = None
            if story:
                self._add(story)
        if self.campaign.stretches()[-1][0] == self.ledger.head:  # the newest actions are missing
            self.current = None
        if self.ledger.table.room not in (0, *self.room_names):
            self.room_names = self._history.room_names(self.ledger.head)

    def _add(self, story: Story) -> None:
        if story.verb == "enter":
            self.room_names[story.answer("room")] = story.answer("name")
        if action := known_action(story, self.foe_dice):
            self.actions.append(action)
            self.current = action
            creatures = [story.actor, *story.targets, *(owner for owner, _ in story.changed)]
            self._involved = {one.id for one in creatures if isinstance(one, Creature)}
        elif self._outdates_current(story):
            self.current = None

    def _outdates_current(self, story: Story) -> bool:
        """Return whether a hidden action makes the current action's result old or untrue.

        It does if it removes a creature, changes the day, declares for the next round, or sets
        more than the gold of a creature in the current action.
        """
        return bool(story.removed) or any(
            changes.keys() & {"day", "order"}
            or (
                story.verb == "set"
                and getattr(owner, "id", None) in self._involved
                and changes.keys() != {"gold"}
            )
            for owner, changes in story.changed
        )
