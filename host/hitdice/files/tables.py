"""Exports parts of a campaign, such as the party or the log, as CSV or Markdown tables."""

from collections.abc import Sequence

from hitdice.campaign import history
from hitdice.campaign.library import Library
from hitdice.campaign.store import Campaign
from hitdice.core.action_summary import summarize
from hitdice.core.players.actions import known_log
from hitdice.core.players.chronicle_reader import read_chronicle
from hitdice.files import markdown, rooms
from hitdice.files.creatures import creature_values, without_defection
from hitdice.files.game_format import GameFormat
from hitdice.files.library import library_values
from hitdice.files.markdown import Row
from hitdice.files.sheet import write_sheet
from hitdice_rules.table import PARTY, UP

Rows = tuple[Sequence[str], list[Row]]  # (columns, rows)

PARTS = ("party", "monsters", "items", "rooms", "log")
# These columns appear only if some row has a value for them.
_OPTIONAL_COLUMNS = ("treasure", "notes", "exits", "items", "waiting")
_LOG_COLUMNS = ("number", "source", "action", "result", "dice", "notes", "undone", "amended")


def rows_of(campaign: Campaign, part: str) -> Rows:
    """Return the columns and rows for one of PARTS, or for "creatures": party and foes."""
    if part == "log":
        corrections = history.corrections_by_id(campaign)
        return _LOG_COLUMNS, [_log_row(entry, corrections) for entry in history.forwards(campaign)]
    table = campaign.ledger().table
    game_format = GameFormat.of(table.game)
    columns = {
        "monsters": game_format.monster_columns,
        "items": game_format.item_keys,
        "rooms": rooms.ROOM_KEYS,
    }
    if part in columns:
        rows = library_values(Library(campaign.library()), table.game)[part]
        standard = columns[part][: rooms.ROOM_KEYS.index("exits") if part == "rooms" else None]
        optional = [key for key in _OPTIONAL_COLUMNS if any(row.get(key) for row in rows)]
        return list(dict.fromkeys([*standard, *optional])), rows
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


def _log_row(entry: history.Entry, corrections: dict[str, history.Correction]) -> Row:
    action = summarize(entry.story())
    amended = ""
    if correction := corrections.get(action.id):
        amended = f"{'dropped' if correction.rolls is None else 'changed'} by {correction.number}"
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
        "amended": amended,
    }


def as_csv(campaign: Campaign, part: str | None) -> str:
    return write_sheet(*rows_of(campaign, part or "creatures"))


def as_markdown(campaign: Campaign, part: str | None, for_dm: bool) -> str:
    """Return one part of the campaign as Markdown, or with no part named, a summary.

    It has only what the players know, unless it is `for_dm`.
    """
    if not part:
        creatures = _creature_sections(campaign) if for_dm else None
        return markdown.summary(read_chronicle(campaign, for_dm=for_dm), creatures)
    if for_dm:
        lines = markdown.section(part.title(), *rows_of(campaign, part))
    elif part == "log":
        lines = markdown.log(known_log(campaign))
    else:
        lines = markdown.part(read_chronicle(campaign), part)
    table = campaign.ledger().table
    return markdown.document(table.game.title, table.day, lines)


def _creature_sections(campaign: Campaign) -> list[str]:
    """Return the lines of Markdown that describe the party and the standing foes in full."""
    columns, rows = rows_of(campaign, "creatures")
    columns = [column for column in columns if column != "side"]
    lines = []
    for heading, side in (("Party", "party"), ("Foes", "foe")):
        lines += markdown.section(heading, columns, [row for row in rows if row["side"] == side])
    return lines
