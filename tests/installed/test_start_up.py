"""A board that cannot start says so, and keeps a report that the doctor understands."""

import pytest

from hitdice.install import checkup
from tests.installed.rig import firmware
from tests.installed.unix import UnixPico

pytestmark = [pytest.mark.micropython, pytest.mark.needs("mpy_cross", "littlefs")]


def sabotaged(module, name):
    """The firmware, with a main.py that first breaks this part of it."""
    files = firmware("pico-w")
    spoiler = f"import {module}\n{module}.{name} = lambda *_: 1 / 0\n"
    return files | {"/main.py": spoiler.encode() + files["/main.py"]}


@pytest.mark.parametrize(
    ("module", "name", "shown"),
    [
        ("hitdice_device.app", "Journal", True),
        ("hitdice_device.view", "View.paint", True),
        ("hitdice_device.drivers.pico", "Pico", False),  # there is no display yet
    ],
)
def test_a_crash_during_start_up_is_shown_and_reported(module, name, shown):
    with UnixPico(sabotaged(module, name)) as pico:
        pico.run(1000)
        report = pico.files()["/hitdice/crash.txt"].decode()
        assert (pico.panel.lit, b"ZeroDivisionError" in pico.cable.received) == (shown, True)
    finding = checkup.check_crash(report, running=False)
    assert finding.verdict == "fault" and "ZeroDivisionError" in finding.detail
    assert "hitdice flash" not in finding.remedy
    assert "hitdice flash" in checkup.check_crash(report, running=False, intact=False).remedy
    assert checkup.check_crash(report).verdict == "note"
