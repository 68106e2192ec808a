"""Reads and writes a campaign's records, snapshots and library in its database."""

import os
import time
from binascii import crc32
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self

from hitdice.campaign import migration
from hitdice.campaign.database import (
    SCHEMA,
    DamagedCampaign,
    Database,
    NoCampaign,
    is_missing_or_empty,
    newer_format_problem,
)
from hitdice.errors import Problem
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import Record, parse
from hitdice_rules.refusal import Damaged, TooNew

LAPTOP_UNDO_DEPTH = 1000  # how many actions the laptop can undo
SNAPSHOT_INTERVAL = 1000  # records between the "mark" snapshots, which shorten a replay
SECRET_REASON = "It is secret, so it stays on this laptop"  # a secret's `reason` on the shelf
_PAGE_SIZE = 500  # records that one query reads

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_BASE62 = _LETTERS + "0123456789"


def new_id(length: int = 6) -> str:
    """Return a random id. It starts with a letter, whereas a board's action id is a number."""
    return id_from(int.from_bytes(os.urandom(length + 8)), length)


def id_from(number: int, length: int = 6) -> str:
    """Return an id that is derived from a number: one letter, and then letters or digits."""
    number, first = divmod(number, len(_LETTERS))
    text = _LETTERS[first]
    while len(text) < length:
        number, digit = divmod(number, len(_BASE62))
        text += _BASE62[digit]
    return text


