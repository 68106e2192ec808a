"""Where things are kept. HITDICE_HOME moves the user's campaigns and downloads."""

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


def bundled(name: str, in_checkout: str) -> Path:
    """A file that the wheel carries beside the code, and a checkout keeps elsewhere."""
    here = Path(__file__).resolve().parent
    packed = here / "bundled" / name
    return packed if packed.exists() else here.parent.parent / in_checkout
