"""`set`: the DM's last word on any number, state or house rule."""

import argparse
from typing import Any

from hitdice import answers, matching, output
from hitdice.acting import Turn, acting, looking
from hitdice.arguments import add_creature, examples
from hitdice.errors import Problem
from hitdice_rules import exact
from hitdice_rules.action import DIE, NUMBER, YES_NO, Ask
from hitdice_rules.game import Game

# Fields that have an action of their own: (its verb, its answer's name).
_OWN_ACTIONS = {
    "real_dice": ("real", "real_dice"),
    "absent": ("absent", "absent"),
    "name": ("rename", "name"),
    "spell": ("spell", "name"),
}
_SPELLINGS = {"armor": "armour", "hit dice": "hd", "hit die": "die", "dice": "real_dice"}
_CEILINGS = ("level", "class", "size", "skill_size", "will_size")  # set before what they bound
_FLAGS = ("hd", "level", "xp", "gold", "die", "state", "armour")


def configure_set(parser: argparse.ArgumentParser) -> None:
    parser.usage = """hitdice set NAME FIELD VALUE
       hitdice set NAME FIELD=VALUE...
       hitdice set rule RULE=VALUE...
       hitdice set day|haul|round|master VALUE"""
    add_creature(parser, "words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--rule", action="append", default=[], help=argparse.SUPPRESS)
    for field in _FLAGS:
        parser.add_argument(f"--{field}", help=argparse.SUPPRESS)
    examples(
        parser,
        "set Brand hd 2",
        "set Brand level=3 xp=4200",
        "set Brand gold +200",
        "set Pip real_dice yes",
        "set Mira spell iceball",
        "set Golem armour -1",
        "set rule ties=attacker",
        "set haul 250",
        notes="`hitdice set` lists the house rules, and `hitdice set NAME` a creature's fields.\n"
        "A sign adds or subtracts, except on armour, which can be negative.\n"
        "Each change is logged as made by hand, and can be undone.",
    )


def run_set(args: argparse.Namespace) -> None:
    words = args.words + [f"{f}={value}" for f in _FLAGS if (value := getattr(args, f)) is not None]
    if not args.rule and len(words) < 2 and "=" not in "".join(words):
        _list_fields(args, words[0] if words else "")
        return
    with acting(args) as turn:
        for rule, value in _pairs(args, args.rule):
            turn.do("rule", {"rule": rule, "value": value})
        if not words:
            return
        first = matching.fold(words[0])
        named = len(words) > 2 or "=" in words[-1]
        named = named and any(matching.fold(c.name) == first for c in turn.table.creatures)
        if first in ("rule", "rules") and not named:
            for rule, value in _pairs(args, words[1:]):
                turn.do("rule", {"rule": rule, "value": value})
        elif _spelled(words[0].partition("=")[0]) in _table_fields(turn) and not named:
            for field, value in _pairs(args, words):
                _set_table(turn, _spelled(field), value)
        elif "=" in words[0] and not named:
            known = matching.either(_table_fields(turn))
            raise Problem(f'The table has no "{words[0]}".', f"Name a creature, or set {known}.")
        else:
            _set_creature(turn, turn.creature(words[0]).id, _pairs(args, words[1:]))


def _spelled(field: str) -> str:
    folded = matching.fold(field.replace("-", " "))
    return _SPELLINGS.get(folded, folded).replace(" ", "_")


def _pairs(args: argparse.Namespace, words: list[str]) -> list[tuple[str, str]]:
    """FIELD=VALUE, FIELD = VALUE and FIELD VALUE alike. A switch alone means yes."""
    pairs = []
    queue = iter([word for word in words if word != "="])
    for word in queue:
        field, equals, value = word.partition("=")
        if not equals:
            switch = _spelled(field) in ("real_dice", "real", "absent", "undead", "master")
            value = next(queue, "yes" if switch else "")
        if not (field and value):
            args.usage_error(f'"{word}" needs the form FIELD=VALUE')
        pairs.append((field, value))
    return pairs


