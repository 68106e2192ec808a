"""Whether a campaign holds nobody's work, so that it may be replaced without asking."""

from hitdice.campaign import shelf
from hitdice.campaign.library import Library
from hitdice.campaign.store import Campaign
from hitdice_rules.record import FREE_ROLLS, REDO


def is_blank(campaign: Campaign) -> bool:
    """It has no action but free rolls, no secret, no house rule and no library of its own."""
    codes = [code for (code,) in campaign.database.run("SELECT DISTINCT code FROM records")]
    if any(code > REDO and code not in FREE_ROLLS for code in codes):
        return False
    if shelf.everything(campaign) or (campaign.owns_library() and Library(campaign.library())):
        return False
    ledger = campaign.ledger()
    # The default for `rooms` depends on the release that began the campaign.
    rules = [(name, values[0]) for name, values in ledger.game.house_rules if name != "rooms"]
    return ledger.is_blank() and all(getattr(ledger.table, name) == usual for name, usual in rules)
