"""Brings the rooms and homebrew of both ends together, an entry at a time."""

from contextlib import nullcontext

from hitdice.campaign.library import Entries, Library, label
from hitdice.campaign.store import Campaign
from hitdice.progress import Tick
from hitdice.sync import board_library
from hitdice.sync.board_library import BoardLibrary
from hitdice.sync.replacing import replace_board_library, replacing
from hitdice.sync.report import BOARD, LAPTOP, Report
from hitdice.transport.client import BoardClient
from hitdice.words import either


def fetch_library(
    campaign: Campaign, board: BoardClient, report: Report, use: str = ""
) -> BoardLibrary:
    """Take in what is new in the board's library, and give that library."""
    base = board_library.last_shared(campaign)
    theirs = base if board.hello.library == base.checksum else board_library.read(board)
    if not board_library.is_known(campaign, theirs):
        with campaign.transaction():
            if _belongs(theirs, campaign):
                _take_in(campaign, theirs, base, report, use)
    return theirs


def send_library(
    campaign: Campaign, board: BoardClient, theirs: BoardLibrary, report: Report, progress: Tick
) -> None:
    """`theirs` is what `fetch_library` gave."""
    if (
        theirs.damaged
        or theirs.library.entries() != board_library.for_the_board(campaign)[0].entries()
    ):
        ours = BoardLibrary.following(theirs, campaign)
        replace_board_library(board, theirs, ours, campaign, report.backups, progress)
        report.library |= bool(campaign.library())  # clearing out another campaign's is no news
        if spare := ours.library.past_the_limits():
            report.say(
                f"The board is at its limits, so it does not offer {_listed(spare)}. "
                "Every laptop still gets them."
            )
        theirs = ours
    if theirs.data != campaign.shared_library():
        board_library.share(campaign, theirs)


def _belongs(theirs: BoardLibrary, campaign: Campaign) -> bool:
    """A board keeps its library when its players change campaign, and may play on with it."""
    if theirs.campaign == campaign.id:
        return True
    return not (theirs.campaign and campaign.library()) and theirs.library.suits(campaign.game)


def _take_in(
    campaign: Campaign, theirs: BoardLibrary, base: BoardLibrary, report: Report, use: str
) -> None:
    ours, borrowed = Library(campaign.library()), not campaign.owns_library()
    # Only a library that is shown to follow ours can take anything out of it. Release 1.0 does
    # not say what its libraries follow, but a laptop that has written none simply keeps up.
    follows = base.checksum in theirs.replaces or (borrowed and not theirs.campaign)
    common = base.library.entries() if follows and not theirs.damaged and use != LAPTOP else {}
    if theirs.partial:  # what it lacks was not removed
        held = theirs.library.entries()
        common = {
            k: one for k, one in common.items() if k in held or k[0] not in ("monster", "item")
        }
    had = ours.entries()
    entries, clashes = _merged(common, had, theirs.library.entries(), use == BOARD)
    merged = _relinked(entries, ours, theirs.library)
    now = merged.entries()
    added = {key: now[key] for key in now if key not in had}
    changed = {key: now[key] for key in now if had.get(key, now[key]) != now[key]}
    removed = {key: had[key] for key in had if key not in now}
    if added or changed or removed:
        with replacing(campaign, report.backups) if changed or removed else nullcontext():
            is_a_copy = borrowed and now == theirs.library.entries()
            campaign.set_library(merged.lines(), borrowed=is_a_copy)
    if not (clashes or theirs.damaged):  # or else some of it is still only on the board
        board_library.share(campaign, theirs)
    if added:
        names = either([label(key, entry) for key, entry in added.items()], "and")
        report.say(f"Fetched {names} from the board.")
    for words, some in (("Changed", changed), ("Removed", removed)):
        if some:
            report.say(f"{words} here, as on the board: {_listed(some)}.")
    if clashes:
        winner = "board" if use == BOARD else "computer"
        report.say(
            f"Changed both here and on the board: {_listed(clashes)}. Where both still have it, "
            f"the {winner}'s stays and the other is backed up."
        )


def _merged(
    common: Entries, ours: Entries, theirs: Entries, board_wins: bool
) -> tuple[Entries, Entries]:
    """The entries to keep, and those of them that both ends changed. A change beats a removal."""
    merged, clashes = {}, {}
    for key in ours | theirs:
        was, mine, other = common.get(key), ours.get(key), theirs.get(key)
        if other in (was, mine):
            entry = mine
        elif mine == was:
            entry = other
        else:
            entry = clashes[key] = (other or mine) if board_wins else (mine or other)
        if entry:
            merged[key] = entry
    return merged, clashes


def _relinked(entries: Entries, *sources: Library) -> Library:
    """A room holds its monsters in full, and a monster its items, so each must follow suit."""
    merged = Library.of(entries)
    for kind, put in (("item", merged.put_item), ("monster", merged.put_monster)):
        for source in sources:
            for key, (version, *_) in source.entries().items():
                if key[0] == kind and entries.get(key) != [version] and merged.users_of(version):
                    [kept] = merged.entries().get(key, [version])
                    put(version)  # only then does `put` know whom to update
                    put(kept)
    return merged


def _listed(entries: Entries) -> str:
    return ", ".join(label(key, entry) for key, entry in entries.items())
