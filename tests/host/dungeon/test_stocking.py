"""`dungeon stock` fills only empty rooms, and balances the dungeon with what it already has."""

import pytest

PARTIES = {
    "pool": ["add Ann --class Fighty --level 3", "add Bo --class Holy --level 3"],
    "step": ["add Ann --item Shield", "add Bo --die d10"],
}


def rooms(hit):
    return {room["number"]: room for room in hit.json("room")["rooms"]}


def corridor_of_rooms(hit, numbers):
    for number in numbers:
        hit(f"room add {number} --exit {number - 1 if number > numbers[0] else 'outside'}")


@pytest.mark.parametrize(("game", "foe"), [("pool", "Orc"), ("step", "Goblin Guard")])
def test_only_empty_rooms_that_were_never_entered_are_filled(hit, game, foe):
    hit(f"new --game {game}", *PARTIES[game])
    corridor_of_rooms(hit, range(1, 15))
    hit("room enter 1", f"room edit 2 --foe '{foe}'", "room edit 3 --treasure 5")
    hit("room edit 4 --trap 'Darts: harm 1'", f"room edit 5 --waiting '{foe}'")
    hit("room edit 6 --item Helmet", "room edit 14 Lair --note 'It smells.'")
    before = rooms(hit)
    assert not hit.json("dungeon stock --dry-run")["saved"] and rooms(hit) == before
    done = hit.json("dungeon stock --seed 1 --chance 60")
    after = rooms(hit)
    assert [after[number] for number in range(1, 7)] == [before[number] for number in range(1, 7)]
    assert all(after[number]["exits"] == before[number]["exits"] for number in before)
    assert done["stocked"] == [
        number for number in range(7, 15) if after[number]["treasure"] or after[number]["traps"]
    ]
    assert (after[14]["name"], after[14]["notes"][0]) == ("Lair", "It smells.") and after[14][
        "foes"
    ]
    assert all(after[number]["name"] for number in range(7, 14))
    assert abs(done["clear"] - 0.6) <= 0.05 and hit.json("dungeon odds")["clear"] == done["clear"]
    hit("undo")
    assert rooms(hit) == before
    hit("dungeon stock --seed 1 --chance 60")
    assert rooms(hit) == after


def test_nothing_is_added_to_a_dungeon_that_is_too_hard_already(pool):
    pool("add Ann --class Spelly")
    corridor_of_rooms(pool, range(1, 5))
    ran = pool.run("room edit 1 --foe Dragon") and pool.run("dungeon stock")
    assert "Stocked 0 rooms" in ran.out and "The nearest is 0%" in ran.err
    assert [room["foes"] for room in rooms(pool).values()] == [["Dragon"], [], [], []]


def test_one_level_can_be_stocked_and_a_full_dungeon_is_refused(pool, roughly):
    pool(*PARTIES["pool"])
    assert "There are no rooms" in pool.refused("dungeon stock")
    pool("room add 1", "room add 101", "dungeon stock --level 1")
    assert [bool(room["foes"]) for room in rooms(pool).values()] == [False, True]
    assert "no empty room" in pool.refused("dungeon stock --level 1")
