"""The doctor's verdicts. tests/emulator/test_install.py has it probe real pins."""

import json

import pytest

from hitdice.cli import main
from hitdice.install import checkup
from hitdice.install.repl import Identity
from hitdice.sync.lock import sole_use


def test_the_virtual_device_is_in_good_health(virtual_device, capsys):
    assert main(["--port", virtual_device.url, "doctor", "--json"]) == 0
    checks = [each["check"] for each in json.loads(capsys.readouterr().out)["checks"]]
    assert checks == ["Port", "Hit Dice", "Buttons", "Flash", "Last crash"]


def test_the_doctor_leaves_a_board_to_the_command_that_has_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("HITDICE_PATIENCE", "0.01")
    with sole_use(str(tmp_path / "port")):
        assert main(["--port", str(tmp_path / "port"), "doctor"]) == 1
    assert "another hitdice command" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("finding", "remedy"),
    [
        (checkup.check_micropython(Identity("rp2", "Pico", (1, 22, 0), 6)), "1.27 or later"),
        (checkup.check_micropython(Identity("esp32", "ESP32", (1, 28, 0), 6)), "RP2040"),
        (checkup.check_flash(8192), "hitdice sync"),
        (checkup.check_memory(8192), "boot.py"),
        (checkup.check_buttons(["ok (GP12)"]), "diagonally"),
    ],
)
def test_each_fault_comes_with_its_remedy(finding, remedy):
    assert finding.verdict == "fault"
    assert remedy in finding.remedy
