"""Exports parts of a campaign, such as the party or the log, as CSV or Markdown tables."""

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
from hitdice.files.creatures import creature_values, without_defection
from hitdice.files.game_format import GameFormat
from hitdice.files.library import library_values
from hitdice.files.sheet import write_sheet
from hitdice_rules.table import PARTY, UP

Row = dict[str, Any]
Rows = tuple[Sequence[str], list[Row]]  # (columns, rows)

PARTS = ("party", "monsters", "items", "rooms", "log")
_LOG_COLUMNS = ("number", "source", "action", "result", "dice", "notes", "undone")


def rows_of(campaign: Campaign, part: str) -> Rows:
    """Return the columns and rows for one of PARTS, or for "creatures": party and foes."""
    if part == "log":
        return _LOG_COLUMNS, [_log_row(entry) for entry in history.forwards(campaign)]
    table = campaign.ledger().table
    game_format = GameFormat.of(table.game)
    columns = {
        "monsters": game_format.monster_columns,
        "items": game_format.item_keys,
        "rooms": rooms.ROOM_KEYS,
    }
    if part in columns:
        rows = library_values(Library(campaign.library()), table.game)[part]
        standard = [key for key in columns[part] if key != "exits"]
        # These columns appear only if some row has a value for them.
        optional = [key for key in ("treasure", "exits") if any(row.get(key) for row in rows)]
        return list(dict.fromkeys(standard + optional)), rows
    everyone = sorted(
        (without_defection(table, creature) for creature in table.creatures),
        key=lambda creature: creature.side,
    )
    # Fallen foes are left out, since importing them would award their XP a second time.
    creatures = [
        creature
        for creature in everyone
        if creature.side == PARTY or (creature.state == UP and part != "party")
    ]
    rows = [creature_values(table, creature) for creature in creatures]
    keys = [key for key in game_format.creature_keys if not rows or any(key in row for row in rows)]
    return keys, rows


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
    """Return one part of the campaign as Markdown.

    With no part named, return a summary that the players may see, without rooms or homebrew.
    """
    table = campaign.ledger().table
    lines = [f"# {_markdown_text(table.game.title)}, day {table.day}"]
    if part:
        return "\n".join(lines + _section(part.title(), *rows_of(campaign, part))) + "\n"
    rules = [f"`{name}={value}`" for name, value in house_rules(table).items()]
    lines += ["", f"House rules: {', '.join(rules)}."]
    if wealth := table.game.shared_wealth(table):
        lines += ["", f"Haul: {wealth}."]
    columns, rows = rows_of(campaign, "creatures")
    columns = [column for column in columns if column != "side"]
    # A foe's purse is the DM's secret.
    rows = [row | {"gold": ""} if row["side"] == "foe" else row for row in rows]
    for heading, side in (("Party", "party"), ("Foes", "foe")):
        lines += _section(heading, columns, [row for row in rows if row["side"] == side])
    chronicle = Chronicle(campaign)
    fights = [vars(fight) | {"foes": fight.foes_text()} for fight in chronicle.fights]
    columns = ["number", "day", "place", "foes", "outcome", "xp", "gold", "fallen"]
    lines += _section("Fights", columns, fights)
    deaths = [vars(death) | {"name": death.hero.creature.name} for death in chronicle.deaths]
    lines += _section("The fallen", ["name", "day", "cause", "place"], deaths)
    return "\n".join(lines) + "\n"


def _section(heading: str, columns: Sequence[str], rows: list[Row]) -> list[str]:
    """Return the lines of a Markdown heading and table, without empty columns."""
    if not rows:
        return []
    columns = [column for column in columns if any(row.get(column) for row in rows)]
    titles = [
        column.upper() if column in ("xp", "hd") else column.replace("_", " ").capitalize()
        for column in columns
    ]
    lines = ["", f"## {heading}", "", _markdown_row(titles), _markdown_row(["---"] * len(columns))]
    return lines + [
        _markdown_row(_markdown_text(row.get(column, "")) for column in columns) for row in rows
    ]


def _markdown_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def _markdown_text(value: object) -> str:
    """Return the value as text, with a backslash before anything that Markdown would act on."""
    if isinstance(value, bool):
        return "yes" if value else ""
    text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    # The colon and the dot after www would otherwise start a link or an emoji.
    return re.sub(r"[\\`*_\[\]<>|~&$@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)
