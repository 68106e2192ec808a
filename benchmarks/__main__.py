"""Runs the benchmarks, and prints each one's figures. docs/performance.md explains them."""

import argparse
import json
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import hitdice.virtual  # noqa: F401  (gives CPython a framebuf)
from tests import tiers

Jobs = dict[str, Callable[[], Any]]  # a figure's name -> the function that measures it
GAMES = ("pool", "step")
# A usual table has a few creatures, and a full one has the most that the rules allow.
GAMES_AND_SIZES = list(product(GAMES, ("usual", "full")))


def with_temp_folder(function: Callable[..., Any], *args: Any) -> Any:
    """Call the function with a new temporary folder, and then with `args`."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        os.environ["HITDICE_HOME"] = home  # a sync notes its file there, and makes backups
        return function(Path(folder), *args)


def laptop_jobs(attacks: int) -> Jobs:
    from benchmarks import dungeons, imports, laptop, odds

    # This comes first, since a child process inherits its parent's peak memory.
    jobs: Jobs = {"dungeons": partial(with_temp_folder, dungeons.measure)}
    jobs |= {
        f"commands, {count} actions": partial(with_temp_folder, laptop.commands, count)
        for count in (100, 100_000)
    }
    jobs["random tables"] = partial(with_temp_folder, laptop.random_tables)
    jobs["imports"] = partial(with_temp_folder, imports.measure)
    return jobs | {"odds, in seconds (ours, icepool)": odds.measure}


def unix_jobs(attacks: int) -> Jobs:
    from benchmarks import unix

    jobs: Jobs = {
        f"wear, {game} {size}": partial(unix.erases, game, size) for game, size in GAMES_AND_SIZES
    }
    for game in GAMES:
        jobs[f"least heap, {game}"] = partial(with_temp_folder, unix.least_heap, game)
    return jobs | {f"soak, {game}": partial(with_temp_folder, unix.soak, game) for game in GAMES}


def chip_jobs(attacks: int) -> Jobs:
    from benchmarks import chip, link
    from tests.rigs.installed_board.board import HEAP

    jobs: Jobs = {
        f"{name}, {game} {size}": partial(with_temp_folder, chip.play, game, size, attacks, heap)
        for name, heap in (("play", None), ("216 KB", HEAP))
        for game, size in GAMES_AND_SIZES
    }
    for game in GAMES:
        jobs[f"first evening, {game}"] = partial(with_temp_folder, chip.first_evening, game)
        jobs[f"greeting, {game}"] = partial(with_temp_folder, chip.greeting, game)
        jobs[f"everything, {game}"] = partial(with_temp_folder, chip.everything, game)
    jobs["baseline"] = partial(chip.baseline, min(attacks, 40))
    jobs["presses"] = partial(with_temp_folder, link.presses)
    return jobs | {"pull, step": partial(with_temp_folder, link.pull, "step")}  # the longer records


# name -> (its jobs, whether they can be run, what to do if not)
GROUPS = {
    "laptop": (laptop_jobs, True, ""),
    "unix": (unix_jobs, tiers.MICROPYTHON, "put Unix MicroPython on PATH"),
    "chip": (chip_jobs, tiers.PICO_UF2, "set HITDICE_PICO_UF2 to an RPI_PICO .uf2"),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 run.py benchmark", description=__doc__)
    parser.add_argument("only", nargs="*", help="laptop, unix, chip, or how a figure's name starts")
    parser.add_argument("--attacks", type=int, default=100, help="how many to time (default 100)")
    args = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    failed = False
    for group, (make, possible, remedy) in GROUPS.items():
        if not possible:
            print(f"{group}: skipped; {remedy}")
            continue
        jobs = make(args.attacks)
        if args.only and group not in args.only:
            jobs = {name: job for name, job in jobs.items() if name.startswith(tuple(args.only))}
        # Only the laptop's figures depend on what else this machine is doing.
        with ProcessPoolExecutor(1 if group == "laptop" else None) as pool:
            for name, future in [(name, pool.submit(job)) for name, job in jobs.items()]:
                failure = future.exception()  # the other jobs still run if this one fails
                # The cause holds the traceback from the worker process.
                traceback = failure and (failure.__cause__ or failure)
                figures = f"FAILED: {traceback}" if failure else json.dumps(future.result())
                print(f"{name}: {figures}", flush=True)
                failed = failed or bool(failure)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
