"""What the DM is told, and what stays in the room, however a fight ends."""

import pytest

from hitdice.campaign.store import new_id
from hitdice.core.session import Target, open_session
from hitdice_rules.dice import Dice
from hitdice_rules.refusal import Refused
from tests.cli.shell import Shell


@pytest.fixture(params=["pool", "step"])
def hit(request):
    hit = Shell()
    player, foe = ("--class Fighty", "Kobold") if request.param == "pool" else ("", "Goblin")
    hit(f"new --game {request.param}", f"add Ann {player}")
    hit(f"room add 1 Hall --foe {foe} --treasure 60", "room enter 1", f"rename {foe} Snik")
    return hit


def test_a_new_character_does_not_join_the_fight_that_the_party_lost(hit):
    hit("set Ann state dead")
    assert "loots nothing" in hit.refused("loot")
    assert "Left in room 1: Snik" in hit("replace Ann Bo")
    assert list(hit.creatures()) == ["Bo"]
    assert "is beaten" in hit.json("recap")["text"]
    hit("room enter 1")
    assert hit["Snik"]["state"] == "up" and hit.json("room show 1")["now"]["treasure"] == 60


def test_a_screen_cannot_replace_a_hero_in_a_lost_fight_either(hit):
    hit("set Ann state dead")
    with open_session(Target()) as session, pytest.raises(Refused, match="End the lost fight"):
        session.do("replace", [session.ledger.table.creatures[0].id, "Bo"])
    assert list(hit.creatures()) == ["Ann", "Snik"]


def test_a_hero_whom_1_1_let_into_a_lost_fight_is_verified_and_survives_an_amendment(hit):
    hit("roll 1d6 --dice 3", "set Ann state dead")
    with open_session(Target()) as session:
        campaign, ledger = session.campaign, session.campaign.ledger()
        roll = ledger.head - 1
        joined = ledger.perform("replace", [ledger.table.creatures[0].id, "Bo"], Dice(), new_id())
        with campaign.transaction():
            campaign.append(ledger, [joined])
    assert hit.json(f"amend {roll} --drop")["misfits"] == []
    assert list(hit.creatures()) == ["Bo", "Snik"]
    verified = hit.json("verify")
    assert verified["ok"] and verified["other_rules"] == []


def test_the_party_wins_when_the_last_foe_joins_it(hit):
    assert "The party wins!" in hit("set Snik side party")
    assert "and wins" in hit.json("recap")["text"]


def test_a_dropped_item_is_named_as_out_of_play(hit):
    assert "Out of play: Shield" in hit("equip Ann Shield", "equip Ann Shield --drop")


def test_leaving_the_dungeon_names_what_stays_in_the_room():
    hit = Shell()
    hit("new --game pool", "add Ann --class Fighty", "room add 2 Well", "room enter 2", "foe Orc")
    hit("set Orc gold 30", "equip Orc Key", "harm Orc")
    assert "Left in room 2: Key and 30 gold." in hit("leave")
