"""Rooms and homebrew merge by entry, and none goes without a backup."""

import shutil
from pathlib import Path

import pytest

from hitdice.errors import Problem
from hitdice_device.storage import fill, trimming
from hitdice_rules.ledger import Ledger
from tests.rigs.command_line import Shell
from tests.rigs.simulated_link.ends import HeadlessBoard, Laptop, flash_of, pair, play


def on(path):
    return Shell(f"--offline -c '{path}'")


def rooms(path):
    return {room["number"]: room["name"] for room in on(path).json("room")["rooms"]}


@pytest.fixture
def ends(tmp_path):
    """A board and two laptops in step, with two rooms."""
    table, first = pair(tmp_path)
    on(first.path)("room add 1 Hall", "room add 2 Well")
    first.sync(table)
    second = Laptop(tmp_path / "second")
    second.sync(table)
    return table, first, second


def settle(table, *laptops):
    """Syncs each, and checks that they then leave one another alone."""
    reports = [laptop.sync(table) for laptop in laptops * 2]
    for laptop in laptops:
        last = laptop.sync(table)
        assert (last.library, last.sentences()) == (False, [])
        assert rooms(laptop.path) == rooms(laptops[0].path)
    return reports


@pytest.mark.parametrize("had_rooms", [True, False])
def test_rooms_come_back_to_a_file_that_was_put_back(tmp_path, had_rooms):
    table, laptop = pair(tmp_path)
    on(laptop.path)("room add 9 Old" if had_rooms else "status")
    laptop.sync(table)
    copy = laptop.path.read_bytes()
    for number in (1, 2, 3):
        on(laptop.path)(f"room add {number} New")
        laptop.sync(table)
    laptop.path.write_bytes(copy)
    assert laptop.sync(table).sentences() == ["Fetched room 1, room 2 and room 3 from the board."]
    assert len(rooms(laptop.path)) == 3 + had_rooms


def test_edits_on_two_laptops_merge_by_entry(ends):
    table, first, second = ends
    on(first.path)("room edit 1 Gallery", "room add 3 Crypt")
    on(second.path)("room remove 2", "room add 4 Attic", "room table Orc nothing")
    _, at_second, at_first, _ = settle(table, first, second)
    assert rooms(first.path) == {1: "Gallery", 3: "Crypt", 4: "Attic"}
    assert "Changed here, as on the board: room 1." in at_second.notes
    assert "Removed here, as on the board: room 2." in at_first.notes
    assert rooms(at_first.backups[0])[2] == "Well" and rooms(at_second.backups[0])[1] == "Hall"


@pytest.mark.parametrize(
    ("use", "stays", "goes"), [("", "Mine", "Yours"), ("board", "Yours", "Mine")]
)
def test_a_clash_is_named_and_the_loser_is_kept(ends, use, stays, goes):
    table, first, second = ends
    on(first.path)("room edit 1 Yours")
    on(second.path)("room edit 1 Mine")
    first.sync(table)
    report = second.sync(table, use)
    assert any(
        note.startswith("Changed both here and on the board: room 1.") for note in report.notes
    )
    assert [rooms(backup)[1] for backup in report.backups] == [goes]
    settle(table, first, second)
    assert rooms(first.path)[1] == stays


@pytest.mark.parametrize("order", [1, -1])
def test_a_change_beats_a_removal(ends, order):
    table, first, second = ends
    on(first.path)("room edit 1 Gallery")
    on(second.path)("room remove 1")
    settle(table, *(first, second)[::order])
    assert rooms(second.path)[1] == "Gallery"


def test_a_room_that_is_added_and_removed_again_goes_everywhere(ends):
    table, first, second = ends
    for line in ("room add 3 Crypt", "room remove 3"):
        on(first.path)(line)
        settle(table, first, second)
    assert list(rooms(second.path)) == [1, 2]


def test_an_old_spare_board_takes_nothing_away_and_brings_nothing_back(ends, tmp_path):
    table, first, second = ends
    spare = HeadlessBoard(shutil.copytree(table.folder, tmp_path / "spare"))
    on(first.path)("room add 3 Crypt", "room remove 2", "room edit 1 Gallery")
    settle(table, first, second)
    assert second.sync(spare).sentences() == []
    assert rooms(second.path) == {1: "Gallery", 3: "Crypt"}


