"""Turns what was typed into an action's arguments, guided by what the action says it asks."""

from __future__ import annotations

import argparse
import re
import unicodedata

from hitdice import arguments, matching
from hitdice.errors import Problem
from hitdice_rules import action as kinds
from hitdice_rules import exact
from hitdice_rules.refusal import Unfit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice.library import Library
    from hitdice_rules.action import Action, Ask

_YES_NO = dict.fromkeys(("true", "on", "1"), "yes") | dict.fromkeys(("false", "off", "0"), "no")
_ON_OFF = dict.fromkeys(("true", "yes", "1"), "on") | dict.fromkeys(("false", "no", "0"), "off")
_CALLED = {"with": "attack or weapon", "roll": "kind of roll", "rule": "house rule"}


def arranged(
    table: Any, action: Action, typed: dict[str, Any], library: Callable[[], Library]
) -> list[Any]:
    """Text is matched or parsed. A creature, a number or a definition stands for itself."""
    table.game.guard(table, action.verb)
    if action.check:
        action.check(table)
    args: list[Any] = []
    earlier: list[Any] = []
    given = action.arrange({name: value for name, value in typed.items() if value is not None})
    for general, value in zip(action.asks, given, strict=True):
        ask = general.fitted(table, earlier)
        if ask is None and value is not None:
            raise Problem(f"{earlier[-1]} takes no {general.name}.", "Leave that out.")
        if ask and value is None and ask.kind == kinds.CREATURE:
            value = _only_candidate(table, ask, earlier)
        if ask and value is not None:
            value = _read(table, ask, value, earlier, library)
        args.append(value)
        earlier.append(ask and ask.take(table, value, earlier))
    return args


def _only_candidate(table: Any, ask: Ask, earlier: list[Any]) -> Any:
    listed = ask.candidates(table, earlier)
    able = [one for one in listed if not ask.why_not(table, one, earlier)] or listed[:1]
    if len(able) == 1:
        return able[0]
    if not able:
        raise Problem("Nobody can do that now.", "`hitdice status` shows the table.")
    raise Problem(ask.prompt, f"Name {matching.either([one.name for one in able])}.")


def _read(
    table: Any, ask: Ask, value: Any, earlier: list[Any], library: Callable[[], Library]
) -> Any:
    def creature_id(one: Any) -> str:
        def fits(candidate: Any) -> bool:
            # Only the actor: a loose prefix must never pick a friend as the one possible target.
            return bool(earlier) or not isinstance(ask.why_not(table, candidate, earlier), Unfit)

        return str((matching.creature(table, one, fits) if isinstance(one, str) else one).id)

    def item(one: Any) -> Any:
        return matching.item(table.game, one, library().items) if isinstance(one, str) else one

    if ask.kind == kinds.CREATURE:
        return creature_id(value)
    if ask.kind == kinds.CREATURES:
        return [creature_id(one) for one in value]
    if ask.kind == kinds.ITEMS:
        return [item(one) for one in value]
    if not isinstance(value, str):
        return value
    if ask.kind == kinds.ITEM:
        return item(value)
    if ask.kind == kinds.MONSTER:
        return matching.monster(table.game, value, library().monsters)
    try:
        if ask.kind == kinds.NUMBER:
            return _amount(value)
        if ask.kind == kinds.DIE:
            return arguments.die(value)
        if ask.kind == kinds.WORD:
            return word(value, ask.options(table, earlier), _CALLED.get(ask.name, ask.name))
    except argparse.ArgumentTypeError as error:
        raise Problem(f"{error}.", f"Give another value for {ask.name}.") from None
    return unicodedata.normalize("NFC", value)


def _amount(text: str) -> int | list[int]:
    """A whole number, or a fraction such as 200/3 for the rules to allow or refuse."""
    if found := re.fullmatch(r" *([0-9]{1,30}) */ *([0-9]{1,30}) *", text):
        return [int(found[1]), int(found[2])]
    return arguments.number(text)


def relative(ask: Ask, table: Any, earlier: list[Any], text: str) -> tuple[Any, Any] | None:
    """(old, new) if a signed amount is being set by hand on a field that cannot be negative."""
    text = arguments.tidy(text)
    if ask.kind != kinds.NUMBER or text[:1] not in ("+", "-") or ask.options(table, earlier)[0] < 0:
        return None
    # The usual answer for these two leaves out any fraction.
    old = getattr(earlier[0], ask.name) if ask.name in ("xp", "gold") else ask.usual(table, earlier)
    try:
        amount = _amount(text[1:].strip()) if text[1:].strip()[:1].isdigit() else None
    except argparse.ArgumentTypeError:
        amount = None
    if amount is None or not exact.parts(amount)[1]:
        return None  # it is refused as any other text would be
    return old, (exact.add if text[0] == "+" else exact.minus)(old, amount)


def word(text: str, options: Any, what: str) -> Any:
    """One of the options, which are words or die sizes."""
    folded = matching.fold(text)
    if all(isinstance(option, int) for option in options):
        return 0 if folded == "spent" else arguments.die(text)
    for synonyms in (_YES_NO, _ON_OFF):
        if set(options) == set(synonyms.values()):
            text = synonyms.get(folded, text)
    return matching.word(text, options, what)
