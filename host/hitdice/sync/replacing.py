"""The only place where a table, a history or a library is replaced, on either end.

Each function backs up what it is about to replace, and adds the backup's path to `backups` so that
the user can be told. This cannot be bypassed: a campaign refuses to drop agreed history outside
`replacing`, and no other module sends the `keep` request that makes a board swap a file.
"""

from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hitdice.campaign import random_tables, shelf
from hitdice.campaign.library import Library
from hitdice.campaign.paths import backup_path
from hitdice.campaign.store import Campaign, new_id
from hitdice.progress import Tick
from hitdice.sync import board_library, fill
from hitdice.sync.board_copy import BoardCopy
from hitdice.sync.board_library import BoardLibrary
from hitdice.transport import transfer
from hitdice.transport.client import BoardClient, Declined
from hitdice_rules.game import GAMES
from hitdice_rules.ledger import Ledger

SPARE_FLASH = 128 * 1024  # bytes that a fill leaves free, so the board need not trim at once
_KEEP_SECONDS = 5  # the time for the board to check a staged file, and delete what it replaces


@contextmanager
def replacing(
    campaign: Campaign, backups: list[Path], back_up_if_empty: bool = False
) -> Iterator[None]:
    """Back up the laptop's file, and open a transaction in which its contents may be replaced.

    Enter this before any other write in an enclosing transaction. A file with nothing in it is
    backed up only with `back_up_if_empty`.
    """
    with campaign.transaction():
        backup = None
        has_laptop_only_work = shelf.secrets(campaign) or random_tables.has_any(campaign)
        if back_up_if_empty or campaign.head or campaign.library() or has_laptop_only_work:
            backup = backup_path(campaign.path.stem)
            campaign.database.copy_to(backup)
        campaign.replaceable = True
        try:
            yield
        except BaseException:
            if backup:  # the transaction is rolled back, so the backup is not needed
                backup.unlink()
            raise
        finally:
            campaign.replaceable = False
        if backup:
            backups.append(backup)


def replace_board_campaign(
    board: BoardClient,
    copy: BoardCopy | None,
    campaign: Campaign,
    backups: list[Path],
    progress: Tick,
) -> int:
    """Back up the board's campaign and replace it with the laptop's. Return the count of records.

    `copy` is what the board holds, or None if it has no campaign. The board declines the
    replacement if it has changed since the copy was made.
    """
    _back_up_board(board, copy, campaign, backups)
    expected_tip = copy.tip() if copy else (0, 0)
    return _fill_board(board, expected_tip, campaign, progress)


def _back_up_board(
    board: BoardClient, copy: BoardCopy | None, campaign: Campaign, backups: list[Path]
) -> None:
    """Back up the board's campaign, or only another campaign's library if there are no records."""
    board_edition = board_library.read(board)
    # A board keeps its library through a fill. Another campaign's library is marked as superseded,
    # so that it is not then merged into this campaign.
    is_other_campaign = campaign.id not in (board.hello.campaign, board_edition.campaign)
    is_foreign = is_other_campaign and not board_library.is_superseded(campaign, board_edition)
    copy_head = copy.tip()[0] if copy else 0
    if copy and copy_head:
        with copy.save_as(backup_path("board")) as backup:
            if board_edition.library:
                backup.set_library(board_edition.lines)
        backups.append(backup.path)
        # A board keeps one earlier campaign. Say that this campaign is saved, so that the board
        # drops it, rather than an earlier campaign that no laptop has.
        board.ask("done", copy_head)
    elif is_foreign and board_edition.library:
        backups.append(_back_up_library(board_edition, campaign.game))
    if is_foreign:
        board_library.mark_superseded(campaign, board_edition)


def _fill_board(
    board: BoardClient, expected_tip: tuple[int, int], campaign: Campaign, progress: Tick
) -> int:
    """Send the campaign to a board whose head and chain are `expected_tip`.

    Return the number of records sent.
    """
    # Each time that the board's flash is too full, try the next budget: first all the history that
    # should fit, then only the records that undo needs, and then the snapshot alone.
    budgets = [max(0, board.health()["flash"] - SPARE_FLASH), 0, None]
    while True:
        data, ledger, sent = fill.build_fill(campaign, budgets[0])
        try:
            transfer.stage(board, "campaign", data, progress)
            board.ask("keep", "campaign", crc32(data), *expected_tip, seconds=_KEEP_SECONDS)
        except Declined as declined:
            tip = board.greet().tip
            if declined.code == "full" and len(budgets) > 1 and tip == expected_tip:
                del budgets[0]
                continue
            # A repeated request is declined if its first copy succeeded. That is not a failure.
            if not transfer.is_stale_request(declined) or tip != (ledger.head, ledger.chain):
                raise
        break
    campaign.mark_agreed(ledger.head, ledger.chain)
    return sent


def replace_board_library(
    board: BoardClient,
    board_edition: BoardLibrary,
    new_edition: BoardLibrary,
    campaign: Campaign,
    backups: list[Path],
    progress: Tick,
) -> None:
    """Replace the board's library, backing it up first if it has entries that the laptop lacks.

    An entry that the DM has changed or removed on this laptop was edited on purpose, and needs no
    backup.
    """
    try:
        transfer.stage(board, "library", new_edition.data, progress)
    except Declined as declined:
        if declined.code != "full":
            raise
        board.ask("done", campaign.agreed)  # lets the board free flash by trimming synced history
        transfer.stage(board, "library", new_edition.data, progress)
    laptop_versions = (
        Library(campaign.library()).entries(),
        board_library.last_shared(campaign).library.entries(),
    )
    if not board_library.is_superseded(campaign, board_edition) and any(
        all(entries.get(key) != entry for entries in laptop_versions)
        for key, entry in board_edition.library.entries().items()
    ):
        backups.append(_back_up_library(board_edition, campaign.game))
    board.ask("keep", "library", new_edition.checksum, seconds=_KEEP_SECONDS)


def _back_up_library(edition: BoardLibrary, likely_game: str) -> Path:
    """Save the library in a campaign file with nothing else in it, and return the file's path."""
    candidates = [likely_game, *dict(GAMES)]
    game = next(
        (name for name in candidates if edition.library.is_compatible_with(name)), likely_game
    )
    start = Ledger.start(game, new_id(10))
    path = backup_path("rooms")
    with Campaign.create(path, start, lambda new: new.set_library(edition.lines)) as backup:
        return backup.path
