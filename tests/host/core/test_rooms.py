"""Preparing rooms, and playing them from the laptop (P20)."""

from pathlib import Path

import pytest

from tests.rigs.command_line import Shell
from tests.rigs.sample_files import example, saved

pytestmark = pytest.mark.usefixtures("own_folder")


@pytest.fixture
def cellar(pool):
    pool("room load " + example("salt-cellar.toml"), "add Pip --class Searchy --level 2")
    return pool


def foes(hit):
    return [name for name, creature in hit.creatures().items() if creature["side"] == "foe"]


def test_entering_seats_the_foes_with_their_number_rolled(cellar):
    assert "locked box" in cellar("room enter paymaster --dice 2")
    assert foes(cellar) == ["Brine Rat 1", "Brine Rat 2"]
    assert [room["number"] for room in cellar.json("room")["rooms"] if room["here"]] == [3]


def test_a_room_that_forgets_is_empty_the_second_time_until_it_is_restocked(cellar):
    cellar("set rooms forget", "room enter 1", "flee --party")
    assert "not stocked again" in cellar("room enter 1")
    assert foes(cellar) == []
    assert "restock" in cellar.run("room load " + example("salt-cellar.toml")).err
    cellar("room restock --all", "room enter 1")
    assert foes(cellar) == ["Kobold 1", "Kobold 2"]


def test_the_next_room_must_wait_for_the_fight(cellar):
    cellar("room enter 1")
    assert "not over" in cellar.refused("room enter 2")


def test_a_trap_attacks_with_its_pool(cellar):
    assert "no room" in cellar.refused("room trap Pip")
    cellar("room enter 2", "room trap Pip --dice 4,1,2")
    assert cellar["Pip"]["hd"] == 1
    assert "no trap" in cellar.refused("room trap Pip --room 1")


def test_one_of_several_traps_must_be_named(step):
    step("add Pip", "room add 1 --trap 'Darts: harm 2' --trap 'Ledge: risk +2, no harm'")
    assert "Darts or Ledge" in step.refused("room trap Pip --room 1")
    assert "FAILED" in step("room trap Pip --room 1 --trap ledge --dice 5")
    assert step["Pip"]["die"] == 8
    step("room trap Pip --room 1 --trap darts")
    assert step["Pip"]["die"] == 4


def test_a_will_trap_needs_the_will_die(step):
    assert "three_dice" in step.refused("room add 1 --trap 'Whispers: will risk +1'")
    step("set three_dice on", "add Pip", "room add 1 --trap 'Whispers: will risk +1'")
    assert "will: d8 → d6" in step("room trap Pip --room 1 --dice 4")


def test_the_wandering_table_gives_the_entry_for_the_face(pool):
    assert "no wandering" in pool.refused("room wander")
    assert "2 to 100" in pool.refused("room table Orc")
    pool("room table nothing '1d4 Mummies'", "room wander --dice 1")
    assert foes(pool) == []
    pool("room wander --dice 2,2")
    assert foes(pool) == ["Mummy 1", "Mummy 2"]
    assert pool.json("room table --clear") == {"wandering": [], "wandering_tables": []}


@pytest.mark.parametrize("text", ["2 Orcs", "2x orc", "2 × Orc", "Orc x2"])
def test_a_group_is_read_as_a_dm_writes_it(pool, text):
    assert pool.json(f"room add 1 --foe '{text}'")["foes"] == ["2 × Orc"]


def test_a_monsters_name_may_look_like_a_count(pool):
    pool("homebrew load " + saved("a.csv", "name,pool\n3 Eyed Orc,1d6\n"))
    room = pool.json("room add 1 --foe '3 Eyed Orc' --foe '2 3 Eyed Orc'")
    assert room["foes"] == ["3 Eyed Orc", "2 × 3 Eyed Orc"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("0", "1 to 999"),
        ("1 --foe '2 Gobiln'", "Did you mean Goblin?"),
        ("1 --foe Chief", "could be"),
        ("1 --foe '0 Orcs'", "1 to 24"),
        ("1 --foe '1d1 Orcs'", "1 to 24"),
        ("1 --foe '3d10 Orcs'", "1 to 24"),
        ("1 --foe '2d8 Orcs' --foe '9 Kobolds'", "limit is 24"),
        ("1 --treasure -1", "0 to"),
        ("1 --trap 'A pit'", "Hidden pit: 2d6"),
        ("1 --trap 'Pit: risk +1'", "Hidden pit: 2d6"),
        ("1 --trap 'Pit: 101d6'", "1 to 100"),
        ("1" + f" --note {'x' * 400}" * 4, "1,500"),
    ],
    ids=lambda value: value[:30],
)
def test_a_room_that_the_board_would_refuse_is_not_stored(pool, line, complaint):
    assert complaint in pool.refused("room add " + line)
    assert pool.json("room")["rooms"] == []


def test_a_file_must_give_a_monsters_whole_name(pool):
    saved("a.toml", "[[room]]\nnumber = 1\nfoes = ['Demon']")
    assert "could be Demon Lord" in pool.refused("room load a.toml")
    assert pool.json("room add 1 --foe demon")["foes"] == ["Demon Lord"]


def test_editing_changes_only_the_parts_that_are_named(cellar):
    before = cellar.json("room show 3")
    assert "room edit 3" in cellar.refused("room add 3")
    after = cellar.json("room edit 3 --treasure 5 --clear traps")
    assert after == before | {"treasure": 5, "traps": []} == cellar.json("room show 3")


def test_removing_takes_all_that_are_named_or_none(cellar):
    assert "no room 9" in cellar.refused("room remove 1 9")
    cellar("room remove 1 chapel")
    assert [room["number"] for room in cellar.json("room")["rooms"]] == [2, 3, 4, 5, 7, 101, 102]


@pytest.mark.parametrize("line", ["room remove --all", "room load --replace next.toml"])
def test_clearing_out_the_rooms_keeps_a_backup(cellar, line):
    saved("next.toml", "[[room]]\nnumber = 20")
    backup = cellar.json(line)["backup"]
    assert not [room for room in cellar.json("room")["rooms"] if room["number"] < 20]
    assert len(Shell(f"--offline -c '{Path(backup)}'").json("room")["rooms"]) == 9


def test_the_201st_room_is_refused(pool):
    saved("a.toml", "".join(f"[[room]]\nnumber = {n}\n" for n in range(1, 201)))
    pool("room load a.toml")
    assert "200 rooms" in pool.refused("room add 201")
