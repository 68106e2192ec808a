"""Measures the firmware on the emulated RP2040. Every time is in the chip's own milliseconds."""

import random
from pathlib import Path
from statistics import median
from typing import Any

from hitdice.transport.client import LinkLost
from hitdice_device.upkeep import SLOW_CHECK
from hitdice_rules.game import GAMES
from hitdice_rules.table import FOE, PARTY
from tests.rigs.emulated_chip.board import Pico, cramped
from tests.rigs.installed_board import prepared_flash, tour
from tests.rigs.installed_board.board import HEAP, firmware, folder_files
from tests.rigs.installed_board.twin import Twin
from tests.rigs.virtual_board.fingers import Fingers

Figures = dict[str, Any]


def median_and_worst(times: list[float]) -> Figures:
    return {"median": round(median(times)), "worst": round(max(times)), "of": len(times)}


def baseline(count: int) -> Figures:
    """Measure baseline_main.py, with `count` presses of OK."""
    pico = Pico({"/main.py": Path(__file__).with_name("baseline_main.py").read_bytes()})
    boot = pico.settle()
    generator = random.Random(0)

    def timed(button: str) -> float:
        pico.run(generator.uniform(0, 10))  # anywhere in its polling loop
        return float(pico.press(button, quiet=250))

    moves = [timed("down") for _ in range(24)]
    erases = pico.erases
    attacks = [timed("ok") for _ in range(count)]
    return {
        "boot": round(boot),
        "cursor": median_and_worst(moves),
        "attack": median_and_worst(attacks),
        "erases": round((pico.erases - erases) / count, 2),
    }


def switch_on(folder: Path, heap: int | None = None) -> Any:
    """Boot a chip with this flash folder, and with its heap capped if `heap` is given.

    The pauses between presses are random, so that some presses arrive during the firmware's upkeep.
    """
    twin = Twin(folder, Pico(firmware() | folder_files(folder) | (cramped(heap) if heap else {})))
    generator = random.Random(0)
    twin.pace = lambda _: generator.uniform(0, 1200)
    twin.pico.run(1000)
    return twin


def press_times(twin: Any) -> Figures:
    """Summarise the time from each press so far to its first and its last changed pixel."""
    figures: Figures = {}
    for pixel in ("first", "last"):
        times = [(getattr(timing, pixel), timing.what) for timing in twin.timings]
        figures[f"{pixel} pixel"] = median_and_worst([ms for ms, _ in times]) | {
            "at": max(times)[1]
        }
    slow = [timing for timing in twin.timings if timing.last > 1000]
    figures["over a second"] = [f"{timing.last:.0f} {timing.what}" for timing in slow]
    return figures


def first_evening(folder: Path, game: str) -> Figures:
    """Measure from a new board to its first fight, so that every screen is new to it."""
    twin = switch_on(folder)
    fingers = Fingers(twin)
    fingers.choose(dict(GAMES)[game])
    while not twin.app.ui.table.creatures:
        fingers.press("ok")
    fingers.menu("Add foe", prepared_flash.foe_kinds(game)[0])
    fingers.number(3)
    fingers.home()
    fingers.press("ok", "ok")
    return {"boot": round(twin.boot)} | press_times(twin)


def everything(folder: Path, game: str) -> Figures:
    """Measure a tour of every feature at a full table, in the smallest heap that is supported."""
    prepared_flash.prepare(folder / "flash", game, "full", history=300)
    twin = switch_on(folder / "flash", HEAP)
    try:
        tour.play_everything(twin, folder)
    except LinkLost as lost:
        raise AssertionError(twin.pico.files().get("/hitdice/crash.txt", "no crash")) from lost
    return {"boot": round(twin.boot)} | press_times(twin) | _spare_heap_and_stack(twin.pico)


def greeting(folder: Path, game: str) -> Figures:
    """Measure the reply to a laptop's first greeting after power-on, at a full table."""
    prepared_flash.prepare(folder, game, "full")
    pico = switch_on(folder).pico
    began = pico.now
    pico.link()
    return {"ms": round(pico.now - began)}


def play(folder: Path, game: str, size: str, attacks: int, heap: int | None) -> Figures:
    """Measure power-on, cursor moves, attacks and a visit to every screen."""
    prepared_flash.prepare(folder, game, size)
    twin = switch_on(folder, heap)
    fingers = Fingers(twin)

    def timed(button: str) -> float:
        fingers.press(button)
        return float(twin.timings[-1].last)

    there_and_back = ["down"] * 6 + ["up"] * 6
    moves = [timed(button) for button in there_and_back]
    fingers.press("back")  # and now in the main menu
    moves += [timed(button) for button in there_and_back]
    fingers.home()
    if game == "step":
        fingers.menu("Declare as before")  # everyone must declare before any attack is rolled
    attack_times: list[float] = []
    while len(attack_times) < attacks:
        table, ledger = twin.app.ui.table, twin.app.ui.ledger
        if not (table.anyone_stands(FOE) and table.anyone_stands(PARTY)):
            _start_next_fight(fingers)
            continue
        head = ledger.head
        took = timed("ok")
        if ledger.head > head and twin.app.journal.fetch(ledger.head).rolls:
            attack_times.append(took)
    figures = {
        "boot": round(twin.boot),
        "cursor": median_and_worst(moves),
        "attack": median_and_worst(attack_times),
    }
    if heap:  # `everything` visits the screens in a capped heap
        return figures
    if not fingers.table.anyone_stands(PARTY):
        _start_next_fight(fingers)
    tour.visit_every_screen(fingers)
    return figures | press_times(twin) | _spare_heap_and_stack(twin.pico)


def _start_next_fight(fingers: Any) -> None:
    """Take the suggested actions to the end of this fight, and start another."""
    fingers.home()
    while fingers.title() not in ("Add foe", "Enter room"):
        fingers.press("ok")
        if fingers.bench.app.screen().is_result:
            fingers.home()
    game = fingers.table.game.name
    if game == "step":
        fingers.menu("Night's rest")
    fingers.menu("Add foe", prepared_flash.foe_kinds(game)[0])
    fingers.number(3)


def _spare_heap_and_stack(pico: Any) -> Figures:
    """Return the free heap as `hitdice doctor` reports it, and the stack that was never used."""
    pico.run(SLOW_CHECK + 1000)  # long enough for the firmware to close a silent link
    return {"free heap": pico.link().health()["heap"], "stack to spare": pico.stack_to_spare()}
