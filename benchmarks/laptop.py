"""How long the quick commands take as whole processes, with no board attached."""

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
    environment = os.environ | {"HITDICE_HOME": str(folder)}

    def run(*words: str) -> float:
        began = perf_counter()
        command = [sys.executable, "-m", "hitdice", "-c", str(path), *words]
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        return 1000 * (perf_counter() - began)

    return {
        words[0]: round(median(run(*words) for _ in range(RUNS)))
        for words in (("roll", "2d6"), ("status",))
    }
