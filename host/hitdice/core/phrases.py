"""How a game's actions and choices are spoken of, and typed, on the laptop."""

from typing import Any, NamedTuple

from hitdice import suggested_commands
from hitdice.addons import AddonPart, addon_of
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger
from hitdice_rules.table import Creature, Table


class Typed(NamedTuple):
    """A command: its first words, the ids of those whom it names, and its options."""

    words: str
    ids: list[Any]
    options: str = ""


class Phrases(AddonPart):
    sample: list[tuple[str, list[Any]]] = []  # the actions that set up the demo's fight
    add_example = "add NAME"
    faces_in_pieces = ""  # see `Faces.in_pieces`
    helps: dict[str, str] = {}  # by verb, where a catalog's label says too little for --help
    # For `set`.
    own_actions: dict[str, str] = {}  # a field -> the verb of the action that sets it
    options: tuple[str, ...] = ("die", "state")  # fields that may be typed as `--die 8`
    switches: tuple[str, ...] = ()  # fields whose name alone means yes
    titles: tuple[str, ...] = ()  # verbs that give a creature a title
    ceilings: tuple[str, ...] = ()  # fields that are set before those which they bound

    @staticmethod
    def of(game: Game) -> "Phrases":
        return (addon_of(game).phrases or Phrases)(game)

    def typed(self, table: Any, verb: str, args: list[Any]) -> list[Typed]:
        """The command for a suggestion, and then the other answer if it is a choice."""
        return [Typed("flee", [], "--party") if verb == "retreat" else Typed(verb, args)]

    def giving_up(self, table: Any, creature: Creature, verb: str) -> tuple[str, dict[str, Any]]:
        """The action, and its answers, by which a creature flees or surrenders."""
        return verb, {"creature": creature}

    def question(self, kind: str) -> str:
        """What is to be settled in this kind of choice."""
        return "must choose"

    def occasion(self, table: Any, verb: str) -> str:
        """What this action's dice would be rolled against, if its command does not show that."""
        return ""

    def waiting(self, table: Table) -> str:
        choice = self.game.choice(table)
        return f"{choice[1].name} {self.question(choice[0])}" if choice else ""

    def next_commands(self, ledger: Ledger) -> list[str]:
        table, commands = ledger.table, []
        suggestion = self.game.suggest(table, ledger.done)
        for words, ids, options in self.typed(table, *suggestion) if suggestion else ():
            names = [creature.name for creature in map(table.find, ids) if creature]
            dashed = any(name.startswith("-") for name in names)
            quoted = [suggested_commands.quoted(name) for name in names]
            parts = [words, options, "--", *quoted] if dashed else [words, *quoted, options]
            commands.append(suggested_commands.command(" ".join(filter(None, parts))))
        return commands