def _table_fields(turn: Turn) -> list[str]:
    game = turn.game
    master = ["master"] if "master" in game.by_verb else []
    return [*game.action("table").asks[0].values, *master, *dict(game.house_rules)]


def _set_table(turn: Turn, field: str, value: str) -> None:
    if field == "master":
        turn.do("master", {"creature": value})
    elif field in dict(turn.game.house_rules):
        turn.do("rule", {"rule": field, "value": value})
    else:
        _set_value(turn, "table", {"field": field}, value)


def _set_value(turn: Turn, verb: str, earlier: dict[str, Any], typed: str) -> None:
    answered = list(earlier.values())
    ask = turn.game.action(verb).asks[-1].fitted(turn.table, answered)
    change = ask and answers.relative(ask, turn.table, answered, typed)
    turn.do(verb, earlier | {"value": change[1] if change else typed})
    if change:
        old, new = map(exact.text, change)
        turn.draft.stories[-1].notes.insert(0, f"{earlier['field']}: {old} → {new}")


def _own_actions(game: Game, table: Any, creature: Any) -> list[str]:
    return [
        field
        for field, (verb, _) in _OWN_ACTIONS.items()
        if verb in game.by_verb and not game.action(verb).asks[0].why_not(table, creature, [])
    ]


def _set_creature(turn: Turn, creature_id: str, pairs: list[tuple[str, str]]) -> None:
    game = turn.game
    for typed, value in sorted(pairs, key=lambda pair: _spelled(pair[0]) not in _CEILINGS):
        creature = turn.table.find(creature_id)
        fields = game.action("set").asks[1].options(turn.table, [creature])
        fields = [*fields, *_own_actions(game, turn.table, creature)]
        if _spelled(typed) == "master" and answers.word(value, YES_NO, "answer") == "yes":
            turn.do("master", {"creature": creature})
            continue
        remedy = f"{creature.name} has {matching.either(fields, 'and')}."
        field = matching.pick(_spelled(typed), fields, "field", remedy=remedy)
        if field in _OWN_ACTIONS:
            verb, answer = _OWN_ACTIONS[field]
            value = "yes" if (field, value.lower()) == ("real_dice", "real") else value
            turn.do(verb, {game.action(verb).asks[0].name: creature, answer: value})
        else:
            _set_value(turn, "set", {"creature": creature, "field": field}, value)


def _shown(ask: Ask, value: object) -> str:
    return (ask.form % value).replace("d0", "spent")


def _choices(ask: Ask, table: Any, earlier: list[Any]) -> str:
    options = ask.options(table, earlier)
    if ask.kind == NUMBER:
        return f"{options[0]:,} to {options[1]:,}"
    return "any die" if ask.kind == DIE else ", ".join(_shown(ask, one) for one in options)


def _list_fields(args: argparse.Namespace, name: str) -> None:
    with looking(args) as session:
        table = session.ledger.table
    game = table.game
    rows: list[tuple[Any, ...]] = []
    numbers = game.action("table").asks[0].values
    if name.lower() in ("", "rule", "rules", "master", *numbers, *dict(game.house_rules)):
        rows += [(rule, getattr(table, rule), ", ".join(all_)) for rule, all_ in game.house_rules]
        rows += [(field, getattr(table, field), "a number") for field in numbers]
    else:
        creature = matching.creature(table, name)
        _, field_ask, value_ask = game.action("set").asks
        for field in field_ask.options(table, [creature]):
            ask = value_ask.fitted(table, [creature, field])
            rows.append((field, _shown(ask, ask.default), _choices(ask, table, [creature, field])))
        for field in _own_actions(game, table, creature):
            now = getattr(creature, field)
            rows.append((field, *((now, "text") if now == str(now) else (YES_NO[now], "no, yes"))))
    if args.json:
        output.print_json({"fields": {field: str(now) for field, now, _ in rows}})
    else:
        cells = [(field, output.bold(now), output.dim(choices)) for field, now, choices in rows]
        output.table(cells, ("Field", "Now", "Choices"))
