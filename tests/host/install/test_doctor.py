"""The doctor's verdicts. tests/emulated_chip/test_install.py has it probe real pins."""

import json
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from hitdice.boards import load_board
from hitdice.cli import main
from hitdice.install import board_checks
from hitdice.install.repl import Identity
from hitdice.transport.port_lock import exclusive_use

PICO_W = "Raspberry Pi Pico W with RP2040"


def test_the_virtual_device_is_in_good_health(virtual_device, capsys):
    assert main(["--port", virtual_device.url, "doctor", "--json"]) == 0
    checks = [each["check"] for each in json.loads(capsys.readouterr().out)["checks"]]
    assert checks == ["Port", "Hit Dice", "Buttons", "Flash", "Last crash"]


def test_the_doctor_leaves_a_board_to_the_command_that_has_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("HITDICE_PATIENCE", "0.01")
    with exclusive_use(str(tmp_path / "port")):
        assert main(["--port", str(tmp_path / "port"), "doctor"]) == 1
    assert "another hitdice command" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("finding", "remedy"),
    [
        (board_checks.check_micropython(Identity("rp2", "Pico", (1, 22, 0), 6)), "1.27 or later"),
        (board_checks.check_micropython(Identity("esp32", "ESP32", (1, 28, 0), 6)), "RP2040"),
        (board_checks.check_micropython(Identity("rp2", PICO_W, (1, 28, 0), 6)), "hitdice flash"),
        (board_checks.check_flash(8192), "hitdice sync"),
        (board_checks.check_memory(8192), "boot.py"),
        (board_checks.check_buttons(["ok (GP12)"]), "diagonally"),
    ],
)
def test_each_fault_comes_with_its_remedy(finding, remedy):
    assert finding.verdict == "fault"
    assert remedy in finding.remedy


@pytest.mark.parametrize("kib", [32, 60])
def test_a_board_that_its_history_has_filled_is_not_at_fault(kib):
    finding = board_checks.check_flash(kib * 1024)
    assert finding.verdict == "note" and "Play goes on" in finding.detail


def test_a_missing_display_is_found_on_a_chip_whose_pins_latch_high():
    """On an RP2350 A2, a pull-down cannot lower a pin that was high (erratum E9)."""
    latched = {}

    class Pin:
        IN, OUT, PULL_UP, PULL_DOWN = range(4)

        def __init__(self, number, mode=None, pull=None, value=None):
            self.number = number
            if mode == Pin.OUT or pull == Pin.PULL_UP:
                latched[number] = pull == Pin.PULL_UP or value

        def __call__(self):
            return int(latched[self.number])

    def no_device(**_):
        raise OSError

    names = {}
    repl = SimpleNamespace(run=lambda code: exec(code, names), value=lambda code: eval(code, names))
    machine, time = SimpleNamespace(Pin=Pin, SoftI2C=no_device), SimpleNamespace(sleep_ms=int)
    with mock.patch.dict(sys.modules, machine=machine, time=time):
        display = next(board_checks.check_wiring(repl, load_board("pico2").settings()))
    assert display.verdict == "fault" and "Check VCC to 3V3" in display.remedy
