import random
from functools import partial

import pytest

from hitdice.campaign.library import Library, Room, WanderingTable
from hitdice.core.live import Scene
from hitdice.core.phrases import Phrases
from hitdice.core.questions import faces_question
from hitdice.core.rooms import action_to_enter
from hitdice.tui import lines, menus
from hitdice.tui.prompt import matches
from hitdice_rules.dice import Dice, Generator, NeedFaces
from hitdice_rules.ledger import Ledger
from hitdice_rules.refusal import Refused
from hitdice_rules.table import PARTY
from tests.rigs.random_play import RandomPlayer


def sample(game):
    ledger = Ledger.start(game, "test", advanced=True)
    for verb, args in Phrases.of(ledger.game).demo_actions:
        ledger.append(ledger.perform(verb, args, Dice()))
    library = Library()
    monster = ledger.game.bestiary[0][0]
    library.rooms[1] = Room(1, "Hall", [[monster, [1, 4]]], 20, [["Darts", "harm", [1]]], [])
    library.wandering[None] = WanderingTable([[monster, 1], []])
    return Scene(ledger, library, [], 0)


def answer(menu, *typed):
    """Type each answer and press Enter. Gives the deed, or the question that comes next."""
    asking = menu()
    try:
        question = next(asking)
        for text in typed:
            choice = matches(question, text)[0]
            assert not choice.refusal
            question = asking.send(choice.value)
    except StopIteration as finished:
        return finished.value
    return question


def offered(question):
    return question.choices or matches(question, "Rain")


def wander_through(asking, pick):
    try:
        question = next(asking)
        while open_now := [choice for choice in offered(question) if not choice.refusal]:
            question = asking.send(pick(open_now).value)
    except StopIteration as finished:
        return finished.value
    raise Refused("every choice is refused")


@pytest.mark.parametrize("game", ["pool", "step"])
def test_every_action_can_be_taken_from_the_menu(game):
    scene = sample(game)
    ledger, pick = scene.ledger, random.Random(1).choice
    # A free roll from the laptop is an `expression`; `roll` is the device's own.
    missing = {action.verb for action in scene.game.actions} - {"roll"}
    player, tried = RandomPlayer(ledger, 1), set()
    for _ in player.play(20_000):
        for entry in next(menus.all_actions_menu(scene)).choices:
            if entry.refusal or (entry.label in tried and entry.label != "Rooms"):
                continue
            try:
                deed = wander_through(entry.value(), pick)
                dice, args = Dice(Generator(b"")), deed.args
                if deed.free_rolls:
                    [roll] = deed.with_next_roll(dice).rolled
                    dice, args = roll.dice(), roll.arguments()
                ledger.perform(deed.verb, args, dice)
            except NeedFaces:
                pass
            except Refused:
                continue
            tried.add(entry.label)
            missing.discard(deed.verb)
        if not missing:
            break
    assert not missing


@pytest.mark.parametrize("game", ["pool", "step"])
def test_every_state_has_a_suggestion_in_words(game):
    scene = sample(game)
    for _ in RandomPlayer(scene.ledger, 2).play(500):
        words, _menu = menus.suggestion(scene)
        assert words and "None" not in words and "[" not in words


def test_a_target_list_has_enemies_first_with_the_chance_to_hit():
    scene = sample("pool")
    question = answer(partial(menus.all_actions_menu, scene), "attack", "brand")
    assert question.choices[0][::2] == ("Orc Chief", "2d10  47% to hit")
    assert question.default == question.choices[0].value


def test_a_refused_action_is_listed_with_its_reason_and_an_unfit_one_is_not():
    scene = sample("pool")
    brand, mira = scene.table.creatures[:2]
    mira.cast = 4

    def refusals(creature):
        return {c.label: c.refusal for c in next(menus.creature_menu(scene, creature)).choices}

    assert refusals(mira)["Fireball"] == "No fireballs left today"
    assert "Fireball" not in refusals(brand)


