"""The DM's last word on any number, state or house rule, as `set` is given it."""

from collections.abc import Iterator
from typing import Any

from hitdice.core import answers, matching, parsing
from hitdice.core.batch import Batch
from hitdice.core.phrases import Phrases
from hitdice.errors import Misuse, Problem
from hitdice.words import either, fold
from hitdice_rules import exact
from hitdice_rules.action import DIE, NUMBER, YES_NO, Action, Ask
from hitdice_rules.game import Game
from hitdice_rules.story import Note
from hitdice_rules.table import SHARES, SIDES, Creature, Table

_OWN_ACTIONS = {"real_dice": "real", "absent": "absent", "name": "rename"}
_OWN_ACTIONS |= {"side": "side", "share": "share"}  # in a game that has followers
_SPELLINGS = {"armor": "armour", "hit dice": "hd", "hit die": "die", "dice": "real_dice"}
_SWITCHES = ("real_dice", "real", "absent")


def override(batch: Batch, words: list[str]) -> None:
    """`rule NAME=VALUE…`, `FIELD VALUE…` of the table, or `CREATURE FIELD VALUE…`."""
    first, known = fold(words[0]), _table_fields(batch.game)
    named = len(words) > 2 or "=" in words[-1]
    named = named and any(fold(c.name) == first for c in batch.table.creatures)
    if first in ("rule", "rules") and not named:
        for rule, value in _pairs(batch, words[1:]):
            batch.do("rule", {"rule": rule, "value": value})
    elif _spelled(words[0].partition("=")[0]) in known and not named:
        for field, value in _pairs(batch, words):
            _set_table(batch, _spelled(field), value)
    elif "=" in words[0] and not named:
        remedy = f"Name a creature, or set {either(known)}."
        raise Problem(f'The table has no "{words[0]}".', remedy)
    else:
        creature_id, pairs = batch.creature(words[0]).id, _pairs(batch, words[1:])
        pairs.sort(key=lambda pair: _spelled(pair[0]) not in batch.phrases.ceilings)
        for field, value in pairs:
            _set_creature(batch, batch.table.get(creature_id), _spelled(field), value)


def _spelled(field: str) -> str:
    folded = fold(field.replace("-", " "))
    return _SPELLINGS.get(folded, folded).replace(" ", "_")


def _pairs(batch: Batch, words: list[str]) -> list[tuple[str, str]]:
    """FIELD=VALUE, FIELD = VALUE and FIELD VALUE alike. A switch alone means yes."""
    pairs, switches = [], _SWITCHES + batch.phrases.switches + batch.phrases.titles
    queue = iter([word for word in words if word != "="])
    for word in queue:
        field, equals, value = word.partition("=")
        if not equals:
            value = next(queue, "yes" if _spelled(field) in switches else "")
        if not (field and value):
            raise Misuse(f'"{word}" needs the form FIELD=VALUE')
        pairs.append((field, value))
    return pairs


def _numbers(game: Game) -> list[str]:
    action = game.find("table")
    return list(action.asks[0].values) if action else []


def _table_fields(game: Game) -> list[str]:
    return [*_numbers(game), *Phrases.of(game).titles, *dict(game.house_rules)]


def _set_table(batch: Batch, field: str, value: str) -> None:
    if field in batch.phrases.titles:
        batch.do(field, {"creature": value})
    elif field in dict(batch.game.house_rules):
        batch.do("rule", {"rule": field, "value": value})
    else:
        _set_value(batch, "table", {"field": field}, value)


def _set_value(batch: Batch, verb: str, earlier: dict[str, Any], typed: str) -> None:
    answered = list(earlier.values())
    ask = batch.game.action(verb).asks[len(answered)].adapted(batch.table, answered)
    signed = answers.relative(ask, batch.table, answered, typed) if ask else None
    value = {"value": signed.new, "change": signed.change} if signed else {"value": typed}
    story = batch.do(verb, earlier | value)
    if signed:
        old, new = exact.text(signed.old), exact.text(signed.new)
        story.typed_notes.insert(0, Note(f"{earlier['field']}: {old} → {new}", "", "", ()))


def _own_actions(table: Table, creature: Creature) -> dict[str, Action]:
    """The fields of this creature that have an action of their own."""
    verbs = _OWN_ACTIONS | Phrases.of(table.game).own_actions
    actions = {field: one for field, verb in verbs.items() if (one := table.game.find(verb))}
    return {f: one for f, one in actions.items() if not one.asks[0].why_not(table, creature, [])}


def _plain_fields(table: Table, creature: Creature) -> list[str]:
    action = table.game.find("set")
    return list(action.asks[1].options(table, [creature])) if action else []


def _set_creature(batch: Batch, creature: Creature, typed: str, value: str) -> None:
    if typed in batch.phrases.titles and parsing.word(value, YES_NO, "answer") == "yes":
        batch.do(typed, {"creature": creature})
        return
    own = _own_actions(batch.table, creature)
    fields = [*_plain_fields(batch.table, creature), *own]
    remedy = f"{creature.name} has {either(fields, 'and')}."
    field = matching.pick(typed, fields, "field", remedy=remedy)
    if field in own:
        value = "yes" if (field, value.lower()) == ("real_dice", "real") else value
        whose, answer = own[field].asks
        batch.do(own[field].verb, {whose.name: creature, answer.name: value})
    else:
        _set_value(batch, "set", {"creature": creature, "field": field}, value)


def _shown(ask: Ask, value: object) -> str:
    return (ask.form % value).replace("d0", "spent")


def fields_of(table: Table, name: str) -> Iterator[tuple[str, str, str]]:
    """(field, its value, what it can be) for the creature of this name, or else for the table."""
    game = table.game
    if name.lower() in ("", "rule", "rules", *_table_fields(game)):
        yield from ((rule, getattr(table, rule), ", ".join(v)) for rule, v in game.house_rules)
        yield from ((field, str(getattr(table, field)), "a number") for field in _numbers(game))
        return
    creature = matching.creature(table, name)
    for field in _plain_fields(table, creature):
        ask = game.action("set").asks[2].adapted(table, [creature, field])
        assert ask
        options = ask.options(table, [creature, field])
        choices = "any die" if ask.kind == DIE else ", ".join(_shown(ask, one) for one in options)
        span = "{:,} to {:,}".format(*options) if ask.kind == NUMBER else choices
        yield field, _shown(ask, ask.default), span
    for field in _own_actions(table, creature):
        if field == "side":
            yield field, SIDES[creature.side], ", ".join(SIDES)
        elif field == "share":
            yield field, SHARES[creature.half_shares()], ", ".join(SHARES)
        elif isinstance(now := getattr(creature, field), str):
            yield field, now, "text"
        else:
            yield field, YES_NO[now], "no, yes"
