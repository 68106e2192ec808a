"""Rolls that are saved under a name."""

from hitdice.campaign.library import Library, SavedRoll, key
from hitdice.core import matching
from hitdice.core.dice.notation import Expression, parse
from hitdice.errors import Problem
from hitdice.words import fold
from hitdice_rules import names
from hitdice_rules.formula import Formula


def text_of(roll: SavedRoll) -> str:
    return Formula(roll.formula).text()


def save(library: Library, name: str, expression: Expression) -> SavedRoll:
    """It takes the place of a namesake."""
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
    remedy = "`hitdice rolls` lists them."
    return matching.pick(typed, library.rolls.values(), "saved roll", lambda r: r.name, remedy)


def parse_or_recall(typed: str, library: Library) -> Expression:
    """Dice, or a saved roll's name. More may follow a whole name: `sword +2 adv`."""
    words, by_name = typed.split(), {fold(roll.name): roll for roll in library.rolls.values()}
    if _is_dice(typed) or not by_name:
        return parse(typed)
    for length in range(len(words), 0, -1):
        if roll := by_name.get(fold(" ".join(words[:length]))):
            return _recalled(roll, words[length:])
    only_words = "".join(words).isalpha() and len(typed) > 1
    return _recalled(find(library, typed), []) if only_words else parse(typed)


def _recalled(roll: SavedRoll, more: list[str]) -> Expression:
    expression = parse(" ".join([text_of(roll), *more]))
    return expression._replace(label=f"{roll.name} {expression.label}".strip())
