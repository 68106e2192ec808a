"""A merge says when an action has another effect, and lets no event happen twice."""

import pytest

from hitdice.campaign.store import LAPTOP_UNDO_DEPTH
from hitdice.rerun.effects import changes_between, describe_effects, effects
from hitdice_rules.game import load_game
from hitdice_rules.ledger import Ledger
from hitdice_rules.story import tell
from tests.rigs.random_play import RandomPlayer, random_ledger
from tests.rigs.simulated_link.ends import assert_in_step, pair


@pytest.fixture
def ends(tmp_path):
    return pair(tmp_path)


def test_harm_that_now_kills_is_reported(ends):
    table, laptop = ends
    table.do("add", "Holy", "Ann", 3)
    laptop.sync(table)
    laptop.do("harm", "@Ann", 1)
    table.do("harm", "@Ann", 2)
    assert laptop.sync(table).sentences() == [
        '"Ann is harmed" now has another effect: Ann dies. It was: Ann: 2 of 3 HD.'
    ]


def test_a_step_down_from_another_size_is_reported(tmp_path):
    table, laptop = pair(tmp_path, "step")
    for end in (laptop, table):
        end.do("harm", "@Brand")
    [sentence] = laptop.sync(table).sentences()
    assert sentence.endswith("effect: Brand: d6 → d4! It was: Brand: d8 → d6.")


def test_other_shares_of_the_haul_are_reported(ends):
    table, laptop = ends
    table.do("loot", 90)
    laptop.sync(table)
    laptop.do("leave")
    table.do("add")
    [sentence] = laptop.sync(table).sentences()
    assert "+30 gold and XP each; Out of play: Owlbear. It was: +45 gold and XP each" in sentence


def test_the_same_share_for_somebody_else_is_reported(ends):
    table, laptop = ends
    table.do("loot", 90)
    laptop.sync(table)
    laptop.do("leave")
    table.do("add")
    table.do("absent", "@Mira")
    [sentence] = laptop.sync(table).sentences()
    assert "Pip's gold +45; Pip's xp +45. It was: Mira's gold +45; Mira's xp +45" in sentence


def test_a_number_set_over_the_tables_change_is_reported(ends):
    table, laptop = ends
    laptop.do("set", "@Brand", "gold", 200)
    table.do("set", "@Brand", "gold", 50)
    [sentence] = laptop.sync(table).sentences()
    assert "Brand's gold 50 → 200. It was: Brand's gold 0 → 200" in sentence


def test_the_same_gain_on_top_of_another_is_no_news(ends):
    table, laptop = ends
    laptop.do("loot", 10)
    table.do("loot", 25)
    assert (laptop.sync(table).sentences(), table.ledger.table.haul) == ([], 35)


def test_the_house_rule_for_xp_is_not_taken_for_an_amount(ends):
    table, laptop = ends
    laptop.do("rule", "xp", "spend")
    table.do("roll")
    assert (laptop.sync(table).sentences(), table.ledger.table.xp) == ([], "spend")


@pytest.mark.parametrize("game", ["pool", "step"])
def test_the_effects_of_every_action_can_be_put_in_words(game):
    untried = {action.verb for action in load_game(game).actions}
    for seed in range(20):
        ledger = random_ledger(game, seed)
        for record in RandomPlayer(ledger, seed, wrong=0).play(400):
            story = tell(record, ledger.table)
            assert describe_effects(effects(story), story)
            untried.discard(story.verb)
    assert not untried


@pytest.fixture
def in_the_vault(ends):
    table, laptop = ends
    table.do("end")
    table.do("enter", 3, "Vault", [["Kobold", 1]], 100)
    table.do("harm", "@Kobold")
    laptop.sync(table)
    return table, laptop


