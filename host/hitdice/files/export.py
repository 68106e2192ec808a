"""The JSON export, which holds a whole campaign, and the way back from it."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hitdice.campaign import json_form, paths
from hitdice.campaign.blank import is_blank
from hitdice.campaign.database import is_vacant
from hitdice.campaign.library import Library
from hitdice.campaign.store import Campaign
from hitdice.core.session import Target
from hitdice.core.views import house_rules
from hitdice.errors import Problem
from hitdice.files import documents
from hitdice.files.creatures import creature_values, unturned
from hitdice.files.entry import check
from hitdice.files.game_format import GameFormat
from hitdice.files.library import library_values, stock
from hitdice.files.rooms import entered
from hitdice.sync.replacing import replacing
from hitdice_rules import exact
from hitdice_rules.record import FORMAT
from hitdice_rules.table import DEFECTED, Creature, Table

MARK = "hitdice-campaign"
_STATE = ("game", "house_rules", "table", "creatures")


def export(campaign: Campaign) -> str:
    with campaign.transaction(write=False):
        ledger = campaign.ledger()
        history = json_form.pack(campaign)
        library = Library(campaign.library())
    del history["library"]
    values = {
        "format": MARK,
        "version": FORMAT,
        **_state(ledger.table),
    }
    values["library"] = library_values(library, ledger.game)
    readable = json.dumps(values, indent=2, ensure_ascii=False)
    # Indenting the history as well would double the file's size.
    packed = json.dumps(history, separators=(",", ":"), ensure_ascii=False)
    return f'{readable[:-2]},\n  "history": {packed}\n}}\n'


def _state(table: Table) -> dict[str, Any]:
    creatures = []
    for creature in table.creatures:
        values = _exactly(table, creature)
        if creature.follower == DEFECTED:
            values["as_player"] = _exactly(table, unturned(table, creature))
        creatures.append(values)
    shown = ("day", "room", "treasure", *GameFormat.of(table.game).table_keys)
    return {
        "game": table.game.name,
        "house_rules": house_rules(table),
        "table": {name: getattr(table, name) for name in shown} | {"entered": entered(table)},
        "creatures": creatures,
    }


def _exactly(table: Table, creature: Creature) -> dict[str, Any]:
    values = creature_values(table, creature)
    return values | {k: exact.text(getattr(creature, k)) for k in creature.FRACTIONS if k in values}


def starts_like_export(data: bytes) -> bool:
    return bool(re.search(rf'"format": *"{MARK}"'.encode(), data[:200].replace(b"\0", b"")))


def is_export(data: Any, name: str) -> bool:
    if not isinstance(data, dict) or data.get("format") != MARK:
        return False
    if type(data.get("version")) is int and data["version"] > FORMAT:
        raise Problem(f"A later version of Hit Dice exported {name}.", "Upgrade hitdice.")
    missing = [key for key in ("version", *_STATE, "library") if key not in data]
    if missing or not isinstance(data["library"], dict) or not isinstance(data["creatures"], list):
        raise Problem(f"{name} is a damaged export.", "Export the campaign again.")
    return True


def part_of(data: Any, part: str) -> dict[str, Any]:
    """An export's party or library, as a file of just that would have it."""
    if part == "library":
        return {"game": data["game"], **data["library"]}
    everyone = [one.get("as_player", one) for one in data["creatures"] if isinstance(one, dict)]
    party = [one for one in everyone if isinstance(one, dict) and one.get("side") != "foe"]
    return {"game": data["game"], "players": party}


def restore(
    data: Any, name: str, target: Target, new: bool, replace: bool, dry_run: bool
) -> dict[str, Any]:
    """Make the export the campaign of the target. Says what was done, as JSON data."""
    packed = _checked(data, name)
    path = target.path
    done = {"game": data["game"], "creatures": len(data["creatures"]), "backup": None}
    done |= {"saved": not dry_run}
    if new or is_vacant(path):
        path = target.new_path()
        if not dry_run:
            json_form.unpack(packed, path).close()
            if not target.campaign:
                paths.make_current(path)
        return done | {"campaign": str(path)}
    with Campaign.open(path) as campaign:
        if not (replace or is_blank(campaign)):
            other = "name another file with -c" if target.campaign else "add --new to keep both"
            raise Problem(
                f"{name} is a whole campaign, and the one in {path} is already in play.",
                f"To go on, {other}, or add --replace to back that one up and replace it. "
                "--only party or --only library takes just that part.",
            )
        if not dry_run:
            backups: list[Path] = []
            with replacing(campaign, backups):
                json_form.refill(campaign, packed)
            done["backup"] = str(backups[0]) if backups else None
    return done | {"campaign": str(path)}


def _checked(data: Any, name: str) -> dict[str, Any]:
    """The packed campaign, once its history has replayed to the state that the file shows."""
    remedy = "Export it again, or take its players as they are with --only party."
    if not isinstance(data.get("history"), dict):
        raise Problem(f"{name} has no history.", remedy)
    packed = data["history"] | {"library": []}
    with TemporaryDirectory() as folder, json_form.unpack(packed, Path(folder, "trial")) as trial:
        ledger = trial.ledger()
    state = _state(ledger.table)
    for key in _STATE:
        if not _agrees(data[key], state[key]):
            raise Problem(f'{name} was edited: its history does not lead to its "{key}".', remedy)
    library = Library()
    if any(data["library"].values()):
        contents = documents.sort_out(data["library"], name, ledger.game)
        stock(contents, ledger.game, library)
        check(*contents.entries())
        packed["library"] = [line.decode() for line in library.lines()]
    return dict(packed)


def _agrees(given: Any, true: Any) -> bool:
    """A later version may show more keys than this one knows, or an earlier one fewer."""
    if isinstance(given, dict) and isinstance(true, dict):
        return all(_agrees(given[key], true[key]) for key in given if key in true)
    if isinstance(given, list) and isinstance(true, list):
        return len(given) == len(true) and all(map(_agrees, given, true))
    return bool(given == true)
