"""Plays on for a long time, and prints the heap in use as it goes. MicroPython runs it.

Arguments: a prepared flash folder, and how many actions.
"""

import gc
import sys

from hitdice_rules.table import FOE, PARTY
from tests.rigs.virtual_board.bench import Bench

SAMPLES = 10


def main(folder: str, actions: int) -> None:
    bench = Bench(folder)
    start = bench.app.ui.ledger.head
    for sample in range(1, SAMPLES + 1):
        while bench.app.ui.ledger.head < start + actions * sample // SAMPLES:
            table = bench.app.ui.table
            if table.anyone_stands(PARTY) and table.anyone_stands(FOE):
                bench.press("ok", pause=400)
            else:
                for _ in range(40):  # undo into the fight again, so that the table stays full
                    bench.hold("back", pause=0)
        bench.wait(11000)  # long enough for all of the upkeep that is done in a pause
        gc.collect()
        print(gc.mem_alloc())  # type: ignore[attr-defined]


main(sys.argv[1], int(sys.argv[2]))
