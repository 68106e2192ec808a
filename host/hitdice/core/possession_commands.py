"""The commands of a game whose creatures have purses, items and conditions."""

import re
from itertools import pairwise

from hitdice.core import matching, parsing
from hitdice.core.batch import Batch
from hitdice.core.command import ITEMS, acting, arg, creature_arg, flag, number, repeatable
from hitdice.core.dice import amounts
from hitdice.core.dice.amounts import NumberOrDice
from hitdice.core.rooms import has_left_room
from hitdice.errors import Misuse, Problem
from hitdice.words import fold, list_text, nearest
from hitdice_rules import exact
from hitdice_rules.names import item_name
from hitdice_rules.possessions import USUAL_CONDITIONS, item_names
from hitdice_rules.table import Creature, Table

MORE_ITEMS = repeatable(
    "--item", metavar="ITEM", offer=ITEMS, help="an item to carry; may be repeated"
)
_MAX_ROUNDS = 99
# After one of these, a creature's name is part of a condition, as in `charmed by Mira`.
_PREPOSITIONS = ("at", "behind", "by", "for", "from", "in", "of", "on", "to", "under", "with")


def _parse_rounds(text: str) -> NumberOrDice:
    rounds = amounts.number_or_dice(text)
    return parsing.within(1, _MAX_ROUNDS)(text) if isinstance(rounds, int) else rounds


def listed_apart(words: list[str]) -> list[str]:
    """Return the things that typed words list, or just one if nothing shows that they are several.

    Commas between words separate things, and so do quotes around one that has several words.
    """
    if any(word.endswith(",") for word in words[:-1]):
        return [thing.strip() for thing in re.split(", |,$", " ".join(words)) if thing.strip()]
    if len(words) == 1 and " " not in words[0] and not re.search(r"\d,\d", words[0]):
        return [thing for thing in words[0].split(",") if thing] or words
    if any(" " in word.strip() for word in words):
        return words
    return [" ".join(words)] if words else []


def refuse_creatures_as_items(table: Table, words: list[str]) -> None:
    """Raise a Problem if the words for items start with a creature's name, as for two takers."""
    words = words[1:] if words[:1] == ["and"] else words
    for creature in table.creatures:
        if words[1:] and fold(words[0].rstrip(",")) == fold(creature.name):
            raise Problem(
                f"{creature.name} is a creature, and would be taken for part of an item.",
                "Equip one creature at a time, or put the item's whole name in quotes.",
            )


def remind_of_one_item(batch: Batch, item: str) -> None:
    """Say that several words without quotes were taken as one item."""
    batch.reminder = (
        f'"{item}" was taken as one item. For several, undo this and put commas between them.'
    )


@acting("clear", rolls=True)
def condition(
    batch: Batch,
    name: str = creature_arg(help="the creature that has the condition"),
    words: list[str] = arg(
        nargs="*",
        metavar="CONDITION",
        offer=USUAL_CONDITIONS,
        help="the condition; to affect other creatures too, put their exact names before it",
    ),
    clear: bool = flag(
        "--clear", "--no", help="clear the condition, or every condition if you name none"
    ),
    rounds: NumberOrDice | None = number(
        "--rounds",
        type=_parse_rounds,
        help="how many rounds the condition lasts, as a number or dice",
    ),
) -> None:
    """Add or clear a condition.

    With --rounds, the current round counts if the creature has yet to act in it,
    and the condition ends early if the fight ends.
    Put commas between several conditions.
    hitdice condition Pip hidden
    hitdice condition Pip dazed --rounds 2
    hitdice condition "Kobold 1" "Kobold 2" prone
    hitdice condition Odo tangled --clear
    """
    if clear and rounds:
        raise Misuse("give --rounds, or --clear")
    if not (words or clear):
        raise Misuse("name a CONDITION, or give --clear")
    if rounds and words[1:] and fold(words[-1]) in ("round", "rounds"):  # as in `--rounds 2 rounds`
        words = words[:-1]
    creatures, words = matching.leading_creatures(batch.table, [name, *words])
    _refuse_mistyped_name(batch.table, words)
    if not (words or clear):
        raise Misuse(f"name a CONDITION after {creatures[-1].name}")
    if not words:
        # If nobody has a condition, try once so that the rules refuse.
        held = [(one, name) for one in creatures for name in one.conditions]
        for creature, condition_name in held or [(creatures[0], "")]:
            batch.do("clear", {"creature": creature, "condition": condition_name or None})
        return
    round_count = batch.rolled(rounds, "rounds")
    if batch.comes_to_nothing(rounds, round_count):
        return
    for text in _conditions_in(words, creatures):
        answers = {"creature": creatures[0], "condition": text, "others": creatures[1:]}
        if clear:
            batch.do("clear", answers)
        else:
            batch.do("condition", answers | {"rounds": round_count})
            if not rounds and re.search(r"(?i)\d ?rounds?\b", text):
                batch.reminder = (
                    "Rounds in a condition's name are not counted. To count them, give --rounds."
                )


