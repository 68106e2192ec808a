"""Skips a test tier whose tool is missing, and says how to get it."""

import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

import hitdice.virtual  # noqa: F401  (gives CPython a framebuf)
from tests.tiers import CHROMIUM, FULL, MICROPYTHON, PICO_UF2

settings.register_profile(
    "hitdice",
    deadline=None,
    derandomize=not FULL,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("hitdice")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for module in marker.args:
            pytest.importorskip(module)
    if item.get_closest_marker("micropython") and not MICROPYTHON:
        remedy = (
            "needs Unix MicroPython: `micromamba create -p DIR -c conda-forge micropython`, "
            "then put DIR/bin on PATH or set HITDICE_MICROPYTHON"
        )
        if os.environ.get("HITDICE_REQUIRE_MICROPYTHON"):
            pytest.fail(remedy)
        pytest.skip(remedy)
    if item.get_closest_marker("browser") and not CHROMIUM:
        pytest.skip("needs Chromium: put it on PATH, or set HITDICE_CHROMIUM")
    if item.get_closest_marker("emulator") and not PICO_UF2:
        pytest.skip(
            "needs a Pico image: download the RPI_PICO .uf2 from micropython.org "
            "and set HITDICE_PICO_UF2 to its path"
        )


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps tests away from the user's own campaigns and caches."""
    monkeypatch.setenv("HITDICE_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("HITDICE_DEBUG", "1")  # a bug must not pass for a refusal
    monkeypatch.delenv("HITDICE_PORT", raising=False)


@pytest.fixture
def virtual_device(tmp_path):
    """The real firmware, running in a thread behind a loopback port (`.url`)."""
    from hitdice.virtual.device import VirtualDevice

    with VirtualDevice(tmp_path / "flash", seed=0) as device:
        device.start()
        yield device
    if device.failure:
        raise device.failure


@pytest.fixture(scope="session")
def source_of(tmp_path_factory):
    """Gives the source of release "1.0" or "1.1", from git history."""
    from tests.compat.releases import check_out

    return cache(lambda release: check_out(release, tmp_path_factory.mktemp("release")))
