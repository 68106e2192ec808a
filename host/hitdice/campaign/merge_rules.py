"""The facts about a game that merging and verifying a history depend on.

A merge reruns the laptop's actions after the board's, and compares each action's effects with its
original effects. These rules say how to compare them.
"""

from typing import Any

from hitdice.addons import AddonPart, addon_of
from hitdice.campaign.library import group_text
from hitdice_rules.game import Game
from hitdice_rules.story import Story
from hitdice_rules.table import Table


class MergeRules(AddonPart):
    """The default merge rules. A game's add-on may supply a subclass."""

    # Fields that are compared by the amount added, whatever their value was before.
    totals = {"treasure", "day"}
    # List fields, which are compared by the elements gained and lost.
    collections = {"conditions", "choices", "floor", "pack", "waiting"}
    # Fields whose changes do not count as effects. `peopled` says that there has been a creature.
    bookkeeping = {"peopled", "visited", "order", "resolving", "timers"}
    # The table's fields that track whose turn it is. Records before format 3 do not change them.
    order_of_play: set[str] = set()
    # What a message calls a field whose own name would be unclear.
    field_words = {
        "floor": "items on the floor",
        "pack": "party's pack",
        "waiting": "waiting foes",
        "treasure": "gold in the room",
    }
    # Events that count once if both the laptop and the board recorded them. Each key is the first
    # item of what `rerun.context.event_of` returns, usually a verb. Its value is the reason that is
    # shown for setting the duplicate aside, with the other items in place of {0} and {1}. Two
    # actions are duplicates if all items match, so add to `event_of` whatever tells them apart.
    events = {
        "day": "A new day was begun on the board too",
        "enter": "The party entered room {0} on the board too",
        "leave": "The party left the dungeon on the board too",
    }

    @staticmethod
    def of(game: Game) -> "MergeRules":
        return (addon_of(game).merge_rules or MergeRules)(game)

    def looted(self, story: Story) -> int:
        """Return the gold that the action adds to the party's loot."""
        return 0

    def readable(self, table: Table, field: str, value: Any) -> Any:
        """Return a field's value, with text in place of any ids or groups of foes."""
        return [group_text(group) for group in value] if field == "waiting" else value

    def toggled(self, story: Story) -> bool | None:
        """Return True if the action switches something on, False if off, and otherwise None."""
        return None
