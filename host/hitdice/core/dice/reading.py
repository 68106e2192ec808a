"""Explains in words how a dice expression was understood, and warns of other meanings.

Dice rollers disagree about some notation, so the user may have expected a different roll.
"""

from typing import Any

from hitdice.core.dice.notation import Expression
from hitdice.words import list_text
from hitdice_rules.dice_pool import MODIFIER_KINDS, MODIFIERS, DicePool, kind_of
from hitdice_rules.formula import FIRST_STEP, Formula

_COMPARISONS = {">=": "{} or more", "<=": "{} or less", ">": "above {}", "<": "below {}"}
# By modifier code. Keeping and dropping use their names in MODIFIERS instead.
_PHRASES = {
    "r": "reroll a face of {} until it is not",
    "ro": "reroll a face of {} once",
    "e": "on a face of {} roll again and add to that die",
    "mi": "count no face as less than {}",
    "ma": "count no face as more than {}",
    "": "count the faces of {}",
}


def _describe_condition(comparison: str, number: int) -> str:
    return _COMPARISONS.get(comparison, "{}").format(number)


def _modifiers_as_applied(pool: DicePool) -> list[list[Any]]:
    """Return a pool's modifiers in the order that they apply, however they were written."""
    return sorted(pool.modifiers(), key=kind_of)


def _describe_modifier(pool: DicePool, code: str, comparison: str, number: int) -> str:
    if code == "!":
        code = "e"  # "!" explodes on the highest face
        number = pool.sides
    if code not in _PHRASES:
        keep_or_drop = MODIFIERS[code][1].replace(" ", " the ")
        return keep_or_drop if number == 1 else f"{keep_or_drop} {number}"
    phrase = _PHRASES[code].format(_describe_condition(comparison, number))
    return phrase.replace(" of above", " above").replace(" of below", " below")


def _describe_pool(pool: DicePool) -> str:
    if pool.fate:
        dice = f"{pool.count} Fate {'dice' if pool.count > 1 else 'die'}, each -1, 0 or +1"
    else:
        dice = f"{pool.count}d{pool.sides}"
    phrases = [_describe_modifier(pool, *modifier) for modifier in _modifiers_as_applied(pool)]
    return f"{dice}, {', then '.join(phrases)}" if phrases else dice


def explain_formula(formula: Formula) -> str:
    """Return sentences that explain a formula.

    The result is empty for a sum of plain dice and numbers, which can be read in only one way.
    """
    sentences = [
        f"Roll {_describe_pool(pool)}." for pool in formula.pools if pool.modifiers() or pool.fate
    ]
    if "/" in formula.data[FIRST_STEP:]:
        sentences.append("Each division rounds down.")
    if formula.test:
        wanted = _describe_condition(formula.comparison, formula.target)
        sentences.append(f"It succeeds if the total is {wanted}.")
    if formula.repeats > 1:
        sentences.append(f"Give {formula.repeats} separate totals.")
    return " ".join(dict.fromkeys(sentences))


def ambiguity_notes(expression: Expression) -> list[str]:
    """Return notes on what else the user may have meant, and how to write that instead."""
    formula = expression.formula
    notes = list(expression.notes)
    for pool in formula.pools:
        dice = f"{pool.count}d{pool.sides}"
        codes = [code for code, _, _ in pool.modifiers()]
        if pool.sides in (66, 666):
            digits = "d6*10+d6" if pool.sides == 66 else "d6*100+d6*10+d6"
            notes.append(
                f"This die has {pool.sides} sides. For a d6 to each digit, write {digits}."
            )
        if codes[-2:] == ["!", ""]:  # an explosion and then a count of successes: `3d6!>4`
            condition = "{1}{2}".format(*pool.modifiers()[-1])
            notes.append(f"To explode on {condition} and add up, write {dice}e{condition}.")
        if {"!", "e"} & set(codes) and pool.kept < pool.count:
            notes.append("A die and its explosions are kept or dropped as one die.")
        if pool.modifiers() != _modifiers_as_applied(pool):
            order = list_text(
                [MODIFIER_KINDS[kind_of(modifier)] for modifier in _modifiers_as_applied(pool)],
                "and",
            )
            notes.append(f"However they are written, the order is {order}.")
    last_pool = formula.pools[-1]
    ends_with_explosion = bool(last_pool.modifiers()) and last_pool.modifiers()[-1][0] == "!"
    if formula.test and formula.data[-1] is last_pool.data and ends_with_explosion:
        notes.append("A comparison after ! does not choose what explodes. One after e does.")
    ends_a_sum = formula.data[-2] is last_pool.data and formula.data[-1] in ("+", "-")
    adds_success_counts = len(formula.pools) > 1 and formula.counts_successes()
    if last_pool.success and ends_a_sum and not adds_success_counts:
        notes.append(
            f"Only {last_pool.text()} counts successes. "
            "To test a whole total, put it in brackets first."
        )
    if formula.repeats > 1 and not (formula.test or formula.pools[0].modifiers()):
        notes.append(f"To multiply one total instead, write {formula.repeats}* for the repeat.")
    return list(dict.fromkeys(notes))
