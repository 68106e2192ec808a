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
def counting(stage: str, total: int) -> Iterator[Callable[[int], None]]:
    with progress(stage) as report:
        done = 0

        def advance(size: int) -> None:
            nonlocal done
            done += size
            report(done, total)

        yield advance


def is_foreign(main: bytes | None) -> bool:
    """Whether a main.py has anything in it besides starting Hit Dice."""
    lines = {line.strip() for line in (main or b"").splitlines()}
    code = {line for line in lines if line and not line.startswith(b"#")}
    return bool(code) and code != {b"from hitdice_device.boot import main", b"main()"}


def is_firmware(path: str) -> bool:
    return path == RULES or path.startswith(tuple(f"/lib/{package}/" for package in PACKAGES))


def installed(repl: Repl) -> dict[str, int]:
    """The size of each of the firmware's files under /lib."""
    return {path: size for path, size in repl.sizes("/lib").items() if is_firmware(path)}


def differing(repl: Repl, files: Mapping[str, bytes]) -> list[str]:
    digests = repl.digests(list(files))
    return [path for path in files if digests[path] != hashlib.sha256(files[path]).hexdigest()]


def read_verified(repl: Repl, sizes: Mapping[str, int], stage: str) -> dict[str, bytes]:
    """Read these files, and have the board confirm each one's digest."""
    with counting(stage, sum(sizes.values())) as advance:
        files = {path: repl.read(path, advance) or b"" for path in sizes}
    if damaged := differing(repl, files):
        raise Problem(
            f"The backup of {damaged[0]!r} came out wrong, so nothing was changed.",
            "Try again with another cable.",
        )
    return files


def write_verified(repl: Repl, files: Mapping[str, bytes], advance: Callable[[int], None]) -> None:
    for path, content in files.items():
        repl.write(path, content, advance)
    if wrong := differing(repl, files):
        raise Problem(f"{wrong[0]} did not arrive intact.", "Run `hitdice flash` again.")


def backup_failed(error: OSError) -> Problem:
    return Problem(
        f"Cannot write a backup in {data_folder() / 'backups'} ({error.strerror}), so no file on "
        "the board was changed.",
        "Free some space there, and run this again.",
    )


def back_up(repl: Repl, own: Mapping[str, bytes]) -> Path | None:
    """Copy the campaign, and these files of the user's own, to a new folder on the laptop."""
    sizes = repl.sizes(FOLDER)
    if not own and not any(size for path, size in sizes.items() if path != SETTINGS):
        return None
    campaign = read_verified(repl, sizes, "Backing up")
    files = {path.removeprefix(FOLDER): content for path, content in campaign.items()} | dict(own)
    folder = data_folder() / "backups" / f"board-{datetime.now():%Y%m%d-%H%M%S-%f}"
    try:
        for path, content in files.items():
            # A board's file names are not to be trusted to stay inside the folder.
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
    return sum(-(-size // BLOCK) * BLOCK for size in sizes)


def _history_to_drop(repl: Repl, lacking: int) -> tuple[list[str], int]:
    """The oldest segments that would free so much, and the last action in them.

    As on the board itself, the newest 2,500 actions stay.
    """
    sizes = repl.sizes(CAMPAIGN + "/log")
    starts = sorted((int(name), path) for path in sizes if (name := path[-8:]).isdecimal())
    known = re.match(rb"\[(\d+),", repl.read(CAMPAIGN + "/state") or b"")
    paths = []
    remedy = "Delete some of your own files from it: `mpremote ls`, then `mpremote rm :FILE`."
    for (_, path), (following, _) in pairwise(starts if known and int(known[1]) <= FORMAT else ()):
        if following > starts[-1][0] - FEWEST:
            break
        paths.append(path)
        if flash_needed(sizes[path] for path in paths) >= lacking:
            return paths, following - 1
    raise Problem(
        f"The board's flash is {lacking // 1024} KiB too full, so nothing was changed.", remedy
    )


def last_synced(repl: Repl) -> int:
    """A laptop has the board's actions up to this one."""
    mark = (repl.read(CAMPAIGN + "/synced") or b"").strip()
    return int(mark) if mark.isdigit() else 0


def copy_firmware(repl: Repl, files: Mapping[str, bytes], dropping: Callable[[int], None]) -> int:
    """Bring the board's files up to date, and give how many had to be copied.

    `dropping` is told the last action of any history that must be deleted for them, beforehand.
    """
    present = installed(repl)
    stale = [path for path in present if path not in files]  # a .py would shadow its .mpy
    wanted = differing(repl, files)
    if not stale and not wanted:
        return 0
    freed = [path for path in present if path in stale or path in wanted]
    available = repl.free_flash() + flash_needed(present[path] for path in freed)
    lacking = flash_needed(len(files[path]) for path in wanted) - available
    history, dropped = _history_to_drop(repl, lacking) if lacking > 0 else ([], 0)
    dropping(dropped)
    # main.py goes first and comes back last, so half of an install never runs on a campaign.
    old_main = [MAIN] if repl.digests([MAIN])[MAIN] else []
    repl.remove(old_main + freed + history)
    wanted = [path for path in wanted if path != MAIN]
    with counting("Copying Hit Dice", sum(len(files[p]) for p in [*wanted, MAIN])) as advance:
        for batch in (wanted, [MAIN]):
            write_verified(repl, {path: files[path] for path in batch}, advance)
    return len(wanted) + 1