@pytest.mark.parametrize(
    ("field", "typed", "value"), [("xp", "200/3", [200, 3]), ("die", "D7", 7), ("hd", " 1 ", 1)]
)
def test_numbers_can_be_typed(field, typed, value):
    deed = answer(partial(menus.all_actions_menu, sample("pool")), "set by", "mira", field, typed)
    assert deed.args[1:] == [field, value, None]


@pytest.mark.parametrize(
    ("typed", "value", "change"), [("-1", 1, -1), ("+0", 2, 0), ("0", 0, None)]
)
def test_a_sign_counts_from_the_present_value(typed, value, change):
    deed = answer(partial(menus.all_actions_menu, sample("pool")), "set by", "mira", "hd", typed)
    assert deed.args[1:] == ["hd", value, change]


@pytest.mark.parametrize("typed", ["3", "+1", "-3", "two", "1.5", "1/2", "9" * 300])
def test_a_number_that_the_rules_refuse_cannot_be_chosen(typed):
    question = answer(partial(menus.all_actions_menu, sample("pool")), "set by", "mira", "hd")
    assert matches(question, typed)[0].refusal.endswith("must be from 0 to 2")


def test_several_attacks_take_a_target_each():
    scene = sample("step")
    brand, mira, _, werewolf = scene.table.creatures[:4]
    menu = partial(menus.creature_menu, scene, werewolf)
    deed = answer(menu, "declare", "all", "mira", "brand", "mira")
    assert deed.args[:3] == [werewolf.id, "All attacks", [mira.id, brand.id, mira.id]]


def test_a_rooms_waiting_creatures_and_items_are_in_its_menu_and_its_panel():
    scene = sample("pool")
    beggar = ["Vampire", 1, 0, "Old Beggar"]
    scene.library.rooms[1] = Room(1, "", [], 0, [], [], [[0, "stuck"]], ["Idol"], [beggar])
    for verb, args in (("retreat", []), action_to_enter(scene.library, scene.table, 1)):
        scene.ledger.append(scene.ledger.perform(verb, args, Dice()))
    rooms = partial(menus.rooms, scene)
    assert answer(rooms, "reveal")[:2] == ("reveal", [1, [beggar]])
    assert answer(rooms, "take", "brand")[:2] == ("take", [scene.table.creatures[0].id, "Idol"])
    assert answer(rooms, "outside")[:2] == ("leave", [[1]])
    assert lines.room_notes(scene).plain.split("\n") == [
        "Waiting: Vampire as Old Beggar",
        "To outside: open",
        "Item: Idol",
    ]


def test_a_rooms_trap_can_be_sprung_on_anyone_in_it():
    scene = sample("pool")
    scene.table.room, brand = 1, scene.table.creatures[0]
    assert answer(partial(menus.creature_menu, scene, brand), "darts")[:2] == (
        "harm",
        [brand.id, 1, None],
    )


@pytest.mark.parametrize(
    ("typed", "faces"),
    [("7 3", [7, 3]), ("7,10,", [7, 10]), ("7", None), ("7 11", None), ("x", None)],
)
def test_real_dice_need_one_possible_face_each(typed, faces):
    choice = matches(faces_question(2, 10, "Brand"), typed)[0]
    assert (choice.value, bool(choice.refusal)) == (faces, faces is None)


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_lost_fight_must_end_before_a_hero_is_replaced(game):
    scene = sample(game)
    ledger = scene.ledger
    for player in scene.table.side(PARTY):
        ledger.append(ledger.perform("set", [player.id, "state", "dead"], Dice()))

    def refusal():
        choices = next(menus.creature_menu(scene, scene.table.creatures[0])).choices
        return next(one.refusal for one in choices if one.label == "New character")

    assert refusal() == "End the lost fight first"
    ledger.append(ledger.perform("end", [], Dice()))
    assert refusal() == ""
