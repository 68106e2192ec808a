"""What players are told, and what they never are."""

import json
import re

import pytest

from hitdice.core.live import LiveCampaign
from hitdice.core.players.live import LiveView
from hitdice.core.session import Target
from hitdice.core.views import Views
from hitdice.web.templates import render
from hitdice_rules.game import load_game
from tests.rigs.command_line import Shell
from tests.rigs.web_server import SECRETS


def scene(foe_dice=True):
    with LiveCampaign(Target().path, offline=True) as live:
        return LiveView(live, foe_dice).scene()


def view(foe_dice=True):
    return scene(foe_dice).as_json()


def everything(foe_dice=True):
    """The JSON, and the page."""
    seen = scene(foe_dice)
    return json.dumps(seen.as_json()) + render("screen.html", hosts=[], device=None, scene=seen)


def titles():
    return [action["title"] for action in view()["actions"]]


@pytest.fixture
def pool():
    hit = Shell()
    hit("new --game pool", "add Brand --class Fighty --level 2", "add Mira --class Spelly")
    return hit


@pytest.fixture
def step():
    hit = Shell()
    hit("new --game step", "add Brand --die d10", "add Mira --die d8")
    return hit


def stock(hit, folder, game):
    monster = {"pool": ("Goblins", "Dragon"), "step": ("Goblin Guards", "Werewolf")}[game]
    text = SECRETS.replace("Goblins", monster[0]).replace("Werewolf", monster[1])
    (folder / "rooms.toml").write_text(text)
    hit(["room", "load", str(folder / "rooms.toml")])
    return monster[1]


@pytest.mark.parametrize("game", ["pool", "step"])
def test_nothing_of_the_dms_is_sent(game, request, tmp_path):
    hit = request.getfixturevalue(game)
    lurker = stock(hit, tmp_path, game)
    secrets = ["73121", "73,121", "88442", "55331", "55,331", "Zugzwang", "butler", "Xanadu"]
    secrets += [lurker, "Wandering", "Nothing comes", "stocked", "chance", ".hitdice"]
    lines = ["room enter 1 --dice 2", "room trap Brand", "flee --party"]
    lines += ["room wander --dice 1", "room enter 3", "room restock 1", "undo", "redo"]
    for line in lines:
        hit(line)
        sent = everything()
        assert [secret for secret in secrets if secret in sent] == [], line
    assert view()["room"] == "Pantry" and "Room 3: Pantry" in titles()


def test_a_room_entered_by_mistake_is_gone_once_undone(pool, tmp_path):
    stock(pool, tmp_path, "pool")
    pool("room enter 2")
    assert titles()[0] == "Room 2: Xanadu. Dragon appears"
    pool("undo")
    assert not re.search("Xanadu|Dragon", everything())


def test_a_foe_in_disguise_keeps_it(pool):
    pool("foe Mummy --name Beggar --count 2")
    assert titles()[0] == "Beggar 1 and Beggar 2 appear"
    assert not re.search("Mummy|undead", everything())


def test_foes_can_be_only_unhurt_or_wounded(pool):
    pool("foe Dragon", "foe Goblin", "attack Brand Dragon --dice 10,10,1,1,1,1,1,2")
    assert "6d12" not in everything() and re.search("5d12.*5 of 6", everything(), re.S)
    assert not re.search(r'd12|of 6|"sides": 12|1d6', everything(foe_dice=False))
    hidden = view(foe_dice=False)
    assert [(foe["name"], foe["wounded"], "dice" in foe) for foe in hidden["foes"]] == [
        ("Dragon", True, False),
        ("Goblin", False, False),
    ]
    assert [len(roll["dice"]) for roll in hidden["last_roll"]["rolls"]] == [2, 0]


def test_a_step_foes_die_stays_hidden_as_it_shrinks(step):
    step("set Mira die d12", "foe Werewolf", "attack Brand Werewolf --dice 1")
    assert "d8 \\u2192 d6" in everything()
    assert not re.search(r'd6\b|"sides": 8', everything(foe_dice=False).split("<!DOCTYPE")[0])
    assert view()["last_roll"]["reason"].startswith("Hurt on 1–3")


