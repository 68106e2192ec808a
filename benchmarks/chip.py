"""Figures from the emulated RP2040. Every time is in chip milliseconds."""

import random
from pathlib import Path
from statistics import median
from typing import Any

from tests.emulator.twin import Twin

from benchmarks import tables, tour
from hitdice_device.upkeep import LONG_LULL
from hitdice_rules import wire
from hitdice_rules.table import FOE, PARTY
from tests.device.fingers import Fingers
from tests.emulator.rig import Pico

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


def play(folder: Path, game: str, size: str, attacks: int) -> Figures:
    """Power on, move the cursor, fight, and visit every screen."""
    tables.prepare(folder, game, size)
    twin = Twin(folder)
    fingers = Fingers(twin)
    chance = random.Random(0)
    twin.pico.run(1000)

    def timed(button: str) -> float:
        # A player's pauses vary, so some presses land in the middle of housekeeping.
        twin.pico.run(chance.uniform(0, 1200))
        fingers.press(button)
        return float(twin.latency)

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
    if size == "full":
        tour.visit_every_screen(fingers)
        figures["stack to spare"] = twin.pico.stack_to_spare()
        twin.pico.run(LONG_LULL + 1000)
        figures["heap"] = free_heap(twin.pico)
    return figures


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
    fingers.menu("Add foe", tables.foe_kinds(game)[0])
    fingers.number(3)


def free_heap(pico: Any) -> int:
    """Bytes free after a collection, with the link's code loaded, as `doctor` sees it."""
    received = pico.cable.received
    received.clear()
    pico.cable.send(b"\n" + wire.encode([1, 0, "health"]))
    pico.run_until(lambda: received.endswith(b"\n"))
    frame = wire.decode(bytes(received))
    assert frame, received
    return int(frame[1][2]["heap"])
