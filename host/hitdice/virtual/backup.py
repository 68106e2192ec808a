"""Reads the history in a backup of a board's files, by running a virtual device on a copy."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from hitdice.errors import Problem
from hitdice.progress import Tick
from hitdice.sync.exchange import Exchange
from hitdice.sync.report import Report
from hitdice.transport.client import BoardClient
from hitdice.virtual.bench import Bench
from hitdice.virtual.parts import MemoryPort


class BenchLine:
    """A `Line`, or connection to a board, whose other end is firmware running in this process."""

    def __init__(self, folder: Path) -> None:
        self._port = MemoryPort()
        self._bench = Bench(str(folder), port=self._port)
        self._clock = 0.0

    def send(self, data: bytes) -> None:
        self._port.send(data)

    def receive(self) -> bytes:
        self._bench.settle()
        self._clock += 0.01
        return self._port.receive()

    def now(self) -> float:
        return self._clock

    def close(self) -> None:
        pass


def fetch_history(backup: Path, report: Report, progress: Tick) -> Path:
    """Copy the backup's actions into its campaign's file, or a new one, and return that file."""
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(backup, Path(scratch, "flash"))
        board = BoardClient(BenchLine(copy), "the backup")
        if not board.hello.campaign or board.hello.problem:
            raise Problem(
                "The board's flash is too full, and its history cannot be read, so nothing was "
                "changed.",
                "Run `hitdice doctor`.",
            )
        return Exchange(board, backup, report, progress).fetch_all()
