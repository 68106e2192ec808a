"""What a merge and a check of the history need to know of the step game."""

from typing import Any

from hitdice.campaign.games import Records as Plain
from hitdice_rules.step.equipment import weapon_named
from hitdice_rules.step.words import plan_text
from hitdice_rules.story import Story


class Records(Plain):
    totals = Plain.totals | {"round", "gold"}
    collections = Plain.collections | {"items", "poisoned", "doses", "traits"}
    bookkeeping = Plain.bookkeeping | {"blows", "fired"}
    events = Plain.events | {"loot": "The table shared out {1:,} gold in room {0} too"}

    def looted(self, story: Story) -> int:
        return story.answer("gold") if story.verb == "loot" else 0

    def readable(self, table: Any, field: str, value: Any) -> Any:
        return (
            plan_text(table, value, True).replace("→", "at") if field == "plan" and value else value
        )

    def toggled(self, story: Story) -> bool | None:
        if story.verb != "silver":
            return None
        return "silver" not in weapon_named(story.answer("creature"), story.answer("item")).tags
