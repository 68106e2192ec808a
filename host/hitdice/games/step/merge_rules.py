"""How the step game's fields and actions are treated in a merge and in a check of history."""

from typing import Any

from hitdice.campaign.merge_rules import MergeRules
from hitdice_rules.step.equipment import weapon_named
from hitdice_rules.step.words import plan_text
from hitdice_rules.story import Story


class StepMergeRules(MergeRules):
    totals = MergeRules.totals | {"round", "gold"}
    collections = MergeRules.collections | {"items", "poisoned", "doses", "traits"}
    bookkeeping = MergeRules.bookkeeping | {"blows", "fired"}
    field_words = MergeRules.field_words | {"size": "full die", "plan": "declaration"}
    events = MergeRules.events | {
        "loot": "The party shared out {1:,} gold in room {0} on the board too"
    }

    def looted(self, story: Story) -> int:
        return story.answer("gold") if story.verb == "loot" else 0

    def readable(self, table: Any, field: str, value: Any) -> Any:
        """Return the field's value, with a plan written as text that names its targets."""
        if field == "plan" and value:
            return plan_text(table, value, True).replace("→", "at")
        return super().readable(table, field, value)

    def toggled(self, story: Story) -> bool | None:
        """Return whether a `silver` action made the weapon silver, or None for other actions."""
        if story.verb != "silver":
            return None
        return "silver" not in weapon_named(story.answer("creature"), story.answer("item")).tags
