"""Files and campaigns for the tests to work on."""

import shlex
from pathlib import Path

from hitdice.campaign.store import Campaign
from tests.rigs.random_play import random_ledger
from tests.tiers import ROOT


def example(name):
    return shlex.quote(str(ROOT / "examples" / name))


def saved(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def played(name, game, player, seed, count):
    """A campaign file of random play."""
    records = list(player(random_ledger(game, seed), seed).play(count))
    with Campaign.create(Path(name), random_ledger(game, seed)) as campaign:
        with campaign.transaction():
            campaign.append(campaign.ledger(), records)
        return campaign.ledger()
