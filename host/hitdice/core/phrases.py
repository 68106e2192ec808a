"""How the laptop words a game's actions and choices, and which commands it suggests for them."""

from typing import Any, NamedTuple

from hitdice import suggested_commands
from hitdice.addons import AddonPart, addon_of
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger
from hitdice_rules.table import Creature, Table


class CommandParts(NamedTuple):
    """The parts of a command line: its first words, the ids of its creatures, and its options."""

    words: str
    ids: list[Any]
    options: str = ""


class Phrases(AddonPart):
    """The default wording and command syntax. A game's add-on may override them in a subclass."""

    demo_actions: list[tuple[str, list[Any]]] = []  # the actions that set up the demo's fight
    add_example = "add NAME"  # how to add a character, for hints
    partial_faces_hint = ""  # see `FaceSource.partial_faces_hint`
    helps: dict[str, str] = {}  # --help texts by verb, where the action's label says too little
    # The rest are for the `set` command.
    dedicated_verbs: dict[str, str] = {}  # by field, the verb of the action that sets that field
    options: tuple[str, ...] = ("die", "state")  # fields that may be typed as `--die 8`
    switches: tuple[str, ...] = ()  # fields whose name alone means yes
    titles: tuple[str, ...] = ()  # verbs that give a creature a title
    limiting_fields: tuple[str, ...] = ()  # fields that limit other fields, and so are set first

    @staticmethod
    def of(game: Game) -> "Phrases":
        return (addon_of(game).phrases or Phrases)(game)

    def commands_for(self, table: Any, verb: str, args: list[Any]) -> list[CommandParts]:
        """Return the command for a suggested action and, for a choice, one for the other answer."""
        return [
            CommandParts("flee", [], "--party") if verb == "retreat" else CommandParts(verb, args)
        ]

    def give_up_action(
        self, table: Any, creature: Creature, verb: str
    ) -> tuple[str, dict[str, Any]]:
        """Return the verb and named arguments of the action by which a creature gives up.

        `verb` is "flee" or "surrender".
        """
        return verb, {"creature": creature}

    def question(self, kind: str) -> str:
        """Return the words that follow a creature's name when it has this kind of choice."""
        return "must choose"

    def rolled_against(self, table: Any, verb: str) -> str:
        """Return what this action's dice are rolled against, if its command does not show that."""
        return ""

    def open_choice_text(self, table: Table) -> str:
        """Return who has to choose what before play can go on, or "" if no choice is open."""
        choice = self.game.choice(table)
        if not choice:
            return ""
        kind, creature = choice
        return f"{creature.name} {self.question(kind)}"

    def next_commands(self, ledger: Ledger) -> list[str]:
        """Return the command lines that the user could type to take the suggested action."""
        table = ledger.table
        suggestion = self.game.suggest(table, ledger.done)
        if not suggestion:
            return []
        commands = []
        for words, ids, options in self.commands_for(table, *suggestion):
            names = [creature.name for creature in map(table.find, ids) if creature]
            # A name that starts with a dash would be read as an option, unless it follows `--`.
            needs_separator = any(name.startswith("-") for name in names)
            quoted = [suggested_commands.quoted(name) for name in names]
            parts = (
                [words, options, "--", *quoted] if needs_separator else [words, *quoted, options]
            )
            commands.append(suggested_commands.command(" ".join(filter(None, parts))))
        return commands
