"""What the DM is told, and what stays in the room, however a fight ends."""

import pytest

from hitdice.campaign.store import new_id
from hitdice.core.session import Target, open_session
from hitdice_rules.dice import Dice
from hitdice_rules.refusal import Refused
from tests.rigs.command_line import Shell
from tests.rigs.simulated_link.ends import assert_in_step, pair

pytestmark = pytest.mark.usefixtures("own_folder")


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
    assert "Snik comes over to the party’s side. The party wins." in hit.json("recap")["text"]


def test_a_dropped_item_is_named_as_out_of_play(hit):
    assert "Out of play: Shield" in hit("equip Ann Shield", "equip Ann Shield --drop")


def test_leaving_the_dungeon_names_what_stays_in_the_room():
    hit = Shell()
    hit("new --game pool", "add Ann --class Fighty", "room add 2 Well", "room enter 2", "foe Orc")
    hit("set Orc gold 30", "equip Orc Key", "harm Orc")
    assert "Left in room 2: Key and 30 gold." in hit("leave")


def test_a_beaten_party_cannot_end_the_fight_with_gold():
    hit = Shell()
    hit("new --game pool", "add Ann --class Fighty", "foe Orc", "harm Ann")
    assert "loots nothing" in hit.refused("end 30")
    assert hit.json("end")["haul"] == 0


def test_a_fallen_party_loots_nothing_while_its_round_is_still_being_resolved():
    hit = Shell()
    hit("new --game step", "add Ann --die d4", "room add 1 --foe Werewolf --treasure 30")
    hit("room enter 1", "declare Werewolf Ann", "declare Ann Werewolf", "resolve --one --dice 1")
    assert "loots nothing" in hit.refused("loot")
    hit("tend Ann --dead")
    assert "End the lost fight" in hit.refused("replace Ann Bo")


@pytest.mark.parametrize("exit_", [["set Ann state dead", "remove Ann"], ["set Ann state fled"]])
def test_a_party_that_has_gone_loots_nothing(hit, exit_):
    hit(*exit_)
    assert "loots nothing" in hit.refused("loot")


def test_loot_and_a_new_character_do_not_fit_a_fight_that_an_amendment_loses(hit):
    hit("set Ann state dead", "replace Ann Bo", "loot 5")
    misfits = hit.json("amend 5 --drop")["misfits"]  # the end of the fight
    assert [one["title"] for one in misfits] == ["Bo takes Ann's place", "The party loots 5 gold"]
    assert list(hit.creatures()) == ["Ann", "Snik"]


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_merge_sets_aside_loot_and_a_new_character_once_the_table_has_lost(tmp_path, game):
    table, laptop = pair(tmp_path, game)
    table.do("set", "@Mira", "state", "dead")
    laptop.sync(table)
    laptop.do("replace", "@Mira", "Zed")
    laptop.do("loot", 30)
    table.do("set", "@Brand", "state", "dead")
    laptop.sync(table)
    assert [one.reason for one in laptop.set_aside()] == ["End the lost fight first"] * 2
    assert table.ledger.table.is_fight_lost()
    assert_in_step(table, laptop)


@pytest.mark.parametrize(
    ("state", "title"), [("dead", "The fight ends"), ("fled", "The party gets away")]
)
def test_a_party_gets_away_only_if_one_of_it_has_fled(hit, state, title):
    assert title in hit(f"set Ann state {state}", "flee --party")


def test_gold_that_the_party_ran_from_is_not_looted_until_it_comes_back(hit):
    hit("set Snik state dead")
    assert "Left in room 1: 60 gold" in hit("flee --party")
    assert "just left" in hit("room show 1")
    assert "room enter 1" in hit.refused("loot")
    assert "loots 60 gold" in hit("room enter 1", "loot")


def test_a_followers_half_of_the_haul_is_reported():
    hit = Shell()
    hit("new --game pool", "add Ann --class Fighty", "add Hob --follower --share half", "loot 30")
    said = hit("leave")
    assert "+20 gold and XP each" in said and "Hob: +10 gold" in said