class Campaign:
    """An open campaign file.

    Records up to `agreed` are known to have reached a board. Later records are pending.

    The history is one or more stretches, each a `start` snapshot and the records that follow it.
    There is a gap between two stretches where a board deleted records that no sync had fetched.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self.path = database.path
        # True only while the file is being created, or once `sync.replacing` has backed it up.
        self.replaceable = False

    @classmethod
    def open(cls, path: Path) -> Self:
        campaign = cls(Database(path))
        try:
            if not campaign.database.value("SELECT count(*) FROM sqlite_master"):
                raise NoCampaign(f"There is no campaign in {path}.", "Run `hitdice new` again.")
        except Problem:
            campaign.close()
            raise
        return campaign

    @classmethod
    def create(
        cls, path: Path, start: Ledger, fill: Callable[[Self], object] | None = None
    ) -> Self:
        """Create a campaign file whose history begins at the ledger `start`.

        `fill(campaign)`, if given, runs in the same transaction.
        """
        already_exists = Problem(
            f"{path} already exists.", "Choose another name with -c, or move it away."
        )
        if not is_missing_or_empty(path):
            raise already_exists
        campaign = cls(Database(path, create=True))
        try:
            with campaign.database.transaction():
                if campaign.database.value("SELECT count(*) FROM sqlite_master"):
                    raise already_exists
                for statement in SCHEMA:
                    campaign.database.run(statement)
                campaign.replaceable = True
                campaign.restart(start)
                if fill:
                    fill(campaign)
                campaign.replaceable = False
        except BaseException:
            campaign.close()
            if is_missing_or_empty(path):
                path.unlink(missing_ok=True)
            raise
        return campaign

    def transaction(self, write: bool = True) -> AbstractContextManager[None]:
        """Return a `Database.transaction`. Before a write, migrate a file of an older format."""
        if write:
            migration.upgrade(self.database)
        return self.database.transaction(write)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def revision(self) -> int:
        """Return a number that changes whenever another connection writes. It is cheap to poll."""
        return int(self.database.value("PRAGMA data_version"))

    def _fact(self, name: str, expected_type: type, default: Any = None) -> Any:
        """Return a value from the SQL table `facts`. Raise DamagedCampaign if its type is wrong."""
        value = self.database.value("SELECT value FROM facts WHERE name = ?", name)
        value = default if value is None else value
        if not isinstance(value, expected_type):
            raise DamagedCampaign(self.path, f"its {name} is unreadable")
        return value

    def set_fact(self, name: str, value: str | int) -> None:
        """Store a named value in the SQL table `facts`."""
        self.database.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

    def fact_text(self, name: str) -> bytes:
        """Return a fact that is stored as text, in UTF-8, or b"" if there is none."""
        return bytes(self._fact(name, bytes, b""))

    def fact_numbers(self, name: str) -> list[int]:
        """Return the numbers in a fact that is stored as a space-separated list."""
        return [int(word) for word in self.fact_text(name).split() if word.isdigit()]

    @property
    def id(self) -> str:
        return str(self._fact("campaign", bytes).decode(errors="replace"))

    @property
    def game(self) -> str:
        return str(self._fact("game", bytes).decode(errors="replace"))

    @property
    def agreed(self) -> int:
        return int(self._fact("agreed", int))

    @property
    def head(self) -> int:
        """The newest record's number, which is a snapshot's if no record follows the snapshot."""
        last_record = self.database.value("SELECT max(number) FROM records") or 0
        last_snapshot = self.database.value("SELECT max(number) FROM snapshots") or 0
        return int(max(last_record, last_snapshot))

    def mark_agreed(self, number: int, chain: int) -> None:
        """Advance `agreed` to `number`, if the board's `chain` there matches this history's."""
        if number > self.agreed:
            with self.transaction():
                if number > self.agreed and self.chain_at(number) == chain:
                    self.set_fact("agreed", number)

    def unsent_count(self) -> int:
        """Return how many actions have not reached a board, counting those waiting on the shelf."""
        waiting = self.database.value("SELECT count(*) FROM shelf WHERE reason = ''")
        return self.head - self.agreed + int(waiting)

    def library(self) -> list[bytes]:
        """Return the lines of the library file, or [] if no library was ever stored."""
        return self.fact_text("library").splitlines()

    def set_library(self, lines: Iterable[bytes], borrowed: bool = False) -> None:
        """Store the whole library file, including its header line. The next sync sends it.

        `borrowed` means that the library is only a copy of a board's.
        """
        with self.transaction():
            self.set_fact("library", b"".join(line + b"\n" for line in lines).decode())
            self.set_fact("borrowed", int(borrowed))

    def shared_library(self) -> bytes:
        """Return the board's library file as it was when the board and the laptop last agreed."""
        return self.fact_text("shared")

    def owns_library(self) -> bool:
        """Return whether there is a library that was written here, not just copied from a board."""
        return bool(self.library()) and not self._fact("borrowed", int, 0)

    def stretch_starts(self) -> list[int]:
        """Return the number of each stretch's `start` snapshot, in order."""
        rows = self.database.run("SELECT number FROM snapshots WHERE kind = 'start' ORDER BY 1")
        if not rows or not all(isinstance(number, int) for (number,) in rows):
            raise DamagedCampaign(self.path, "its first snapshot is missing")
        return [number for (number,) in rows]

    def stretches(self) -> list[tuple[int, int]]:
        """Return (start, last record) for each stretch. The two are equal if it has no records."""
        starts = self.stretch_starts()
        sql = "SELECT max(number) FROM records WHERE number < ?"
        ends = [self.database.value(sql, start) or 0 for start in starts[1:]] + [self.head]
        return [(start, max(start, end)) for start, end in zip(starts, ends, strict=True)]

    def gaps(self) -> list[tuple[int, int]]:
        """Return the first and last number of each run of actions that this laptop never had."""
        gaps: list[tuple[int, int]] = []
        previous_end = 0
        for start, end in self.stretches():
            if start > previous_end:
                if gaps and gaps[-1][1] == previous_end:  # the previous stretch has no records
                    gaps[-1] = (gaps[-1][0], start)
                else:
                    gaps.append((previous_end + 1, start))
            previous_end = end
        return gaps

    def rows(self, first: int, last: int, backwards: bool = False) -> Iterator[tuple[bytes, int]]:
        """Yield (line, time) for the records from `first` to `last`, verifying their checksums.

        Each page of records has its own transaction, so a slow caller does not block writers.
        """
        pages = range(first, last + 1, _PAGE_SIZE)
        for low in reversed(pages) if backwards else pages:
            page = self._read_page(low, min(last, low + _PAGE_SIZE - 1))
            yield from reversed(page) if backwards else page

    def _read_page(self, low: int, high: int) -> list[tuple[bytes, int]]:
        """Return (line, time) for records `low` to `high`, or raise DamagedCampaign."""
        with self.transaction(write=False):
            page = self.database.run(
                "SELECT CAST(line AS BLOB), CAST(time AS INTEGER) FROM records "
                "WHERE number BETWEEN ? AND ? ORDER BY number",
                low,
                high,
            )
            chain = self.chain_at(low - 1)
        if chain is None or len(page) != high - low + 1:
            raise DamagedCampaign(self.path, f"an action from {low - 1} to {high} is missing")
        for number, (line, when) in enumerate(page, low):
            # A line starts with its chain in 8 hex digits. -1 stands for an incomplete row.
            chain = crc32(line[8:], chain) if line and when is not None else -1
            if chain < 0 or not line.startswith(b"%08x" % chain):
                raise DamagedCampaign(self.path, f"action {number} fails its checksum")
        return page

    def _read_line(self, number: int) -> bytes:
        """Return a record's line without verifying it, or b"" if there is no such record."""
        sql = "SELECT CAST(line AS BLOB) FROM records WHERE number = ?"
        return self.database.value(sql, number) or b""

    def fetch(self, number: int) -> Record | None:
        """Return the record with this number, or None if the file does not have it."""
        with self.transaction(write=False):
            return parse(self._read_page(number, number)[0][0]) if self._read_line(number) else None

    def chain_at(self, number: int) -> int | None:
        """Return the chain at a record number, or None if that is in a gap or beyond the head."""
        try:
            if line := self._read_line(number):
                return int(line[:8], 16)
        except ValueError as error:
            raise DamagedCampaign(self.path, f"action {number} fails its checksum") from error
        return self._snapshot_before(number).chain if number in self.stretch_starts() else None

    def ledger(self, number: int | None = None) -> Ledger:
        """Return a new Ledger as of this record, or of the head. The caller may change it."""
        with self.transaction(write=False):
            number = self.head if number is None else number
            ledger = self._snapshot_before(number)
            try:
                for line, _ in self.rows(ledger.head + 1, number):
                    ledger.append(ledger.read(line))
            except Damaged as error:
                raise DamagedCampaign(self.path, f"at action {ledger.head + 1}, {error}") from error
        return ledger

    def _snapshot_before(self, number: int) -> Ledger:
        """Return a Ledger restored from the newest readable snapshot at or before `number`.

        A damaged snapshot is skipped, since all but `start` snapshots only shorten the replay.
        """
        while rows := self.database.run(
            "SELECT number, CAST(lines AS BLOB) FROM snapshots WHERE number <= ? "
            "ORDER BY number DESC LIMIT 1",
            number,
        ):
            try:
                return Ledger.restore((rows[0][1] or b"").split(b"\n"), LAPTOP_UNDO_DEPTH)
            except TooNew as error:
                raise newer_format_problem(self.path) from error
            except Damaged:
                number = rows[0][0] - 1
        raise DamagedCampaign(self.path, "its first snapshot is unreadable")

    def _require_backup(self) -> None:
        if not self.replaceable:
            raise RuntimeError("history can be replaced only inside sync.replacing")

    def restart(self, start: Ledger, keep_library: bool = False) -> None:
        """Delete the history, and begin again from the ledger `start`.

        `keep_library` keeps the library, its edits, the random tables, the other facts and the
        DM's secrets.
        """
        self._require_backup()
        for sql_table in ("records", "snapshots"):
            self.database.run(f"DELETE FROM {sql_table}")
        self.database.run(
            "DELETE FROM shelf WHERE NOT ? OR reason != ?", keep_library, SECRET_REASON
        )
        if not keep_library:
            self.database.run("DELETE FROM facts")
            self.database.run("DELETE FROM edits")
            self.database.run("DROP TABLE IF EXISTS random_tables")
        self.set_fact("campaign", start.campaign)
        self.set_fact("game", start.game.name)
        self.begin_stretch(start)

    def begin_stretch(self, start: Ledger) -> None:
        """Begin a stretch of history at the ledger `start`, and mark its head as agreed."""
        self._require_backup()
        self._save_snapshot(start, "start")
        self.set_fact("agreed", start.head)

    def extend(self, ledger: Ledger, records: Iterable[tuple[Record, int]]) -> None:
        """Store (record, time) pairs, and append them to `ledger`, which must be at the head."""
        rows = []
        for record, when in records:
            ledger.append(record)
            rows.append((record.number, record.code, when, record.line.decode()))
            if record.number % SNAPSHOT_INTERVAL == 0:
                self._save_snapshot(ledger, "mark")
        self.database.run_each("INSERT INTO records VALUES (?, ?, ?, ?)", rows)
        self.database.run("DELETE FROM snapshots WHERE kind = 'head'")
        self._save_snapshot(ledger, "head")

    def append(self, ledger: Ledger, records: Sequence[Record]) -> None:
        """Store records with the current time, and append them to `ledger`."""
        now = int(time.time())
        self.extend(ledger, [(record, now) for record in records])

    def rewind(self, number: int) -> None:
        """Delete the records and snapshots after this number."""
        if number < self.agreed:
            self._require_backup()
        self.database.run("DELETE FROM records WHERE number > ?", number)
        self.database.run("DELETE FROM snapshots WHERE number > ?", number)

    def _save_snapshot(self, ledger: Ledger, kind: str) -> None:
        lines = b"\n".join(ledger.snapshot()).decode()
        self.database.run(
            "INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?)", ledger.head, kind, lines
        )
