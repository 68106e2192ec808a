"""Says in words how an expression was read, and where other rollers would read it otherwise."""

from typing import Any

from hitdice.core.dice.notation import Expression
from hitdice.words import either
from hitdice_rules.dice_pool import MODIFIER_KINDS, MODIFIERS, DicePool, kind_of
from hitdice_rules.formula import FIRST_STEP, Formula

_COMPARISONS = {">=": "{} or more", "<=": "{} or less", ">": "above {}", "<": "below {}"}
_PHRASES = {
    "r": "reroll a face of {} until it is not",
    "ro": "reroll a face of {} once",
    "e": "on a face of {} roll again and add to that die",
    "mi": "count no face as less than {}",
    "ma": "count no face as more than {}",
    "": "count the faces of {}",
}


def _condition(comparison: str, number: int) -> str:
    return _COMPARISONS.get(comparison, "{}").format(number)


def _in_order(pool: DicePool) -> list[list[Any]]:
    return sorted(pool.modifiers(), key=kind_of)


def _phrase(pool: DicePool, word: str, comparison: str, number: int) -> str:
    if word == "!":
        word, number = "e", pool.sides
    if word not in _PHRASES:
        return MODIFIERS[word][1].replace(" ", " the ") + f" {number}" * (number != 1)
    phrase = _PHRASES[word].format(_condition(comparison, number))
    return phrase.replace(" of above", " above").replace(" of below", " below")


def _pool(pool: DicePool) -> str:
    dice = f"{pool.count} Fate {'dice' if pool.count > 1 else 'die'}"
    phrases = [_phrase(pool, *modifier) for modifier in _in_order(pool)]
    lead = dice + ", each -1, 0 or +1" if pool.fate else f"{pool.count}d{pool.sides}"
    return ", ".join([lead, ", then ".join(phrases)] if phrases else [lead])


def reading(formula: Formula) -> str:
    """Empty for a sum of plain dice and numbers, which can be read in only one way."""
    sentences = [f"Roll {_pool(pool)}." for pool in formula.pools if pool.data[2:] or pool.fate]
    sentences += ["Each division rounds down."] * ("/" in formula.data[FIRST_STEP:])
    if formula.test:
        wanted = _condition(formula.comparison, formula.target)
        sentences.append(f"It succeeds if the total is {wanted}.")
    sentences += [f"Give {formula.repeats} separate totals."] * (formula.repeats > 1)
    return " ".join(dict.fromkeys(sentences))


def pointers(expression: Expression) -> list[str]:
    """The spelling for what else may have been meant."""
    formula, notes = expression.formula, expression.notes[:]
    for pool in formula.pools:
        dice, words = f"{pool.count}d{pool.sides}", [word for word, _, _ in pool.modifiers()]
        if pool.sides in (66, 666):
            digits = "d6*100+" * (pool.sides > 66) + "d6*10+d6"
            notes.append(
                f"This die has {pool.sides} sides. For a d6 to each digit, write {digits}."
            )
        if words[-2:] == ["!", ""]:
            condition = "{1}{2}".format(*pool.modifiers()[-1])
            notes.append(f"To explode on {condition} and add up, write {dice}e{condition}.")
        if {"!", "e"} & {*words} and pool.kept < pool.count:
            notes.append("A die and its explosions are kept or dropped as one die.")
        if pool.modifiers() != _in_order(pool):
            jobs = either(
                [MODIFIER_KINDS[kind_of(modifier)] for modifier in _in_order(pool)], "and"
            )
            notes.append(f"However they are written, the order is {jobs}.")
    last = formula.pools[-1]
    if formula.test and formula.data[-1] is last.data and last.data[-3:-2] == ["!"]:
        notes.append("A comparison after ! does not choose what explodes. One after e does.")
    ends_a_sum = formula.data[-2] is last.data and formula.data[-1] in ("+", "-")
    if last.success and ends_a_sum and not (formula.pools[1:] and formula.counts_successes()):
        notes.append(
            f"Only {last.text()} counts successes. To test a whole total, put it in brackets first."
        )
    if formula.repeats > 1 and not (formula.test or formula.pools[0].data[2:]):
        notes.append(f"To multiply one total instead, write {formula.repeats}* for the repeat.")
    return list(dict.fromkeys(notes))
