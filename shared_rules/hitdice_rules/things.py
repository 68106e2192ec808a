"""Conditions, and handing over gold or an item (C5, C7). A game says what an item is."""

from hitdice_rules import exact, roster
from hitdice_rules.action import CARE, CREATURE, NAME, NUMBER, TURN, WORD, Action, Ask, action
from hitdice_rules.names import item_name
from hitdice_rules.refusal import Refused, Unfit
from hitdice_rules.table import MOST_CONDITIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Table

ACTIONS: list[Action] = []
USUAL_CONDITIONS = ("tangled", "swallowed", "hidden", "prone", "blind")


def having(what: str, choices: "Any", remedy: str = "") -> Ask:
    """Who, of those for whom `choices` gives something."""

    def check(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
        if not choices(creature):
            raise Unfit("%s has no %s" % (creature.name, what), remedy)

    return Ask("creature", CREATURE, "Who?", check=check)


def one_of(name: str, prompt: str, choices: "Any") -> Ask:
    """Which of the `choices` of the creature that comes first."""

    def adapt(table: "Table", earlier: "list[Any]") -> Ask:
        words = choices(earlier[0]) or [""]
        return Ask(name, WORD, prompt, words, words[0], optional=len(words) == 1)

    return Ask(name, WORD, prompt, adapt=adapt)


def _names(items: "list[Any]") -> list[str]:
    """Each name once."""
    names = list(map(item_name, items))
    return [name for at, name in enumerate(names) if name not in names[:at]]


def carried(creature: "Creature") -> list[str]:
    return _names(creature.items)


@action(
    ACTIONS, 95, "condition", "Add condition", "{0} is {1}", CARE,
    roster.ANYONE,
    Ask("condition", NAME, "Condition?", USUAL_CONDITIONS),
)  # fmt: skip
def condition(play: "Play", creature: "Creature", name: str) -> None:
    if name in creature.conditions:
        raise Refused("%s is already %s" % (creature.name, name))
    if len(creature.conditions) >= MOST_CONDITIONS:
        raise Refused("The limit is %d conditions" % MOST_CONDITIONS, "Clear one first.")
    play.set(creature, "conditions", creature.conditions + [name])


@action(
    ACTIONS, 96, "clear", "Clear condition", "{0} is no longer {1}", TURN,
    having("condition", lambda c: c.conditions),
    one_of("condition", "Clear which?", lambda c: c.conditions),
)  # fmt: skip
def clear(play: "Play", creature: "Creature", name: str) -> None:
    play.set(creature, "conditions", [other for other in creature.conditions if other != name])


def _all_of(creature: "Creature") -> list[str]:
    return ["gold"] * (exact.whole(creature.gold) > 0) + carried(creature)


def _is_another(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
    if creature is earlier[0]:
        raise Unfit(creature.name + " has it already")


def _gold(table: "Table", earlier: "list[Any]") -> "Ask | None":
    most = exact.whole(earlier[0].gold)
    return Ask("gold", NUMBER, "How much?", (1, most), most) if earlier[2] == "gold" else None


@action(
    ACTIONS, 205, "give", "Give", "{0} gives {2} to {1}", CARE,
    having("gold or item", _all_of),
    Ask("target", CREATURE, "To whom?", check=_is_another),
    one_of("item", "Give what?", _all_of),
    Ask("gold", NUMBER, "How much?", adapt=_gold),
)  # fmt: skip
def give(play: "Play", creature: "Creature", target: "Creature", name: str, gold: int) -> None:
    """A theft is the same, and so is searching a body. Neither gives XP."""
    from hitdice_rules import holdings

    items = [] if gold else holdings.named(creature.items, name)
    holdings.transfer(play, creature, target, gold, items)


def _something_is_within_reach(table: "Table") -> None:
    if not (table.floor or table.pack):
        raise Unfit("There is no item on the floor or in the party's pack")


@action(
    ACTIONS, 206, "take", "Take item", "{0} takes {1}", CARE,
    roster.ACTOR, Ask("item", WORD, "Take what?", lambda t, _: _names(t.floor + t.pack)),
    check=_something_is_within_reach,
)  # fmt: skip
def take(play: "Play", creature: "Creature", name: str) -> None:
    from hitdice_rules import holdings

    found = holdings.named(play.table.floor, name)
    source = holdings.FLOOR if found else holdings.HAUL
    holdings.transfer(play, source, creature, 0, found or holdings.named(play.table.pack, name))