def test_use_laptop_brings_back_the_rooms_of_a_backup(ends):
    table, first, _ = ends
    backup = Laptop(on(first.path).json("room remove --all")["backup"])
    first.sync(table)
    backup.sync(table, "laptop")
    first.sync(table)
    assert rooms(backup.path) == rooms(first.path) == {1: "Hall", 2: "Well"}


@pytest.mark.parametrize("meanwhile", ["changed", "removed"])
def test_a_new_room_follows_what_another_laptop_did_to_its_monster(ends, tmp_path, meanwhile):
    table, first, second = ends
    wight = tmp_path / "wight.csv"
    wight.write_text("name,pool\nWight,2d8")
    on(first.path)(f"homebrew load '{wight}'")
    settle(table, first, second)
    wight.write_text("name,pool\nWight,5d8")
    on(first.path)(
        f"homebrew load '{wight}'" if meanwhile == "changed" else "homebrew remove Wight"
    )
    on(second.path)("room add 3 Barrow --foe Wight")
    settle(table, first, second)
    hit, hd = on(first.path), 5 if meanwhile == "changed" else 2
    assert [hit.json("bestiary Wight")["monsters"][0]["hd"]] == [hd]
    hit("remove Owlbear", "room enter 3")
    assert hit["Wight"]["hd"] == hd


def test_libraries_are_joined_on_the_laptop_even_past_its_limit(ends, tmp_path, monkeypatch):
    monkeypatch.setattr("hitdice.campaign.library.MAX_HOMEBREW", 200)
    table, first, second = ends
    for laptop, kind in ((first, "Rat"), (second, "Bat")):
        path = tmp_path / "many.csv"
        path.write_text("name,pool\n" + "".join(f"{kind} no{n},1d4\n" for n in range(150)))
        on(laptop.path)(f"homebrew load '{path}'")
        laptop.sync(table)
    names = {one["name"] for one in on(second.path).json("homebrew")["monsters"]}
    assert names == {f"{kind} no{n}" for kind in ("Rat", "Bat") for n in range(150)}
    on(second.path)("room add 9 Attic")
    path.write_text("name,pool\nCat,1d4\n")
    assert "The limit is 200" in on(second.path).refused(f"homebrew load '{path}'")


def test_the_rooms_that_another_campaign_left_on_the_board_do_not_join_ours(ends, tmp_path):
    table, _, _ = ends
    fill.start(table.journal, Ledger.start("pool", "next"))
    table.do("add")
    other = Laptop(tmp_path / "other", "pool")
    on(other.path)("room add 7 Tower")
    report = other.sync(table, "laptop")
    assert rooms(other.path) == {7: "Tower"}
    assert rooms(report.backups[-1]) == {1: "Hall", 2: "Well"}


def test_a_damaged_library_on_the_board_is_sent_again_and_costs_no_room(ends):
    table, first, second = ends
    on(first.path)("room add 3 Crypt")
    first.sync(table)
    library = Path(table.folder, "library")
    library.write_bytes(library.read_bytes().replace(b'"Well"', b"\xff\xff"))
    table.reset()
    assert second.sync(table).library
    assert rooms(second.path) == {1: "Hall", 2: "Well", 3: "Crypt"}


def test_a_later_versions_library_is_left_untouched(ends):
    table, first, _ = ends
    Path(table.folder, "library").write_bytes(b'["library",4]\n')
    table.reset()
    before = flash_of(table)
    with pytest.raises(Problem, match="later version.*Upgrade"):
        first.sync(table)
    assert flash_of(table) == before


def test_history_makes_way_for_rooms_in_the_sync_that_first_fetches_it(tmp_path, monkeypatch):
    monkeypatch.setattr(trimming, "KEPT", 1000)
    monkeypatch.setattr(trimming, "FEWEST", 500)
    table, laptop = pair(tmp_path)
    play(table, 900)
    table.system.flash_size -= table.system.free_flash() - 20 * 1024
    on(laptop.path)("room add 1 Hall")
    assert laptop.sync(table).library and 1 < table.journal.oldest < 400
    assert len(laptop.ids()) == 903
