"""Reads a group of foes, such as `1d4 Goblins as Guard`, for a room or a wandering table."""

from typing import Any

from hitdice.campaign.library import Amount, Group, Library
from hitdice.core import parsing
from hitdice.core.matching import matches
from hitdice.files.entry import Entry, find_by_name, quoted, suggestion
from hitdice.words import list_text
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger
from hitdice_rules.table import MAX_FOES


def group_texts(entry: Entry, key: str, library: Library) -> list[Any]:
    """Return the key's groups of foes, unparsed. A homebrew monster's name is never split."""
    value = entry.raw(key, [])
    is_one_name = isinstance(value, str) and find_by_name(value, library.monsters)
    return entry.as_list(key, split=not is_one_name)


def read_group(entry: Entry, given: object, game: Game, library: Library) -> Group:
    """Return the group of foes that the text describes.

    Examples are `Owlbear`, `2 Goblins`, `Goblin (2d4)`, `Vampire as Old Beggar` and
    `1d4+1 Kobolds with 2d6 gold`.
    """
    text = entry.clean_text("a foe", given, 100)
    known = library.monster_names(game)
    gold: Amount = 0
    text, gold_text = parsing.foes_and_gold(text, known)
    if gold_text:
        gold = Entry(entry.where, {"gold": gold_text}).gold("gold")
    try:
        parsed_count, name, given_name = parsing.foe_group(text, known, entry.typed)
    except parsing.Unreadable as error:
        entry.refuse(error.cause, error.remedy)
    candidates = matches(name, known)
    full_name = candidates[0] if entry.typed and len(candidates) == 1 else name
    monster = find_by_name(full_name, (*game.bestiary, *library.monsters))
    if not monster and candidates:
        entry.refuse(f"{quoted(name)} could be {list_text(candidates)}", "Give its whole name.")
    if not monster:
        remedy = suggestion(name, known, "See `hitdice bestiary`, or define it as a monster.")
        entry.refuse(f"there is no monster {quoted(name)}", remedy)
    count: Amount = 1
    if isinstance(parsed_count, tuple):
        count = list(parsed_count)
    elif parsed_count is not None:
        count = parsed_count
    if not 1 <= max_count(count) <= MAX_FOES or (isinstance(count, list) and count[1] < 2):
        entry.refuse(f"{quoted(text)} must come to 1 to {MAX_FOES} foes", "Use a count like 1d4.")
    group = [monster, count, gold, given_name]
    while not group[-1]:
        group.pop()
    with entry.reporting_refusals(quoted(given)):
        trial_ledger(game).perform("enter", [1, "", [group]], trial_dice())
    return group


def max_count(count: Amount) -> int:
    """Return the most foes that a count can be: a number, or [dice, sides] with any bonus."""
    return count if isinstance(count, int) else count[0] * count[1] + sum(count[3:])


def trial_ledger(game: Game) -> Ledger:
    """Return an empty campaign, in which to check that the rules accept what was prepared."""
    return Ledger.start(game.name, "trial", advanced=True)


def trial_dice() -> Dice:
    return Dice(Generator(b"trial"))
