"""Collects a game's commands, and generates one for each action that no command covers."""

from typing import Any

from hitdice.addons import addon_of
from hitdice.core import command as spec
from hitdice.core import common_commands, possession_commands
from hitdice.core.batch import Batch
from hitdice.core.command import Command, commands_in
from hitdice.core.phrases import Phrases
from hitdice_rules import action as kinds
from hitdice_rules.action import Action
from hitdice_rules.game import Game

# Verbs that need no command, since `roll`, `room`, `note`, `evening` and `set` take them.
_COVERED_BY_CLI = (
    "roll", "expression", "enter", "reveal", "wander", "restock", "spring", "note",
    "evening", "set", "table", "rule", "real", "side", "share", "player",
)  # fmt: skip
# By verb, the help for generated commands whose action's label says too little.
_HELP = {
    "replace": "Replace a dead character with a new character.\n"
    "The dead character's items go into the party's pack, for anyone to `take`.\n"
    "hitdice replace Brand Corin",
    "rename": 'Rename a creature.\nhitdice rename "Goblin 2" Snik',
    "leave": "Leave the dungeon.\nhitdice leave",
    "day": "Let a night pass, and start the next day.\nhitdice day",
}
# What Tab completion offers for each kind of ask.
_OFFERS = {
    kinds.CREATURE: spec.CREATURES,
    kinds.CREATURES: spec.CREATURES,
    kinds.MONSTER: spec.MONSTERS,
    kinds.ITEM: spec.ITEMS,
    kinds.ITEMS: spec.ITEMS,
}


def commands_of(game: Game) -> dict[str, Command]:
    """Return all of a game's commands, by name."""
    commands = commands_in(common_commands)
    if game.find("give"):
        commands |= commands_in(possession_commands)
    commands |= addon_of(game).commands()
    phrases = Phrases.of(game)
    covered = {*_COVERED_BY_CLI, *phrases.titles, *phrases.dedicated_verbs.values(), *commands}
    for command in commands.values():
        covered.update(command.covers)
    helps = _HELP | phrases.helps
    uncovered = [action for action in game.actions if action.verb not in covered]
    return commands | {
        action.verb: from_action(action, helps.get(action.verb)) for action in uncovered
    }


def from_action(action: Action, doc: str | None = None) -> Command:
    """Generate a command for an action. Optional asks become options, and the rest positional."""
    params: dict[str, Any] = {"dice": spec.DICE}
    asks = [ask for ask in action.asks if not (ask.optional and ask.kind == kinds.DATA)]
    positional = [ask for ask in asks if not ask.optional]
    last_positional = positional[-1] if positional else None
    for ask in asks:
        settings: dict[str, Any] = {"help": ask.prompt}
        if ask.kind == kinds.WORD and not callable(ask.values):
            settings["help"] += " " + ", ".join(ask.form % word for word in ask.values)
        # A name that comes last may be several words, so that it needs no quotes.
        is_final_name = ask is last_positional and ask.kind in _OFFERS
        if ask.kind in (kinds.CREATURES, kinds.ITEMS) or is_final_name:
            settings["nargs"] = "+" if ask.default is None else "*"
        elif ask.default is not None and not ask.optional:
            settings["nargs"] = "?"
        flags = ["--" + ask.name.replace("_", "-")] if ask.optional else []
        params[ask.name] = spec.arg(*flags, offer=_OFFERS.get(ask.kind, ""), **settings)

    def run(batch: Batch, **typed: Any) -> None:
        for ask in asks:  # join the words of a name that comes last
            words = typed[ask.name]
            if isinstance(words, list) and ask.kind not in (kinds.CREATURES, kinds.ITEMS):
                typed[ask.name] = " ".join(words)
        batch.do(action.verb, {name: value or None for name, value in typed.items()})

    required_names = [ask.name.upper() for ask in positional if ask.default is None]
    doc = doc or f"{action.label}.\n{' '.join(['hitdice', action.verb, *required_names])}"
    return Command(action.verb, run, doc, params)
