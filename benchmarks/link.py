"""Measures the serial link on the emulated RP2040, in the chip's own time."""

from pathlib import Path
from typing import Any

from hitdice.transport import transfer
from hitdice.transport.client import LinkLost
from hitdice_device.storage import fill
from hitdice_rules.ledger import Ledger
from tests.emulated_chip.test_link import booted
from tests.rigs.installed_board import prepared_flash
from tests.rigs.installed_board.twin import Twin
from tests.rigs.random_play import TypicalPlayer
from tests.rigs.simulated_link.ends import Laptop
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers

PRESSES = 100
PULLED = 1000


def pull(folder: Path, game: str) -> dict[str, Any]:
    """Measure the first sync of a board with 1,000 actions, from the greeting to the last check."""
    app = Bench(folder / "flash").app
    fill.start(app.journal, Ledger.start(game, "benchmark"))
    player = TypicalPlayer(app.ui.ledger, 1)
    for _ in range(PULLED):
        app.journal.append(player.next_record())
        app.journal.do_upkeep()
    pico = booted(folder / "flash")
    pico.run(1000)
    began = pico.now
    report = pico.sync(Laptop(folder / "laptop"))
    assert report.pulled == PULLED and pico.changed_at > began, "no pull, or no progress shown"
    return {"ms": round(pico.now - began)}


def presses(folder: Path) -> dict[str, Any]:
    """Count how many of 100 rolls are saved, at ten a second, while a laptop keeps pulling."""
    prepared_flash.prepare(folder, "pool", "usual")
    twin = Twin(folder, booted(folder))
    fingers = Fingers(twin)
    fingers.menu("Roll dice")
    fingers.press("ok")
    pico, head = twin.pico, twin.app.ui.ledger.head
    board = pico.link()
    began, erases, frames, timeouts = pico.now, pico.erases, 0, 0
    for press in range(PRESSES):
        pico.schedule("ok", 100 * press, hold=50, bounce=5)
    while pico.now < began + 100 * PRESSES + 1000:
        try:
            number = 1 + 8 * frames % head  # a different part of the history each time
            transfer.pull(board, number, None, lambda *_: None, last=number)
            frames += 1
        except LinkLost:  # presses come first, so the laptop may be kept waiting
            timeouts += 1
    pico.settle(2000, 60000)
    counts = {"erases": pico.erases - erases, "frames": frames, "timeouts": timeouts}
    pico.power_cycle()
    pico.settle()
    return {"sent": PRESSES, "saved": pico.link().hello.head - head} | counts
