"""Makes the `ready` folder the campaign, and keeps the old campaign as `previous`."""

import os

from hitdice_device.storage import files, folders
from hitdice_device.storage.previous import has_unsynced_actions
from hitdice_rules.refusal import Damaged, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.storage.store import Store


def close_campaign(store: "Store") -> bool:
    """Save how far the campaign is synced, and free its ledger. True if it was never used."""
    try:
        if not store.ledger:
            store.load()
    except (Damaged, TooNew, OSError):
        return False
    assert store.ledger
    is_unused = store.ledger.is_blank()
    if store.synced > files.number(store.folder + "/synced"):
        store.save_synced()  # the file usually holds a rounded-down number
    store.ledger = None
    return is_unused


def only_previous_is_unsynced(root: str) -> bool:
    """Whether a laptop has all of the campaign, but not all of the one before it."""
    names = os.listdir(root)
    if "previous" not in names or "campaign" not in names:
        return False
    return has_unsynced_actions(root + "/previous") and not has_unsynced_actions(root + "/campaign")


def swap(store: "Store", old_campaign_is_unused: bool) -> None:
    """Put `ready` in the campaign's place. After a power cut, boot repeats this.

    The old campaign is deleted if it is unused, or if keeping it would delete an only copy.
    """
    root = store.hardware.folder
    with store:
        if "campaign" in os.listdir(root):
            if old_campaign_is_unused or only_previous_is_unsynced(root):
                folders.delete(root, "campaign")
            else:
                folders.delete(root, "previous")
                files.rename(store.folder, root + "/previous")
        files.rename(root + "/ready", store.folder)
