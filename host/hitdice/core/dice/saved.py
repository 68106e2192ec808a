"""Dice expressions that are saved in the library under a name, such as Sword."""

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
    """Parse dice notation, or look up a saved roll by its name.

    More notation may follow a name that is typed in full: `sword +2 adv`.
    """
    words = typed.split()
    by_name = {fold(roll.name): roll for roll in library.rolls.values()}
    if _is_dice(typed) or not by_name:
        return parse(typed)
    for length in range(len(words), 0, -1):
        if roll := by_name.get(fold(" ".join(words[:length]))):
            return _saved_expression(roll, words[length:])
    only_words = "".join(words).isalpha() and len(typed) > 1
    return _saved_expression(find(library, typed), []) if only_words else parse(typed)


def _saved_expression(roll: SavedRoll, extra_words: list[str]) -> Expression:
    """Parse a saved roll followed by more notation. The roll's name starts the label."""
    expression = parse(" ".join([text_of(roll), *extra_words]))
    return expression._replace(label=f"{roll.name} {expression.label}".strip())
