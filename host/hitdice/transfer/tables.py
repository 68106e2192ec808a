"""A campaign's parts as rows, and those as CSV or Markdown."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from hitdice.campaign import history
from hitdice.campaign.store import Campaign
from hitdice.library import Library
from hitdice.narration import roll_text, told
from hitdice.prep import homebrew, rooms
from hitdice.prep.creatures import CREATURE_KEYS, creature_values
from hitdice.prep.sheet import write_sheet
from hitdice.report.chronicle import Chronicle
from hitdice_rules.table import PARTY, UP

Row = dict[str, Any]
Rows = tuple[Sequence[str], list[Row]]  # (columns, rows)

_LOG = ("number", "source", "action", "result", "dice", "notes", "undone")


def rows_of(campaign: Campaign, part: str) -> Rows:
    if part == "log":
        return _LOG, [_log_row(entry) for entry in history.forwards(campaign)]
    table = campaign.ledger().table
    game, library = table.game, Library(campaign.library())
    if part == "monsters":
        columns = [key for key in homebrew.MONSTER_KEYS[game.name] if key not in ("hd", "level")]
        columns = [key for key in columns if key != "die" or game.name == "step"]
        return columns, [homebrew.monster_values(one, game, library) for one in library.monsters]
    if part == "items":
        return homebrew.ITEM_KEYS, [homebrew.item_values(item) for item in library.items]
    if part == "rooms":
        return rooms.ROOM_KEYS, [
            rooms.room_values(room) for _, room in sorted(library.rooms.items())
        ]
    # Seating a fallen foe again would pay its XP again.
    creatures = [
        c for c in table.creatures if c.side == PARTY or (c.state == UP and part != "party")
    ]
    rows = [creature_values(table, creature) for creature in creatures]
    return [k for k in CREATURE_KEYS[game.name] if not rows or any(k in row for row in rows)], rows


def _log_row(entry: history.Entry) -> Row:
    action = told(entry.story())
    result = [" vs ".join(map(str, action["totals"])), action["verdict"]]
    gap = [f"{entry.gap} actions before this one are missing"] if entry.gap else []
    return {
        "number": action["number"],
        "source": action["source"],
        "action": action["title"],
        "result": " ".join(filter(None, result)),
        "dice": " · ".join(map(roll_text, action["rolls"])),
        "notes": " · ".join(gap + action["notes"]),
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
    rules = [f"`{name}={getattr(table, name)}`" for name, _ in table.game.house_rules]
    lines += ["", f"House rules: {', '.join(rules)}."]
    lines += ["", f"Haul: {table.haul:,} gold."] if getattr(table, "haul", 0) else []
    columns, rows = rows_of(campaign, "creatures")
    columns = [column for column in columns if column != "side"]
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
