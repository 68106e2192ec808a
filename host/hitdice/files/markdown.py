"""Renders the players' view as Markdown. `tables.py` uses the same pieces for the DM's version."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from hitdice.core.players.actions import KnownAction
from hitdice.core.players.chronicle import Chronicle
from hitdice.core.players.creatures import KnownCreature, combine_groups

Row = dict[str, Any]


def document(game_title: str, day: int, lines: list[str]) -> str:
    return "\n".join([f"# {_escaped(game_title)}, day {day}", *lines]) + "\n"


def summary(chronicle: Chronicle, creatures: list[str] | None = None) -> str:
    """Return the house rules, the creatures, the fights and the fallen.

    `creatures` are lines to use in place of the party and the foes as the players know them.
    """
    now = chronicle.situation
    rules = [f"`{name}={value}`" for name, value in chronicle.house_rules.items()]
    lines = ["", f"House rules: {', '.join(rules)}."]
    if now.haul:
        lines += ["", f"Haul: {now.haul}."]
    if creatures is None:
        creatures = _creatures("Party", now.party) + _creatures("Foes", now.foes)
    lines += creatures
    fights = [
        vars(fight) | {"foes": ", ".join(map(str, fight.foes)), "down_or_dead": fight.fallen}
        for fight in chronicle.fights
    ]
    columns = ["number", "day", "place", "foes", "outcome", "xp", "gold", "down_or_dead"]
    lines += section("Fights", columns, fights)
    deaths = [vars(death) | {"name": death.hero.character.name} for death in chronicle.deaths]
    lines += section("The fallen", ["name", "day", "cause", "place"], deaths)
    return document(chronicle.game_title, now.day, lines)


def part(chronicle: Chronicle, name: str) -> list[str]:
    """Return the lines for the party, or for the monsters, items or rooms that it has come by."""
    party = chronicle.situation.party
    if name == "party":
        return _creatures("Party", party)
    rows: list[Row]
    if name == "monsters":
        met = combine_groups(group for fight in chronicle.fights for group in fight.foes)
        rows = [{"name": group.name, "faced": group.size} for group in met]
    elif name == "items":
        rows = [{"name": item, "carried_by": one.name} for one in party for item in one.items]
        rows += [{"name": item, "carried_by": "the pack"} for item in chronicle.situation.pack]
    else:
        entered = {
            one.amount: one.text for one in chronicle.events if one.kind in ("room", "return")
        }
        rows = [{"number": number, "name": entered[number]} for number in sorted(entered)]
    return section(name.title(), list(rows[0]), rows) if rows else ["", f"No {name} so far."]


def log(actions: Iterable[KnownAction]) -> list[str]:
    """Return the lines for the log. It has no numbers, whose gaps would show hidden actions."""
    rows = [
        {
            "action": action.title,
            "result": f"{action.score} {action.verdict}".strip(),
            "dice": _dice(action),
            "notes": " · ".join(note for note in action.notes if note != action.title),
        }
        for action in actions
    ]
    return section("Log", ["action", "result", "dice", "notes"], rows)


def _dice(action: KnownAction) -> str:
    """Return an action's dice as text, such as "Brand: d10 7, d10 3 · Goblin: d6 2"."""
    texts = []
    for roll in action.rolls:
        if faces := ", ".join(f"d{die.sides or 'F'} {die.face}" for die in roll.dice):
            texts.append(f"{roll.roller}: {faces}" if roll.roller else faces)
    return " · ".join(texts)


def _creatures(heading: str, creatures: list[KnownCreature]) -> list[str]:
    rows = [
        {"name": one.name}
        | (one.cells or {"dice": one.dice})
        | {"state": one.state, "conditions": one.conditions, "items": one.items}
        for one in creatures
    ]
    widest = max(rows, key=len, default={})
    return section(heading, list(widest), rows)


def section(heading: str, columns: Sequence[str], rows: list[Row]) -> list[str]:
    """Return the lines of a heading and a table, without empty columns."""
    if not rows:
        return []
    columns = [column for column in columns if any(row.get(column) for row in rows)]
    titles = [
        column.upper() if column in ("xp", "hd") else column[0].upper() + column[1:]
        for column in columns
    ]
    lines = ["", f"## {heading}", ""]
    lines += [_row(title.replace("_", " ") for title in titles), _row(["---"] * len(columns))]
    return lines + [_row(_escaped(row.get(column, "")) for column in columns) for row in rows]


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def _escaped(value: object) -> str:
    """Return the value as text, with a backslash before anything that Markdown would act on."""
    if isinstance(value, bool):
        return "yes" if value else ""
    text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    # The colon and the dot after www would otherwise start a link or an emoji.
    return re.sub(r"[\\`*_\[\]<>|~&$@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)
