"""Finds the current campaign's file, and chooses paths for new campaigns and backups."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from hitdice.campaign.database import is_missing_or_empty, problem_from_error
from hitdice.home import data_folder

SUFFIX = ".hitdice"


def campaign_path(given_path: str | None) -> Path:
    """Return the path given with -c, or else the current campaign's. The file may not exist yet."""
    if given_path:
        return Path(os.path.expanduser(given_path))
    folder = data_folder()
    try:
        current = (folder / "current").read_text("utf-8").strip()
    except (OSError, UnicodeError):
        current = ""
    return folder / (current or "campaign" + SUFFIX)


def make_current(path: Path) -> None:
    """Make this the campaign that commands use when -c is not given."""
    folder = data_folder()
    try:
        _write_data_file("current", path.name if path.parent == folder else str(path.absolute()))
    except OSError as error:
        raise problem_from_error(folder / "current", error) from error


def _write_data_file(name: str, line: str) -> None:
    """Atomically replace a one-line file in the data folder."""
    folder = data_folder()
    folder.mkdir(parents=True, exist_ok=True)
    temporary = folder / f"{name}.{os.getpid()}"
    temporary.write_text(line + "\n", "utf-8")
    temporary.replace(folder / name)


def listed_campaigns() -> list[Path]:
    """Return the campaign files in the data folder, and the current campaign's file."""
    paths = [*sorted(data_folder().glob("*" + SUFFIX)), campaign_path(None)]
    return [path for path in dict.fromkeys(paths) if not is_missing_or_empty(path)]


def _last_synced() -> dict[str, str]:
    """Return the path of the file that last synced with a board, for each campaign id."""
    try:
        return dict(json.loads((data_folder() / "synced.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def note_synced(campaign_id: str, path: Path) -> None:
    """Save which file this campaign synced in, unless the file is a backup.

    This lets `files_that_may_hold` find a file outside the data folder.
    """
    files = _last_synced()
    path = path.resolve()
    if files.get(campaign_id) != str(path) and path.parent != (data_folder() / "backups").resolve():
        files = {known_id: file for known_id, file in files.items() if os.path.exists(file)}
        with suppress(OSError):
            _write_data_file("synced.json", json.dumps(files | {campaign_id: str(path)}))


def files_that_may_hold(campaign_id: str) -> list[Path]:
    """Return the files to search for a campaign, starting with the file that last synced it."""
    last_synced = _last_synced().get(campaign_id)
    paths = ([Path(last_synced)] if last_synced else []) + listed_campaigns()
    return list(dict.fromkeys(path.resolve() for path in paths))


def unused_path(folder: Path, stem: str) -> Path:
    """Return a path for a new campaign file, adding -2, -3 and so on if the name is taken."""
    path = folder / (stem + SUFFIX)
    number = 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{SUFFIX}"
    return path


def backup_path(label: str) -> Path:
    return unused_path(data_folder() / "backups", f"{label}-{time.strftime('%Y%m%d-%H%M%S')}")
