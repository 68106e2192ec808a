"""The campaign's SQLite file: its schema, its transactions, and readable messages for errors."""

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
BUSY_SECONDS = 20  # how long to wait for another program's lock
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
    """The campaign file is missing or empty."""


class DamagedCampaign(Problem):
    """The campaign file holds data that is unreadable or inconsistent."""

    def __init__(self, path: Path, detail: str) -> None:
        super().__init__(
            f"The campaign in {path} is damaged: {detail}.",
            "Move the file away and run `hitdice sync` to fetch the board's copy, "
            "or go back to a backup.",
        )


def is_missing_or_empty(path: Path) -> bool:
    """Return whether there is no file, or only an empty one such as an interrupted `new` leaves."""
    try:
        return (path.is_file() and path.stat().st_size == 0) or not path.exists()
    except OSError:
        return False


_open_databases: "WeakSet[Database]" = WeakSet()
_open_lock = Lock()


class Database:
    """A connection to a campaign file, which turns SQLite's errors into Problems.

    Queries return text as bytes, because checksums are computed over bytes and a damaged row may
    not be valid text.
    """

    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        with _open_lock:
            # On POSIX, closing a file drops every lock that the process has on it, SQLite's too.
            # So the header is read directly only if this process does not have the file open.
            self._real_path = os.path.realpath(path)
            if not create and all(
                other._real_path != self._real_path for other in list(_open_databases)
            ):
                _check_header(path)
            self._connect(create)
            _open_databases.add(self)

    def _connect(self, create: bool) -> None:
        path = self.path
        try:
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path.absolute(), timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise problem_from_error(path, error) from error
        self._connection.text_factory = bytes

    def close(self) -> None:
        self._connection.close()
        _open_databases.discard(self)

    def run(self, sql: str, *values: Any) -> list[Any]:
        """Execute one SQL statement, and return all of its rows."""
        try:
            return self._connection.execute(sql, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise problem_from_error(self.path, error) from error

    def run_each(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        """Execute one SQL statement once for each row of values."""
        try:
            self._connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise problem_from_error(self.path, error) from error

    def value(self, sql: str, *values: Any) -> Any:
        """Return the first column of a query's first row, or None if there are no rows."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """Commit the block's statements together, or roll them all back if the block raises.

        A write transaction makes other writers wait. A nested transaction joins the outer one.
        """
        if self._connection.in_transaction:
            yield
            return
        if write:
            # Spilling a long transaction to disk would lock out the reader that `copy_to` opens.
            self.run("PRAGMA cache_spill = off")
        self.run("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            self._connection.rollback()
            raise

    def copy_to(self, path: Path) -> None:
        """Copy the committed contents to another file.

        SQLite cannot back up from a connection that is writing, so this opens a second connection.
        """
        try:
            with closing(Database(self.path)) as source, closing(Database(path, True)) as copy:
                source._connection.backup(copy._connection)
        except sqlite3.Error as error:
            path.unlink(missing_ok=True)
            raise problem_from_error(path, error) from error


def _check_header(path: Path) -> None:
    """Raise a Problem unless the file is a campaign in a format that this release can read.

    This reads the bytes directly, so that SQLite never modifies a foreign or newer file.
    """
    if is_missing_or_empty(path):
        raise NoCampaign(f"There is no campaign in {path}.", HOW_TO_START)
    try:
        with open(path, "rb") as file:
            header = file.read(100)
    except OSError as error:
        raise problem_from_error(path, error) from error
    # A process was killed while creating the file. SQLite's rollback will empty the file again.
    if not any(header) and os.path.exists(f"{os.path.realpath(path)}-journal"):
        return
    if header[:16] != b"SQLite format 3\0" or header[68:72] != APPLICATION_ID.to_bytes(4):
        raise _not_a_campaign(path)
    if int.from_bytes(header[60:64]) > FORMAT:
        raise newer_format_problem(path)


def newer_format_problem(path: Path) -> Problem:
    return Problem(
        f"A later version of Hit Dice wrote {path}, so it is left untouched.",
        "Upgrade hitdice to open it.",
    )


def _not_a_campaign(path: Path) -> Problem:
    return Problem(
        f"{path} is not a Hit Dice campaign.",
        "Name a campaign file with -c, or start one under another name with `hitdice new`.",
    )


def problem_from_error(path: Path, error: Exception) -> Problem:
    """Return a Problem that describes an SQLite or operating system error to the user."""
    import errno

    error_name = getattr(error, "sqlite_errorname", "")
    if error_name == "SQLITE_FULL" or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        return Problem(
            f"The disk that holds {path} is full, so nothing was changed.",
            "Free some space and try again.",
        )
    if error_name.startswith("SQLITE_IOERR"):
        return Problem(
            f"The disk that holds {path} is full or failing, so nothing was changed.",
            "Free some space or check the drive, and try again.",
        )
    if error_name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return Problem(f"Another program has {path} locked.", "Close it and try again.")
    if isinstance(error, IsADirectoryError) or path.is_dir():
        return Problem(f"{path} is a folder, not a campaign.", "Name a campaign file with -c.")
    if isinstance(error, OSError) or error_name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        reason = getattr(error, "strerror", None) or str(error)
        return Problem(
            f"{path} cannot be used: {reason}.",
            "Check that you may write to the file and its folder, or name another with -c.",
        )
    return DamagedCampaign(path, str(error))
