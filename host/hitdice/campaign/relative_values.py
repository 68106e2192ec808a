"""Supports setting a number relative to its current value, as in `set Brand gold +200`.

Such an action's last two args are the resulting value and the signed change.
"""

from typing import Any

from hitdice_rules import exact
from hitdice_rules.action import Action, Ask
from hitdice_rules.common import RELATIVE_AMOUNT
from hitdice_rules.table import Creature, Table


def current_value(ask: Ask, table: Table, answers: list[Any]) -> Any:
    """Return the current value of the field that `ask` sets, given the answers before `ask`.

    That is usually the ask's default, but the default holds only the whole part of a fraction.
    """
    if isinstance(answers[0], Creature) and ask.name in answers[0].FRACTIONS:
        return getattr(answers[0], ask.name)
    return ask.default_value(table, answers)


def reapply_relative_change(action: Action, table: Table, args: list[Any]) -> list[Any]:
    """Return an action's args, with any relative change applied to this table's current value."""
    if len(args) < len(action.asks) or action.asks[-1:] != (RELATIVE_AMOUNT,):
        return args
    *leading_args, _, change = args
    answers: list[Any] = []
    value_ask = action.next_ask(table, list(leading_args), answers)
    assert value_ask
    return [*leading_args, exact.add(current_value(value_ask, table, answers), change), change]
