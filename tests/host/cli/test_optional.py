"""A laptop that has no wheel for some package."""

import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from hitdice.errors import Problem
from hitdice.virtual.device import VirtualDevice
from hitdice.virtual.headless import ScriptPlayer
from tests.rigs.command_line import Shell
from tests.tiers import ROOT

COMPILED = {"littlefs-python": "littlefs", "mpy-cross": "mpy_cross", "pillow": "PIL"}


@pytest.fixture
def bare(monkeypatch):
    for module in COMPILED.values():
        monkeypatch.setitem(sys.modules, module, None)


@pytest.mark.parametrize(
    ("python", "system", "machine", "left_out"),
    [
        ("3.11", "linux", "x86_64", set()),
        ("3.14", "darwin", "arm64", set()),
        ("3.14", "win32", "AMD64", set()),
        ("3.15", "linux", "aarch64", {"littlefs-python"}),
        ("3.13", "win32", "ARM64", {"mpy-cross"}),
        ("3.11", "linux", "armv7l", {"littlefs-python", "pillow"}),
    ],
)
def test_a_package_is_left_out_only_where_it_has_no_wheel(python, system, machine, left_out):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    laptop = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    wanted = map(Requirement, project["dependencies"])
    assert {r.name for r in wanted if r.marker and not r.marker.evaluate(laptop)} == left_out


def test_play_and_sync_need_none_of_them(bare, virtual_device):
    hit = Shell(f"--port {virtual_device.url}")
    hit("new --game pool", "add Brand --class Fighty", "roll 2d6", "sync")
    assert list(hit.creatures()) == ["Brand"]


@pytest.mark.parametrize(
    ("line", "package"), [("uf2 -o never.uf2", "littlefs-python"), ("flash", "mpy-cross")]
)
def test_a_command_that_needs_one_says_how_to_get_it(bare, hit, line, package):
    complaint = hit.refused(line)
    assert f"needs {package}," in complaint and "-m pip install" in complaint


def test_so_does_a_button_script_that_takes_a_picture(bare, tmp_path):
    with VirtualDevice(tmp_path / "flash") as device, pytest.raises(Problem, match="needs pillow"):
        ScriptPlayer(device, print, fast=True).play(iter(["shot never.png"]))
