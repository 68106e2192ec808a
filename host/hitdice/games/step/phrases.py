"""How the step game is typed and spoken of."""

from typing import Any

from hitdice.core.phrases import Phrases, Typed
from hitdice.suggested_commands import quoted
from hitdice_rules.step import declarations, rounds, words
from hitdice_rules.step.state import StepTable
from hitdice_rules.table import Creature


class StepPhrases(Phrases):
    sample = [
        ("add", [10, "Brand", ["+1 Sword", "Chain Mail", "Shield"]]),
        ("add", [8, "Mira", ["Crossbow", "Firebomb"]]),
        ("add", [8, "Odo", ["Great Axe", "Helmet"]]),
        ("foe", ["Werewolf"]),
        ("foe", ["Giant Toad"]),
        ("foe", ["Goblin Guard", 2]),
    ]
    helps = {"loot": "Share gold out among the party's purses.\nhitdice loot 120"}
    add_example = "add NAME --die d8"
    faces_in_pieces = "In a round, `resolve --one` takes one attack's."
    options = ("die", "state", "armour")
    ceilings = ("size", "skill_size", "will_size")

    def typed(self, table: StepTable, verb: str, args: list[Any]) -> list[Typed]:
        if verb == "declare":
            creature_id, deed, targets = args
            usual = deed == declarations.possible_declarations(table.get(creature_id))[0]
            return [Typed(verb, [creature_id, *targets], "" if usual else f"--with {quoted(deed)}")]
        return {
            "again": [Typed("declare", [], "--again")],
            "foes": [Typed("declare", [], "--foes")],
            "sunder": [Typed("sunder", args), Typed("sunder", args, "--no")],
            "rout": [Typed("flee", args), Typed("surrender", args)],
        }.get(verb) or super().typed(table, verb, args)

    def giving_up(self, table: Any, creature: Creature, verb: str) -> tuple[str, dict[str, Any]]:
        """It is the answer to broken morale, if that is the open choice."""
        if self.game.choice(table) == ("morale", creature):
            return "rout", {"creature": creature, "answer": verb}
        return super().giving_up(table, creature, verb)

    def question(self, kind: str) -> str:
        return words.question(kind)

    def occasion(self, table: StepTable, verb: str) -> str:
        blow = rounds.next_attack(table) if verb == "resolve" else None
        return f"{blow.attacker.name}'s {blow.weapon.name}" if blow else ""
