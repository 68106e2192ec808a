"""How the pool game's fields and actions are treated in a merge and in a check of history."""

from typing import Any

from hitdice.campaign.merge_rules import MergeRules
from hitdice_rules.story import Story


class PoolMergeRules(MergeRules):
    totals = MergeRules.totals | {"xp", "gold", "haul", "cast", "restored"}
    collections = MergeRules.collections | {"items"}
    order_of_play = {"round", "acted", "first_side", "replying"}
    bookkeeping = MergeRules.bookkeeping | order_of_play | {"fell"}
    field_words = MergeRules.field_words | {
        "cast": "fireballs used",
        "restored": "restorations used",
        "answer": "answer to beseeching",
        "master": "Master Player",
    }
    events = MergeRules.events | {
        "loot": "The party looted {1:,} gold in room {0} on the board too"
    }

    def readable(self, table: Any, field: str, value: Any) -> Any:
        """Return the field's value, with the Master Player's name in place of an id."""
        if field == "master" and value:
            master = table.find(value)
            return master.name if master else "a new character"
        return super().readable(table, field, value)

    def looted(self, story: Story) -> int:
        """Return the gold that a `loot` or `end` action added to the party's haul."""
        table: Any = story.table
        haul = story.after(table).get("haul")
        return haul - table.haul if haul and story.verb in ("loot", "end") else 0
