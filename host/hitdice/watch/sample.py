"""The demo's sample fight, on a virtual device and a campaign that are thrown away afterwards."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hitdice.boards import Board
from hitdice.campaign.store import UNDO_DEPTH, Campaign, new_id
from hitdice.session import Session
from hitdice.virtual.device import VirtualDevice
from hitdice.watch.desk import Desk
from hitdice_rules.ledger import Ledger

FIGHTS: dict[str, list[tuple[str, list[Any]]]] = {
    "pool": [
        ("add", ["Fighty", "Brand", 2]),
        ("add", ["Spelly", "Mira", 2]),
        ("add", ["Holy", "Odo", 2]),
        ("add", ["Searchy", "Pip", 1]),
        ("foe", ["Orc Chief"]),
        ("foe", ["Goblin", 2]),
        ("foe", ["Zombie"]),
    ],
    "step": [
        ("add", [10, "Brand", ["+1 Sword", "Chain Mail", "Shield"]]),
        ("add", [8, "Mira", ["Crossbow", "Firebomb"]]),
        ("add", [8, "Odo", ["Great Axe", "Helmet"]]),
        ("foe", ["Werewolf"]),
        ("foe", ["Giant Toad"]),
        ("foe", ["Goblin Guard", 2]),
    ],
}


@contextmanager
def sample_table(
    game: str,
    board: Board | None = None,
    listen: tuple[str, int] = ("127.0.0.1", 0),
    seed: int | None = None,
) -> Iterator[tuple[VirtualDevice, Desk]]:
    with ExitStack() as stack:
        scratch = TemporaryDirectory(prefix="hitdice-demo-", ignore_cleanup_errors=True)
        home = Path(stack.enter_context(scratch))
        stack.enter_context(_at_home(home))
        path = home / "demo.hitdice"
        start = Ledger.start(game, new_id(10), depth=UNDO_DEPTH)
        with Session(Campaign.create(path, start)) as session, session.draft() as draft:
            for verb, args in FIGHTS[game]:
                draft.do(verb, args)
        device = stack.enter_context(VirtualDevice(home / "flash", board, listen, seed))
        device.bench.crashes = []
        # By the side door, so that the user can still sync a campaign file of their own.
        url = device.port.side_door()
        device.start()
        desk = stack.enter_context(Desk(path, url))
        deadline = time.monotonic() + 30
        while desk.news.empty() and time.monotonic() < deadline and not device.failure:
            time.sleep(0.02)
        device.wait(2000)  # past the device's word about the sync
        while not desk.news.empty():
            desk.news.get()
        yield device, desk


@contextmanager
def _at_home(folder: Path) -> Iterator[None]:
    """Keeps the demo's locks and backups out of the user's data folder."""
    before = os.environ.get("HITDICE_HOME")
    os.environ["HITDICE_HOME"] = str(folder)
    try:
        yield
    finally:
        if before is None:
            del os.environ["HITDICE_HOME"]
        else:
            os.environ["HITDICE_HOME"] = before
