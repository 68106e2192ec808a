"""A board that cannot start says so, and keeps a report that the doctor understands."""

import pytest

from hitdice.install import board_checks
from hitdice_device import boot, crash
from tests.rigs.installed_board import prepared_flash
from tests.rigs.installed_board.board import FILL_THE_HEAP_ON_BACK, firmware, folder_files
from tests.rigs.unix_board.board import UnixPico
from tests.rigs.virtual_board.bench import Bench

pytestmark = [pytest.mark.micropython, pytest.mark.needs("mpy_cross", "littlefs")]


def sabotaged(module, name):
    """The firmware, with a main.py that first breaks this part of it."""
    files = firmware()
    spoiler = f"import {module}\n{module}.{name} = lambda *_: 1 / 0\n"
    return files | {"/main.py": spoiler.encode() + files["/main.py"]}


@pytest.mark.parametrize(
    ("module", "name", "shown"),
    [
        ("hitdice_device.app", "Journal", True),
        ("hitdice_device.ui.view", "View.paint", True),
        ("hitdice_device.drivers.setup", "connect", False),  # there is no display yet
    ],
)
def test_a_crash_during_start_up_is_shown_and_reported(module, name, shown):
    with UnixPico(sabotaged(module, name)) as pico:
        pico.run(1000)
        report = pico.files()["/hitdice/crash.txt"].decode()
        assert (pico.panel.lit, b"ZeroDivisionError" in pico.cable.received) == (shown, True)
    finding = board_checks.check_crash(report, running=False)
    assert finding.verdict == "fault" and "ZeroDivisionError" in finding.detail
    assert "hitdice flash" not in finding.remedy
    assert "hitdice flash" in board_checks.check_crash(report, running=False, intact=False).remedy
    assert board_checks.check_crash(report).verdict == "note"


def test_a_micropython_with_too_little_heap_asks_for_hitdice_flash():
    files = firmware()
    as_a_pico_w = b"import gc\ngc.mem_alloc = lambda: 196 * 1024 - gc.mem_free()\n"
    with UnixPico(files | {"/main.py": as_a_pico_w + files["/main.py"]}) as pico:
        pico.run(1000)
        assert pico.panel.lit
        report = pico.files()["/hitdice/crash.txt"].decode()
    finding = board_checks.check_crash(report, running=False)
    assert "196 KB of heap" in finding.detail and finding.remedy.startswith("Run `hitdice flash`")


def test_a_memory_error_restarts_micropython_and_tells_the_player(tmp_path):
    prepared_flash.prepare(tmp_path, "step", "full", history=300)
    expected = Bench(tmp_path)
    table, head = expected.frame, expected.app.ui.ledger.head
    boot.start(expected.hardware, None, crash.NO_MEMORY)
    with UnixPico(firmware() | folder_files(tmp_path) | FILL_THE_HEAP_ON_BACK) as pico:
        for _ in range(2):
            pico.settle()
            assert pico.frame() == table
            pico.press("back")
            assert b"soft reboot" in pico.cable.received
            pico.power_cycle(held=["back"])  # this rig does not run main.py again by itself
            pico.set_contact("back", False, 100)
            pico.settle()
            assert pico.frame() == expected.frame
            pico.press("ok")
        assert pico.link().hello.head == head
        assert b"MemoryError" in pico.files()["/hitdice/crash.txt"]


def test_a_board_starts_in_a_heap_that_is_already_in_pieces():
    """As it is after an install from source, which the board compiles."""
    files = firmware()
    splitter = b"held = [bytearray(size) for size in (30000, 2000) * 6][1::2]\n"
    with UnixPico(files) as pico:
        pico.settle()
        welcome = pico.frame()
    with UnixPico(files | {"/main.py": splitter + files["/main.py"]}, heap=236 * 1024) as pico:
        pico.settle()
        assert pico.frame() == welcome and "/hitdice/crash.txt" not in pico.files()


def test_the_core_nests_its_imports_no_deeper_than_a_picos_stack_allows():
    """Seven just fit on the chip. 64-bit MicroPython has stack to spare, so they are counted."""
    counter = b"""
import builtins, sys
plain, depth = builtins.__import__, 0
def counting(name, *rest):
    global depth
    depth += 1
    if name not in sys.modules:
        print(depth)
    module = plain(name, *rest)
    depth -= 1
    return module
from hitdice_device.boot import main
builtins.__import__ = counting
main()
"""
    with UnixPico(firmware() | {"/main.py": counter}) as pico:
        assert 3 <= max(map(int, pico.cable.received.split())) <= 6
