"""Figures from Unix MicroPython, for runs that are too long for the emulator."""

import json
from pathlib import Path
from typing import Any

from tests import tiers
from tests.installed import tables

SOAK = 20000


def erases(game: str, size: str) -> dict[str, Any]:
    """Over 1,000 actions on real littlefs, with and without pauses between them."""
    players, foes, history = tables.SIZES[size]
    script = tiers.ROOT / "tests/storage/wear.py"
    runs = [
        json.loads(tiers.micropython(script, game, mode, history, players, foes))
        for mode in ("idle", "busy")
    ]
    return {"erases": max(run["erases"] for run in runs), "bytes": round(runs[0]["record_bytes"])}


def soak(folder: Path, game: str) -> dict[str, Any]:
    tables.prepare(folder, game, "full")
    printed = tiers.micropython(Path(__file__).with_name("soak.py"), folder, SOAK)
    return {"actions": SOAK, "heap in use": [int(line) for line in printed.split()]}
