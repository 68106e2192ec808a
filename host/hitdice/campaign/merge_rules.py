"""What a merge and a check of the history need to know of a game."""

from typing import Any

from hitdice.addons import AddonPart, addon_of
from hitdice_rules.game import Game
from hitdice_rules.story import Story
from hitdice_rules.table import Table


class MergeRules(AddonPart):
    totals = {"treasure", "day"}  # adding the same to one is the same effect, whatever it stood at
    collections = {"conditions", "choices", "floor", "pack"}
    bookkeeping = {"peopled", "visited", "order", "resolving"}  # fields that are no effect
    order_of_play: set[str] = set()  # the table's fields for it that format 3 added
    # Actions of which two alike are one event, with the reason to give for the second.
    events = {"day": "The table began a new day too", "enter": "The table entered room {0} too"}

    @staticmethod
    def of(game: Game) -> "MergeRules":
        return (addon_of(game).merge_rules or MergeRules)(game)

    def looted(self, story: Story) -> int:
        """The gold that it adds to the party's."""
        return 0

    def readable(self, table: Table, field: str, value: Any) -> Any:
        """A field's value, with names in place of any ids."""
        return value

    def toggled(self, story: Story) -> bool | None:
        """If the action switches something on or off: whether that is now on."""
        return None
