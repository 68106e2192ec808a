import sqlite3

import pytest

from tests.compat.worker import connect_without_fsync


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """These tests make thousands of commits."""
    monkeypatch.setattr(sqlite3, "connect", connect_without_fsync)
