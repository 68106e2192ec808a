"""The time and the peak memory of the dungeon and map commands, as whole processes. Unix only."""

import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

from benchmarks.odds import CLASSES

_STEP_GEAR = ["Shield", "Crossbow", "Great Axe", "Firebomb"]
# (the game, the options that add each player)
_PARTIES = [
    *[("pool", [["--class", name, "--level", level] for name in CLASSES]) for level in "138"],
    ("step", [["--item", item] for item in _STEP_GEAR]),
    ("step", [["--item", item, "--die", "d10"] for item in _STEP_GEAR * 2]),
]
_SEEDS = ("1", "2", "3")


def measure(folder: Path) -> dict[str, str]:
    """Return the greatest seconds and megabytes of each job, over several parties and seeds."""
    worst: dict[str, tuple[float, int]] = {}

    def run(job: str, *words: str) -> None:
        command = [sys.executable, "-m", "hitdice", "--offline", *words]
        began = perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{' '.join(words)} failed")
        seconds, kilobytes = worst.get(job, (0, 0))
        worst[job] = max(seconds, perf_counter() - began), max(kilobytes, usage.ru_maxrss)

    new = "dungeon", "new", "rooms.toml", "--force", "--first", "1", "--rooms"
    for game, players in _PARTIES:
        run("", "new", "--game", game)
        for index, options in enumerate(players):
            run("", "add", f"Player {index}", *options)
        for seed in _SEEDS:
            run("dungeon new, 99 rooms", *new, "99", "--seed", seed)
            run("dungeon new, 12 rooms", *new, "12", "--seed", seed)
            run("", "room", "load", "rooms.toml")
            run("dungeon odds, 12 rooms", "dungeon", "odds")
        run("", *new, "200", "--seed", "1")
        run("", "room", "load", "rooms.toml")
        run("map, 200 rooms", "map", "map.html")
    return {
        job: f"{seconds:.2f} s, {size // 1024} MB" for job, (seconds, size) in worst.items() if job
    }
