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
