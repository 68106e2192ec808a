"""Figures from the emulated RP2040. Every time is in chip milliseconds."""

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


def spread(times: list[float]) -> Figures:
    return {"median": round(median(times)), "worst": round(max(times)), "of": len(times)}


def baseline(count: int) -> Figures:
    pico = Pico({"/main.py": Path(__file__).with_name("baseline_main.py").read_bytes()})
    boot = pico.settle()
    chance = random.Random(0)

    def timed(button: str) -> float:
        pico.run(chance.uniform(0, 10))  # anywhere in its polling loop
        return float(pico.press(button, quiet=250))

    moves = [timed("down") for _ in range(24)]
    erases = pico.erases
    attacks = [timed("ok") for _ in range(count)]
    return {
        "boot": round(boot),
        "cursor": spread(moves),
        "attack": spread(attacks),
        "erases": round((pico.erases - erases) / count, 2),
    }


def switch_on(folder: Path, heap: int | None = None) -> Any:
    """A player's pauses vary, so some presses land in the middle of housekeeping."""
    twin = Twin(folder, Pico(firmware() | folder_files(folder) | (cramped(heap) if heap else {})))
    chance = random.Random(0)
    twin.pace = lambda _: chance.uniform(0, 1200)
    twin.pico.run(1000)
    return twin


def every_press(twin: Any) -> Figures:
    figures: Figures = {}
    for pixel in ("first", "last"):
        times = [(getattr(timing, pixel), timing.what) for timing in twin.timings]
        figures[f"{pixel} pixel"] = spread([ms for ms, _ in times]) | {"at": max(times)[1]}
    slow = [timing for timing in twin.timings if timing.last > 1000]
    figures["over a second"] = [f"{timing.last:.0f} {timing.what}" for timing in slow]
    return figures


def first_evening(folder: Path, game: str) -> Figures:
    """From a new board to a first fight, so that every screen is being used for the first time."""
    twin = switch_on(folder)
    fingers = Fingers(twin)
    fingers.choose(dict(GAMES)[game])
    while not twin.app.ui.table.creatures:
        fingers.press("ok")
    fingers.menu("Add foe", prepared_flash.foe_kinds(game)[0])
    fingers.number(3)
    fingers.home()
    fingers.press("ok", "ok")
    return {"boot": round(twin.boot)} | every_press(twin)


def everything(folder: Path, game: str) -> Figures:
    """A full table plays everything, in a capped heap."""
    prepared_flash.prepare(folder / "flash", game, "full", history=300)
    twin = switch_on(folder / "flash", HEAP)
    try:
        tour.play_everything(twin, folder)
    except LinkLost as lost:
        raise AssertionError(twin.pico.files().get("/hitdice/crash.txt", "no crash")) from lost
    return {"boot": round(twin.boot)} | every_press(twin) | _what_is_left(twin.pico)


def greeting(folder: Path, game: str) -> Figures:
    """The first after power-on, at a full table."""
    prepared_flash.prepare(folder, game, "full")
    pico = switch_on(folder).pico
    began = pico.now
    pico.link()
    return {"ms": round(pico.now - began)}


def play(folder: Path, game: str, size: str, attacks: int, heap: int | None) -> Figures:
    """Power on, move the cursor, fight, and visit every screen."""
    prepared_flash.prepare(folder, game, size)
    twin = switch_on(folder, heap)
    fingers = Fingers(twin)

    def timed(button: str) -> float:
        fingers.press(button)
        return float(twin.timings[-1].last)

    there_and_back = ["down"] * 6 + ["up"] * 6
    moves = [timed(button) for button in there_and_back]
    fingers.press("back")
    moves += [timed(button) for button in there_and_back]
    fingers.home()
    if game == "step":
        fingers.menu("Declare as before")
    blows: list[float] = []
    while len(blows) < attacks:
        table, ledger = twin.app.ui.table, twin.app.ui.ledger
        if not (table.anyone_stands(FOE) and table.anyone_stands(PARTY)):
            _fight_on(fingers)
            continue
        head = ledger.head
        took = timed("ok")
        if ledger.head > head and twin.app.journal.fetch(ledger.head).rolls:
            blows.append(took)
    figures = {"boot": round(twin.boot), "cursor": spread(moves), "attack": spread(blows)}
    if heap:  # `everything` visits the screens in a capped heap
        return figures
    if not fingers.table.anyone_stands(PARTY):
        _fight_on(fingers)
    tour.visit_every_screen(fingers)
    return figures | every_press(twin) | _what_is_left(twin.pico)


def _fight_on(fingers: Any) -> None:
    """Follow the suggestions to the end of this fight, and start the next."""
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


def _what_is_left(pico: Any) -> Figures:
    """The heap is as `doctor` sees it."""
    pico.run(SLOW_CHECK + 1000)
    return {"free heap": pico.link().health()["heap"], "stack to spare": pico.stack_to_spare()}
