"""The heap that CI caps, on Unix MicroPython, must leave about as much room as the chip's."""

import pytest

from tests.rigs.emulated_chip.board import Pico, cramped
from tests.rigs.installed_board import interned_names, prepared_flash
from tests.rigs.installed_board.board import HEAP, firmware, folder_files
from tests.rigs.unix_board.board import UnixPico

pytestmark = [pytest.mark.emulator, pytest.mark.micropython]

# The core, a full table on show, and what an attack needs.
MAIN = b"""
from hitdice_device import boot, memory
board = boot.connect()
import hitdice_rules.ledger, hitdice_device.app
memory.mark_core()
memory.unload_all_but = lambda _: None  # or the one with less room would seem to have more
app = hitdice_device.app.App(board)
app.step()
for name in memory.turn_modules(app.ui.game):
    __import__(name)
print(memory.free_heap())
"""


def free_heap(pico):
    pico.run_until(lambda: b"\n" in pico.cable.received)
    return int(pico.cable.received.split()[0])


@pytest.mark.parametrize("game", ["pool", "step"])
def test_the_capped_heap_leaves_what_the_chip_does_or_a_little_less(tmp_path, game):
    prepared_flash.prepare(tmp_path, game, "full", history=300)
    files = firmware() | folder_files(tmp_path) | {"/main.py": MAIN}
    on_the_chip = free_heap(Pico(files | cramped(HEAP)))
    with UnixPico(files) as pico:
        on_unix = free_heap(pico)
    assert on_the_chip - 12000 < on_unix <= on_the_chip


def test_the_chip_interns_only_a_few_more_names_than_unix_micropython():
    files = firmware() | interned_names.counting_main()
    with UnixPico(files) as pico:
        before, after = interned_names.counts(pico)
    assert (
        0
        <= interned_names.counts(Pico(files))[1] - (after - before)
        <= interned_names.MORE_ON_THE_CHIP
    )
