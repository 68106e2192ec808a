"""The step game's help texts, examples, demo fight and wording of suggested commands."""

from typing import Any

from hitdice.core.phrases import CommandParts, Phrases
from hitdice.suggested_commands import quoted
from hitdice_rules.step import declarations, rounds, words
from hitdice_rules.step.state import StepTable
from hitdice_rules.table import Creature


class StepPhrases(Phrases):
    demo_actions = [
        ("add", [10, "Brand", ["+1 Sword", "Chain Mail", "Shield"]]),
        ("add", [8, "Mira", ["Crossbow", "Firebomb"]]),
        ("add", [8, "Odo", ["Great Axe", "Helmet"]]),
        ("foe", ["Werewolf"]),
        ("foe", ["Giant Toad"]),
        ("foe", ["Goblin Guard", 2]),
    ]

    add_example = "add NAME --die d8"
    partial_faces_hint = "In a round, `resolve --one` takes one attack's."
    options = ("die", "state", "armour")
    limiting_fields = ("size", "skill_size", "will_size")

    def commands_for(self, table: StepTable, verb: str, args: list[Any]) -> list[CommandParts]:
        """Return the command for a suggested action, or both commands if it is a choice."""
        if verb == "declare":
            creature_id, declaration, targets = args
            is_default = (
                declaration == declarations.possible_declarations(table.get(creature_id))[0]
            )
            return [
                CommandParts(
                    verb,
                    [creature_id, *targets],
                    "" if is_default else f"--with {quoted(declaration)}",
                )
            ]
        return {
            "again": [CommandParts("declare", [], "--again")],
            "foes": [CommandParts("declare", [], "--foes")],
            "sunder": [CommandParts("sunder", args), CommandParts("sunder", args, "--no")],
            "rout": [CommandParts("flee", args), CommandParts("surrender", args)],
        }.get(verb) or super().commands_for(table, verb, args)

    def give_up_action(
        self, table: Any, creature: Creature, verb: str
    ) -> tuple[str, dict[str, Any]]:
        """Return the action by which a creature flees or surrenders, with its answers.

        The action is `rout` if the open choice is about this creature's broken morale.
        """
        if self.game.choice(table) == ("morale", creature):
            return "rout", {"creature": creature, "answer": verb}
        return super().give_up_action(table, creature, verb)

    def question(self, kind: str) -> str:
        return words.choice_text(kind)

    def rolled_against(self, table: StepTable, verb: str) -> str:
        """Return the attack that `resolve` will roll next, such as "Odo's Sword", or ""."""
        attack = rounds.next_attack(table) if verb == "resolve" else None
        return f"{attack.attacker.name}'s {attack.weapon.name}" if attack else ""
