"""Locates the user's data and cache folders, and the files that come with Hit Dice.

The environment variable HITDICE_HOME overrides the location of both folders.
"""

import os
from pathlib import Path


def data_folder() -> Path:
    """Return the folder for campaigns and backups. A caller that writes there must create it."""
    if home := os.environ.get("HITDICE_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("hitdice", appauthor=False)


def cache_folder() -> Path:
    """Return the folder for files that can be downloaded or compiled again."""
    if home := os.environ.get("HITDICE_HOME"):
        return Path(home).expanduser() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("hitdice", appauthor=False)


def bundled(name: str, in_checkout: str) -> Path:
    """Return the path of a file or folder that comes with Hit Dice.

    An installed wheel has it at `bundled/name` in this package. A source checkout has it at
    `in_checkout`, relative to the repository's root.
    """
    package = Path(__file__).resolve().parent
    in_wheel = package / "bundled" / name
    return in_wheel if in_wheel.exists() else package.parent.parent / in_checkout
