"""The commands of a game whose creatures have purses, items and conditions."""

import re

from hitdice.core import matching, parsing
from hitdice.core.batch import Batch
from hitdice.core.command import acting, arg, creature_arg, flag
from hitdice.errors import Misuse, Problem
from hitdice.words import list_text
from hitdice_rules import exact
from hitdice_rules.possessions import USUAL_CONDITIONS, item_names


@acting("clear")
def condition(
    batch: Batch,
    name: str = creature_arg(),
    words: list[str] = arg(nargs="*", metavar="CONDITION", offer=USUAL_CONDITIONS),
    clear: bool = flag("--clear", "--no", help="clear it; with no CONDITION, clear them all"),
) -> None:
    """Add or clear a condition.

    hitdice condition Pip hidden
    hitdice condition Odo tangled --clear
    """
    if not (words or clear):
        raise Misuse("name a CONDITION, or give --clear")
    creature = batch.creature(name)
    # With no words, clear every condition. If there is none, try once so that the rules refuse.
    typed_conditions = [" ".join(words)] if words else []
    verb = "clear" if clear else "condition"
    for condition_name in typed_conditions or creature.conditions or [""]:
        batch.do(verb, {"creature": creature, "condition": condition_name or None})


@acting()
def give(
    batch: Batch,
    giver: str = creature_arg(metavar="FROM"),
    taker: str = creature_arg(metavar="TO"),
    words: list[str] = arg(nargs="+", metavar="GOLD_OR_ITEM", help="`gold` alone is all of it"),
) -> None:
    """Hand over gold or an item.

    A theft is the same, and so is searching a body. Gold that changes hands gives no XP.
    hitdice give Brand Mira 50
    hitdice give Pip Goblin "Silver key"
    """
    owner = batch.creature(giver)
    typed = " ".join(words)
    items = item_names(owner)
    purse = exact.whole(owner.gold)
    remedy = f"{owner.name} has {list_text([f'{purse:,} gold', *items], 'and')}."
    without_unit = re.sub(r"(?i)\s*(gold|gp)$", "", typed)
    gold = None if typed in items else parsing.try_parse(parsing.number, without_unit or purse)
    if gold is not None and not 0 < gold <= purse:
        raise Problem(f"{owner.name} cannot give {gold:,} gold.", remedy)
    item = "gold" if gold else matching.pick(typed, items, "item called", remedy=remedy)
    batch.perform("give", [owner.id, batch.creature(taker).id, item, gold])
    if gold:
        giver_and_taker = [
            batch.table.get(before.id) for before in batch.draft.stories[-1].answers[:2]
        ]
        batch.reminder = "  " + ", ".join(
            f"{creature.name} has {exact.mixed_number(creature.gold)} gold"
            for creature in giver_and_taker
        )


@acting()
def take(
    batch: Batch, name: str = creature_arg(), words: list[str] = arg(nargs="+", metavar="ITEM")
) -> None:
    """Take an item from the floor, or from the party's pack.

    A beaten foe's items stay on the floor. A dead character's go into the pack at `replace`.
    hitdice take Brand Magic sword
    """
    batch.do("take", {"creature": name, "item": " ".join(words)})
