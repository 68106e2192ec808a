"""Where the user's campaigns and downloads are kept. HITDICE_HOME moves both."""

import os
from pathlib import Path


def data_folder() -> Path:
    """Campaigns and backups. Whoever writes there first makes the folder."""
    if home := os.environ.get("HITDICE_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("hitdice", appauthor=False)


def cache_folder() -> Path:
    """What can be downloaded or compiled again."""
    if home := os.environ.get("HITDICE_HOME"):
        return Path(home).expanduser() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("hitdice", appauthor=False)
