"""Which file is the current campaign, and where new ones and backups go."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from hitdice.campaign.database import explain, is_vacant
from hitdice.home import data_folder

SUFFIX = ".hitdice"


def campaign_path(named: str | None) -> Path:
    """The file named by -c, or else the current campaign's. It may not exist yet."""
    if named:
        return Path(os.path.expanduser(named))
    folder = data_folder()
    try:
        current = (folder / "current").read_text("utf-8").strip()
    except (OSError, UnicodeError):
        current = ""
    return folder / (current or "campaign" + SUFFIX)


def make_current(path: Path) -> None:
    folder = data_folder()
    try:
        _write("current", path.name if path.parent == folder else str(path.absolute()))
    except OSError as error:
        raise explain(folder / "current", error) from error


def _write(name: str, line: str) -> None:
    folder = data_folder()
    folder.mkdir(parents=True, exist_ok=True)
    temporary = folder / f"{name}.{os.getpid()}"
    temporary.write_text(line + "\n", "utf-8")
    temporary.replace(folder / name)


def listed_campaigns() -> list[Path]:
    """Those in the data folder, and the current one."""
    paths = [*sorted(data_folder().glob("*" + SUFFIX)), campaign_path(None)]
    return [path for path in dict.fromkeys(paths) if not is_vacant(path)]


def _last_synced() -> dict[str, str]:
    """The file in which each campaign last met a board, by the campaign's id."""
    try:
        return dict(json.loads((data_folder() / "synced.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def note_synced(campaign_id: str, path: Path) -> None:
    """Lets `files_that_may_hold` find a file outside the data folder. A backup is left alone."""
    files, path = _last_synced(), path.resolve()
    if files.get(campaign_id) != str(path) and path.parent != (data_folder() / "backups").resolve():
        files = {known: file for known, file in files.items() if os.path.exists(file)}
        with suppress(OSError):
            _write("synced.json", json.dumps(files | {campaign_id: str(path)}))


def files_that_may_hold(campaign_id: str) -> list[Path]:
    last = _last_synced().get(campaign_id)
    paths = ([Path(last)] if last else []) + listed_campaigns()
    return list(dict.fromkeys(path.resolve() for path in paths))


def unused_path(folder: Path, stem: str) -> Path:
    path = folder / (stem + SUFFIX)
    number = 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{SUFFIX}"
    return path


def backup_path(label: str) -> Path:
    return unused_path(data_folder() / "backups", f"{label}-{time.strftime('%Y%m%d-%H%M%S')}")
