"""Exports a whole campaign as JSON, and restores a campaign from such an export."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hitdice.campaign import json_form, paths
from hitdice.campaign.blank import is_blank
from hitdice.campaign.database import is_missing_or_empty
from hitdice.campaign.library import Library
from hitdice.campaign.store import Campaign
from hitdice.core.random_tables.collection import TableCollection
from hitdice.core.session import Target
from hitdice.core.views import house_rules
from hitdice.errors import Problem
from hitdice.files import documents
from hitdice.files.creatures import creature_values, without_defection
from hitdice.files.entry import raise_faults
from hitdice.files.game_format import GameFormat
from hitdice.files.library import add_to_library, library_values
from hitdice.files.maps import read_drawings
from hitdice.files.random_tables.cross_checks import check_tables
from hitdice.files.random_tables.sections import read_section
from hitdice.files.rooms import visited_rooms
from hitdice.sync.replacing import replacing
from hitdice_rules import exact
from hitdice_rules.record import FORMAT
from hitdice_rules.table import DEFECTED, Creature, Table

FORMAT_NAME = "hitdice-campaign"
_STATE_KEYS = ("game", "house_rules", "table", "creatures")


def export(campaign: Campaign) -> str:
    """Return the campaign as JSON text: its state and library, then its packed history."""
    with campaign.transaction(write=False):
        ledger = campaign.ledger()
        history = json_form.pack(campaign)
        library = Library(campaign.library())
    del history["library"]
    tables = history.pop("random_tables")
    drawings = history.pop("drawings")
    values = {
        "format": FORMAT_NAME,
        "version": FORMAT,
        **_state(ledger.table),
    }
    values["library"] = library_values(library, ledger.game, tables, drawings)
    readable = json.dumps(values, indent=2, ensure_ascii=False)
    # Indenting the history as well would double the file's size.
    packed = json.dumps(history, separators=(",", ":"), ensure_ascii=False)
    # The slice removes the closing brace, so that the history becomes the last key.
    return f'{readable[:-2]},\n  "history": {packed}\n}}\n'


def _state(table: Table) -> dict[str, Any]:
    """Return the readable form of the table, with a value for each of _STATE_KEYS."""
    creatures = []
    for creature in table.creatures:
        values = _exact_values(table, creature)
        if creature.follower == DEFECTED:
            values["as_player"] = _exact_values(table, without_defection(table, creature))
        creatures.append(values)
    table_keys = ("day", "room", "treasure", *GameFormat.of(table.game).table_keys)
    return {
        "game": table.game.name,
        "house_rules": house_rules(table),
        "table": {name: getattr(table, name) for name in table_keys}
        | {"entered": visited_rooms(table)},
        "creatures": creatures,
    }


def _exact_values(table: Table, creature: Creature) -> dict[str, Any]:
    """Return the creature's file values, with each fractional field as exact text."""
    values = creature_values(table, creature)
    return values | {
        field: exact.text(getattr(creature, field))
        for field in creature.FRACTIONS
        if field in values
    }


def starts_like_export(data: bytes) -> bool:
    """Return whether the first bytes look like an export's, in UTF-8 or a wider encoding."""
    return bool(re.search(rf'"format": *"{FORMAT_NAME}"'.encode(), data[:200].replace(b"\0", b"")))


def is_export(data: Any, name: str) -> bool:
    """Return whether parsed data is an export. Raise a Problem if it is damaged or too new."""
    if not isinstance(data, dict) or data.get("format") != FORMAT_NAME:
        return False
    if type(data.get("version")) is int and data["version"] > FORMAT:
        raise Problem(f"A later version of Hit Dice exported {name}.", "Upgrade hitdice.")
    missing = [key for key in ("version", *_STATE_KEYS, "library") if key not in data]
    if missing or not isinstance(data["library"], dict) or not isinstance(data["creatures"], list):
        raise Problem(f"{name} is a damaged export.", "Export the campaign again.")
    return True


def part_of(data: Any, part: str) -> dict[str, Any]:
    """Return an export's party or library, in the form of a file that holds only that part."""
    if part == "library":
        return {"game": data["game"], **data["library"]}
    everyone = [
        creature.get("as_player", creature)
        for creature in data["creatures"]
        if isinstance(creature, dict)
    ]
    party = [
        creature
        for creature in everyone
        if isinstance(creature, dict) and creature.get("side") != "foe"
    ]
    return {"game": data["game"], "players": party}


def restore(
    data: Any, name: str, target: Target, new: bool, replace: bool, dry_run: bool
) -> dict[str, Any]:
    """Make the export the target's campaign, and return a summary as JSON data."""
    packed = _verified_campaign(data, name)
    path = target.path
    summary = {"game": data["game"], "creatures": len(data["creatures"]), "backup": None}
    summary |= {"saved": not dry_run}
    if new or is_missing_or_empty(path):
        path = target.new_path()
        if not dry_run:
            json_form.unpack(packed, path).close()
            if not target.campaign:
                paths.make_current(path)
        return summary | {"campaign": str(path)}
    with Campaign.open(path) as campaign:
        if not (replace or is_blank(campaign)):
            alternative = (
                "name another file with -c" if target.campaign else "add --new to keep both"
            )
            raise Problem(
                f"{name} is a whole campaign, and the one in {path} is already in play.",
                f"To go on, {alternative}, or add --replace to back that one up and replace it. "
                "--only party or --only library takes just that part.",
            )
        if not dry_run:
            backups: list[Path] = []
            with replacing(campaign, backups):
                json_form.unpack_into(campaign, packed)
            summary["backup"] = str(backups[0]) if backups else None
    return summary | {"campaign": str(path)}


def _verified_campaign(data: Any, name: str) -> dict[str, Any]:
    """Return the export as a packed campaign, with its library.

    Raise a Problem unless replaying its history leads to the state that the file shows.
    """
    remedy = "Export it again, or take its players as they are with --only party."
    if not isinstance(data.get("history"), dict):
        raise Problem(f"{name} has no history.", remedy)
    packed = data["history"] | {"library": []}
    with TemporaryDirectory() as folder, json_form.unpack(packed, Path(folder, "trial")) as trial:
        ledger = trial.ledger()
    state = _state(ledger.table)
    for key in _STATE_KEYS:
        if not _agrees(data[key], state[key]):
            raise Problem(f'{name} was edited: its history does not lead to its "{key}".', remedy)
    library = Library()
    if any(data["library"].values()):
        contents = documents.classify(data["library"], name, ledger.game)
        add_to_library(contents, ledger.game, library)
        checked = check_tables([*map(read_section, contents.random_tables)], TableCollection(None))
        drawings = read_drawings(contents.maps, library.rooms)
        raise_faults(*contents.entries())
        packed["drawings"] = drawings
        packed["random_tables"] = checked.tables
        packed["library"] = [line.decode() for line in library.lines()]
    return dict(packed)


def _agrees(in_file: Any, replayed: Any) -> bool:
    """Return whether a value in the file equals the replayed value.

    Only keys that both have are compared, since another version may export more keys or fewer.
    """
    if isinstance(in_file, dict) and isinstance(replayed, dict):
        return all(_agrees(in_file[key], replayed[key]) for key in in_file if key in replayed)
    if isinstance(in_file, list) and isinstance(replayed, list):
        return len(in_file) == len(replayed) and all(map(_agrees, in_file, replayed))
    return bool(in_file == replayed)