def test_the_party_has_hit_dice_and_fireballs_and_a_turn(pool):
    pool("foe Dragon", "fireball Mira Dragon --dice 1,9,9,9,9,9,9", "harm Brand")
    seen = view()
    brand, mira = seen["party"]
    assert (brand["dice"], brand["left"], brand["whole"]) == ("1d10", 1, 2)
    assert mira["supplies"] == [{"name": "fireball", "left": 1, "whole": 2, "sign": "flame"}]
    assert seen["turn"]["words"] == f"{pool.json('status')['next'].split()[-2]}’s turn"
    assert seen["last_roll"]["title"] == "Mira casts fireball at Dragon"
    assert [one["score"] for one in seen["standings"]] == ["2000 XP", "0 XP"]


def test_each_moment_is_marked(pool):
    def moments():
        return [moment["kind"] for moment in view()["actions"][0]["moments"]]

    pool("set Mira xp 1999", "foe Goblin", "attack Brand Goblin --dice 9,9,1")
    assert moments() == ["kill", "level", "victory"]
    pool("set Mira xp 5000")
    assert moments() == ["level", "title"] and titles()[0] == "Mira reaches level 3"
    pool("harm Brand 2")
    assert moments() == ["death"]


def test_a_free_roll_is_drawn_with_its_marks(pool):
    pool("roll 3d10>=8dl1 --dice 9,2,5")
    (roll,) = view(foe_dice=False)["last_roll"]["rolls"]
    marks = [(die["face"], die["mark"]) for die in roll["dice"]]
    assert marks == [(9, "success"), (2, "dropped"), (5, "")]


@pytest.mark.parametrize("name", ["pool", "step"])
def test_a_games_public_verbs_are_its_own(name):
    game = load_game(name)
    views = Views.of(game)
    assert [
        verb
        for verb in (*views.public_verbs, *views.party_verbs, *views.turn_words)
        if not game.find(verb)
    ] == []


def centre():
    current = scene().current
    return current and " | ".join([current.title, current.verdict, *current.details])


def test_an_amended_death_and_a_dropped_room_are_gone(pool, tmp_path):
    stock(pool, tmp_path, "pool")
    with LiveCampaign(Target().path, offline=True) as live:
        running = LiveView(live)
        pool("foe Orc", "attack Orc Mira --dice 8,1")
        assert running.scene().current.verdict == "DEAD"
        pool("amend 4 --dice 1,4", "harm Orc", "room enter 2")
        assert "Xanadu" in repr(running.scene())
        pool("amend 7 --drop")
        assert running.scene() == scene()
    assert not re.search("DEAD|Mira dies|Xanadu|Dragon", everything())


def test_after_a_rename_the_old_name_is_gone(pool):
    pool("foe Vampire", "attack Brand Vampire", "rename Vampire 'Old Beggar'", "rename Mira Myra")
    assert not re.search("Vampire|Mira", everything())
    assert titles()[:3] == [
        "Brand attacks Old Beggar",
        "Old Beggar appears",
        "Myra the Spelly joins",
    ]


def test_a_room_keeps_the_name_under_which_it_was_entered(pool):
    pool("room add 1 Hall", "room enter 1", "room edit 1 --name Xanadu")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hitdice.core.players.feed.FEED_RECORDS", 1)
        pool("roll d6", "roll d6")
        assert view()["room"] == "Hall" and "Xanadu" not in everything()


@pytest.mark.parametrize(("answer", "shown"), [("", "sunders the shield"), ("--no", "d10 → d8")])
def test_a_shields_choice_gives_way_to_its_outcome(step, answer, shown):
    step("equip Brand Shield", "foe Werewolf", "attack Werewolf Brand --with Bite --dice 1")
    assert scene().turn.words == "Brand may sunder the shield"
    step(f"sunder Brand {answer}")
    assert shown in centre() and "may sunder" not in everything()


