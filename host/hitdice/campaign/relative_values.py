"""A number that is set by hand with a sign, as in `set Brand gold +200`."""

from typing import Any

from hitdice_rules import exact
from hitdice_rules.action import Action, Ask
from hitdice_rules.common import CHANGE
from hitdice_rules.table import Creature, Table


def current_value(ask: Ask, table: Table, earlier: list[Any]) -> Any:
    """Of the field that `ask` sets. Its default would be only the whole part of a fraction."""
    if isinstance(earlier[0], Creature) and ask.name in earlier[0].FRACTIONS:
        return getattr(earlier[0], ask.name)
    return ask.default_value(table, earlier)


def readjusted(action: Action, table: Table, args: list[Any]) -> list[Any]:
    """An action's arguments, with any change that it made added to the value at this table."""
    if len(args) < len(action.asks) or action.asks[-1:] != (CHANGE,):
        return args
    *named, _, change = args
    earlier: list[Any] = []
    value = action.next_ask(table, list(named), earlier)
    assert value
    return [*named, exact.add(current_value(value, table, earlier), change), change]
