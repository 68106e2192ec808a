import sqlite3

import pytest


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """These tests make thousands of commits, and none of them cuts the computer's power."""
    connect = sqlite3.connect

    def hasty(*args, **options):
        connection = connect(*args, **options)
        try:
            connection.execute("PRAGMA synchronous = OFF")
        except (sqlite3.DatabaseError, UnicodeError):
            pass  # a damaged file, which the code under test is about to find
        return connection

    monkeypatch.setattr(sqlite3, "connect", hasty)