@pytest.mark.parametrize("line", ["day", "flee --party", "set Mira level 3", "remove Dragon"])
def test_the_last_fireball_is_old_news_once_things_move_on(pool, line):
    pool("foe Dragon", *["fireball Mira Dragon --dice 1,9,9,9,9,9,9"] * 2, "set Dragon gold 5")
    assert "No fireballs left" in centre()
    pool(line)
    assert "fireball" not in (centre() or "")


def test_a_death_leaves_the_centre_when_the_dm_sets_it_aside(pool):
    pool("foe Orc", "attack Orc Mira --dice 8,1", "set Mira state up")
    assert centre().startswith("Mira lives again")


def test_a_fight_is_told_from_its_round_to_where_the_party_is_afterwards(pool):
    def page():
        now = re.search('<section id="now".*?</section>', everything(), re.S)[0]
        return " ".join(re.sub("<svg.*?</svg>|<[^>]*>", " ", now).split())

    pool("room add 1 Hall --foe Orc --treasure 9", "room enter 1")
    assert (
        page() == "Round 1 2 against 1 Room 1: Hall. Orc appears" and "round 1" in view()["facts"]
    )
    pool("flee --party")
    assert page() == "The party is outside Hall The party flees"
    pool("room enter 1", "attack Brand Orc --dice 9,9,1")
    assert page().startswith("The party wins Brand attacks Orc")
    pool("end")
    assert page() == "The party is in Hall Haul: 9 gold The fight is won"
    pool("foe Orc", "harm Brand 2", "harm Mira")
    assert page().startswith("The party is beaten")


def test_with_hidden_dice_no_face_or_total_gives_a_foes_die_away(step):
    step("foe 'Iron Golem' --count 2", "equip Mira Firebomb", "attack Brand 'Golem 1' --dice 9")
    step("attack Mira 'Golem 1' 'Golem 2' --with Firebomb --dice 9,9")
    blast, blow = scene(foe_dice=False).actions[:2]
    assert (blow.score, blow.verdict) == ("", "SAFE")
    assert blast.results == [("Iron Golem 1", "SAFE"), ("Iron Golem 2", "SAFE")]
    assert not re.search(r"\b9\b", repr([blast, blow])) and "9" in scene().actions[1].score


def test_with_hidden_dice_a_pool_foes_total_is_hidden_too(pool):
    pool("foe Dragon", "attack Brand Dragon --bonus +1 --dice 1,2,12,12,12,12,12,12")
    assert scene(foe_dice=False).current.score == "4 vs ?"
    assert "72" not in repr(scene(foe_dice=False).current)


def test_a_wounded_step_character_has_one_die_and_no_rest_in_a_fight(step):
    step("foe Werewolf", "attack Werewolf Brand --with Bite --dice 1")
    brand = scene().party[0]
    assert (brand.dice, brand.rank) == ("d8", "Hit Die d8 of d10")
    assert "May take a short rest" not in brand.card
    step("harm Werewolf 5")
    assert "May take a short rest" in scene().party[0].card


def test_it_uses_words_and_not_notation_or_menu_labels(step):
    step("roll 4d6dl1 Strength")
    assert titles()[0] == "Roll 4d6 drop lowest Strength"
    step("foe Guard --count 2")
    assert scene().turn.words == "The foes choose their attacks"
    step("declare --again", "resolve --dice 8,8,4,4")
    assert scene().turn.words == "What does everyone do?"


def test_a_foe_that_joins_the_party_wins_it_the_fight_and_keeps_its_dice_hidden(pool):
    pool("foe Vampire --name Beggar", "set Beggar side party")
    assert "The party wins!" in centre()
    pool("foe Kobold", "attack Beggar Kobold")
    assert "5d10" in everything() and "5d10" not in everything(foe_dice=False)
    assert [roll.dice for roll in scene(foe_dice=False).current.rolls] == [[], []]
