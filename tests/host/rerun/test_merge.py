"""Both ends have moved: the table wins, and the laptop's actions follow if they still fit."""

import shutil

import pytest

from hitdice.campaign import history, shelf
from hitdice.errors import Problem
from hitdice_rules.dice import Dice
from tests.rigs.simulated_link.ends import Laptop, assert_in_step, pair


@pytest.fixture
def ends(tmp_path):
    return pair(tmp_path)


def reasons(report):
    return [(action.title, action.reason) for action in report.set_aside]


def test_offline_edits_reach_the_board(ends):
    table, laptop = ends
    laptop.do("foe", "Goblin")
    report = laptop.sync(table)
    assert (report.pulled, report.pushed, report.sentences()) == (0, 1, [])
    assert table.shown == ["Goblin appears"]
    assert_in_step(table, laptop)


def test_a_pending_action_follows_the_tables_with_its_id_faces_and_time(ends):
    table, laptop = ends
    mine = laptop.do("attack", "@Mira", "@Owlbear", faces=[4, 1, 1, 1]).record
    laptop.read(lambda c: c.database.run("UPDATE records SET time = 7 WHERE number = 4"))
    table.do("foe", "Goblin")
    laptop.sync(table)
    merged = table.journal.fetch(5)
    assert (merged.id, merged.rolls) == (mine.id, mine.rolls)
    assert laptop.read(lambda c: next(history.backwards(c)).time) == 7
    assert_in_step(table, laptop)


def test_a_new_creature_keeps_its_id_so_later_actions_find_it(ends):
    table, laptop = ends
    laptop.do("foe", "Goblin")
    laptop.do("rename", "@Goblin", "Snag")
    table.do("add")
    assert laptop.sync(table).set_aside == []
    assert laptop.names() == ["Brand", "Mira", "Pip", "Owlbear", "Snag"]
    assert_in_step(table, laptop)


def test_an_action_that_now_calls_for_other_dice_is_set_aside_and_kept(ends):
    table, laptop = ends
    mine = laptop.do("attack", "@Mira", "@Owlbear", faces=[4, 1, 1, 1]).record
    laptop.do("foe", "Goblin")
    table.do("attack", "@Brand", "@Owlbear", faces=[10, 1, 1, 1])
    report = laptop.sync(table)
    assert report.sentences() == [
        "Set aside: Mira attacks Owlbear. It now calls for 2d8, not the dice that were rolled."
    ]
    assert [action.record.line for action in laptop.set_aside()] == [mine.line]
    assert "Goblin" in laptop.names()
    assert_in_step(table, laptop)
    assert laptop.sync(table).set_aside == []


def test_what_depends_on_an_action_is_set_aside_with_it(ends):
    table, laptop = ends
    laptop.do("foe", "Goblin", 20)
    laptop.do("rename", "@Goblin 3", "Snag")
    laptop.do("undo")
    table.do("foe", "Orc", 10)
    assert reasons(laptop.sync(table)) == [
        ("20 × Goblin appear", "The limit is 24 foes in a fight"),
        ("Goblin 3 is now Snag", 'It depends on "20 × Goblin appear", which was set aside'),
        (
            "Undone: Goblin 3 is now Snag",
            'It depends on "Goblin 3 is now Snag", which was set aside',
        ),
    ]
    assert_in_step(table, laptop)


def test_ending_a_fight_never_sweeps_away_foes_that_the_table_has_met_since(ends):
    table, laptop = ends
    laptop.do("end")
    table.do("foe", "Goblin")
    [(_, reason)] = reasons(laptop.sync(table))
    assert "Goblin" in reason
    assert laptop.names() == ["Brand", "Mira", "Owlbear", "Goblin"]


def test_faces_rolled_for_one_creature_never_go_to_another(tmp_path):
    table, laptop = pair(tmp_path, "step")
    table.do("declare", "@Goblin Guard", None, "@Brand")
    laptop.sync(table)
    laptop.do("resolve", faces=[8])
    table.do("declare", "@Goblin Guard", None, "@Mira")
    [(_, reason)] = reasons(laptop.sync(table))
    assert reason == "Its dice would now be somebody else's"


