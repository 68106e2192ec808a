"""Sets up the demo's sample fight, in a temporary campaign on a temporary virtual device."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hitdice.boards import BoardProfile
from hitdice.campaign.store import LAPTOP_UNDO_DEPTH, Campaign, new_id
from hitdice.core.live import LiveCampaign
from hitdice.core.phrases import Phrases
from hitdice.core.session import Session
from hitdice.virtual.device import VirtualDevice
from hitdice_rules.ledger import Ledger


def _start_fight(session: Session) -> None:
    with session.draft() as draft:
        for verb, args in Phrases.of(session.ledger.game).demo_actions:
            draft.do(verb, args)


@contextmanager
def sample_fight(
    game: str,
    board: BoardProfile | None = None,
    listen: tuple[str, int] = ("127.0.0.1", 0),
    seed: int | None = None,
    set_up: Callable[[Session], None] = _start_fight,
) -> Iterator[tuple[VirtualDevice, LiveCampaign]]:
    """Yield a running virtual device and a live campaign, both holding the game's sample fight."""
    with ExitStack() as stack:
        scratch = TemporaryDirectory(prefix="hitdice-demo-", ignore_cleanup_errors=True)
        home = Path(stack.enter_context(scratch))
        stack.enter_context(_data_folder_at(home))
        path = home / "demo.hitdice"
        start = Ledger.start(game, new_id(10), depth=LAPTOP_UNDO_DEPTH, usual=True)
        with Session(Campaign.create(path, start)) as session:
            set_up(session)
        device = stack.enter_context(VirtualDevice(home / "flash", board, listen, seed))
        device.bench.crashes = []  # collect crashes and carry on, as a board does
        # The demo uses a second URL, which gives way when the user syncs a file of their own.
        url = device.port.listen_on_second_url()
        device.start()
        live = stack.enter_context(LiveCampaign(path, url))
        # Wait for the news of the first sync.
        deadline = time.monotonic() + 30
        while live.news.empty() and time.monotonic() < deadline and not device.failure:
            time.sleep(0.02)
        device.wait(2000)  # until the device's message about the sync has gone
        while not live.news.empty():
            live.news.get()
        yield device, live


@contextmanager
def _data_folder_at(folder: Path) -> Iterator[None]:
    """Point HITDICE_HOME at `folder`, to keep the demo's locks and backups out of the user's."""
    previous = os.environ.get("HITDICE_HOME")
    os.environ["HITDICE_HOME"] = str(folder)
    try:
        yield
    finally:
        if previous is None:
            del os.environ["HITDICE_HOME"]
        else:
            os.environ["HITDICE_HOME"] = previous
