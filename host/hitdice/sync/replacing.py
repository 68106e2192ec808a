"""The one place where a table, a history or a library is replaced, on either end.

Each function backs up what is about to go, and adds that file to `backups` for the user to be
told. There is no way round: a campaign refuses to drop agreed history outside `replacing`, and no
other module sends a board the `keep` that makes it swap a file.
"""

from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hitdice.campaign import shelf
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

SPARE_FLASH = 128 * 1024  # that a fill leaves free, so that the board need not trim at once
_KEEP_SECONDS = 5  # for the board to check a staged file, and delete what it replaces


@contextmanager
def replacing(campaign: Campaign, backups: list[Path], if_blank: bool = False) -> Iterator[None]:
    """A transaction in which the laptop's file may lose things. It must be the first to write.

    A file with nothing in it is backed up only `if_blank`.
    """
    with campaign.transaction():
        backup = None
        if if_blank or campaign.head or campaign.library() or shelf.secrets(campaign):
            backup = backup_path(campaign.path.stem)
            campaign.database.copy_to(backup)
        campaign.replaceable = True
        try:
            yield
        except BaseException:
            if backup:  # the transaction is rolled back, so nothing has gone
                backup.unlink()
            raise
        finally:
            campaign.replaceable = False
        backups += [backup] if backup else []


def replace_board_campaign(
    board: BoardClient,
    copy: BoardCopy | None,
    campaign: Campaign,
    backups: list[Path],
    progress: Tick,
) -> int:
    """Fill the board, if it still holds just what `copy` does. Gives the records sent."""
    theirs = board_library.read(board)
    # A board keeps its library through a fill, and another campaign's must not pass for ours.
    foreign = campaign.id not in (board.hello.campaign, theirs.campaign)
    foreign = foreign and not board_library.is_known(campaign, theirs)
    if copy and copy.tip()[0]:
        with copy.save_as(backup_path("board")) as backup:
            if theirs.library:
                backup.set_library(theirs.lines)
        backups.append(backup.path)
        board.ask("done", copy.tip()[0])  # so that it is not kept in place of an only copy
    elif foreign and theirs.library:
        backups.append(_back_up_library(theirs, campaign.game))
    if foreign:
        board_library.supersede(campaign, theirs)

    expected = copy.tip() if copy else (0, 0)
    # If its flash cannot take so much history, the board gets what it may undo, or else none.
    rooms = [max(0, board.health()["flash"] - SPARE_FLASH), 0, None]
    while True:
        data, ledger, sent = fill.build_fill(campaign, rooms[0])
        try:
            transfer.stage(board, "campaign", data, progress)
            board.ask("keep", "campaign", crc32(data), *expected, seconds=_KEEP_SECONDS)
        except Declined as declined:
            tip = board.greet().tip
            if declined.code == "full" and rooms[1:] and tip == expected:
                del rooms[0]
                continue
            # A repeated request is declined if the first did its work.
            if not transfer.is_stale_request(declined) or tip != (ledger.head, ledger.chain):
                raise
        break
    campaign.agree(ledger.head, ledger.chain)
    return sent


def replace_board_library(
    board: BoardClient,
    theirs: BoardLibrary,
    ours: BoardLibrary,
    campaign: Campaign,
    backups: list[Path],
    progress: Tick,
) -> None:
    """What the DM has changed or removed on this laptop is an edit, and needs no backup."""
    try:
        transfer.stage(board, "library", ours.data, progress)
    except Declined as declined:
        if declined.code != "full":
            raise
        board.ask("done", campaign.agreed)  # history that a laptop has can make way
        transfer.stage(board, "library", ours.data, progress)
    held = (
        Library(campaign.library()).entries(),
        board_library.last_shared(campaign).library.entries(),
    )
    if not board_library.is_known(campaign, theirs) and any(
        all(entries.get(key) != entry for entries in held)
        for key, entry in theirs.library.entries().items()
    ):
        backups.append(_back_up_library(theirs, campaign.game))
    board.ask("keep", "library", ours.checksum, seconds=_KEEP_SECONDS)


def _back_up_library(edition: BoardLibrary, likely_game: str) -> Path:
    """As a campaign with nothing else in it."""
    game = next(filter(edition.library.suits, [likely_game, *dict(GAMES)]), likely_game)
    start = Ledger.start(game, new_id(10))
    with Campaign.create(backup_path("rooms"), start, lambda c: c.set_library(edition.lines)) as c:
        return c.path
