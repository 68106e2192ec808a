"""A campaign's parts as rows, and those as CSV or Markdown."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from hitdice.campaign import history
from hitdice.campaign.library import Library
from hitdice.campaign.store import Campaign
from hitdice.core.action_summary import summarize
from hitdice.core.chronicle import Chronicle
from hitdice.core.views import house_rules
from hitdice.files import rooms
from hitdice.files.creatures import creature_values, unturned
from hitdice.files.game_format import GameFormat
from hitdice.files.library import library_values
from hitdice.files.sheet import write_sheet
from hitdice_rules.table import PARTY, UP

Row = dict[str, Any]
Rows = tuple[Sequence[str], list[Row]]  # (columns, rows)

PARTS = ("party", "monsters", "items", "rooms", "log")
_LOG = ("number", "source", "action", "result", "dice", "notes", "undone")


def rows_of(campaign: Campaign, part: str) -> Rows:
    if part == "log":
        return _LOG, [_log_row(entry) for entry in history.forwards(campaign)]
    table = campaign.ledger().table
    files = GameFormat.of(table.game)
    columns = {
        "monsters": files.monster_columns,
        "items": files.item_keys,
        "rooms": rooms.ROOM_KEYS,
    }
    if part in columns:
        rows = library_values(Library(campaign.library()), table.game)[part]
        rare = [key for key in ("treasure", "exits") if any(row.get(key) for row in rows)]
        return [*dict.fromkeys([*(key for key in columns[part] if key != "exits"), *rare])], rows
    everyone = sorted((unturned(table, one) for one in table.creatures), key=lambda one: one.side)
    # Seating a fallen foe again would pay its XP again.
    creatures = [c for c in everyone if c.side == PARTY or (c.state == UP and part != "party")]
    rows = [creature_values(table, creature) for creature in creatures]
    return [k for k in files.creature_keys if not rows or any(k in row for row in rows)], rows


def _log_row(entry: history.Entry) -> Row:
    action = summarize(entry.story())
    result = [action.score, action.verdict]
    gap = [f"{entry.gap} actions before this one are missing"] if entry.gap else []
    return {
        "number": action.number,
        "source": action.source,
        "action": action.title,
        "result": " ".join(filter(None, result)),
        "dice": " · ".join(map(str, action.rolls)),
        "notes": " · ".join(gap + action.notes),
        "undone": entry.undone,
    }


def as_csv(campaign: Campaign, part: str | None) -> str:
    return write_sheet(*rows_of(campaign, part or "creatures"))


def as_markdown(campaign: Campaign, part: str | None) -> str:
    """With no part named, what the players may see: no rooms and no homebrew."""
    table = campaign.ledger().table
    lines = [f"# {_text(table.game.title)}, day {table.day}"]
    if part:
        return "\n".join(lines + _section(part.title(), *rows_of(campaign, part))) + "\n"
    rules = [f"`{name}={value}`" for name, value in house_rules(table).items()]
    lines += ["", f"House rules: {', '.join(rules)}."]
    lines += ["", f"Haul: {wealth}."] if (wealth := table.game.shared_wealth(table)) else []
    columns, rows = rows_of(campaign, "creatures")
    columns = [column for column in columns if column != "side"]
    rows = [row | {"gold": ""} if row["side"] == "foe" else row for row in rows]
    for heading, side in (("Party", "party"), ("Foes", "foe")):
        lines += _section(heading, columns, [row for row in rows if row["side"] == side])
    story = Chronicle(campaign)
    fights = [vars(fight) | {"foes": fight.foes_text()} for fight in story.fights]
    columns = ["number", "day", "place", "foes", "outcome", "xp", "gold", "fallen"]
    lines += _section("Fights", columns, fights)
    deaths = [vars(death) | {"name": death.hero.creature.name} for death in story.deaths]
    lines += _section("The fallen", ["name", "day", "cause", "place"], deaths)
    return "\n".join(lines) + "\n"


def _section(heading: str, columns: Sequence[str], rows: list[Row]) -> list[str]:
    if not rows:
        return []
    columns = [column for column in columns if any(row.get(column) for row in rows)]
    heads = [c.upper() if c in ("xp", "hd") else c.replace("_", " ").capitalize() for c in columns]
    lines = ["", f"## {heading}", "", _line(heads), _line(["---"] * len(columns))]
    return lines + [_line(_text(row.get(column, "")) for column in columns) for row in rows]


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def _text(value: object) -> str:
    """With a backslash before anything that Markdown would act on."""
    if isinstance(value, bool):
        return "yes" if value else ""
    text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    return re.sub(r"[\\`*_\[\]<>|~&$@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)
