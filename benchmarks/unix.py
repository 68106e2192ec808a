"""Figures from Unix MicroPython, for runs that are too long for the emulator."""

import json
from pathlib import Path
from typing import Any

from hitdice.errors import Problem
from tests import tiers
from tests.rigs.installed_board import prepared_flash, tour
from tests.rigs.installed_board.board import HEAP, firmware, folder_files
from tests.rigs.installed_board.twin import Twin
from tests.rigs.unix_board.board import UnixPico

SOAK_ACTIONS = 20000


def erases(game: str, size: str) -> dict[str, Any]:
    """Count flash erases over 1,000 actions, with pauses and without, and return the worse."""
    players, foes, history = prepared_flash.SIZES[size]
    script = tiers.ROOT / "tests/firmware/storage/wear.py"
    runs = [
        json.loads(tiers.micropython(script, game, mode, history, players, foes))
        for mode in ("idle", "busy")
    ]
    return {
        "erases": max(run["erases"] for run in runs),
        "mean record bytes": round(runs[0]["record_bytes"]),
    }


def least_heap(folder: Path, game: str) -> dict[str, Any]:
    """Find the smallest heap, in steps of 2 KB, in which a full table plays the whole tour."""
    passed = None
    for heap in range(HEAP, 0, -2048):
        trial = folder / str(heap)
        trial.mkdir()
        prepared_flash.prepare(trial / "flash", game, "full", history=300)
        try:
            with UnixPico(firmware() | folder_files(trial / "flash"), heap=heap) as pico:
                tour.play_everything(Twin(trial / "flash", pico), trial)
        except (AssertionError, Problem):
            break
        passed = heap // 1024
    return {"KB": passed}


def soak(folder: Path, game: str) -> dict[str, Any]:
    """Sample the heap in use during a long run, to show that nothing leaks."""
    prepared_flash.prepare(folder, game, "full")
    printed = tiers.micropython(Path(__file__).with_name("soak.py"), folder, SOAK_ACTIONS)
    return {"actions": SOAK_ACTIONS, "heap in use": [int(line) for line in printed.split()]}
