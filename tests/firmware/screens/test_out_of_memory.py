"""After a MemoryError anywhere, the firmware restarts from the journal and tells the player.

A real board also restarts MicroPython: see tests/firmware/installed/test_start_up.py.
"""

import random
import sys

import pytest

from hitdice_device import crash
from hitdice_device.storage.fill import start_game
from tests.rigs.virtual_board import masher
from tests.rigs.virtual_board.bench import Bench
from tests.tiers import FULL, ROOT

DEVICE_CODE = (str(ROOT / "firmware"), str(ROOT / "shared_rules"))
ALLOCATING_BUILT_INS = ("append", "insert", "join", "sorted", "copy", "open", "read", "encode")


def press_with_memory_error(bench, key, failing_call):
    """Raise MemoryError in that call of the firmware's. False if the press made fewer calls."""
    calls = 0

    def on_call(frame, event, built_in):
        nonlocal calls
        code = frame.f_code
        is_function = event == "call" and not code.co_name.startswith("<")
        allocates = is_function or (event == "c_call" and built_in.__name__ in ALLOCATING_BUILT_INS)
        if allocates and code.co_filename.startswith(DEVICE_CODE) and is_in_step(frame):
            calls += 1
            if calls == failing_call:
                raise MemoryError  # this also ends the profiling

    bench.crashes = []
    sys.setprofile(on_call)
    try:
        bench.press(key)
    finally:
        sys.setprofile(None)
    return calls >= failing_call


def is_in_step(frame):
    while frame and frame.f_code.co_qualname != "App.step":
        frame = frame.f_back
    return bool(frame)


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_memory_error_in_any_press_loses_nothing_that_was_saved(tmp_path, game):
    bench, chance, failures = Bench(tmp_path), random.Random(0), 0
    start_game(bench.app.journal, game)
    bench.power_cycle()
    presses = 10000 if FULL else 1000
    for press in range(presses):
        key = chance.choice(masher.KEYS)
        if press % 4:
            bench.press(key)
            continue
        campaign, (head, chain) = bench.app.ui.ledger.campaign, tip_of(bench)
        table_before = bench.app.ui.ledger.state_hash()
        if not press_with_memory_error(bench, key, int(2 ** chance.uniform(0, 10))):
            continue
        failures += 1
        assert [type(error) for error in bench.crashes] == [MemoryError]
        assert bench.shows(crash.MESSAGE), bench.lines()
        assert "MemoryError" in (tmp_path / "crash.txt").read_text()
        if bench.app.ui.ledger.campaign == campaign:
            assert bench.app.journal.chain_at(head) == chain and tip_of(bench)[0] <= head + 1
            assert tip_of(bench)[0] > head or bench.app.ui.ledger.state_hash() == table_before
        resumed = bench.app.ui.ledger.state_hash()
        bench.press("ok")  # closes the message
        screens = table_and_menu(bench)
        bench.power_cycle()
        assert bench.app.ui.ledger.state_hash() == resumed and not bench.app.journal.notices
        assert table_and_menu(bench) == screens
    assert failures > presses / 10 and bench.app.ui.ledger.head > presses / 20


def table_and_menu(bench):
    """The pixels of the screen that is showing, and of the menu behind its Back button."""
    first = bench.frame
    bench.press("back")
    return first, bench.frame


def tip_of(bench):
    return bench.app.ui.ledger.head, bench.app.ui.ledger.chain


@pytest.mark.parametrize("call", range(40, 400, 12))
def test_a_memory_error_as_the_first_campaign_starts_leaves_a_board_that_plays(tmp_path, call):
    bench = Bench(tmp_path)
    assert press_with_memory_error(bench, "ok", call) and bench.shows(crash.MESSAGE)
    for _ in range(8):
        bench.press("ok")
    assert bench.app.ui.table.creatures
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == ["campaign"]
