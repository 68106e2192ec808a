"""A board loses its newest records and plays on. The laptop has them, and both are kept."""

import shutil
from pathlib import Path

import pytest

from hitdice.sync.conflicts import Conflict
from tests.firmware.storage.helpers import wreck
from tests.rigs.simulated_link.ends import HeadlessBoard, Laptop, assert_in_step, pair, play


@pytest.fixture
def ends(tmp_path):
    table, laptop = pair(tmp_path)
    table.journal.log.flush_tail()
    return table, laptop


def lose(table, cut=None):
    tail = Path(table.folder, "campaign/tail")
    tail.write_bytes(tail.read_bytes()[:-cut]) if cut else tail.unlink()
    table.reset()
    assert "may be lost" in table.journal.notices[0]


def test_the_lost_action_and_the_fifty_that_followed_are_all_kept(ends):
    table, laptop = ends
    table.do("add", "Holy", "Late")
    laptop.sync(table)
    lose(table, 10)
    play(table, 50)
    report = laptop.sync(table)
    assert laptop.titles()[3:] == ["Roll 20d20"] * 50 + ["Late the Holy joins"]
    assert "lost 1 action to damaged flash" in report.notes[0]
    assert Laptop(report.backups[0]).ledger.head == 4
    assert_in_step(table, laptop)
    assert laptop.sync(table).sentences() == []


def test_lost_actions_find_the_creatures_that_they_made_though_the_ids_are_taken(ends):
    table, laptop = ends
    for move in (("foe", "Goblin"), ("rename", "@Goblin", "Snag"), ("roll",), ("undo",)):
        table.do(*move)
    laptop.sync(table)
    laptop.do("set", "@Snag", "level", 5)
    lose(table)
    table.do("foe", "Orc")  # which gets the Goblin's old id
    assert laptop.sync(table).set_aside == []
    foes = [(foe.name, foe.level) for foe in table.ledger.table.creatures[3:]]
    assert foes == [("Orc", 1), ("Snag", 5)]
    assert_in_step(table, laptop)


def test_a_lost_action_that_no_longer_fits_is_set_aside_by_name(ends):
    table, laptop = ends
    table.do("harm", "@Owlbear")
    laptop.sync(table)
    lose(table)
    table.do("remove", "@Owlbear")
    assert [action.title for action in laptop.sync(table).set_aside] == ["Owlbear is harmed"]
    assert [action.title for action in laptop.set_aside()] == ["Owlbear is harmed"]
    assert_in_step(table, laptop)


def test_two_laptops_that_have_the_lost_action_bring_it_back_once(ends, tmp_path):
    table, first = ends
    table.do("loot", 50)
    second = Laptop(tmp_path / "second")
    for laptop in (first, second):
        laptop.sync(table)
    lose(table)
    table.do("roll")
    for laptop in (first, second):
        laptop.sync(table)
    assert table.ledger.table.haul == 50
    assert_in_step(table, second)


def wreck_what_follows_an_old_loss(table, laptop, sync_after):
    table.do("roll")
    lose(table)
    for gold in (1, 10, 100):
        table.do("loot", gold)
        if gold <= sync_after:
            laptop.sync(table)
    wreck(Path(table.folder, "campaign/tail"), 4)


@pytest.mark.parametrize("sync_after", [1, 10, 100])
def test_an_old_loss_does_not_make_later_damage_there_count_twice(ends, sync_after):
    table, laptop = ends
    wreck_what_follows_an_old_loss(table, laptop, sync_after)
    table.reset()
    laptop.sync(table)
    assert table.ledger.table.haul == 111
    assert_in_step(table, laptop)


@pytest.mark.parametrize("maker", [0, 1], ids=["table", "laptop"])
def test_an_action_that_was_brought_back_is_not_also_put_in_a_stand_ins_place(ends, maker):
    table, laptop = ends
    ends[maker].do("loot", 50)
    laptop.sync(table)
    copy = laptop.path.read_bytes()
    lose(table)
    table.do("roll")
    laptop.sync(table)
    laptop.path.write_bytes(copy)
    wreck(Path(table.folder, "campaign/tail"), 4)
    table.reset()
    laptop.sync(table)
    assert table.ledger.table.haul == 50
    assert_in_step(table, laptop)


def test_damage_that_neither_explains_is_left_to_the_dm(ends):
    table, laptop = ends
    wreck_what_follows_an_old_loss(table, laptop, 100)
    tail = Path(table.folder, "campaign/tail")
    tail.write_bytes(tail.read_bytes()[:-10])
    table.reset()
    table.do("roll")
    with pytest.raises(Conflict):
        laptop.sync(table)
    assert laptop.ledger.table.haul == 111


def test_an_action_that_was_brought_back_counts_once_beside_its_original(ends, tmp_path):
    table, laptop = ends
    table.do("loot", 50)
    laptop.sync(table)
    table.do("roll")
    spare = HeadlessBoard(shutil.copytree(table.folder, tmp_path / "spare"))
    Path(spare.folder, "campaign/shortened").write_bytes(b"3\n")
    lose(table)
    table.do("roll", 2, 6)
    for board in (table, spare):
        laptop.sync(board)
    assert spare.ledger.table.haul == 50


def test_an_old_answer_is_not_given_to_a_choice_that_follows_a_wrecked_answer(tmp_path):
    table, laptop = pair(tmp_path, "step")
    table.do("equip", "@Brand", "Shield")
    table.do("attack", "@Goblin Guard", None, "@Brand", faces=[1])
    laptop.sync(table)
    table.journal.log.flush_tail()
    laptop.do("sunder", "@Brand", "yes")
    table.do("sunder", "@Brand", "no")
    table.do("attack", "@Goblin Guard", None, "@Brand", faces=[1])
    wreck(Path(table.folder, "campaign/tail"), table.ledger.head - 1)
    table.reset()
    assert [one.title for one in laptop.sync(table).set_aside] == ["Brand sunders the shield"]


def test_a_loss_that_no_laptop_can_mend_is_reported_once(ends):
    table, laptop = ends
    table.do("loot", 50)
    lose(table)
    assert "damaged after action 3" in laptop.sync(table).notes[0]
    assert laptop.sync(table).notes == []


def test_a_loss_does_not_excuse_an_evening_on_another_board(ends, tmp_path):
    table, laptop = ends
    other = HeadlessBoard(shutil.copytree(table.folder, tmp_path / "other"))
    play(other, 60)
    laptop.sync(other)
    table.do("loot", 50)
    lose(table)
    table.do("roll")
    with pytest.raises(Conflict):
        laptop.sync(table)
