"""The step game, played by commands."""

import pytest

from hitdice.campaign.library import Library
from hitdice.campaign.paths import campaign_path
from hitdice.campaign.store import Campaign


@pytest.fixture
def declared(step):
    step("foe Werewolf", "declare Werewolf Pip", "declare Odo Werewolf", "declare Pip --move")
    return step


def test_an_attack_shows_how_its_range_was_made_up(step):
    step("equip Pip Helmet", "foe Werewolf")
    assert "3 +2 bite −1 helmet = 1–4" in step("attack Werewolf Pip --with bite --dice 4")
    assert step["Pip"]["die"] == 6


@pytest.mark.parametrize(
    ("options", "die"),
    [
        ("--dice 3", 8),
        ("--threat +1 --dice 3", 6),
        ("--threat -1 --dice 2", 8),
        ("--threat=−1 --dice 2", 8),
        ("--target-roll advantage --dice 1,7", 8),
        ("--target-roll disadvantage --dice 1,7", 6),
    ],
)
def test_the_situation_changes_a_roll(step, options, die):
    step("foe 'Goblin Guard'", f"attack goblin Pip {options}")
    assert step["Pip"]["die"] == die


def test_resolve_plays_the_whole_round_against_the_shrinking_die(declared):
    status = declared.json("resolve --dice 5,4,4,8")
    assert [action["rolls"][0]["die"] for action in status["actions"]] == [8, 6, 4, 8]
    assert (status["round"], declared["Pip"]["state"]) == (2, "down")
    assert declared["Pip"]["fate"] == "bleeding out in an hour"


@pytest.mark.parametrize("faces", ["5,4,4", "5,4,4,8,1", "5,4,5,8"])
def test_a_round_with_wrong_faces_is_refused_whole(declared, faces):
    declared.refused(f"resolve --dice {faces}")


def test_resolve_one_takes_one_attack(declared):
    status = declared.json("resolve --one --dice 8")
    assert (len(status["actions"]), status["resolving"]) == (1, True)


def test_a_situation_can_be_given_when_resolving(declared):
    assert "HIT" in declared("resolve --one --threat 2 --dice 7")


def test_a_terminal_is_asked_for_the_dice_that_follow(declared):
    ran = declared.run("resolve --dice 5", typed="6\n6\n8\n")
    assert ran.status == 0
    assert "Pip's 1d6 against Werewolf's Claw:" in ran.err


def test_what_was_shown_before_a_question_is_already_saved(declared):
    ran = declared.run("resolve --dice ask", typed="5\n")
    assert (ran.status, "d8 → d6" in ran.out, declared["Pip"]["die"]) == (1, True, 6)


def test_a_script_with_a_real_dice_player_loses_no_half_round(declared):
    declared("set Werewolf real_dice yes", "declare Werewolf Pip --with Claw")
    assert "Werewolf rolls real dice" in declared.refused("resolve")


@pytest.mark.parametrize(
    ("answer", "die", "items"), [("", 10, ["+1 Sword"]), ("--no", 8, ["+1 Sword", "Shield"])]
)
def test_resolve_pauses_at_a_shield(declared, answer, die, items):
    declared("declare Werewolf Odo --with Bite")
    status = declared.json("resolve --dice 1")
    assert status["pending"] == {"kind": "shield", "creature": "Odo"}
    assert "Odo may sunder the shield" in declared("status")
    assert "`hitdice sunder Odo --no`" in declared.refused("resolve")
    assert declared.json(f"sunder Odo {answer}")["pending"] is None
    assert (declared["Odo"]["die"], declared["Odo"]["items"]) == (die, items)
    assert declared.json("resolve --dice 8")["round"] == 2


def test_declare_again_repeats_last_round(declared):
    before = [one["declared"] for one in declared.creatures().values()]
    declared("resolve --dice 8,8,8,8", "declare --again")
    assert [one["declared"] for one in declared.creatures().values()] == before


def test_a_declared_situation_is_shown_and_then_applied(declared):
    line = "declare Werewolf Pip --with Bite --threat -1 --target-roll adv"
    assert "Threat −1, target rolls with advantage" in declared(line)
    assert "Bite → Pip" in declared("status") and "threat −1" in declared("status")
    assert "5, SAFE" in declared("resolve --one --dice 1,5")


def test_a_target_after_a_move_means_an_attack(declared):
    declared("resolve --dice 8,8,8,8", "declare Pip Werewolf")
    assert declared["Pip"]["declared"]["with"] == "Crossbow"
    declared("resolve --dice 8")
    assert "slow" in declared.refused("declare Pip Werewolf")
    assert "takes no targets" in declared.refused("declare Pip Werewolf --move")


