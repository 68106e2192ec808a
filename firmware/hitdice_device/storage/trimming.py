"""Frees flash. It deletes leftover folders first, then the oldest history, never the state."""

import os

from hitdice_device.storage import folders
from hitdice_device.storage.log import SEGMENT
from hitdice_device.storage.previous import has_unsynced_actions
from hitdice_device.storage.store import FEW_SEGMENTS, NotSaved
from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.storage.store import Store

KEPT = 5000  # the newest actions, which are deleted only if play could not go on otherwise
FEWEST = 2500  # the fewest that are kept when a file needs the space of synced actions
_RESERVE = const(64 * 1024)  # for the longest record, a snapshot and a staged fill
_WARNING = const(48 * 1024)  # about 500 actions before the first is dropped
_MAX_SEGMENTS = FEW_SEGMENTS + 8  # about 11,000 actions; more would be slow to list
_ENOSPC = const(28)  # MicroPython's errno module leaves it out

WARNING = "Storage is nearly full. Sync soon, or the oldest history will go."
SYNC_OR_DROP = (
    "Storage is low. Sync the earlier campaign or drop it: see Settings, Change campaign."
)
TRIMMED = "Storage is full: the oldest history is gone. The game itself is safe."


def trim_early(store: "Store") -> bool:
    """If flash is running low, warn or delete one thing. True if there may be more to do."""
    free = store.hardware.system.free_flash()
    log = store.log
    too_many_segments = len(log.starts) > _MAX_SEGMENTS
    with store:
        if free < _RESERVE + _WARNING and _drop_leftover(store, free < _RESERVE):
            return True
        if free >= _RESERVE + _WARNING and len(log.starts) <= FEW_SEGMENTS:
            return False
        at_risk = log.starts[min(8, len(log.starts) - 1)] - 1
        # Once unsynced history has been deleted, do not warn again at every boot.
        if log.starts[0] - 1 <= store.synced < at_risk and WARNING not in store.past_notices:
            store.notify(WARNING)
            return False  # warn now, and delete on a later pass
        return (free < _RESERVE or too_many_segments) and _drop_segment(store, KEPT)


def make_room(store: "Store", size: int) -> bool:
    """Free enough flash for a file of this size. False if too little may be deleted."""
    if store.locked:
        return False
    wanted = size + _RESERVE // 2
    free_flash = store.hardware.system.free_flash
    if free_flash() >= wanted:
        return True
    root = store.hardware.folder
    freeable = folders.size(root, "rubbish") + folders.size(root, "incoming")
    freeable += folders.size(root, "previous") if _may_drop_previous(store) else 0
    kept = KEPT
    if store.ledger:
        log = store.log
        if size:  # for a file, synced actions may be deleted as well
            kept = max(FEWEST, min(KEPT, log.head - store.synced))
        freeable += SEGMENT * len([at for at in log.starts[1:] if at - 1 <= log.head - kept])
    if free_flash() + freeable < wanted:  # it cannot fit, so delete nothing
        return False
    with store:
        while free_flash() < wanted:
            if not (_drop_leftover(store, True) or _drop_segment(store, kept)):
                return False
    return True


def free_space(store: "Store", error: OSError) -> None:
    """Delete something so that a failed write is worth repeating, or raise NotSaved."""
    if error.errno != _ENOSPC:
        raise NotSaved("Not saved: the storage has a fault", "Run hitdice doctor.")
    try:
        if _drop_leftover(store, True) or _drop_segment(store, 0):
            return
    except OSError:
        pass
    raise NotSaved("Not saved: the storage is full", "Remove other files from the board.")


def _drop_leftover(store: "Store", urgent: bool) -> bool:
    root = store.hardware.folder
    if folders.delete_next_marked(root) or (
        not store.staged_fill and folders.mark_for_deletion(root, "incoming")
    ):
        return True
    if urgent and _may_drop_previous(store) and folders.mark_for_deletion(root, "previous"):
        store.notify("Storage is low: the campaign before this one is gone.")
        return True
    return False


def _may_drop_previous(store: "Store") -> bool:
    """Whether a laptop has all of the previous campaign. If not, a player is asked to decide."""
    if has_unsynced_actions(store.hardware.folder + "/previous"):
        store.notify(SYNC_OR_DROP)
        return False
    return True


def _drop_segment(store: "Store", kept: int) -> bool:
    """Delete the oldest segment, unless a boot needs it or it has any of the newest `kept`."""
    if not store.ledger:
        return False
    log = store.log
    if len(log.starts) < 2 or log.starts[1] - 1 > min(store.snapshot_head, log.head - kept):
        return False
    os.remove(log.path(log.starts[0]))
    del log.starts[0]
    if store.synced < log.starts[0] - 1:
        store.notify(TRIMMED)
    return True
