"""The actions that add and clear conditions, and that give or take gold and items.

Each game decides what an item is. See rules C5, C7 and C9 in docs/rules.md.
"""

from hitdice_rules import checks, exact
from hitdice_rules.action import (
    CREATURE,
    CREATURE_EDIT,
    NAME,
    NUMBER,
    TURN,
    WORD,
    Action,
    Ask,
    action,
)
from hitdice_rules.names import item_name
from hitdice_rules.refusal import NotApplicable, Refused
from hitdice_rules.table import MAX_CONDITIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from hitdice_rules.action import Answers
    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, StoredItem, Table

ACTIONS: list[Action] = []
USUAL_CONDITIONS = ("tangled", "swallowed", "hidden", "prone", "blind")


def creature_with(what: str, choices: "Callable[[Any], Sequence[object]]", remedy: str = "") -> Ask:
    """Return an Ask for a creature for which `choices(creature)` is not empty.

    Any other creature is refused as having no `what`.
    """

    def check(table: "Table", creature: "Creature", earlier: object) -> None:
        if not choices(creature):
            raise NotApplicable("%s has no %s" % (creature.name, what), remedy)

    return Ask("creature", CREATURE, "Who?", check=check)


def choice_among(name: str, prompt: str, choices: "Callable[[Any], list[str]]") -> Ask:
    """Return an Ask for one of `choices(creature)`, where the creature is the first answer.

    Menus skip the question if there is only one choice.
    """

    def adapt(table: "Table", earlier: "Sequence[Creature]") -> Ask:
        words = choices(earlier[0]) or [""]
        return Ask(name, WORD, prompt, words, words[0], optional=len(words) == 1)

    return Ask(name, WORD, prompt, adapt=adapt)


def _distinct_names(items: "list[StoredItem]") -> list[str]:
    """Return the items' names in order, without repeats."""
    names = list(map(item_name, items))
    return [name for index, name in enumerate(names) if name not in names[:index]]


def item_names(creature: "Creature") -> list[str]:
    return _distinct_names(creature.items)


def _require_another(table: "Table", creature: "Creature", earlier: "Sequence[Creature]") -> None:
    if creature is earlier[0]:
        raise NotApplicable(creature.name + " has it already")


@action(
    ACTIONS, 95, "condition", "Add condition", "{0} is {1}", CREATURE_EDIT,
    checks.ANYONE,
    Ask("condition", NAME, "Condition?", USUAL_CONDITIONS),
    Ask("rounds", NUMBER, "Rounds? 0 has no end", (0, 99), 0, optional=True),
    checks.others(_require_another),
)  # fmt: skip
def condition(
    play: "Play", creature: "Creature", name: str, rounds: int, others: "list[Creature]"
) -> None:
    """Give each creature a condition that lasts for `rounds`, or with 0 until it is cleared (C9).

    For a creature that has the condition already, only its length changes.
    """
    table = play.table
    for target in checks.distinct([creature] + others):
        timers = [timer for timer in target.timers if timer[0] != name]
        if rounds:
            # This round counts only if the creature has yet to act in it.
            has_acted = table.resolving or table.acted >> table.creatures.index(target) & 1
            timers.append([name, table.round + rounds - (0 if has_acted else 1)])
        play.set(target, "timers", timers)
        if name not in target.conditions:
            if len(target.conditions) >= MAX_CONDITIONS:
                raise Refused("The limit is %d conditions" % MAX_CONDITIONS, "Clear one first.")
            play.set(target, "conditions", target.conditions + [name])
    if not play.changes:
        raise Refused("%s is already %s" % (creature.name, name))


@action(
    ACTIONS, 96, "clear", "Clear condition", "{0} is no longer {1}", TURN,
    creature_with("condition", lambda creature: creature.conditions),
    choice_among("condition", "Clear which?", lambda creature: creature.conditions),
    checks.others(_require_another),
)  # fmt: skip
def clear(play: "Play", creature: "Creature", name: str, others: "list[Creature]") -> None:
    for target in checks.distinct([creature] + others):
        if name not in target.conditions:
            raise Refused("%s is not %s" % (target.name, name))
        play.set(target, "conditions", [other for other in target.conditions if other != name])


def _gold_and_items(creature: "Creature") -> list[str]:
    """Return what a creature can give: "gold" if it has a whole coin, and its items' names."""
    gold = ["gold"] if exact.whole(creature.gold) > 0 else []
    return gold + item_names(creature)


def _gold_ask(table: "Table", earlier: "Answers") -> "Ask | None":
    """Return the Ask for how much gold to give, or None if an item is being given."""
    most = exact.whole(earlier[0].gold)
    return Ask("gold", NUMBER, "How much gold?", (1, most), most) if earlier[2] == "gold" else None


@action(
    ACTIONS, 205, "give", "Give", "{0} gives {2} to {1}", CREATURE_EDIT,
    creature_with("gold or item", _gold_and_items),
    Ask("target", CREATURE, "To whom?", check=_require_another),
    choice_among("item", "Give what?", _gold_and_items),
    Ask("gold", NUMBER, "How much gold?", adapt=_gold_ask),
)  # fmt: skip
def give(play: "Play", creature: "Creature", target: "Creature", name: str, gold: int) -> None:
    """Move gold or an item to another creature, for no XP.

    This also covers theft and body searches.
    """
    from hitdice_rules import holdings

    items = [] if gold else holdings.first_named(creature.items, name)
    holdings.transfer(play, creature, target, gold, items)


def _require_loose_item(table: "Table") -> None:
    if not (table.floor or table.pack):
        raise NotApplicable("There is no item on the floor or in the party's pack")


@action(
    ACTIONS, 206, "take", "Take item", "{0} takes {1}", CREATURE_EDIT,
    checks.ACTOR,
    Ask("item", WORD, "Take what?", lambda table, _: _distinct_names(table.floor + table.pack)),
    check=_require_loose_item,
)  # fmt: skip
def take(play: "Play", creature: "Creature", name: str) -> None:
    """Move an item to a creature from the floor, or else from the party's pack."""
    from hitdice_rules import holdings

    found = holdings.first_named(play.table.floor, name)
    source = holdings.FLOOR if found else holdings.HAUL
    holdings.transfer(
        play, source, creature, 0, found or holdings.first_named(play.table.pack, name)
    )
