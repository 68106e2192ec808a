"""A mod.py and a battery, under the installed firmware."""

import json

import pytest

from hitdice.install import board_checks
from tests.rigs import board_profiles
from tests.rigs.installed_board import prepared_flash
from tests.rigs.installed_board.board import firmware, folder_files
from tests.rigs.installed_board.twin import Twin
from tests.rigs.unix_board.board import UnixPico
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers

pytestmark = [pytest.mark.micropython, pytest.mark.needs("mpy_cross", "littlefs")]


@pytest.fixture
def flash(tmp_path):
    prepared_flash.prepare(tmp_path / "flash", "pool", "usual", history=10)
    return tmp_path / "flash"


def modded(flash, source):
    return UnixPico(firmware() | folder_files(flash) | {"/mod.py": source.encode()})


def test_a_mod_is_told_of_each_result_once_and_cannot_spoil_it(flash):
    mod = "import json\ndef on_result(r):\n print(json.dumps(r))\n r['totals'].clear()"
    with modded(flash, mod) as pico:
        fingers = Fingers(Twin(flash, pico))
        fingers.press("ok", "ok")
        ui = fingers.bench.app.ui
        totals = [sum(roll[2:]) for roll in ui.journal.fetch(ui.ledger.head).rolls]
        fingers.menu("Roll dice")
        fingers.press("ok")
        fingers.menu("History")
        fingers.press("ok")
        attack, roll = map(json.loads, pico.cable.received.splitlines())
    assert (attack["action"], attack["totals"], roll["title"]) == ("attack", totals, "Roll 1d20")
    assert set(attack) == {"action", "title", "verdict", "totals", "notes", "cue"}


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("def on_result(r): 1 / 0", "ZeroDivisionError"),
        ("def on_result(r): bytes(1 << 24)", "MemoryError"),
        ("def on_result(r): raise SystemExit", "SystemExit"),
        ("def on_result(r): on_result(r)", "recursion"),
        ("def on_result(): pass", "TypeError"),
        ("def on_reslut(r): pass", "on_result"),
        ("def on_result(r:", "SyntaxError"),
        ("import nothing", "ImportError"),
    ],
)
def test_an_error_in_a_mod_is_reported_and_play_goes_on(flash, source, error):
    head = Bench(flash).app.ui.ledger.head
    with modded(flash, source) as pico:
        pico.settle()
        for _ in range(8):
            pico.press("ok")
        assert pico.link().hello.head >= head + 3
        finding = board_checks.check_crash(pico.files()["/hitdice/crash.txt"].decode())
    assert error in finding.detail and "mod.py" in finding.remedy


@pytest.mark.parametrize(
    ("volts", "usb", "charge"), [(4.3, 0, 100), (3.53, 0, 50), (3.0, 0, 11), (4.7, 1, None)]
)
def test_the_gauge_and_the_warning_follow_the_cells(flash, tmp_path, volts, usb, charge):
    files = firmware(board_profiles.saved(tmp_path, board_profiles.BATTERY)) | folder_files(flash)
    supply = f"from machine import bench\nbench.vsys, bench.low = {volts}, {[24] * (not usb)}\n"
    with UnixPico(files | {"/main.py": supply.encode() + files["/main.py"]}) as pico:
        twin = Twin(flash, pico)
        twin.hardware.battery = twin.app.upkeep._battery = lambda: charge
        twin.wait(11000)
        assert twin.shows("batteries are low") == (charge == 11)
        fingers = Fingers(twin)
        fingers.home()
        fingers.press("back", "up", "up", "up")
        assert twin.shows("Settings battery %d%%" % ((charge or 0) // 5 * 5)) != usb
        fingers.home()
        twin.wait(11000)
        assert not twin.shows("batteries are low")