def test_a_blast_takes_several_targets_with_or_without_quotes(step):
    step("equip Pip Firebomb", "foe goblin -n 2")
    step("attack Pip goblin guard 1 --with firebomb gob2 --dice 1,2")
    assert [one["state"] for one in step.creatures().values()] == ["up", "up", "down", "down"]
    assert step["Pip"]["items"] == ["Crossbow"]


@pytest.mark.parametrize(
    ("lines", "state"),
    [
        (["morale Toad --dice 4 --flee"], "up"),
        (["morale Toad --dice 3 --flee"], "fled"),
        (["morale Toad --dice 3", "surrender Toad"], "surrendered"),
        (["morale Toad --dice 3", "morale Toad --surrender"], "surrendered"),
    ],
)
def test_the_dm_picks_what_broken_morale_means(step, lines, state):
    step("foe toad", *lines)
    assert (step["Giant Toad"]["state"], step.json("status")["pending"]) == (state, None)


def test_a_hungry_player_does_not_heal_overnight(step):
    step("harm Odo 2", "harm Pip", "day --hungry Pip --dice 4")
    assert (step["Odo"]["die"], step["Pip"]["die"]) == (10, 6)


def test_a_player_chooses_which_of_three_dice_heals(step):
    step("set three_dice on", "harm Pip", "risk Pip --die will --dice 1", "day --heal Pip=will")
    assert (step["Pip"]["die"], step["Pip"]["will"]) == (6, 8)


def test_a_harmless_risk_does_not_step_down(step):
    assert "FAILED" in step("risk Pip --threat 2 --no-harm --dice 5")
    assert step["Pip"]["die"] == 8


def test_several_items_are_taken_all_or_none(step):
    assert "does not go with" in step.refused("equip Pip Helmet 'Great Axe' Shield")
    step("equip Pip great axe", "equip Pip Halberd --modifier 2 --wield")
    assert step["Pip"]["items"] == ["Halberd", "Crossbow", "Great Axe"]


def test_silver_is_set_and_not_toggled(step):
    step("equip Pip --silver", "equip Pip Crossbow --silver", "foe Werewolf")
    assert "HIT" in step("attack Pip Werewolf --dice 8,1")
    step("equip Pip --no-silver")
    assert "Too many faces" in step.refused("attack Pip Werewolf --dice 6,1")


def test_a_custom_foe_takes_negative_numbers_and_a_bare_die(step):
    step("foe --name Ogre --die 10 --armour -1 --item sword --count 2")
    assert [step["Ogre 2"][key] for key in ("die", "armour", "items")] == [10, -1, ["+1 Sword"]]


def test_homebrew_monsters_and_items_are_found_by_name(step):
    library = Library()
    library.put_item(["Rúnblade", "weapon", 3, []])
    library.put_monster(["Bog Hag", 6, -1, [["Curse", "attack", 1, []]], []])
    with Campaign.open(campaign_path(None)) as campaign:
        campaign.set_library(library.lines())
    step("foe bog", "add Wren --item runblade")
    assert (step["Bog Hag"]["items"], step["Wren"]["items"]) == (["Curse"], ["Rúnblade"])
    listed = step.json("bestiary")
    own = [one["name"] for one in listed["monsters"] + listed["items"] if one["homebrew"]]
    assert own == ["Bog Hag", "Rúnblade"]


def test_clearing_no_particular_condition_clears_them_all(step):
    step("condition Pip on fire", "condition Pip prone")
    assert "on fire, prone" in step("status")
    step("condition Pip --clear")
    assert step["Pip"]["conditions"] == []
    assert "no condition" in step.refused("condition Pip --clear")


def test_a_flight_under_declared_attacks_is_told_once(step):
    step("foe Toad", "declare Toad Pip")
    told = step("flee --party --dice 8")
    assert told.count("The party flees") == 1 and "is back" not in told


def test_a_trap_for_the_will_catches_a_follower_by_its_hit_die(step):
    step("set three_dice on", "add Hob --follower --die d6")
    step(
        "room add 1 --trap 'Dread: will risk +1'", "room enter 1", "room trap --party --dice 1,8,1"
    )
    assert (step["Odo"]["will"], step["Pip"]["will"], step["Hob"]["die"]) == (6, 8, 4)
    step("room trap Hob --dice 1")
    assert step["Hob"]["state"] == "down"


def test_the_recap_counts_gold_only_once_it_is_looted(step):
    step("room add 1 Gate --foe 'Goblin Guard' --treasure 34", "room enter 1", "harm Goblin", "end")
    assert "gold" not in step.json("recap")["text"]
    step("loot")
    assert "no gold to take" in step.refused("loot", 2)
    assert step.json("recap")["text"].count("34 gold") == 1
