import pytest

from hitdice.dungeon import balancing, summary
from hitdice.dungeon.odds import Effort


@pytest.fixture(autouse=True)
def in_own_folder(own_folder):
    """These tests write files."""


@pytest.fixture
def roughly(monkeypatch):
    """Balances with few trials, for tests that make many dungeons and do not look at the odds."""
    monkeypatch.setattr(balancing, "_GLANCE", Effort(1, 8, 8))
    monkeypatch.setattr(balancing, "_CLOSE_LOOK", Effort(1, 10, 10))
    monkeypatch.setattr(balancing, "_MAX_ADJUSTMENTS", 3)
    monkeypatch.setattr(summary, "_USUAL_EFFORT", Effort(1, 10, 10))