@pytest.mark.parametrize("verb", ["day", "leave"])
def test_a_second_day_or_leave_is_set_aside(ends, verb):
    table, laptop = ends
    table.do("end")
    laptop.sync(table)
    laptop.do(verb)
    table.do(verb)
    [(_, reason)] = reasons(laptop.sync(table))
    assert reason.endswith(" too")
    assert laptop.ledger.table.day == (2 if verb == "day" else 1)
    assert_in_step(table, laptop)


def test_only_as_many_days_are_set_aside_as_the_table_kept(ends):
    table, laptop = ends
    table.do("end")
    laptop.sync(table)
    for verb in ("day", "day", "day"):
        laptop.do(verb)
    for verb in ("day", "day", "undo"):
        table.do(verb)
    assert len(laptop.sync(table).set_aside) == 1
    assert table.ledger.table.day == 4


@pytest.mark.parametrize("game", ["pool", "step"])
def test_clashing_names_get_a_suffix(tmp_path, game):
    table, laptop = pair(tmp_path, game)
    laptop.do("add")
    laptop.do("rename", "@Brand", "Éowyn")
    table.do("add")
    table.do("rename", "@Mira", "Éowyn")
    report = laptop.sync(table)
    assert laptop.names()[:4] == ["Éowyn 2", "Éowyn", "Pip", "Pip 2"]
    assert "A name was already in use, so the laptop's Pip is now Pip 2." in report.sentences()
    assert_in_step(table, laptop)


def test_clashing_foes_are_numbered(ends):
    table, laptop = ends
    laptop.do("custom", 2, 6, "no", "Horror")
    table.do("custom", 1, 8, "no", "Horror")
    report = laptop.sync(table)
    assert laptop.names()[3:] == ["Horror", "Horror 2"]
    assert report.sentences()[0].endswith("the laptop's Horror is now Horror 2.")


def test_both_marking_a_player_absent_does_not_bring_them_back(ends):
    table, laptop = ends
    laptop.do("absent", "@Mira")
    table.do("absent", "@Mira")
    laptop.sync(table)
    assert table.ledger.table.creatures[1].absent


def test_the_same_dice_with_another_outcome_are_reported(ends):
    table, laptop = ends
    laptop.do("attack", "@Brand", "@Owlbear", faces=[5, 1, 1, 3])
    table.do("rule", "ties", "attacker")
    verdict, effect = laptop.sync(table).sentences()
    assert verdict == "Brand attacks Owlbear: the same dice now give HIT."
    assert effect.endswith("Owlbear's hit dice 3 → 2. It was: nothing.")


@pytest.mark.parametrize(("game", "victim"), [("pool", "@Owlbear"), ("step", "@Brand")])
def test_a_copy_of_the_file_reports_the_same_changes_as_the_original(tmp_path, game, victim):
    table, laptop = pair(tmp_path, game)
    laptop.do("add")
    laptop.do("harm", victim, 1)
    laptop.do("undo")
    laptop.do("redo")
    copy = Laptop(shutil.copy(laptop.path, tmp_path / "copy"))
    table.do("add")
    table.do("harm", victim, 1)
    told = laptop.sync(table).sentences()
    assert len(told) == 2 and "now Pip 2" in told[0] and "now has another effect" in told[1]
    report = copy.sync(table)
    assert (report.pulled, report.pushed, report.sentences()) == (2, 0, told)
    assert copy.sync(table).sentences() == []
    assert_in_step(table, copy)


def test_a_copy_of_the_file_reports_nothing_if_its_actions_kept_their_effects(ends, tmp_path):
    table, laptop = ends
    laptop.do("harm", "@Brand", 1)
    copy = Laptop(shutil.copy(laptop.path, tmp_path / "copy"))
    table.do("harm", "@Mira", 1)
    laptop.sync(table)
    assert copy.sync(table).sentences() == []
    assert_in_step(table, copy)


def test_an_undo_applies_only_while_its_action_is_the_newest(ends):
    table, laptop = ends
    laptop.do("undo")
    table.do("add")
    assert reasons(laptop.sync(table)) == [
        ("Undone: Owlbear appears", "That is no longer the newest action")
    ]
    laptop.do("undo")
    table.do("roll")
    table.do("undo")
    assert laptop.sync(table).set_aside == []
    assert laptop.names() == ["Brand", "Mira", "Owlbear"]
    assert_in_step(table, laptop)


