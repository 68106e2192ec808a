"""Carries out the `set` command, with which the DM changes any number, state or house rule."""

import re
from collections.abc import Iterator
from typing import Any

from hitdice.core import answers, matching, parsing
from hitdice.core.batch import Batch
from hitdice.core.dice import amounts
from hitdice.core.phrases import Phrases
from hitdice.errors import Misuse, Problem
from hitdice.words import fold, list_text
from hitdice_rules import exact
from hitdice_rules.action import DIE, NUMBER, YES_NO, Action, Ask
from hitdice_rules.game import Game
from hitdice_rules.story import Note
from hitdice_rules.table import SHARES, SIDES, Creature, Table

# Fields that an action other than `set` changes, with that action's verb.
_DEDICATED_VERBS = {"real_dice": "real", "absent": "absent", "name": "rename"}
_DEDICATED_VERBS |= {"player": "player"}
_DEDICATED_VERBS |= {"side": "side", "share": "share"}  # in a game that has followers
_FIELD_ALIASES = {"armor": "armour", "hit dice": "hd", "hit die": "die", "dice": "real_dice"}
_TEXT_FIELDS = ("name", "player", "spell")
_SWITCHES = ("real_dice", "real", "absent")  # fields whose name alone means yes


def override(batch: Batch, words: list[str]) -> None:
    """Take the actions that the words of a `set` command call for.

    The forms are `rule NAME=VALUE…`, `FIELD VALUE…` for the table, and `CREATURE FIELD VALUE…`.
    """
    names = [creature.name for creature in batch.table.creatures]
    if len(words) > 3 or "=" in words[-1]:
        words = matching.with_names_joined(words, names)
    first_word = fold(words[0])
    table_fields = _table_fields(batch.game)
    # A creature may be named like a field. The creature is meant if a field and a value follow.
    has_field_and_value = len(words) > 2 or "=" in words[-1]
    starts_with_creature = has_field_and_value and any(
        fold(c.name) == first_word for c in batch.table.creatures
    )
    if first_word in ("rule", "rules") and not starts_with_creature:
        for rule, value in _parse_pairs(batch, words[1:]):
            batch.do("rule", {"rule": rule, "value": value})
    elif _field_name(words[0].partition("=")[0]) in table_fields and not starts_with_creature:
        for field, value in _parse_pairs(batch, words):
            _set_table(batch, _field_name(field), value)
    elif "=" in words[0] and not starts_with_creature:
        remedy = f"Name a creature, or set {list_text(table_fields)}."
        raise Problem(f'The table has no "{words[0]}".', remedy)
    else:
        creature_id = batch.creature(words[0]).id
        pairs = _parse_pairs(batch, words[1:])
        # Set fields such as the level first, since they limit the values of others.
        pairs.sort(key=lambda pair: _field_name(pair[0]) not in batch.phrases.limiting_fields)
        for field, value in pairs:
            _set_creature(batch, batch.table.get(creature_id), _field_name(field), value)


def _field_name(field: str) -> str:
    """Return a typed field name in its standard spelling, such as `hd` for `Hit-Dice`."""
    folded = fold(field.replace("-", " "))
    return _FIELD_ALIASES.get(folded, folded).replace(" ", "_")


def _parse_pairs(batch: Batch, words: list[str]) -> list[tuple[str, str]]:
    """Return (field, value) for each FIELD=VALUE, FIELD = VALUE or FIELD VALUE.

    A switch that comes last with no value means yes.
    """
    pairs: list[tuple[str, str]] = []
    switches = _SWITCHES + batch.phrases.switches + batch.phrases.titles
    remaining = [word for word in words if word != "="]
    while remaining:
        word = remaining.pop(0)
        field, equals, value = word.partition("=")
        if not equals:
            value = (
                remaining.pop(0) if remaining else "yes" if _field_name(field) in switches else ""
            )
        follows_text = pairs and _field_name(pairs[-1][0]) in _TEXT_FIELDS
        if follows_text and not equals and _field_name(field) not in _whole_field_names(batch):
            raise Misuse(f'"{word}" is not a field. Put a value that has spaces in quotes')
        if not (field and value):
            raise Misuse(f'"{word}" needs the form FIELD=VALUE')
        if re.match(r"[-+−]$|[-+−(]*[dDwW]?\d", value):
            count = parsing.end_of_arithmetic([value, *remaining], 0) - 1
            value += "".join(remaining[:count])
            del remaining[:count]
        pairs.append((field, value))
    return pairs


def _whole_field_names(batch: Batch) -> set[str]:
    """Return every field that any creature at the table has."""
    table = batch.table
    return {
        field
        for creature in table.creatures
        for field in (*_settable_fields(table, creature), *_dedicated_actions(table, creature))
    }


def _numeric_table_fields(game: Game) -> list[str]:
    action = game.find("table")
    return list(action.asks[0].values) if action else []


def _table_fields(game: Game) -> list[str]:
    """Return what can be set on the table: its numbers, its titles and its house rules."""
    return [*_numeric_table_fields(game), *Phrases.of(game).titles, *dict(game.house_rules)]


