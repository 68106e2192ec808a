"""Files that version 1.0 wrote. Every later version must open them, so never remake them."""

import json
import shutil
from binascii import crc32

import pytest

from hitdice.campaign import history, shelf
from tests.rigs.simulated_link.ends import HeadlessBoard, Laptop, assert_in_step
from tests.tiers import ROOT

FIXTURES = ROOT / "tests/fixtures/format1"


def described(campaign):
    ledger = campaign.ledger()
    return {
        "head": [ledger.head, ledger.chain, ledger.state_hash()],
        "creatures": [creature.name for creature in ledger.table.creatures],
        "actions": sum(1 for _ in history.forwards(campaign)),
        "gaps": [[e.record.number, e.gap] for e in history.backwards(campaign) if e.gap],
        "pending": [e.record.id for e in history.forwards(campaign) if e.pending],
        "set_aside": [
            [action.title, action.reason] for action in shelf.set_aside_actions(campaign)
        ],
        "waiting": [action.title for action in shelf.waiting(campaign)],
        "library": crc32(b"\n".join(campaign.library())),
    }


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_format_1_file_opens_whole_and_plays_on(tmp_path, game):
    laptop = Laptop(shutil.copy(FIXTURES / f"campaign-{game}.hitdice", tmp_path))
    expected = json.loads((FIXTURES / f"campaign-{game}.json").read_text("utf-8"))
    assert laptop.read(described) == expected
    assert not [title for title in laptop.titles() if "version" in title]

    table = HeadlessBoard(tmp_path / "flash")
    laptop.sync(table)
    table.do("undo")
    if game == "step":
        table.do("sunder", "@Shieldbearer")
    assert laptop.sync(table).pushed == len(expected["waiting"])
    assert_in_step(table, laptop)