def test_both_undoing_the_same_action_undoes_it_once(ends):
    table, laptop = ends
    laptop.do("undo")
    table.do("undo")
    laptop.sync(table)
    assert laptop.names() == ["Brand", "Mira"]


def test_an_undo_and_redo_follow_their_action_to_its_new_number(ends):
    table, laptop = ends
    for move in (("foe", "Goblin"), ("undo",), ("redo",)):
        laptop.do(*move)
    table.do("add")
    assert laptop.sync(table).set_aside == []
    table.do("undo")
    laptop.sync(table)
    assert laptop.names() == ["Brand", "Mira", "Pip", "Owlbear"]


def test_the_laptop_undoes_further_back_than_the_board(ends):
    table, laptop = ends
    for _ in range(60):
        table.do("roll")
    laptop.sync(table)
    with laptop.session() as session:
        for _ in range(61):
            session.undo()
    laptop.sync(table)
    assert laptop.names() == ["Brand", "Mira"]
    table.do("redo")
    laptop.sync(table)
    assert laptop.names() == ["Brand", "Mira", "Owlbear"]
    assert_in_step(table, laptop)


@pytest.fixture
def choosing(tmp_path):
    """The laptop has added a player and rolled, while at the table Brand's shield was hit."""
    table, laptop = pair(tmp_path, "step")
    table.do("equip", "@Brand", "Shield")
    laptop.sync(table)
    laptop.do("roll")
    laptop.do("add")
    laptop.do("rename", "@Pip", "Odo")
    table.do("attack", "@Goblin Guard", None, "@Brand", faces=[1])
    assert table.ledger.game.choice(table.ledger.table)
    return table, laptop


def test_pushes_wait_while_a_choice_is_open(choosing):
    table, laptop = choosing
    head = table.ledger.head
    for _ in range(2):
        report = laptop.sync(table)
        assert (report.waiting, report.set_aside, table.ledger.head) == (3, [], head)
        assert "choice is open" in report.sentences()[0]
    assert [a.title for a in laptop.read(shelf.waiting)][1:] == ["Pip is now Odo"]
    table.do("sunder", "@Brand")
    assert laptop.sync(table).pushed == 3
    assert "Odo" in laptop.names()
    assert_in_step(table, laptop)


def test_the_laptops_answer_to_a_choice_is_pushed_and_frees_the_rest(choosing):
    table, laptop = choosing
    laptop.sync(table)
    laptop.do("sunder", "@Brand")
    assert laptop.sync(table).pushed == 4
    assert "Odo" in laptop.names()
    assert_in_step(table, laptop)


def test_a_choice_answered_on_both_ends_is_the_tables(choosing):
    table, laptop = choosing
    laptop.sync(table)
    laptop.do("sunder", "@Brand", "no")
    table.do("sunder", "@Brand", "yes")
    assert len(laptop.sync(table).set_aside) == 1
    assert table.ledger.table.creatures[0].die == 8
    assert_in_step(table, laptop)


def test_pushes_wait_while_a_player_enters_real_dice(ends):
    table, laptop = ends
    laptop.do("add")
    table.typing = True
    assert (laptop.sync(table).waiting, table.ledger.head) == (1, 3)
    table.typing = False
    assert laptop.sync(table).pushed == 1


def test_a_draft_that_waited_for_faces_goes_on_top_of_what_happened_meanwhile(ends):
    _, laptop = ends
    with laptop.session() as session, session.draft(asking=True) as draft:
        draft.do("attack", ["1a", "3a"], Dice(None, [10, 1, 1, 1]))
        Laptop(laptop.path).do("add")
    assert draft.stories[0].record.number == 5
    assert laptop.titles()[3:] == ["Pip the Holy joins", "Brand attacks Owlbear"]


def test_a_draft_that_no_longer_fits_saves_none_of_its_actions(ends):
    _, laptop = ends
    with (
        laptop.session() as session,
        pytest.raises(Problem, match="changed while the command ran"),
        session.draft(asking=True) as draft,
    ):
        draft.do("add")
        draft.do("attack", ["1a", "3a"])
        Laptop(laptop.path).do("remove", "@Owlbear")
    assert laptop.names() == ["Brand", "Mira"]
