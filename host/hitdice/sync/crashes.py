"""Fetches the report that a board saves after an unexpected error."""

from contextlib import suppress

from hitdice.home import data_folder
from hitdice.sync.report import Report
from hitdice.transport.client import BoardClient


def fetch_crash(board: BoardClient, report: Report) -> None:
    """Save the board's crash report on this computer, unless it has been saved already.

    The board keeps its copy, for `hitdice doctor`.
    """
    path = data_folder() / "crashes" / f"{board.hello.crash:08x}.txt"
    if not board.hello.crash or path.exists():
        return
    text = board.read_file("crash")
    with suppress(OSError):  # the board still has it, so the next sync tries again
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
        report.say(f"The board met an error, and play went on. Its report is in {path}")
