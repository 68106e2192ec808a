"""The commands of a game whose creatures have purses, items and conditions."""

import re

from hitdice.core import matching, parsing
from hitdice.core.batch import Batch
from hitdice.core.command import acting, arg, creature_arg, flag, number
from hitdice.errors import Misuse, Problem
from hitdice.words import fold, list_text, nearest
from hitdice_rules import exact
from hitdice_rules.possessions import USUAL_CONDITIONS, item_names
from hitdice_rules.table import Table


@acting("clear")
def condition(
    batch: Batch,
    name: str = creature_arg(),
    words: list[str] = arg(
        nargs="*",
        metavar="CONDITION",
        offer=USUAL_CONDITIONS,
        help="after the exact names of any more creatures",
    ),
    clear: bool = flag("--clear", "--no", help="clear it; with no CONDITION, clear them all"),
    rounds: int | None = number(
        "--rounds", type=parsing.within(1, 99), help="it ends by itself after this many"
    ),
) -> None:
    """Add or clear a condition.

    With --rounds, this round counts if the creature has yet to act in it. The condition ends
    sooner if the fight does.
    hitdice condition Pip hidden
    hitdice condition Pip dazed --rounds 2
    hitdice condition "Kobold 1" "Kobold 2" prone
    hitdice condition Odo tangled --clear
    """
    if clear and rounds:
        raise Misuse("give --rounds, or --clear")
    if not (words or clear):
        raise Misuse("name a CONDITION, or give --clear")
    creatures, words = matching.leading_creatures(batch.table, [name, *words])
    text = " ".join(words)
    _refuse_mistyped_name(batch.table, words)
    answers = {"creature": creatures[0], "condition": text, "others": creatures[1:]}
    if text:
        batch.do("clear", answers) if clear else batch.do("condition", answers | {"rounds": rounds})
    elif not clear:
        raise Misuse(f"name a CONDITION after {creatures[-1].name}")
    else:
        # If nobody has a condition, try once so that the rules refuse.
        held = [(one, name) for one in creatures for name in one.conditions]
        for creature, condition_name in held or [(creatures[0], "")]:
            batch.do("clear", {"creature": creature, "condition": condition_name or None})


def _refuse_mistyped_name(table: Table, words: list[str]) -> None:
    """Raise a Problem if a condition starts with what is nearly a creature's name."""
    names = [creature.name for creature in table.creatures]
    numbered = re.match(r"(.+?) \d+\b", " ".join(words))
    if numbered and fold(numbered[1]) in {fold(name).rstrip("0123456789 ") for name in names}:
        raise Problem(f'There is no creature called "{numbered[0]}".', "See `hitdice status`.")
    if words[1:]:
        word = words[0]
        is_shortened = word[:1].isupper() and len(word) > 2
        found = [
            *(matching.matches(word, names) if is_shortened else ()),
            nearest(word, names, 0.8),
        ]
        if found[0]:
            raise Problem(
                f'"{word}" could be {found[0]}, or part of the condition.',
                "Give the creature's exact name, or put the whole condition in quotes.",
            )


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
