"""Who at the table may act or be acted on, and whether there is a fight."""

from hitdice_rules.action import CREATURE, Ask
from hitdice_rules.refusal import Unfit, Untimely
from hitdice_rules.table import DEAD, FLED, FOE, PARTY, STATES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature, Table


def is_standing(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
    if creature.absent:
        raise Unfit(creature.name + " is absent", "Mark them present first.")
    if creature.state != UP:
        verb = " is " if creature.state <= DEAD else " has "
        raise Unfit(creature.name + verb + STATES[creature.state])


def is_target(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
    if creature is earlier[0]:
        raise Unfit(creature.name + " cannot be their own target")
    is_standing(table, creature, earlier)


def is_player(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
    if creature.side != PARTY:
        raise Unfit(creature.name + " is not in the party")


def has_a_fight(table: "Table") -> None:
    if not table.in_fight():
        raise Untimely("There is no fight", "A fight starts with its first foe.")


ACTOR = Ask("creature", CREATURE, "Who?", check=is_standing)
ANYONE = Ask("creature", CREATURE, "Who?")


def is_over(table: "Table") -> bool:
    """No foe stands, and none that fell in this round still has its attack to make."""
    return not table.anyone_stands(FOE) and not table.resolving


def outcome(table: "Table", story: "Story | None" = None) -> str:
    """`victory` or `defeat` once a fight is decided. With a story, as it is after that action."""

    def value(owner: "Any", field: str) -> "Any":
        now = getattr(owner, field)
        return story.after(owner).get(field, now) if story else now

    if not table.in_fight() or value(table, "resolving") or value(table, "choices"):
        return ""
    party = [value(one, "state") for one in table.side(PARTY) if not one.absent]
    if UP not in party:
        return "defeat" if party and FLED not in party else ""
    for foe in table.side(FOE):
        if value(foe, "state") == UP:
            return ""
    return "victory"


def suggest_ending(table: "Table") -> "tuple[str, list[Any]] | None":
    """How to end a fight in which one side has nobody standing."""
    if not table.anyone_stands(FOE) or outcome(table):
        return "end", []
    return ("retreat", []) if [one for one in table.side(PARTY) if one.state != DEAD] else None
