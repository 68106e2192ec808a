"""Turns what was typed into an action's arguments, guided by what the action says it asks."""

import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

from hitdice.campaign.library import Library
from hitdice.campaign.relative_values import current_value
from hitdice.core import matching, parsing
from hitdice.errors import Problem
from hitdice.words import either, fold
from hitdice_rules import action as kinds
from hitdice_rules import exact
from hitdice_rules.action import Action, Ask
from hitdice_rules.refusal import NotApplicable
from hitdice_rules.table import Creature, Table

_CALLED = {"with": "attack or weapon", "roll": "kind of roll", "rule": "house rule"}


def arranged(
    table: Table, action: Action, typed: dict[str, Any], library: Callable[[], Library]
) -> list[Any]:
    """Text is matched or parsed. A creature, a number or a definition stands for itself."""
    table.game.guard_open_choice(table, action.verb)
    if action.check:
        action.check(table)
    args: list[Any] = []
    earlier: list[Any] = []
    given = action.args_in_order({name: one for name, one in typed.items() if one is not None})
    while ask := action.next_ask(table, args, earlier):
        _refuse_inapplicable(action, given, earlier)
        value = given[len(args)]
        if value is None and ask.kind == kinds.CREATURE:
            value = _only_candidate(table, ask, earlier)
        args.append(None if value is None else _read(table, ask, value, earlier, library))
    _refuse_inapplicable(action, given, earlier)
    return args


def _refuse_inapplicable(action: Action, given: list[Any], answers: list[Any]) -> None:
    """Refuse a value for an argument that does not apply, such as the target of a move."""
    for at, answer in enumerate(answers):
        if answer is None and given[at] is not None:
            raise Problem(f"{answers[at - 1]} takes no {action.asks[at].name}.", "Leave that out.")


def _only_candidate(table: Table, ask: Ask, earlier: list[Any]) -> Any:
    listed = ask.candidates(table, earlier)
    able = [one for one in listed if not ask.why_not(table, one, earlier)] or listed[:1]
    if len(able) == 1:
        return able[0]
    if not able:
        raise Problem("Nobody can do that now.", "`hitdice status` shows the table.")
    raise Problem(ask.prompt, f"Name {either([one.name for one in able])}.")


def _read(
    table: Table, ask: Ask, value: Any, earlier: list[Any], library: Callable[[], Library]
) -> Any:
    def creature_id(one: Any) -> str:
        def fits(candidate: Any) -> bool:
            # Only the actor: a loose prefix must never pick a friend as the one possible target.
            return bool(earlier) or not isinstance(
                ask.why_not(table, candidate, earlier), NotApplicable
            )

        return str((matching.creature(table, one, fits) if isinstance(one, str) else one).id)

    def item(one: Any) -> Any:
        return matching.item(table.game, one, library().items) if isinstance(one, str) else one

    if ask.kind == kinds.CREATURE:
        return creature_id(value)
    if ask.kind == kinds.CREATURES:
        return [creature_id(one) for one in value]
    if ask.kind == kinds.ITEMS:
        return [item(one) for one in value]
    if ask.kind == kinds.WORDS:
        return [_carried(one, ask.options(table, earlier), earlier[0]) for one in value]
    if not isinstance(value, str):
        return value
    if ask.kind == kinds.ITEM:
        return item(value)
    if ask.kind == kinds.MONSTER:
        return matching.monster(table.game, value, library().monsters)
    try:
        return typed_value(table, ask, value, earlier)
    except parsing.Unreadable as error:
        raise Problem(f"{error}.", f"Give another value for {ask.name}.") from None


def _carried(typed: str, options: list[str], owner: Creature) -> str:
    has = f"{owner.name} has {either(options, 'and')}." if options else "Equip it as gear first."
    return matching.pick(typed, options, "gear called", remedy=has)


def typed_value(table: Table, ask: Ask, text: str, earlier: list[Any]) -> Any:
    """A number, a die, one of the words on offer, or free text."""
    if ask.kind == kinds.NUMBER:
        return parsing.amount(text)
    options = ask.options(table, earlier)
    if ask.kind == kinds.DIE or ask.kind == kinds.WORD and all(type(o) is int for o in options):
        return 0 if fold(text) == "spent" else parsing.die(text)
    if ask.kind == kinds.WORD:
        return parsing.word(text, options, _CALLED.get(ask.name, ask.name))
    return unicodedata.normalize("NFC", text)


class Relative(NamedTuple):
    old: Any
    new: Any
    change: Any


def relative(ask: Ask, table: Table, earlier: list[Any], text: str) -> Relative | None:
    """None unless a signed amount is being set by hand on a field that cannot be negative."""
    sign, rest = parsing.plain(text)[:1], parsing.plain(text)[1:].strip()
    if ask.kind != kinds.NUMBER or sign not in ("+", "-") or ask.options(table, earlier)[0] < 0:
        return None
    amount = parsing.attempt(parsing.amount, rest) if rest[:1].isdigit() else None
    if amount is None or not exact.parts(amount)[1]:
        return None  # it is refused as any other text would be
    old = current_value(ask, table, earlier)
    change = (exact.add if sign == "+" else exact.subtract)(0, amount)
    return Relative(old, exact.add(old, change), change)