def _conditions_in(words: list[str], creatures: list[Creature]) -> list[str]:
    """Return the conditions that the words name: several if they have commas or are all usual."""
    text = " ".join(words)
    if any(fold(text) == fold(held) for creature in creatures for held in creature.conditions):
        return [text]
    usual = [word for word in words if word != "and"]
    if len(usual) > 1 and all(fold(word) in USUAL_CONDITIONS for word in usual):
        return usual
    return listed_apart(words) if "," in text else [text]


def _refuse_mistyped_name(table: Table, words: list[str]) -> None:
    """Raise a Problem if a condition's words hold what may be meant as another creature."""
    names = [creature.name for creature in table.creatures]
    for previous, word in pairwise(words):
        if fold(word) in map(fold, names) and fold(previous) not in _PREPOSITIONS:
            raise Problem(
                f"{word} is a creature, and would be taken for part of the condition.",
                "Put every creature before the condition, or put the whole condition in quotes.",
            )
    numbered = re.match(r"(.+?) \d+\b", " ".join(words))
    if numbered and fold(numbered[1]) in {fold(name).rstrip("0123456789 ") for name in names}:
        raise Problem(f'There is no creature called "{numbered[0]}".', "See `hitdice status`.")
    if words[1:]:
        word = words[0].rstrip(",")
        if word.isdigit() or word in ("and", "&"):
            raise Problem(
                f'"{word}" could be part of a list of creatures.',
                "Give each creature's whole name, or put the whole condition in quotes.",
            )
        name_by_word = {part: name for name in names for part in (name, *name.split())}
        # An ordinary word may happen to start a name, so there must be some other sign of one.
        seems_a_name = len(word) > 2 and (
            word[0].isupper()
            or word[-1].isdigit()
            or fold(word) in map(fold, name_by_word)
            or fold(" ".join(words[1:])) in USUAL_CONDITIONS
        )
        close = nearest(word, name_by_word, 0.75) if seems_a_name else nearest(word, names, 0.8)
        found = [
            *(matching.matches(word, names) if seems_a_name else ()),
            name_by_word.get(close or ""),
        ]
        if found[0]:
            raise Problem(
                f'"{word}" could be {found[0]}, or part of the condition.',
                "Give the creature's exact name, or put the whole condition in quotes.",
            )


def typed_gold(words: list[str]) -> NumberOrDice | None:
    """Return the gold that words such as `2d6 x 10 gp` state, or None if there are no words."""
    try:
        return amounts.gold_or_dice(" ".join(words)) if words else None
    except parsing.Unreadable as error:
        raise Misuse(error.cause) from None


@acting(rolls=True)
def loot(
    batch: Batch,
    words: list[str] = arg(
        nargs="*",
        metavar="GOLD",
        help="the amount, as a number or dice (default: the room's treasure)",
    ),
) -> None:
    """Take gold for the party.

    In the pool game, the gold is added to the party's haul, which `hitdice leave`
    shares out as gold and XP.
    In the step game, the gold is shared out at once.
    hitdice loot 120
    hitdice loot 2d6x10
    """
    if not (words or batch.table.treasure or has_left_room(batch.table)):
        raise Misuse("there is no gold to take here; say how much GOLD to add")
    amount = typed_gold(words)
    gold = batch.rolled(amount, "gold")
    if not batch.comes_to_nothing(amount, gold):
        batch.do("loot", {"gold": gold})


@acting(rolls=True, ends_in_amount=True)
def give(
    batch: Batch,
    giver: str = creature_arg(metavar="FROM", help="who gives"),
    taker: str = creature_arg(metavar="TO", help="who receives"),
    words: list[str] = arg(
        nargs="+",
        metavar="GOLD_OR_ITEM",
        help="an amount of gold, an item, or the word `gold` for all of the giver's gold",
    ),
) -> None:
    """Hand over gold or an item.

    Use this command for a theft too, or for searching a body.
    Nobody earns XP for gold that is handed over.
    hitdice give Brand Mira 50
    hitdice give Brand Goblin 1d6
    hitdice give Pip Goblin "Silver key"
    """
    owner = batch.creature(giver)
    typed = " ".join(words)
    items = item_names(owner)
    purse = exact.whole(owner.gold)
    remedy = f"{owner.name} has {list_text([f'{purse:,} gold', *items], 'and')}."
    if typed not in items and any(word.endswith(",") for word in words[:-1]):
        for thing in listed_apart(words):
            give.run(batch, giver, taker, [thing])
        return
    in_coins = amounts.without_unit(typed) or purse
    amount = None if typed in items else parsing.try_parse(amounts.number_or_dice, in_coins)
    gold = batch.rolled(amount, "gold")
    if gold and not isinstance(amount, int):
        gold = min(gold, purse) or gold  # a thief who rolls high takes all that there is
    if batch.comes_to_nothing(amount, gold):
        return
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
    batch: Batch,
    name: str = creature_arg(help="who takes the item"),
    words: list[str] = arg(nargs="+", metavar="ITEM"),
) -> None:
    """Take an item from the floor, or from the party's pack.

    A beaten foe's items stay on the floor. A dead character's items go into the
    pack when you run `hitdice replace`.
    hitdice take Brand Magic sword
    """
    text = " ".join(words)
    is_one_item = text in map(item_name, batch.table.floor + batch.table.pack) or "," not in text
    for item in [text] if is_one_item else listed_apart(words):
        batch.do("take", {"creature": name, "item": item})
