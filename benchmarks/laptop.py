"""How long the quick commands and the random tables take as whole processes, with no board."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from hitdice.campaign.store import Campaign
from hitdice_rules.ledger import Ledger
from tests.rigs.random_play import TypicalPlayer

RUNS = 11


def commands(folder: Path, actions: int) -> dict[str, int]:
    """Return the median milliseconds of `roll` and `status`, in a campaign of this many actions."""
    path = folder / "campaign.hitdice"
    with Campaign.create(path, Ledger.start("pool", "benchmark")) as campaign:
        records = list(TypicalPlayer(campaign.ledger(), 1).play(actions))
        with campaign.transaction():
            campaign.append(Ledger.start("pool", "benchmark"), records)
    return {words[0]: _median_ms(path, *words) for words in (("roll", "2d6"), ("status",))}


def random_tables(folder: Path) -> dict[str, int]:
    """Return the median milliseconds to load 1,000 tables of 20 entries, and to roll on one."""
    formats = {  # a suffix -> the forms of a table's start and of an entry
        "md": ("\n## Table {}\n\n| d20 | Result |\n|---|---|\n", "| {} | {} |\n"),
        "txt": ("\nTable {}\n", "{}. {}\n"),
    }
    figures = {}
    for suffix, (start, entry) in formats.items():
        file = folder / f"tables.{suffix}"
        with file.open("w", encoding="utf-8") as output:
            for number in range(1000):
                output.write(start.format(number))
                # Each entry has dice and markup, and calls on one of the first ten tables.
                inner = f"{{Table {number % 10}}}" if number >= 10 else "nothing"
                text = f"{{2d6}} *grey* rats gnaw at a chest, which holds {inner}"
                output.writelines(entry.format(face, f"{text} ({face})") for face in range(1, 21))
        times = []
        for run in range(3):
            path = folder / f"{suffix}{run}.hitdice"
            Campaign.create(path, Ledger.start("pool", "benchmark")).close()
            times.append(run_ms(path, "random", "load", str(file)))
        figures[f"load .{suffix}"] = round(median(times))
    return figures | {"roll": _median_ms(path, "random", "roll", "Table 999")}


def _median_ms(campaign: Path, *words: str) -> int:
    return round(median(run_ms(campaign, *words) for _ in range(RUNS)))


def run_ms(campaign: Path, *words: str) -> float:
    environment = os.environ | {"HITDICE_HOME": str(campaign.parent)}
    command = [sys.executable, "-m", "hitdice", "-c", str(campaign), *words]
    began = perf_counter()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return 1000 * (perf_counter() - began)
