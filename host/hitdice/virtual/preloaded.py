"""Builds the files of a board that already holds a campaign, without needing the board.

`hitdice uf2 --with-campaign` puts these files in its UF2 file.
"""

import tempfile
from pathlib import Path

from hitdice.campaign.store import Campaign
from hitdice.sync import board_library
from hitdice.sync.fill import build_fill
from hitdice.sync.replacing import SPARE_FLASH
from hitdice.virtual.bench import Bench
from hitdice_device.storage.fill import Fill


class PreloadedCampaign:
    """A campaign as a board stores it, in at most about `room` bytes of flash.

    `files` holds each file's content, by its path in the board's Hit Dice folder.
    """

    def __init__(self, campaign: Campaign, room: int) -> None:
        self._campaign = campaign
        self._library = board_library.BoardLibrary.new_edition(
            board_library.BoardLibrary(b""), campaign
        )
        history_bytes = max(0, room - SPARE_FLASH - len(self._library.data))
        data, self.ledger, self._record_count = build_fill(campaign, history_bytes)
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

    def mark_delivered(self) -> None:
        """Record in the campaign what its first sync with the preloaded board will need to know."""
        campaign = self._campaign
        if "library" in self.files:
            board_library.mark_shared(campaign, self._library)
        # Mark the actions as agreed only if the board lacks some of the pending records. Otherwise
        # the board shows which actions it has, and they can still merge with another board's.
        if self.ledger.head - self._record_count > campaign.agreed:
            campaign.mark_agreed(self.ledger.head, self.ledger.chain)
