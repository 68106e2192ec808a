"""Turns what the user typed into an action's args, guided by the action's asks.

An ask describes one argument. `earlier_answers` holds the arguments before that one, in the form
that the rule takes them.
"""

import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

from hitdice.campaign.library import Library
from hitdice.campaign.relative_values import current_value
from hitdice.core import matching, parsing
from hitdice.errors import Problem
from hitdice.words import fold, list_text
from hitdice_rules import action as kinds
from hitdice_rules import exact
from hitdice_rules.action import Action, Ask
from hitdice_rules.refusal import NotApplicable
from hitdice_rules.table import Creature, Table

# What error messages call an ask whose own name would be unclear.
_ASK_NAMES_IN_ERRORS = {"with": "attack or weapon", "roll": "kind of roll", "rule": "house rule"}


def build_args(
    table: Table, action: Action, typed: dict[str, Any], library: Callable[[], Library]
) -> list[Any]:
    """Return an action's args, in order, from values keyed by the name of their ask.

    Text is parsed, or matched against names. A value that is already a creature, a number or a
    definition needs neither. None, or a missing value, leaves the argument to its default.
    """
    table.game.guard_open_choice(table, action.verb)
    if action.check:
        action.check(table)
    args: list[Any] = []
    earlier_answers: list[Any] = []
    typed_in_order = action.args_in_order(
        {name: answer for name, answer in typed.items() if answer is not None}
    )
    while ask := action.next_ask(table, args, earlier_answers):
        _refuse_inapplicable(action, typed_in_order, earlier_answers)
        value = typed_in_order[len(args)]
        if value is None and ask.kind == kinds.CREATURE:
            value = _only_candidate(table, ask, earlier_answers)
        args.append(None if value is None else _to_arg(table, ask, value, earlier_answers, library))
    _refuse_inapplicable(action, typed_in_order, earlier_answers)
    return args


def _refuse_inapplicable(action: Action, typed_in_order: list[Any], answers: list[Any]) -> None:
    """Raise a Problem if an argument that does not apply has a value, such as a move's target."""
    for index, answer in enumerate(answers):
        if answer is None and typed_in_order[index] is not None:
            raise Problem(
                f"{answers[index - 1]} takes no {action.asks[index].name}.", "Leave that out."
            )


def _only_candidate(table: Table, ask: Ask, earlier_answers: list[Any]) -> Any:
    """Return the only creature that can answer an ask, or raise a Problem."""
    candidates = ask.candidates(table, earlier_answers)
    allowed = [c for c in candidates if not ask.why_not(table, c, earlier_answers)]
    if not allowed and candidates:
        return candidates[0]  # the rules will refuse it, and so tell the user why
    if len(allowed) == 1:
        return allowed[0]
    if not allowed:
        raise Problem("Nobody can do that now.", "`hitdice status` shows the state of play.")
    raise Problem(ask.prompt, f"Name {list_text([creature.name for creature in allowed])}.")


def _to_arg(
    table: Table, ask: Ask, value: Any, earlier_answers: list[Any], library: Callable[[], Library]
) -> Any:
    """Convert one value to the form that args use for its kind of ask."""

    def creature_id(entry: Any) -> str:
        def is_preferred(candidate: Any) -> bool:
            # The rules settle an ambiguous name only for the actor, who is the first answer.
            # For a target, a short prefix could otherwise select an ally by mistake.
            if earlier_answers:
                return True
            return not isinstance(ask.why_not(table, candidate, earlier_answers), NotApplicable)

        if isinstance(entry, str):
            entry = matching.creature(table, entry, is_preferred)
        return str(entry.id)

    def find_item(entry: Any) -> Any:
        if isinstance(entry, str):
            return matching.item(table.game, entry, library().items)
        return entry

    if ask.kind == kinds.CREATURE:
        return creature_id(value)
    if ask.kind == kinds.CREATURES:
        return [creature_id(entry) for entry in value]
    if ask.kind == kinds.ITEMS:
        return [find_item(entry) for entry in value]
    if ask.kind == kinds.WORDS:
        return [
            _match_gear(entry, ask.options(table, earlier_answers), earlier_answers[0])
            for entry in value
        ]
    if not isinstance(value, str):
        return value
    if ask.kind == kinds.ITEM:
        return find_item(value)
    if ask.kind == kinds.MONSTER:
        return matching.monster(table.game, value, library().monsters)
    try:
        return parse_value(table, ask, value, earlier_answers)
    except parsing.Unreadable as error:
        raise Problem(f"{error}.", f"Give another value for {ask.name}.") from None


def _match_gear(typed: str, options: list[str], owner: Creature) -> str:
    """Return the name of the owner's piece of gear that the typed text matches."""
    remedy = (
        f"{owner.name} has {list_text(options, 'and')}." if options else "Equip it as gear first."
    )
    return matching.pick(typed, options, "gear called", remedy=remedy)


def parse_value(table: Table, ask: Ask, text: str, earlier_answers: list[Any]) -> Any:
    """Parse text as what the ask takes: a number, a die, one of its words, or free text."""
    if ask.kind == kinds.NUMBER:
        return parsing.amount(text)
    options = ask.options(table, earlier_answers)
    offers_dice = ask.kind == kinds.WORD and all(type(option) is int for option in options)
    if ask.kind == kinds.DIE or offers_dice:
        return 0 if fold(text) == "spent" else parsing.die(text)
    if ask.kind == kinds.WORD:
        return parsing.word(text, options, _ASK_NAMES_IN_ERRORS.get(ask.name, ask.name))
    return unicodedata.normalize("NFC", text)


class RelativeValue(NamedTuple):
    """A field's value before and after a signed change such as +200, and the change itself."""

    old: Any
    new: Any
    change: Any


def parse_relative(
    ask: Ask, table: Table, earlier_answers: list[Any], text: str
) -> RelativeValue | None:
    """Parse a signed amount, such as +200, as a change to the field that is being set by hand.

    Return None if the text is not a signed amount, or if the field can be negative, since the sign
    is then part of the value.
    """
    normalised = parsing.normalise(text)
    sign = normalised[:1]
    rest = normalised[1:].strip()
    if ask.kind != kinds.NUMBER or sign not in ("+", "-"):
        return None
    lowest = ask.options(table, earlier_answers)[0]
    if lowest < 0:
        return None
    amount = parsing.try_parse(parsing.amount, rest) if rest[:1].isdigit() else None
    if amount is None or exact.parts(amount)[1] == 0:  # not a number, or a zero denominator
        return None  # the caller treats it as an ordinary value, which is then refused
    old = current_value(ask, table, earlier_answers)
    change = (exact.add if sign == "+" else exact.subtract)(0, amount)
    return RelativeValue(old, exact.add(old, change), change)
