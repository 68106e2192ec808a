"""A campaign's records, snapshots and library, kept in its database."""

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
    is_vacant,
    too_new,
)
from hitdice.errors import Problem
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import Record, parse
from hitdice_rules.refusal import Damaged, TooNew

UNDO_DEPTH = 1000
MARK_EVERY = 1000  # records between the snapshots that are kept
SECRET = "It is secret, so it stays on this laptop"  # as the reason that it is on the shelf
_PAGE = 500

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_BASE62 = _LETTERS + "0123456789"


def new_id(length: int = 6) -> str:
    """Starts with a letter, so it is never taken for the number of a board's action."""
    return id_from(int.from_bytes(os.urandom(length + 8)), length)


def id_from(number: int, length: int = 6) -> str:
    number, first = divmod(number, len(_LETTERS))
    text = _LETTERS[first]
    while len(text) < length:
        number, digit = divmod(number, len(_BASE62))
        text += _BASE62[digit]
    return text


class Campaign:
    """Records up to `agreed` are known to have reached a board. Later ones are pending.

    History is one or more stretches, each a `start` snapshot and the records that follow it.
    There is a gap between two stretches where a board trimmed what no sync had fetched.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self.path = database.path
        self.replaceable = False  # only while it is new, or `sync.replacing` has backed it up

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
        """Make a file that starts at this ledger. `fill(campaign)` joins the same transaction."""
        taken = Problem(f"{path} already exists.", "Choose another name with -c, or move it away.")
        if not is_vacant(path):
            raise taken
        campaign = cls(Database(path, create=True))
        try:
            with campaign.database.transaction():
                if campaign.database.value("SELECT count(*) FROM sqlite_master"):
                    raise taken
                for statement in SCHEMA:
                    campaign.database.run(statement)
                campaign.replaceable = True
                campaign.restart(start)
                if fill:
                    fill(campaign)
                campaign.replaceable = False
        except BaseException:
            campaign.close()
            if is_vacant(path):
                path.unlink(missing_ok=True)
            raise
        return campaign

    def transaction(self, write: bool = True) -> AbstractContextManager[None]:
        """See `Database.transaction`. An older release's file is migrated before it is written."""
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
        """Changes whenever another connection has written. Cheap enough to poll."""
        return int(self.database.value("PRAGMA data_version"))

    def _fact(self, name: str, kind: type, default: Any = None) -> Any:
        value = self.database.value("SELECT value FROM facts WHERE name = ?", name)
        value = default if value is None else value
        if not isinstance(value, kind):
            raise DamagedCampaign(self.path, f"its {name} is unreadable")
        return value

    def note(self, name: str, value: str | int) -> None:
        self.database.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

    def numbers(self, name: str) -> list[int]:
        """A fact that is a list of numbers, with spaces between them."""
        return [int(word) for word in self._fact(name, bytes, b"").split() if word.isdigit()]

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
        newest = "SELECT max(number) FROM "
        return int(max(self.database.value(newest + t) or 0 for t in ("records", "snapshots")))

    def agree(self, number: int, chain: int) -> None:
        """Note that a board has the records up to this one, if they are still ours."""
        if number > self.agreed:
            with self.transaction():
                if number > self.agreed and self.chain_at(number) == chain:
                    self.note("agreed", number)

    def unsent(self) -> int:
        """How many actions have yet to reach a board."""
        waiting = self.database.value("SELECT count(*) FROM shelf WHERE reason = ''")
        return self.head - self.agreed + int(waiting)

    def library(self) -> list[bytes]:
        """The lines of the board's library file, or none if no library was ever stored."""
        return list(self._fact("library", bytes, b"").splitlines())

    def set_library(self, lines: Iterable[bytes], borrowed: bool = False) -> None:
        """Store the whole file, first line included. The next sync sends it."""
        with self.transaction():
            self.note("library", b"".join(line + b"\n" for line in lines).decode())
            self.note("borrowed", int(borrowed))

    def shared_library(self) -> bytes:
        """A board's library file when the two last agreed."""
        return bytes(self._fact("shared", bytes, b""))

    def owns_library(self) -> bool:
        """It was written here, and is not just a copy of a board's."""
        return bool(self.library()) and not self._fact("borrowed", int, 0)

    def starts(self) -> list[int]:
        """The number that each stretch starts after."""
        rows = self.database.run("SELECT number FROM snapshots WHERE kind = 'start' ORDER BY 1")
        if not rows or not all(isinstance(number, int) for (number,) in rows):
            raise DamagedCampaign(self.path, "its first snapshot is missing")
        return [number for (number,) in rows]

    def stretches(self) -> list[tuple[int, int]]:
        """(start, last record) of each. They are equal where a stretch has no records."""
        starts = self.starts()
        last = "SELECT max(number) FROM records WHERE number < ?"
        ends = [self.database.value(last, start) or 0 for start in starts[1:]] + [self.head]
        return [(start, max(start, end)) for start, end in zip(starts, ends, strict=True)]

    def gaps(self) -> list[tuple[int, int]]:
        """The first and last number of each run of actions that this laptop never saw."""
        gaps: list[tuple[int, int]] = []
        known = 0
        for start, end in self.stretches():
            if start > known:
                gaps.append((gaps.pop()[0] if gaps and gaps[-1][1] == known else known + 1, start))
            known = end
        return gaps

    def rows(self, first: int, last: int, backwards: bool = False) -> Iterator[tuple[bytes, int]]:
        """Checked (line, time) of these records. Read in pages, so a slow reader locks nobody."""
        pages = range(first, last + 1, _PAGE)
        for low in reversed(pages) if backwards else pages:
            page = self._page(low, min(last, low + _PAGE - 1))
            yield from reversed(page) if backwards else page

    def _page(self, low: int, high: int) -> list[tuple[bytes, int]]:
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
            chain = crc32(line[8:], chain) if line and when is not None else -1
            if chain < 0 or not line.startswith(b"%08x" % chain):
                raise DamagedCampaign(self.path, f"action {number} fails its checksum")
        return page

    def _line(self, number: int) -> bytes:
        sql = "SELECT CAST(line AS BLOB) FROM records WHERE number = ?"
        return self.database.value(sql, number) or b""

    def fetch(self, number: int) -> Record | None:
        with self.transaction(write=False):
            return parse(self._page(number, number)[0][0]) if self._line(number) else None

    def chain_at(self, number: int) -> int | None:
        """None for a number that is in a gap, or beyond the head."""
        try:
            if line := self._line(number):
                return int(line[:8], 16)
        except ValueError as error:
            raise DamagedCampaign(self.path, f"action {number} fails its checksum") from error
        return self._snapshot_before(number).chain if number in self.starts() else None

    def ledger(self, number: int | None = None) -> Ledger:
        """The campaign just after this record, or now. The caller may change it freely."""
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
        """All but `start` snapshots are only shortcuts, so a damaged one is passed over."""
        while rows := self.database.run(
            "SELECT number, CAST(lines AS BLOB) FROM snapshots WHERE number <= ? "
            "ORDER BY number DESC LIMIT 1",
            number,
        ):
            try:
                return Ledger.restore((rows[0][1] or b"").split(b"\n"), UNDO_DEPTH)
            except TooNew as error:
                raise too_new(self.path) from error
            except Damaged:
                number = rows[0][0] - 1
        raise DamagedCampaign(self.path, "its first snapshot is unreadable")

    def _require_backup(self) -> None:
        if not self.replaceable:
            raise RuntimeError("history can be replaced only inside sync.replacing")

    def restart(self, start: Ledger, keep_library: bool = False) -> None:
        """Begin again from this ledger. The DM's secrets stay if the library does."""
        self._require_backup()
        for table in ("records", "snapshots"):
            self.database.run(f"DELETE FROM {table}")
        self.database.run("DELETE FROM shelf WHERE NOT ? OR reason != ?", keep_library, SECRET)
        if not keep_library:
            self.database.run("DELETE FROM facts")
            self.database.run("DELETE FROM edits")
        self.note("campaign", start.campaign)
        self.note("game", start.game.name)
        self.begin_stretch(start)

    def begin_stretch(self, start: Ledger) -> None:
        self._require_backup()
        self._keep(start, "start")
        self.note("agreed", start.head)

    def extend(self, ledger: Ledger, records: Iterable[tuple[Record, int]]) -> None:
        """Store (record, time) pairs, and append them to `ledger`, which is at the head."""
        rows = []
        for record, when in records:
            ledger.append(record)
            rows.append((record.number, record.code, when, record.line.decode()))
            if record.number % MARK_EVERY == 0:
                self._keep(ledger, "mark")
        self.database.run_each("INSERT INTO records VALUES (?, ?, ?, ?)", rows)
        self.database.run("DELETE FROM snapshots WHERE kind = 'head'")
        self._keep(ledger, "head")

    def append(self, ledger: Ledger, records: Sequence[Record]) -> None:
        now = int(time.time())
        self.extend(ledger, [(record, now) for record in records])

    def rewind(self, number: int) -> None:
        """Drop the records after this one."""
        if number < self.agreed:
            self._require_backup()
        self.database.run("DELETE FROM records WHERE number > ?", number)
        self.database.run("DELETE FROM snapshots WHERE number > ?", number)

    def _keep(self, ledger: Ledger, kind: str) -> None:
        lines = b"\n".join(ledger.snapshot()).decode()
        self.database.run(
            "INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?)", ledger.head, kind, lines
        )