@pytest.mark.parametrize(
    ("theirs", "ours", "haul", "set_aside"),
    [
        ([("loot",)], ("loot",), 100, 1),
        ([("end",)], ("loot",), 100, 1),
        ([("loot",)], ("end",), 100, 1),
        ([("loot", 80)], ("loot",), 80, 1),
        ([("loot", 30)], ("loot", 30), 30, 1),
        ([("enter", 4, "Next", [], 100)], ("loot",), 0, 1),
        ([("loot", 30)], ("loot", 70), 100, 0),
        ([("loot",), ("undo",)], ("loot",), 100, 0),
    ],
)
def test_a_rooms_treasure_is_taken_once(in_the_vault, theirs, ours, haul, set_aside):
    table, laptop = in_the_vault
    laptop.do(*ours)
    for move in theirs:
        table.do(*move)
    assert len(laptop.sync(table).set_aside) == set_aside
    assert table.ledger.table.haul == haul
    assert_in_step(table, laptop)


def test_a_room_entered_on_both_ends_keeps_its_treasure(in_the_vault):
    table, laptop = in_the_vault
    for end in (laptop, table):
        end.do("enter", 4, "Next", [], 60)
    assert [action.reason for action in laptop.sync(table).set_aside] == [
        "The party entered room 4 on the board too"
    ]
    assert table.ledger.table.treasure == 60


def test_equal_loot_outside_any_room_counts_twice_with_a_warning(ends):
    table, laptop = ends
    for end in (laptop, table):
        end.do("loot", 50)
    assert "Both ends looted 50 gold" in laptop.sync(table).notes[0]
    assert table.ledger.table.haul == 100


@pytest.mark.parametrize("closing", [("sunder", "@Brand", "no"), ("undo",)])
@pytest.mark.parametrize(
    "rolls", [0, LAPTOP_UNDO_DEPTH], ids=["at once", "beyond the reach of undo"]
)
def test_an_old_answer_is_not_given_to_a_new_choice_that_looks_the_same(tmp_path, closing, rolls):
    table, laptop = pair(tmp_path, "step")
    table.do("equip", "@Brand", "Shield")
    table.do("attack", "@Goblin Guard", None, "@Brand", faces=[1])
    laptop.sync(table)
    for _ in range(rolls):
        laptop.do("roll")
    laptop.do("sunder", "@Brand", "yes")
    table.do(*closing)
    table.do("attack", "@Goblin Guard", None, "@Brand", faces=[1])
    [aside] = laptop.sync(table).set_aside
    assert (aside.title, aside.reason[-30:]) == (
        "Brand sunders the shield",
        "a different choice is open now",
    )
    assert table.ledger.game.choice(table.ledger.table)[0] == "shield"


def test_an_answer_goes_to_its_choice_when_the_table_has_opened_that_again(tmp_path):
    table, laptop = pair(tmp_path, "step")
    table.do("equip", "@Brand", "Shield")
    table.do("attack", "@Goblin Guard", None, "@Brand", faces=[1])
    laptop.sync(table)
    laptop.do("sunder", "@Brand", "yes")
    for move in (("undo",), ("redo",), ("sunder", "@Brand", "no"), ("undo",)):
        table.do(*move)
    assert laptop.sync(table).set_aside == []
    assert not table.ledger.table.choices


def test_an_answer_follows_its_own_hit_through_a_merge(tmp_path):
    table, laptop = pair(tmp_path, "step")
    laptop.do("equip", "@Brand", "Shield")
    laptop.do("attack", "@Goblin Guard", None, "@Brand", faces=[1])
    laptop.do("sunder", "@Brand", "yes")
    table.do("roll")
    assert laptop.sync(table).sentences() == []
    assert_in_step(table, laptop)


@pytest.mark.parametrize(
    ("goal", "count"),
    [("1-2 2-3 3-4 4>1 ", 0), ("2-3 3-4 4>1 1-2 ", 2), ("1-2 11-12 12-13 4>1 ", 4), ("", 4)],
)
def test_the_changes_between_two_tables_have_only_the_doors_that_differ(goal, count):
    table = Ledger.start("pool", "test").table
    wanted = table.copy()
    table.opened, wanted.opened = "1-2 2-3 3-4 4>1 ", goal
    changes = changes_between(table, wanted)
    table.apply(changes)
    assert (table.opened, len(changes) // 4) == (goal, count)
