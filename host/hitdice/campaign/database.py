"""The SQLite file itself: its schema, its transactions, and its failures in plain words."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any
from weakref import WeakSet

from hitdice.errors import Problem
from hitdice_rules.game import GAMES
from hitdice_rules.record import FORMAT

APPLICATION_ID = 0x48446963  # "HDic"
BUSY_SECONDS = 20
HOW_TO_START = (
    f"Start one with `hitdice new --game {GAMES[0][0]}`, or fetch a board's with `hitdice sync`."
)

EDITS_TABLE = """CREATE TABLE edits (
    position INTEGER PRIMARY KEY, after TEXT NOT NULL, title TEXT NOT NULL,
    entries TEXT NOT NULL, undone INTEGER NOT NULL)"""
SCHEMA = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL)",
    """CREATE TABLE records (
        number INTEGER PRIMARY KEY, code INTEGER NOT NULL, time INTEGER NOT NULL,
        line TEXT NOT NULL)""",
    """CREATE TABLE snapshots (
        number INTEGER PRIMARY KEY, kind TEXT NOT NULL, lines TEXT NOT NULL)""",
    """CREATE TABLE shelf (
        position INTEGER PRIMARY KEY, after INTEGER NOT NULL, time INTEGER NOT NULL,
        title TEXT NOT NULL, reason TEXT NOT NULL, line TEXT NOT NULL, context TEXT NOT NULL)""",
    EDITS_TABLE,
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class NoCampaign(Problem):
    pass


class DamagedCampaign(Problem):
    def __init__(self, path: Path, detail: str) -> None:
        super().__init__(
            f"The campaign in {path} is damaged: {detail}.",
            "Move the file away and run `hitdice sync` to fetch the board's copy, "
            "or go back to a backup.",
        )


def is_vacant(path: Path) -> bool:
    """No file, or an empty one such as an interrupted `new` leaves."""
    try:
        return path.is_file() and path.stat().st_size == 0 or not path.exists()
    except OSError:
        return False


_open: "WeakSet[Database]" = WeakSet()
_opening = Lock()


class Database:
    """Text comes back as bytes, since checksums are over bytes and a damaged row may be no text."""

    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        with _opening:
            # On POSIX, closing a file drops every lock that the process has on it, SQLite's too.
            self._file = os.path.realpath(path)
            if not create and all(other._file != self._file for other in list(_open)):
                _check_header(path)
            self._connect(create)
            _open.add(self)

    def _connect(self, create: bool) -> None:
        path = self.path
        try:
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path.absolute(), timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise explain(path, error) from error
        self._connection.text_factory = bytes

    def close(self) -> None:
        self._connection.close()
        _open.discard(self)

    def run(self, sql: str, *values: Any) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise explain(self.path, error) from error

    def run_each(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        try:
            self._connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise explain(self.path, error) from error

    def value(self, sql: str, *values: Any) -> Any:
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """All or nothing. A writer keeps other writers waiting. An inner one joins the outer."""
        if self._connection.in_transaction:
            yield
            return
        if write:  # or a long one would lock out the reader that `copy_to` needs
            self.run("PRAGMA cache_spill = off")
        self.run("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            self._connection.rollback()
            raise

    def copy_to(self, path: Path) -> None:
        """Copy what has been committed. A writer cannot do that, so another connection does."""
        try:
            with closing(Database(self.path)) as source, closing(Database(path, True)) as copy:
                source._connection.backup(copy._connection)
        except sqlite3.Error as error:
            path.unlink(missing_ok=True)
            raise explain(path, error) from error


def _check_header(path: Path) -> None:
    """Reads the bytes directly, so that SQLite never touches a file that is not ours to touch."""
    if is_vacant(path):
        raise NoCampaign(f"There is no campaign in {path}.", HOW_TO_START)
    try:
        with open(path, "rb") as file:
            header = file.read(100)
    except OSError as error:
        raise explain(path, error) from error
    # A process was killed as it made the file. SQLite's journal will leave it empty again.
    if not any(header) and os.path.exists(f"{os.path.realpath(path)}-journal"):
        return
    if header[:16] != b"SQLite format 3\0" or header[68:72] != APPLICATION_ID.to_bytes(4):
        raise _not_a_campaign(path)
    if int.from_bytes(header[60:64]) > FORMAT:
        raise too_new(path)


def too_new(path: Path) -> Problem:
    return Problem(
        f"A later version of Hit Dice wrote {path}, so it is left untouched.",
        "Upgrade hitdice to open it.",
    )


def _not_a_campaign(path: Path) -> Problem:
    return Problem(
        f"{path} is not a Hit Dice campaign.",
        "Name a campaign file with -c, or start one under another name with `hitdice new`.",
    )


def explain(path: Path, error: Exception) -> Problem:
    import errno

    kind = getattr(error, "sqlite_errorname", "")
    if kind == "SQLITE_FULL" or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        return Problem(
            f"The disk that holds {path} is full, so nothing was changed.",
            "Free some space and try again.",
        )
    if kind.startswith("SQLITE_IOERR"):
        return Problem(
            f"The disk that holds {path} is full or failing, so nothing was changed.",
            "Free some space or check the drive, and try again.",
        )
    if kind.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return Problem(f"Another program has {path} locked.", "Close it and try again.")
    if isinstance(error, IsADirectoryError) or path.is_dir():
        return Problem(f"{path} is a folder, not a campaign.", "Name a campaign file with -c.")
    if isinstance(error, OSError) or kind.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        reason = getattr(error, "strerror", None) or str(error)
        return Problem(
            f"{path} cannot be used: {reason}.",
            "Check that you may write to the file and its folder, or name another with -c.",
        )
    return DamagedCampaign(path, str(error))
