"""The commands of a game whose creatures have purses, items and conditions."""

import re

from hitdice.core import matching, parsing
from hitdice.core.command import acting, arg, flag, who
from hitdice.core.turn import Turn
from hitdice.errors import Misuse, Problem
from hitdice.words import either
from hitdice_rules import exact
from hitdice_rules.possessions import USUAL_CONDITIONS, item_names


@acting("clear")
def condition(
    turn: Turn,
    name: str = who(),
    words: list[str] = arg(nargs="*", metavar="CONDITION", offer=USUAL_CONDITIONS),
    clear: bool = flag("--clear", "--no", help="clear it; with no CONDITION, clear them all"),
) -> None:
    """Add or clear a condition.

    hitdice condition Pip hidden
    hitdice condition Odo tangled --clear
    """
    if not (words or clear):
        raise Misuse("name a CONDITION, or give --clear")
    creature = turn.creature(name)
    for one in [" ".join(words)] if words else creature.conditions or [""]:
        turn.do("clear" if clear else "condition", {"creature": creature, "condition": one or None})


@acting()
def give(
    turn: Turn,
    giver: str = who(metavar="FROM"),
    taker: str = who(metavar="TO"),
    words: list[str] = arg(nargs="+", metavar="GOLD_OR_ITEM", help="`gold` alone is all of it"),
) -> None:
    """Hand over gold or an item.

    A theft is the same, and so is searching a body. Gold that changes hands gives no XP.
    hitdice give Brand Mira 50
    hitdice give Pip Goblin "Silver key"
    """
    owner, typed = turn.creature(giver), " ".join(words)
    items, purse = item_names(owner), exact.whole(owner.gold)
    has = f"{owner.name} has {either([f'{purse:,} gold', *items], 'and')}."
    bare = re.sub(r"(?i)\s*(gold|gp)$", "", typed)
    gold = None if typed in items else parsing.attempt(parsing.number, bare or purse)
    if gold is not None and not 0 < gold <= purse:
        raise Problem(f"{owner.name} cannot give {gold:,} gold.", has)
    item = "gold" if gold else matching.pick(typed, items, "item called", remedy=has)
    turn.perform("give", [owner.id, turn.creature(taker).id, item, gold])
    if gold:
        purses = [turn.table.get(one.id) for one in turn.draft.stories[-1].answers[:2]]
        turn.reminder = "  " + ", ".join(
            f"{p.name} has {exact.mixed_number(p.gold)} gold" for p in purses
        )


@acting()
def take(turn: Turn, name: str = who(), words: list[str] = arg(nargs="+", metavar="ITEM")) -> None:
    """Take an item from the floor, or from the party's pack.

    A beaten foe's items stay on the floor. A dead character's go into the pack at `replace`.
    hitdice take Brand Magic sword
    """
    turn.do("take", {"creature": name, "item": " ".join(words)})
