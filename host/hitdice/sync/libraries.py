"""Merges the board's library of rooms and homebrew with the laptop's, an entry at a time.

It is a three-way merge, whose base is the library that the board had when the two last agreed. An
edition is one version of the board's library file.
"""

from contextlib import nullcontext

from hitdice.campaign.library import Entries, Library, label
from hitdice.campaign.store import Campaign
from hitdice.progress import Tick
from hitdice.sync import board_library
from hitdice.sync.board_library import BoardLibrary
from hitdice.sync.replacing import replace_board_library, replacing
from hitdice.sync.report import BOARD, LAPTOP, Report
from hitdice.transport.client import BoardClient
from hitdice.words import list_text


def fetch_library(
    campaign: Campaign, board: BoardClient, report: Report, use: str = ""
) -> BoardLibrary:
    """Merge what is new in the board's library into the campaign, and return the board's library.

    `use` is the DM's choice of end in a conflict, if any.
    """
    base = board_library.last_shared(campaign)
    board_edition = base if board.hello.library == base.checksum else board_library.read(board)
    if not board_library.is_superseded(campaign, board_edition):
        with campaign.transaction():
            if _belongs_to_campaign(board_edition, campaign):
                _merge_into_campaign(campaign, board_edition, base, report, use)
    return board_edition


def send_library(
    campaign: Campaign,
    board: BoardClient,
    board_edition: BoardLibrary,
    report: Report,
    progress: Tick,
) -> None:
    """Send the campaign's library, if the board's differs from it or is damaged.

    `board_edition` is the result of `fetch_library`.
    """
    if (
        board_edition.damaged
        or board_edition.library.entries() != board_library.library_for_board(campaign)[0].entries()
    ):
        new_edition = BoardLibrary.new_edition(board_edition, campaign)
        replace_board_library(board, board_edition, new_edition, campaign, report.backups, progress)
        if campaign.library():  # merely clearing another campaign's library is not reported
            report.library = True
        if spare := new_edition.library.past_the_limits():
            report.say(
                f"The board is at its limits, so it does not offer {_list_labels(spare)}. "
                "Every laptop still gets them."
            )
        board_edition = new_edition  # the board holds the new edition from here on
    if board_edition.data != campaign.shared_library():
        board_library.mark_shared(campaign, board_edition)


def _belongs_to_campaign(board_edition: BoardLibrary, campaign: Campaign) -> bool:
    """Return whether the board's library should be merged into this campaign.

    A board keeps its library when its players change campaign, and they may go on using it. So
    another campaign's library is accepted if this campaign has none, and it suits the game.
    """
    if board_edition.campaign == campaign.id:
        return True
    if board_edition.campaign and campaign.library():
        return False
    return board_edition.library.is_compatible_with(campaign.game)


def _merge_into_campaign(
    campaign: Campaign, board_edition: BoardLibrary, base: BoardLibrary, report: Report, use: str
) -> None:
    """Merge the board's library into the campaign's, with a backup if any entry is overwritten."""
    laptop_library = Library(campaign.library())
    borrowed = not campaign.owns_library()  # the laptop has no library, or only a copy of a board's
    common = _common_entries(board_edition, base, borrowed, use)
    before = laptop_library.entries()
    entries, clashes = _merge_entries(common, before, board_edition.library.entries(), use == BOARD)
    merged = _with_embedded_copies_updated(entries, laptop_library, board_edition.library)
    after = merged.entries()
    added = {key: after[key] for key in after if key not in before}
    changed = {key: after[key] for key in after if key in before and before[key] != after[key]}
    removed = {key: before[key] for key in before if key not in after}
    if added or changed or removed:
        with replacing(campaign, report.backups) if changed or removed else nullcontext():
            is_a_copy = borrowed and after == board_edition.library.entries()
            campaign.set_library(merged.lines(), borrowed=is_a_copy)
    # After a clash or damage, part of the board's edition is still only on the board.
    if not clashes and not board_edition.damaged:
        board_library.mark_shared(campaign, board_edition)
    if added:
        names = list_text([label(key, entry) for key, entry in added.items()], "and")
        report.say(f"Fetched {names} from the board.")
    if changed:
        report.say(f"Changed here, as on the board: {_list_labels(changed)}.")
    if removed:
        report.say(f"Removed here, as on the board: {_list_labels(removed)}.")
    if clashes:
        winner = "board" if use == BOARD else "computer"
        report.say(
            f"Changed both here and on the board: {_list_labels(clashes)}. Where both still have "
            f"an entry, the {winner}'s version is kept and the other is backed up."
        )


def _common_entries(
    board_edition: BoardLibrary, base: BoardLibrary, borrowed: bool, use: str
) -> Entries:
    """Return the entries that both ends started from. The merge can remove only these."""
    # Only an edition that is shown to descend from `base` can remove entries. Release 1.0 does not
    # say what its editions replace, but a laptop that has written no library accepts them as newer.
    descends = base.checksum in board_edition.replaces or (borrowed and not board_edition.campaign)
    if not descends or board_edition.damaged or use == LAPTOP:
        return {}
    common = base.library.entries()
    if not board_edition.is_partial:
        return common
    # A partial edition leaves out homebrew that the board has no room for. That was not removed.
    on_board = board_edition.library.entries()
    return {
        key: entry
        for key, entry in common.items()
        if key in on_board or key[0] not in ("monster", "item")
    }


def _merge_entries(
    common: Entries, laptop: Entries, board: Entries, board_wins: bool
) -> tuple[Entries, Entries]:
    """Return the entries to keep, and those of them that both ends changed.

    If one end changed an entry and the other removed it, the changed entry is kept.
    """
    merged = {}
    clashes = {}
    for key in laptop | board:
        common_entry = common.get(key)
        laptop_entry = laptop.get(key)
        board_entry = board.get(key)
        if board_entry in (common_entry, laptop_entry):
            entry = laptop_entry
        elif laptop_entry == common_entry:
            entry = board_entry
        else:
            entry = (board_entry or laptop_entry) if board_wins else (laptop_entry or board_entry)
            clashes[key] = entry
        if entry:
            merged[key] = entry
    return merged, clashes


def _with_embedded_copies_updated(entries: Entries, *sources: Library) -> Library:
    """Return a library of the entries, in which every copy of a monster or item is up to date.

    A room holds a full copy of each of its monsters, and a monster of each of its items. Copies of
    a version in `sources` that the merge did not keep are replaced with the version that it kept.
    """
    merged = Library.of(entries)
    for kind, put in (("item", merged.put_item), ("monster", merged.put_monster)):
        for source in sources:
            for key, (version, *_) in source.entries().items():
                is_replaced = key[0] == kind and entries.get(key, [None])[0] != version
                if is_replaced and merged.users_of(version):
                    kept, *_ = merged.entries().get(key, [version])
                    # `put` updates only copies of the version that it replaces, so put that first.
                    put(version)
                    put(kept)
    return merged


def _list_labels(entries: Entries) -> str:
    return ", ".join(label(key, entry) for key, entry in entries.items())
