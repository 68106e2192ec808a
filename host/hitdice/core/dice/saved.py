"""Dice expressions that are saved in the library under a name, such as Sword."""

import re

from hitdice.campaign.library import Library, SavedRoll, key
from hitdice.core import matching
from hitdice.core.dice.notation import Expression, parse
from hitdice.errors import Problem
from hitdice.words import fold
from hitdice_rules import names
from hitdice_rules.formula import MAX_REPEATS, Formula


def text_of(roll: SavedRoll) -> str:
    return Formula(roll.formula).text()


def save(library: Library, name: str, expression: Expression) -> SavedRoll:
    """Save an expression under a name, replacing any saved roll of the same name."""
    name = names.checked_text(" ".join(name.split()))
    if _is_dice(name):
        raise Problem(f'"{name}" would be read as dice.', "Give the name first, such as Sword.")
    library.rolls[key(name)] = SavedRoll(name, expression.formula.data)
    return library.rolls[key(name)]


def _is_dice(text: str) -> bool:
    try:
        return bool(parse(text))
    except Problem:
        return False


def find(library: Library, typed: str) -> SavedRoll:
    """Return the saved roll that a full or shortened name matches, or raise a Problem."""
    remedy = "`hitdice rolls` lists them."
    return matching.pick(
        typed, library.rolls.values(), "saved roll", lambda roll: roll.name, remedy
    )


def parse_or_recall(typed: str, library: Library) -> Expression:
    """Parse dice notation, in which the full name of a saved roll stands for that whole roll.

    Examples are `sword +2 adv`, `sword x2` and `sword + dagger`. A name alone may be shortened.
    """
    if _is_dice(typed) or not library.rolls:
        return parse(typed)
    rolls = {fold(roll.name): roll for roll in library.rolls.values()}
    words = typed.split()
    starts_with_name = any(fold(" ".join(words[:count])) in rolls for count in range(1, 13))
    if "".join(words).isalpha() and len(typed) > 1 and not starts_with_name:
        typed = find(library, typed).name
    return parse(typed, rolls)


def parse_several(typed: str, library: Library) -> list[Expression]:
    """Parse rolls that have semicolons between them, such as `1d20+4; 1d8+2`.

    A semicolon before anything but dice or a saved roll is part of the roll that it follows, as in
    `4d6; drop lowest`. So is one after #.
    """
    if typed.count(";") >= MAX_REPEATS:
        raise Problem(f"The limit is {MAX_REPEATS} rolls at once.", "Roll fewer.")
    names = tuple(fold(roll.name) for roll in library.rolls.values())
    first, *others = typed.strip("; ").split(";")
    texts = [first]
    for text in others:
        starts_roll = re.match(r"(?i)[-+(\s]*(\d|[dw][\d%]|df\b)", text) or any(
            re.match(rf"{re.escape(name)}(?![^\W_])", fold(text)) for name in names
        )
        is_repeats = re.fullmatch(r"(?i)\s*\d+\s*times\s*", text)
        if starts_roll and not is_repeats and not re.search(r"(?<!\d)#|//", texts[-1]):
            texts.append(text)
        else:
            texts[-1] += ";" + text
    return [parse_or_recall(text.strip(), library) for text in texts]
