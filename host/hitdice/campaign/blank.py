"""Decides whether a campaign is blank, in which case it may be replaced without asking."""

from hitdice.campaign import random_tables, shelf
from hitdice.campaign.library import Library
from hitdice.campaign.store import Campaign
from hitdice_rules.record import FREE_ROLLS, REDO


def is_blank(campaign: Campaign) -> bool:
    """Return whether the campaign holds none of the user's work.

    A blank campaign has no action except free rolls, nothing on its shelf (such as a secret), no
    changed house rule, no random table and no library of its own.
    """
    codes = [code for (code,) in campaign.database.run("SELECT DISTINCT code FROM records")]
    if any(code > REDO and code not in FREE_ROLLS for code in codes):
        return False
    if shelf.all_actions(campaign) or (campaign.owns_library() and Library(campaign.library())):
        return False
    if random_tables.has_any(campaign):
        return False
    ledger = campaign.ledger()
    # The default for `rooms` depends on the release that began the campaign.
    defaults = [(name, values[0]) for name, values in ledger.game.house_rules if name != "rooms"]
    return ledger.is_blank() and all(
        getattr(ledger.table, name) == default for name, default in defaults
    )
