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

_CAMPAIGN = FOLDER + "/campaign"


@contextmanager
def _counting(stage: str, total: int) -> Iterator[Callable[[int], None]]:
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


def installed(repl: Repl) -> dict[str, int]:
    """The size of each of the firmware's files under /lib."""
    own = (RULES, *(f"/lib/{package}/" for package in PACKAGES))
    return {path: size for path, size in repl.sizes("/lib").items() if path.startswith(own)}


def differing(repl: Repl, files: Mapping[str, bytes]) -> list[str]:
    digests = repl.digests(list(files))
    return [path for path in files if digests[path] != hashlib.sha256(files[path]).hexdigest()]


def back_up(repl: Repl, own: Mapping[str, bytes]) -> Path | None:
    """Copy the campaign, and these files of the user's own, to a new folder on the laptop."""
    sizes = repl.sizes(FOLDER)
    if not own and not any(size for path, size in sizes.items() if path != SETTINGS):
        return None
    with _counting("Backing up", sum(sizes.values())) as advance:
        files = {path.removeprefix(FOLDER): repl.read(path, advance) or b"" for path in sizes}
    if damaged := differing(repl, {FOLDER + path: content for path, content in files.items()}):
        raise Problem(
            f"The backup of {damaged[0]!r} came out wrong, so nothing was changed.",
            "Try again with another cable.",
        )
    files |= own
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
        raise Problem(
            f"Cannot write a backup in {folder.parent} ({error.strerror}), so nothing was changed.",
            "Free some space there, and run this again.",
        ) from error
    return folder


def _room(sizes: Iterable[int]) -> int:
    return sum(-(-size // BLOCK) * BLOCK for size in sizes)


def _history_to_drop(repl: Repl, lacking: int) -> tuple[list[str], int]:
    """The oldest segments that would free so much, and the last action in them.

    As on the board itself, the newest 2,500 actions stay.
    """
    sizes = repl.sizes(_CAMPAIGN + "/log")
    starts = sorted((int(name), path) for path in sizes if (name := path[-8:]).isdecimal())
    known = re.match(rb"\[(\d+),", repl.read(_CAMPAIGN + "/state") or b"")
    paths = []
    remedy = "Delete some of your own files from it: `mpremote ls`, then `mpremote rm :FILE`."
    for (_, path), (following, _) in pairwise(starts if known and int(known[1]) <= FORMAT else ()):
        if following > starts[-1][0] - FEWEST:
            break
        paths.append(path)
        if _room(sizes[path] for path in paths) >= lacking:
            return paths, following - 1
    raise Problem(
        f"The board's flash is {lacking // 1024} KiB too full, so nothing was changed.", remedy
    )


def last_synced(repl: Repl) -> int:
    """A laptop has the board's actions up to this one."""
    mark = (repl.read(_CAMPAIGN + "/synced") or b"").strip()
    return int(mark) if mark.isdigit() else 0


def copy_firmware(repl: Repl, files: Mapping[str, bytes], dropping: Callable[[int], None]) -> int:
    """Bring the board's files up to date, and give how many had to be copied.

    `dropping` is told the last action of any history that makes way for them, before it goes.
    """
    present = installed(repl)
    stale = [path for path in present if path not in files]  # a .py would shadow its .mpy
    wanted = differing(repl, files)
    if not stale and not wanted:
        return 0
    freed = [path for path in present if path in stale or path in wanted]
    lacking = _room(len(files[path]) for path in wanted) - _room(present[path] for path in freed)
    lacking -= repl.free_flash()
    history, dropped = _history_to_drop(repl, lacking) if lacking > 0 else ([], 0)
    dropping(dropped)
    # main.py goes first and comes back last, so half of an install never runs on a campaign.
    repl.remove([MAIN] * bool(repl.digests([MAIN])[MAIN]) + freed + history)
    wanted = [path for path in wanted if path != MAIN]
    with _counting("Copying Hit Dice", sum(len(files[p]) for p in [*wanted, MAIN])) as advance:
        for batch in (wanted, [MAIN]):
            for path in batch:
                repl.write(path, files[path], advance)
            if wrong := differing(repl, {path: files[path] for path in batch}):
                raise Problem(f"{wrong[0]} did not arrive intact.", "Run `hitdice flash` again.")
    return len(wanted) + 1
