"""A board that an earlier release installed and played on, upgraded on the emulated chip."""

import pytest

from hitdice_rules import VERSION
from tests.compat.recording import differences
from tests.compat.releases import COMMITS, Host
from tests.rigs.emulated_chip.board import Pico
from tests.rigs.emulated_chip.old_board import install_and_play
from tests.tiers import ROOT

pytestmark = pytest.mark.emulator


@pytest.mark.parametrize("release", COMMITS)
def test_an_upgrade_keeps_what_no_laptop_has_and_plays_on(source_of, release, tmp_path):
    pico = Pico()
    installed, before = install_and_play(pico, source_of(release), tmp_path)
    assert installed["version"] == f"{release}.0"
    with pico.serving() as url, Host(ROOT) as new:
        report = new.json(tmp_path, f"--port {url} flash")
        assert report["version"] == VERSION and report["backup"]
        assert new.json(tmp_path, f"--port {url} sync")["pulled"] == before["head"] - 2
        after = new.json(tmp_path, "--offline status")
        assert differences(before["creatures"], after["creatures"]) == []
        assert new.json(tmp_path, f"--port {url} note Rain")["unsynced"] == 0
        assert new.json(tmp_path, f"--port {url} doctor")["ok"]
    pico.power_cycle()
    pico.settle()
    for _ in range(4):
        pico.press("ok", quiet=1200)
    with pico.serving() as url, Host(ROOT) as new:
        assert new.json(tmp_path, f"--port {url} sync")["pulled"]
        assert new.json(tmp_path, "--offline verify")["ok"]
        assert new.json(tmp_path, f"--port {url} -c other room show 1")["name"] == "Hall"
    assert "/hitdice/crash.txt" not in pico.files()
