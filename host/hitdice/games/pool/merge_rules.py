"""What a merge and a check of the history need to know of the pool game."""

from typing import Any

from hitdice.campaign.merge_rules import MergeRules
from hitdice_rules.story import Story


class PoolMergeRules(MergeRules):
    totals = MergeRules.totals | {"xp", "gold", "haul", "cast", "restored"}
    collections = MergeRules.collections | {"items"}
    order_of_play = {"round", "acted", "first_side", "replying"}
    bookkeeping = MergeRules.bookkeeping | order_of_play | {"fell"}
    events = MergeRules.events | {
        "leave": "The table left the dungeon too",
        "loot": "The table looted {1:,} gold in room {0} too",
    }

    def looted(self, story: Story) -> int:
        table: Any = story.table
        haul = story.after(table).get("haul")
        return haul - table.haul if haul and story.verb in ("loot", "end") else 0
