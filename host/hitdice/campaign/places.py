"""Which file is the current campaign, and where new ones and backups go."""

import os
import time
from pathlib import Path

from hitdice.campaign.database import explain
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
    temporary = folder / f"current.{os.getpid()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        name = path.name if path.parent == folder else str(path.absolute())
        temporary.write_text(name + "\n", "utf-8")
        temporary.replace(folder / "current")
    except OSError as error:
        raise explain(folder / "current", error) from error


def unused_path(folder: Path, stem: str) -> Path:
    path = folder / (stem + SUFFIX)
    number = 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{SUFFIX}"
    return path


def backup_path(label: str) -> Path:
    return unused_path(data_folder() / "backups", f"{label}-{time.strftime('%Y%m%d-%H%M%S')}")