def _set_table(batch: Batch, field: str, value: str) -> None:
    if field in batch.phrases.titles:
        batch.do(field, {"creature": value})
    elif field in dict(batch.game.house_rules):
        batch.do("rule", {"rule": field, "value": value})
    else:
        _set_value(batch, "table", {"field": field}, value)


def _set_value(batch: Batch, verb: str, earlier_values: dict[str, Any], typed: str) -> None:
    """Take a `set` or `table` action. A signed value, such as +200, adjusts the current one.

    `earlier_values` holds the arguments before the value: the field, and for `set` the creature.
    """
    earlier_answers = list(earlier_values.values())
    if earlier_values["field"] in amounts.AMOUNT_FIELDS:
        typed = _with_dice_rolled(batch, typed, earlier_values["field"])
    ask = batch.game.action(verb).asks[len(earlier_answers)].adapted(batch.table, earlier_answers)
    relative = answers.parse_relative(ask, batch.table, earlier_answers, typed) if ask else None
    value = {"value": relative.new, "change": relative.change} if relative else {"value": typed}
    story = batch.do(verb, earlier_values | value)
    if relative:
        old, new = exact.text(relative.old), exact.text(relative.new)
        story.full_notes.insert(0, Note(f"{earlier_values['field']}: {old} → {new}", "", "", ()))


def _with_dice_rolled(batch: Batch, typed: str, field: str) -> str:
    """Return an amount such as +2d6x10 with its total in place of its dice, and with its sign."""
    sign, rest = amounts.split_sign(typed)
    amount = parsing.try_parse(amounts.gold_or_dice, rest)
    if amount is None:
        return typed
    return f"{sign}{batch.rolled(amount, field)}"


def _dedicated_actions(table: Table, creature: Creature) -> dict[str, Action]:
    """Return, by field, the actions other than `set` that can change this creature."""
    verbs = _DEDICATED_VERBS | Phrases.of(table.game).dedicated_verbs
    actions = {field: action for field, verb in verbs.items() if (action := table.game.find(verb))}
    if "player" not in creature.FIELDS:
        del actions["player"]
    return {
        field: action
        for field, action in actions.items()
        if not action.asks[0].why_not(table, creature, [])
    }


def _settable_fields(table: Table, creature: Creature) -> list[str]:
    """Return the fields of this creature that the `set` action changes."""
    action = table.game.find("set")
    return list(action.asks[1].options(table, [creature])) if action else []


def _set_creature(batch: Batch, creature: Creature, typed_field: str, value: str) -> None:
    if typed_field in batch.phrases.titles and parsing.word(value, YES_NO, "answer") == "yes":
        batch.do(typed_field, {"creature": creature})
        return
    dedicated = _dedicated_actions(batch.table, creature)
    fields = [*_settable_fields(batch.table, creature), *dedicated]
    remedy = f"{creature.name} has {list_text(fields, 'and')}."
    field = matching.pick(typed_field, fields, "field", remedy=remedy)
    if field in dedicated:
        value = "yes" if (field, value.lower()) == ("real_dice", "real") else value
        value = "" if field == "player" and value in ("-", "none") else value
        creature_ask, value_ask = dedicated[field].asks
        batch.do(dedicated[field].verb, {creature_ask.name: creature, value_ask.name: value})
    else:
        _set_value(batch, "set", {"creature": creature, "field": field}, value)


def _value_text(ask: Ask, value: object) -> str:
    return (ask.form % value).replace("d0", "spent")


def fields_of(table: Table, name: str) -> Iterator[tuple[str, str, str]]:
    """Yield (field, current value, allowed values) for the creature with this name.

    If `name` is empty, `rule`, `rules` or a field of the table, yield the table's fields instead.
    """
    game = table.game
    if name.lower() in ("", "rule", "rules", *_table_fields(game)):
        for rule, values in game.house_rules:
            yield rule, getattr(table, rule), ", ".join(values)
        for field in _numeric_table_fields(game):
            yield field, str(getattr(table, field)), "a number"
        return
    creature = matching.creature(table, name)
    for field in _settable_fields(table, creature):
        ask = game.action("set").asks[2].adapted(table, [creature, field])
        assert ask
        options = ask.options(table, [creature, field])
        if ask.kind == NUMBER:
            allowed = "{:,} to {:,}".format(*options)
        elif ask.kind == DIE:
            allowed = "any die"
        else:
            allowed = ", ".join(_value_text(ask, option) for option in options)
        yield field, _value_text(ask, ask.default), allowed
    for field in _dedicated_actions(table, creature):
        if field == "side":
            yield field, SIDES[creature.side], ", ".join(SIDES)
        elif field == "share":
            yield field, SHARES[creature.half_shares()], ", ".join(SHARES)
        elif isinstance(value := getattr(creature, field), str):
            yield field, value, "text"
        else:
            yield field, "yes" if value else "no", "no, yes"
