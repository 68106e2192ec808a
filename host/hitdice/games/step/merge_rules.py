"""What a merge and a check of the history need to know of the step game."""

from typing import Any

from hitdice.campaign.merge_rules import MergeRules
from hitdice_rules.step.equipment import weapon_named
from hitdice_rules.step.words import plan_text
from hitdice_rules.story import Story


class StepMergeRules(MergeRules):
    totals = MergeRules.totals | {"round", "gold"}
    collections = MergeRules.collections | {"items", "poisoned", "doses", "traits"}
    bookkeeping = MergeRules.bookkeeping | {"blows", "fired"}
    events = MergeRules.events | {"loot": "The table shared out {1:,} gold in room {0} too"}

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
