"""Copies the firmware to a board that runs MicroPython, keeping everything else on it."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import pairwise
from pathlib import Path, PurePosixPath

from hitdice.boards.builds import BLOCK
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.install.payload import FOLDER, MAIN, RULES, SETTINGS
from hitdice.install.repl import Repl
from hitdice.install.source import PACKAGES
from hitdice.progress import progress
from hitdice_device.storage.trimming import FEWEST
from hitdice_rules.record import FORMAT

CAMPAIGN = FOLDER + "/campaign"


@contextmanager
def byte_progress(stage: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show progress towards `total` bytes, and yield a function that adds to the bytes done."""
    with progress(stage) as report:
        done = 0

        def advance(size: int) -> None:
            nonlocal done
            done += size
            report(done, total)

        yield advance


def is_users_main(main: bytes | None) -> bool:
    """Return whether a main.py has any code other than the lines that start Hit Dice."""
    lines = {line.strip() for line in (main or b"").splitlines()}
    code = {line for line in lines if line and not line.startswith(b"#")}
    start = {b"from hitdice_device.boot import main", b"main()"}
    start_for_mip = start | {b"import gc", b"gc.threshold(4096)"}
    return code not in (set(), start, start_for_mip)


def is_firmware(path: str) -> bool:
    return path == RULES or path.startswith(tuple(f"/lib/{package}/" for package in PACKAGES))


def installed(repl: Repl) -> dict[str, int]:
    """Return the size of each of the firmware's files under /lib on the board, by path."""
    return {path: size for path, size in repl.sizes("/lib").items() if is_firmware(path)}


def differing_paths(repl: Repl, files: Mapping[str, bytes]) -> list[str]:
    """Return the paths whose files on the board are missing or differ from those in `files`."""
    digests = repl.digests(list(files))
    return [path for path in files if digests[path] != hashlib.sha256(files[path]).hexdigest()]


def read_verified(repl: Repl, sizes: Mapping[str, int], stage: str) -> dict[str, bytes]:
    """Read the files named in `sizes`, and check each against a digest computed on the board."""
    with byte_progress(stage, sum(sizes.values())) as advance:
        files = {path: repl.read(path, advance) or b"" for path in sizes}
    if damaged := differing_paths(repl, files):
        raise Problem(
            f"The backup of {damaged[0]!r} came out wrong, so nothing was changed.",
            "Try again with another cable.",
        )
    return files


def write_verified(repl: Repl, files: Mapping[str, bytes], advance: Callable[[int], None]) -> None:
    """Write the files to the board, and raise Problem unless their digests match afterwards."""
    for path, content in files.items():
        repl.write(path, content, advance)
    if damaged := differing_paths(repl, files):
        raise Problem(f"{damaged[0]} did not arrive intact.", "Run `hitdice flash` again.")


def backup_failed(error: OSError) -> Problem:
    return Problem(
        f"Cannot write a backup in {data_folder() / 'backups'} ({error.strerror}), so no file on "
        "the board was changed.",
        "Free some space there, and run this again.",
    )


def back_up(repl: Repl, users_files: Mapping[str, bytes]) -> Path | None:
    """Copy the campaign and `users_files` to a new folder on the laptop, and return the folder.

    Return None if there is nothing to back up.
    """
    sizes = repl.sizes(FOLDER)
    if not users_files and not any(size for path, size in sizes.items() if path != SETTINGS):
        return None
    campaign = read_verified(repl, sizes, "Backing up")
    files = {path.removeprefix(FOLDER): content for path, content in campaign.items()} | dict(
        users_files
    )
    folder = data_folder() / "backups" / f"board-{datetime.now():%Y%m%d-%H%M%S-%f}"
    try:
        for path, content in files.items():
            # Sanitise the board's file names, so that none can point outside the folder.
            parts = [
                part.replace("\\", "_").replace(":", "_") for part in PurePosixPath(path).parts
            ]
            target = folder.joinpath(*(part for part in parts[1:] if part != ".."))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    except OSError as error:
        raise backup_failed(error) from error
    return folder


def flash_needed(sizes: Iterable[int]) -> int:
    """Return the bytes of flash that files of these sizes take, each rounded up to whole blocks."""
    return sum(-(-size // BLOCK) * BLOCK for size in sizes)


def _history_to_drop(repl: Repl, shortfall: int) -> tuple[list[str], int]:
    """Return the oldest log segments that would free `shortfall` bytes, and their last action.

    As on the board itself, the newest 2,500 actions are kept. Raise Problem if too little can be
    freed.
    """
    sizes = repl.sizes(CAMPAIGN + "/log")
    # A segment's file name is the number of its first action.
    segments = sorted((int(name), path) for path in sizes if (name := path[-8:]).isdecimal())
    format_match = re.match(rb"\[(\d+),", repl.read(CAMPAIGN + "/state") or b"")
    paths = []
    remedy = "Delete some of your own files from it: `mpremote ls`, then `mpremote rm :FILE`."
    if (
        format_match and int(format_match[1]) <= FORMAT
    ):  # never delete from a campaign in an unknown format
        for (_, path), (next_start, _) in pairwise(segments):
            if next_start > segments[-1][0] - FEWEST:
                break
            paths.append(path)
            if flash_needed(sizes[path] for path in paths) >= shortfall:
                return paths, next_start - 1
    raise Problem(
        f"The board's flash is {shortfall // 1024} KiB too full, so nothing was changed.", remedy
    )


def last_synced(repl: Repl) -> int:
    """Return the number of the last action that the board knows a laptop to have, or 0."""
    mark = (repl.read(CAMPAIGN + "/synced") or b"").strip()
    return int(mark) if mark.isdigit() else 0


def copy_firmware(
    repl: Repl, files: Mapping[str, bytes], before_dropping: Callable[[int], None]
) -> int:
    """Bring the board's files up to date, and return how many had to be copied.

    Old history may have to be deleted to make space. Before anything is deleted, `before_dropping`
    is called with the number of the last action that will go, or 0 if none will.
    """
    present = installed(repl)
    stale = [path for path in present if path not in files]  # a .py would shadow its .mpy
    to_copy = differing_paths(repl, files)
    if not stale and not to_copy:
        return 0
    freed = [path for path in present if path in stale or path in to_copy]
    available = repl.free_flash() + flash_needed(present[path] for path in freed)
    shortfall = flash_needed(len(files[path]) for path in to_copy) - available
    history, dropped = _history_to_drop(repl, shortfall) if shortfall > 0 else ([], 0)
    before_dropping(dropped)
    # Delete main.py first and write it last, so that a partial install never runs on a campaign.
    old_main = [MAIN] if repl.digests([MAIN])[MAIN] else []
    repl.remove(old_main + freed + history)
    to_copy = [path for path in to_copy if path != MAIN]
    with byte_progress("Copying Hit Dice", sum(len(files[p]) for p in [*to_copy, MAIN])) as advance:
        for batch in (to_copy, [MAIN]):
            write_verified(repl, {path: files[path] for path in batch}, advance)
    return len(to_copy) + 1
