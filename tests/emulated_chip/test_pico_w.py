"""A Pico W with release 1.1 on its own build of MicroPython is upgraded to the Pico's build."""

import pytest

from hitdice.boards import drive as drives
from hitdice.cli import main
from hitdice.install.firmware import is_firmware
from hitdice.install.repl import Repl
from tests.compat.recording import differences
from tests.compat.releases import Host
from tests.rigs.emulated_chip.board import Pico
from tests.rigs.emulated_chip.old_board import install_and_play
from tests.tiers import PICO_UF2, PICO_W_UF2, ROOT

pytestmark = [
    pytest.mark.emulator,
    pytest.mark.skipif(not PICO_W_UF2, reason="set HITDICE_PICO_W_UF2 to an RPI_PICO_W .uf2"),
]

# The power is cut once at each of these, in order: a text in the request, and the milliseconds
# for which the board works on that request first.
BEFORE_THE_CHANGE = [("open('/notes.txt', 'rb')", 0), ("unique_id", 0), ("machine.bootloader", 0)]
AFTER_THE_CHANGE = [
    ("mount_hidden(5", 2),
    ("open('/hitdice-old/notes.txt'", 0),
    ("create('/hitdice-restoring')", 1),
    ("erase_superblock(5", 20),  # between the two blocks
    ("create('/hitdice/campaign/state')", 30),
    ("create('/notes.txt')", 60),
    ("['/hitdice-restoring']: remove", 0),
    ("create('/lib/hitdice_device/code.bin')", 60),
    ("create('/main.py')", 0),
]


class Bootsel:
    """The emulator has no BOOTSEL drive, so a folder stands in for it."""

    def __init__(self, pico, folder, monkeypatch):
        self.pico, self.folder, self._copy_image = pico, folder, drives.copy_image
        folder.mkdir()
        monkeypatch.setattr(drives, "copy_image", self.copy_image)
        monkeypatch.setattr(Repl, "enter_bootloader", lambda repl: self.enter(repl))

    def enter(self, repl=None):
        if repl:
            repl.run("# machine.bootloader()")
        (self.folder / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2")

    def copy_image(self, image, drive):
        self._copy_image(image, drive)
        (self.folder / "INFO_UF2.TXT").unlink()
        self.pico.install_uf2(drive / "micropython.uf2")
        self.pico.run(1000)


def users_files(pico):
    files = pico.files()
    return {path: files[path] for path in files if not is_firmware(path) and path != "/main.py"}


def cut_power_at(pico, monkeypatch, text, ms):
    run = Repl.run

    def run_or_cut(repl, code):
        if text not in code or code.lstrip().startswith("import rp2"):
            return run(repl, code)
        if ms:
            repl._transport.exec_raw_no_follow(code)
            pico.run(ms)
        pico.power_cycle()
        pico.run(1000)
        raise OSError("unplugged")

    monkeypatch.setattr(Repl, "run", run_or_cut)


@pytest.mark.parametrize("way", ["running", "BOOTSEL"])
def test_nothing_is_lost_though_the_power_goes_at_each_stage(
    source_of, way, tmp_path, monkeypatch, capsys
):
    own = {"/mod.py": b"def on_result(result): pass\n", "/notes.txt": b"Rain. " * 2000}
    pico = Pico(own, uf2=PICO_W_UF2)
    installed, before = install_and_play(pico, source_of("1.1"), tmp_path)
    assert installed["board"] == "pico-w"
    pico.run(3000)
    files = users_files(pico)

    bootsel = Bootsel(pico, tmp_path / "drive", monkeypatch)
    if way == "BOOTSEL":
        bootsel.enter()
    with pico.serving() as url:
        flash = ["--port", url, "flash", "--drive", str(bootsel.folder), "--micropython", PICO_UF2]
        for stage in (BEFORE_THE_CHANGE if way == "running" else []) + AFTER_THE_CHANGE:
            with monkeypatch.context() as patch:
                cut_power_at(pico, patch, *stage)
                assert main(flash) == 1, stage
            assert "Lost contact" in capsys.readouterr().err, stage
        assert main(flash) == 0
    assert users_files(pico).keys() == files.keys()
    assert users_files(pico).items() >= own.items()

    with pico.serving() as url, Host(ROOT) as new:
        assert new.json(tmp_path, f"--port {url} sync")["pulled"] == before["head"] - 2
        after = new.json(tmp_path, "--offline status")
        assert differences(before["creatures"], after["creatures"]) == []
        assert new.json(tmp_path, f"--port {url} -c other room show 1")["name"] == "Hall"
        doctor = new.json(tmp_path, f"--port {url} doctor")
    assert doctor["ok"] and "Raspberry Pi Pico with RP2040" in str(doctor["checks"])
