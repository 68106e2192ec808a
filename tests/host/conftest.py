import sqlite3

import pytest

from tests.compat.worker import connect_without_fsync
from tests.rigs.command_line import Shell


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """These tests make thousands of commits."""
    monkeypatch.setattr(sqlite3, "connect", connect_without_fsync)


@pytest.fixture(autouse=True)
def no_forced_colour(monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    """For tests that write files in the current folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hit():
    """The command line."""
    return Shell()


@pytest.fixture
def pool(hit):
    """The command line, with an empty campaign of the pool game."""
    hit("new --game pool")
    return hit


@pytest.fixture
def step(hit):
    """The command line, with an empty campaign of the step game."""
    hit("new --game step")
    return hit
