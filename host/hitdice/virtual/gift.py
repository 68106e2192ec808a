"""The flash of a board that has been filled with a campaign, made without the board."""

import tempfile
from pathlib import Path

from hitdice.campaign.store import Campaign
from hitdice.sync import board_library
from hitdice.sync.fill import build_fill
from hitdice.sync.replacing import SPARE_FLASH
from hitdice.virtual.bench import Bench
from hitdice_device.storage.fill import Fill


class Gift:
    """`files` are by their paths in the board's folder, and take at most about `room` bytes."""

    def __init__(self, campaign: Campaign, room: int) -> None:
        self._campaign = campaign
        self._library = board_library.BoardLibrary.following(
            board_library.BoardLibrary(b""), campaign
        )
        for_history = max(0, room - SPARE_FLASH - len(self._library.data))
        data, self.ledger, self._kept = build_fill(campaign, for_history)
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(folder)
            bench.system.flash_size = room
            journal = bench.app.journal
            fill = Fill(journal)
            fill.write(data)
            fill.finish()
            journal.mark_synced(self.ledger.head)
            journal.save_synced()
            paths = [path for path in Path(folder, "campaign").rglob("*") if path.is_file()]
            self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        if campaign.library():
            self.files["library"] = self._library.data

    def handed_over(self) -> None:
        """Note what a first sync with that board will need to know."""
        campaign = self._campaign
        if "library" in self.files:
            board_library.share(campaign, self._library)
        # Otherwise the board shows which actions it has, and they can still merge with another's.
        if self.ledger.head - self._kept > campaign.agreed:
            campaign.agree(self.ledger.head, self.ledger.chain)
