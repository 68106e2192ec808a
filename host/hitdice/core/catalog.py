"""A game's commands: those written for it, and one made from each action that they leave out."""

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

# Reached by the command line's own `roll`, `room`, `note`, `evening` and `set`.
_ELSEWHERE = (
    "roll", "expression", "enter", "wander", "restock", "spring", "note", "evening",
    "set", "table", "rule", "real", "side", "share",
)  # fmt: skip
_HELP = {
    "replace": "Give a dead character's player a new one.\n"
    "The dead one's items go into the party's pack, for anyone to `take`.\n"
    "hitdice replace Brand Corin",
    "rename": 'Rename a creature.\nhitdice rename "Goblin 2" Snik',
    "day": "Let a night pass.\nhitdice day",
}
_OFFERS = {
    kinds.CREATURE: spec.CREATURES,
    kinds.CREATURES: spec.CREATURES,
    kinds.MONSTER: spec.MONSTERS,
    kinds.ITEM: spec.ITEMS,
    kinds.ITEMS: spec.ITEMS,
}


def commands_of(game: Game) -> dict[str, Command]:
    commands = commands_in(common_commands) | commands_in(
        possession_commands if game.find("give") else None
    )
    commands |= addon_of(game).commands()
    phrases = Phrases.of(game)
    covered = {*_ELSEWHERE, *phrases.titles, *phrases.own_actions.values(), *commands}
    covered.update(*[one.covers for one in commands.values()])
    helps = _HELP | phrases.helps
    simple = [action for action in game.actions if action.verb not in covered]
    return commands | {
        action.verb: from_action(action, helps.get(action.verb)) for action in simple
    }


def from_action(action: Action, doc: str | None = None) -> Command:
    """Its answers go by their place, or by their name if they are optional."""
    params: dict[str, Any] = {"dice": spec.DICE}
    last = [ask for ask in action.asks if not ask.optional][-1:]
    for ask in action.asks:
        settings: dict[str, Any] = {"help": ask.prompt}
        if ask.kind == kinds.WORD and not callable(ask.values):
            settings["help"] += " " + ", ".join(ask.form % word for word in ask.values)
        if ask.kind in (kinds.CREATURES, kinds.ITEMS) or [ask] == last and ask.kind in _OFFERS:
            settings["nargs"] = "+" if ask.default is None else "*"
        elif ask.default is not None and not ask.optional:
            settings["nargs"] = "?"
        flags = ["--" + ask.name.replace("_", "-")] if ask.optional else []
        params[ask.name] = spec.arg(*flags, offer=_OFFERS.get(ask.kind, ""), **settings)

    def run(batch: Batch, **typed: Any) -> None:
        for ask in action.asks:  # a name that is last needs no quotes
            words = typed[ask.name]
            if isinstance(words, list) and ask.kind not in (kinds.CREATURES, kinds.ITEMS):
                typed[ask.name] = " ".join(words)
        batch.do(action.verb, {name: value or None for name, value in typed.items()})

    places = [ask.name.upper() for ask in action.asks if ask.default is None and not ask.optional]
    doc = doc or f"{action.label}.\n{' '.join(['hitdice', action.verb, *places])}"
    return Command(action.verb, run, doc, params)
