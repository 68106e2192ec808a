"""What a merge and a check of the history need to know of a game."""

from typing import Any

from hitdice.addons import Addon
from hitdice_rules.story import Story
from hitdice_rules.table import Table


class Records(Addon):
    MODULE = "records"
    totals = {"treasure", "day"}  # adding the same to one is the same effect, whatever it stood at
    collections = {"conditions", "choices"}
    bookkeeping = {"peopled", "visited", "order", "resolving"}  # fields that are no effect
    # Actions of which two alike are one event, with the reason to give for the second.
    events = {"day": "The table began a new day too", "enter": "The table entered room {0} too"}

    def looted(self, story: Story) -> int:
        """The gold that it adds to the party's."""
        return 0

    def as_first_released(self, verb: str, changes: list[Any], table: Table) -> list[Any]:
        """An action's changes as release 1.0 made them, if its rule has been corrected since."""
        return changes
