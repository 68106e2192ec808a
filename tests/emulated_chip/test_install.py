"""Every way of installing, and the doctor, with the real firmware on the emulated chip."""

import json
import shutil
import subprocess
import sys
from posixpath import normpath

import pytest

from hitdice.cli import main
from hitdice.install.board_checks import START_FAILURE_REMEDY
from hitdice.transport.client import BoardClient
from hitdice_device import boot, crash
from tests.rigs.emulated_chip.board import Pico
from tests.rigs.installed_board import prepared_flash
from tests.rigs.installed_board.board import FILL_THE_HEAP_ON_BACK, firmware, folder_files
from tests.rigs.uf2_images import blocks_of
from tests.rigs.virtual_board.bench import Bench
from tests.tiers import FULL, PICO_UF2, ROOT

pytestmark = pytest.mark.emulator


def hitdice(pico, capsys, *words):
    with pico.serving() as url:
        status = main(["--port", url, *words, "--json"])
    printed = capsys.readouterr()
    assert printed.out, printed.err
    return status, json.loads(printed.out)


def examine(pico, capsys, *options):
    status, report = hitdice(pico, capsys, "doctor", *options)
    assert status == (not report["ok"])
    return {each["check"]: each for each in report["checks"] if each["verdict"] != "ok"}


def test_flash_installs_on_plain_micropython_and_the_board_answers(capsys):
    pico, expected = Pico(), firmware()
    status, report = hitdice(pico, capsys, "flash")
    assert (status, report["copied"], report["display"]) == (0, len(expected), True)
    assert pico.files().items() >= expected.items()
    assert any(pico.frame())


def test_flash_upgrades_a_running_board_and_keeps_its_campaign(capsys):
    pico = Pico(firmware() | {"/hitdice/board.json": b"{"})
    pico.settle()
    pico.press("ok", quiet=1200)
    campaign = {path: data for path, data in pico.files().items() if "/campaign/" in path}
    status, report = hitdice(pico, capsys, "flash")
    assert (status, report["copied"]) == (0, 2)
    assert campaign and report["backup"]
    assert pico.files().items() >= (firmware() | campaign).items()


def test_a_single_uf2_boots_into_play_over_whatever_was_there(tmp_path):
    made = tmp_path / "hitdice.uf2"
    assert main(["uf2", "--board", "pico", "--micropython", PICO_UF2, "--output", str(made)]) == 0
    pico = Pico({f"/hitdice/old{n}": b"old" * n for n in range(250)})
    for block in blocks_of(made.read_bytes()):
        at = block.address - 0x10000000
        pico.mcu.flash[at : at + 256] = block.data
    assert pico.files() == firmware()
    pico.settle()
    assert pico.press("down")
    with pico.serving() as url, BoardClient.connect(url) as board:
        assert board.hello.board == "pico"


def test_plain_mpremote_puts_files_where_package_json_says(tmp_path):
    """With its first and last entries only: the emulator would take many minutes over all."""
    urls = json.loads((ROOT / "package.json").read_text())["urls"]
    few = {"urls": [urls[0], urls[-1]]}
    shutil.copytree(ROOT / "firmware", tmp_path / "firmware")
    (tmp_path / "package.json").write_text(json.dumps(few))
    pico = Pico()
    with pico.serving() as url:
        command = ["connect", url, "mip", "install", "./package.json"]
        subprocess.run([sys.executable, "-m", "mpremote", *command], cwd=tmp_path, check=True)
    assert sorted(pico.files()) == ["/lib/hitdice_device/__init__.py", "/main.py"]


@pytest.mark.skipif(not FULL, reason="the chip compiles all the source; set HITDICE_FULL")
def test_the_source_that_package_json_lists_boots_and_starts_a_campaign():
    urls = json.loads((ROOT / "package.json").read_text())["urls"]
    pico = Pico({normpath(f"/lib/{path}"): (ROOT / file).read_bytes() for path, file in urls})
    pico.settle(limit=60000)
    pico.schedule("ok")
    pico.run_until(lambda: "/hitdice/campaign/state" in pico.files(), 30000, 500)
    assert "/hitdice/crash.txt" not in pico.files()


def test_doctor_passes_a_sound_board_and_reports_its_last_crash(capsys):
    pico = Pico(firmware() | {"/hitdice/crash.txt": b"ZeroDivisionError"})
    pico.settle()
    findings = examine(pico, capsys, "--clear")
    assert list(findings) == ["Last crash"]
    assert "ZeroDivisionError" in findings["Last crash"]["detail"]
    assert "/hitdice/crash.txt" not in pico.files()


def test_flash_and_doctor_say_why_a_board_cannot_start(capsys):
    spoiler = b"import hitdice_device.app\nhitdice_device.app.Journal = lambda _: 1 / 0\n"
    pico = Pico(firmware() | {"/boot.py": spoiler})
    pico.settle()
    with pico.serving() as url:
        assert main(["--port", url, "flash"]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    findings = examine(pico, capsys)
    assert "ZeroDivisionError" in findings["Hit Dice"]["detail"]
    assert findings["Last crash"]["remedy"] == START_FAILURE_REMEDY


def test_a_memory_error_restarts_micropython_and_play_goes_on(tmp_path):
    prepared_flash.prepare(tmp_path, "pool", "usual", history=20)
    expected = Bench(tmp_path)
    table = expected.frame
    boot.start(expected.hardware, None, crash.NO_MEMORY)
    pico = Pico(firmware() | folder_files(tmp_path) | FILL_THE_HEAP_ON_BACK)
    pico.settle()
    pico.schedule("back")
    pico.run_until(lambda: pico.frame() == expected.frame, 10000)
    pico.press("ok", quiet=1000)
    assert pico.frame() == table and b"MemoryError" in pico.files()["/hitdice/crash.txt"]


def test_doctor_finds_swapped_wires_a_stuck_button_and_missing_firmware(capsys):
    findings = examine(Pico(panel={"sda": 5, "scl": 4}, held=["back"]), capsys)
    assert findings["Display"]["detail"] == "SDA and SCL are swapped."
    assert "back (GP13)" in findings["Buttons"]["detail"]
    assert findings["Firmware"]["remedy"].endswith(" flash`.")


def test_doctor_finds_a_display_at_the_other_address_and_misses_an_unplugged_one(capsys):
    pico = Pico(panel={"address": 0x3D})
    assert "Display" not in examine(pico, capsys)
    pico.plug_display(False)
    assert "VCC" in examine(pico, capsys)["Display"]["remedy"]
