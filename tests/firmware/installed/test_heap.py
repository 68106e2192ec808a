"""The installed bytes, drivers and all, in the least heap that the firmware accepts."""

import pytest

from tests.rigs.installed_board import interned_names, prepared_flash, tour
from tests.rigs.installed_board.board import HEAP, firmware, folder_files
from tests.rigs.installed_board.twin import Twin
from tests.rigs.unix_board.board import UnixPico
from tests.rigs.virtual_board import masher
from tests.rigs.virtual_board.fingers import Fingers
from tests.tiers import FULL

pytestmark = [pytest.mark.micropython, pytest.mark.needs("mpy_cross", "littlefs")]
both_games = pytest.mark.parametrize("game", ["pool", "step"])


@pytest.fixture
def flash(tmp_path, game):
    prepared_flash.prepare(tmp_path / "flash", game, "full", history=300)
    return tmp_path / "flash"


def switch_on(flash, heap=HEAP, board="pico"):
    return UnixPico(firmware(board) | folder_files(flash), board, heap=heap)


@both_games
def test_a_full_table_plays_everything(flash, tmp_path):
    with switch_on(flash) as pico:
        tour.play_everything(Twin(flash, pico), tmp_path)


# After each result it keeps all but 4 KB of the free heap, however much that is.
GREEDY_MOD = b"""
import gc
held = None
def on_result(result):
    global held
    gc.collect()
    try:
        for _ in range((gc.mem_free() - 4096) // 320):
            held = held, bytes(256)
    except MemoryError:
        pass
"""


@pytest.mark.parametrize("game", ["step"])
def test_the_tour_fails_if_the_heap_runs_out(flash, tmp_path):
    files = firmware() | folder_files(flash) | {"/mod.py": GREEDY_MOD}
    with UnixPico(files, heap=HEAP) as pico:
        with pytest.raises(AssertionError):
            tour.play_everything(Twin(flash, pico), tmp_path)
        assert b"in step" in pico.files()["/hitdice/crash.txt"]  # in the firmware, not the mod
        assert b"MemoryError" in pico.files()["/hitdice/crash.txt"]


@both_games
def test_a_death_at_a_full_table_has_its_epitaph(flash):
    with switch_on(flash) as pico:
        twin = Twin(flash, pico)
        fingers = Fingers(twin)
        tour.run_and_return(fingers)  # long records, for the search for a slayer to read
        name = fingers.table.standing(0)[0].name
        fingers.options(name, "Set by hand", "state", "dead")
        while twin.app.ui.screens and not twin.shows("RIP"):
            fingers.press("ok")
        assert twin.shows("RIP " + name)


@both_games
def test_mashing_gives_the_pixels_that_ample_memory_does(flash):
    with switch_on(flash) as pico:
        masher.mash_on(Twin(flash, pico), 1, 20_000 if FULL else 1000)
        assert "/hitdice/crash.txt" not in pico.files()


@both_games
@pytest.mark.parametrize("name", ["state", "tail"])
def test_a_damaged_file_is_recovered_from_and_play_goes_on(flash, name):
    path = flash / "campaign" / name
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2] + b"~~" + data[len(data) // 2 + 2 :])
    with switch_on(flash) as pico:
        twin = Twin(flash, pico)
        twin.wait(1000)
        assert twin.shows("Please note")
        fingers = Fingers(twin)
        fingers.menu("Roll dice")
        fingers.press("ok")
        head = twin.app.ui.ledger.head
        twin.power_cycle()
        assert pico.link().hello.head == head


def test_the_names_of_both_games_and_every_screen_fit_in_micropythons_table():
    with UnixPico(firmware() | interned_names.counting_main()) as pico:
        before, after = interned_names.counts(pico)
    needed = after - before + interned_names.MORE_ON_THE_CHIP + interned_names.FOR_A_MOD
    assert needed <= interned_names.MAX_NAMES
