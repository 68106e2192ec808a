"""Makes room on flash. Leftovers go first, then the oldest history, and never the state."""

import os

from hitdice_device.storage import folders
from hitdice_device.storage.earlier import is_only_here
from hitdice_device.storage.journal import FEW_SEGMENTS, NotSaved
from hitdice_device.storage.log import SEGMENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.storage.journal import Journal

KEPT = 5000  # actions that go only when play could not go on otherwise
FEWEST = 2500  # so many stay even when a laptop has them, and a file needs the room
_RESERVE = 64 * 1024  # for the longest record, a snapshot and a staged fill
_WARNING = 48 * 1024  # about 500 actions before the first is dropped
_MOST_SEGMENTS = FEW_SEGMENTS + 8  # about 11,000 actions; more would be slow to list
_ENOSPC = 28  # MicroPython's errno module leaves it out

WARNING = "Memory is nearly full. Sync soon, or the oldest history will go."
ASK = "Memory is low. Sync the earlier campaign or drop it: see Settings, Change campaign."
TRIMMED = "Memory is full: the oldest history is gone. The game itself is safe."


def trim_ahead(journal: "Journal") -> bool:
    """Drop one thing if flash is running low, or warn. True if there may be more to do."""
    free = journal.hardware.system.free_flash()
    log = journal.log
    crowded = len(log.starts) > _MOST_SEGMENTS
    with journal:
        if free < _RESERVE + _WARNING and _drop_leftover(journal, free < _RESERVE):
            return True
        if free >= _RESERVE + _WARNING and len(log.starts) <= FEW_SEGMENTS:
            return False
        at_risk = log.starts[min(8, len(log.starts) - 1)] - 1
        # Once some has gone unsynced, a group with no laptop need not be warned at every boot.
        if log.starts[0] - 1 <= journal.synced < at_risk and WARNING not in journal.told:
            journal.tell(WARNING)
            return False  # nothing goes in the same breath as the warning
        return (free < _RESERVE or crowded) and _drop_segment(journal, KEPT)


def make_room(journal: "Journal", size: int) -> bool:
    if journal.locked:
        return False
    wanted = size + _RESERVE // 2
    free_flash = journal.hardware.system.free_flash
    if free_flash() >= wanted:
        return True
    root = journal.hardware.folder
    spare = folders.size(root, "rubbish") + folders.size(root, "incoming")
    spare += folders.size(root, "previous") if _may_go(journal) else 0
    kept = KEPT
    if journal.ledger:
        log = journal.log
        if size:  # so many can fill a Pico W, so those that a laptop has make way for a file
            kept = max(FEWEST, min(KEPT, log.head - journal.synced))
        spare += SEGMENT * len([at for at in log.starts[1:] if at - 1 <= log.head - kept])
    if free_flash() + spare < wanted:  # nothing goes for the sake of what cannot fit anyway
        return False
    with journal:
        while free_flash() < wanted:
            if not (_drop_leftover(journal, True) or _drop_segment(journal, kept)):
                return False
    return True


def after_failure(journal: "Journal", error: OSError) -> None:
    """Free something so that a write is worth trying again, or raise NotSaved."""
    if error.errno != _ENOSPC:
        raise NotSaved("Not saved: the memory has a fault", "Run hitdice doctor.")
    try:
        if _drop_leftover(journal, True) or _drop_segment(journal, 0):
            return
    except OSError:
        pass
    raise NotSaved("Not saved: the memory is full", "Remove other files from the board.")


def _drop_leftover(journal: "Journal", pressing: bool) -> bool:
    root = journal.hardware.folder
    if folders.sweep(root) or (not journal.staging and folders.condemn(root, "incoming")):
        return True
    if pressing and _may_go(journal) and folders.condemn(root, "previous"):
        journal.tell("Memory is low: the campaign before this one is gone.")
        return True
    return False


def _may_go(journal: "Journal") -> bool:
    """The earlier campaign may, if a laptop has it. Otherwise it is for a player to say."""
    if is_only_here(journal.hardware.folder + "/previous"):
        journal.tell(ASK)
        return False
    return True


def _drop_segment(journal: "Journal", kept: int) -> bool:
    if not journal.ledger:
        return False
    log = journal.log
    if len(log.starts) < 2 or log.starts[1] - 1 > min(journal.saved, log.head - kept):
        return False
    os.remove(log.path(log.starts[0]))
    del log.starts[0]
    if journal.synced < log.starts[0] - 1:
        journal.tell(TRIMMED)
    return True
