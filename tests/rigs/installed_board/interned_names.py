"""Counts the names that MicroPython interns for the firmware. They are never freed."""

import re

from hitdice.install.source import sources

# With one more than this, MicroPython needs another 24 KB of heap in one piece.
MAX_NAMES = 2540
MORE_ON_THE_CHIP = 50  # at most: names that Unix MicroPython or its rig already has
FOR_A_MOD = 10  # the example mod adds 6

_MAIN = """
import micropython
micropython.qstr_info()
from hitdice_device import boot, memory
boot.connect()
import hitdice_rules.ledger, hitdice_device.app
memory.mark_core()
for name in %r.split():
    __import__(name)
    memory.unload_all_but([])
micropython.qstr_info()
"""


def counting_main():
    """A main.py that loads both games, every screen and the code for recovery."""
    paths = [path for path in sources() if path.endswith(".py") and "__init__" not in path]
    modules = [path[:-3].replace("/", ".") for path in paths if "/drivers/" not in path]
    return {"/main.py": (_MAIN % " ".join(modules)).encode()}


def counts(pico):
    """The names before the firmware starts, and with all of it loaded."""
    pico.run_until(lambda: pico.cable.received.count(b"n_total_bytes") == 2, 60000)
    return [int(count) for count in re.findall(rb"n_qstr=(\d+)", pico.cable.received)]
