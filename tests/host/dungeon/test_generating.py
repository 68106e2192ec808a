"""What holds for every generated dungeon. The checks read the file, and share no code with it."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from hitdice.core.random_tables.collection import TableCollection
from hitdice.dungeon import wording
from tests.tiers import FULL

pytestmark = pytest.mark.usefixtures("roughly")

SIZES = [1, 2, 3, 4, 5, 6, 8, 12, 12, 12, 20, 40]
PARTIES = {
    "pool": ["add Ann --class Fighty --level 2", "add Bo --class Holy --level 2"],
    "step": ["add Ann --item Shield", "add Bo --die d10", "add Cy"],
}
DIFFICULTY = ["loose", "stuck", "locked", "hidden"]


def read(name="d.toml"):
    return tomllib.loads(Path(name).read_text("utf-8"))


def squares(*texts):
    """Give the squares of areas such as `30x20 at 0,10`, or of places such as `stuck at 0,10`."""
    found = []
    for text in texts:
        numbers = [int(feet) for feet in re.findall(r"\d+", re.sub(r"^to \w+", "", text))]
        assert all(feet % 10 == 0 for feet in numbers), text
        across, down, x, y = [1, 1, *[feet // 10 for feet in numbers]][-4:]
        found += [(x + dx, y + dy) for dx in range(across) for dy in range(down)]
    return found


def beside(square):
    x, y = square
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def exits_of(room):
    pairs = [text.split(": ") for text in room["exits"]]
    return {0 if beyond == "outside" else int(beyond): door for beyond, door in pairs}


def drawn_exits(drawing):
    """Check a [[map]], and give the exits that it shows and its count of dead ends."""
    room_at = {}
    for number, areas in drawing["rooms"].items():
        for square in squares(*[areas] if isinstance(areas, str) else areas):
            assert room_at.setdefault(square, int(number)) == int(number), "rooms overlap"
    corridors = set(squares(*drawing["corridors"]))
    doors = {squares(text)[0]: text.split()[0] for text in drawing.get("doors", [])}
    stairs = {
        squares(text)[0]: text.split()[1].replace("outside", "0") for text in drawing["stairs"]
    }
    assert not corridors & room_at.keys() and corridors >= doors.keys() | stairs.keys()
    for (x, y), number in room_at.items():
        assert all(room_at.get(one, number) == number for one in beside((x, y))), "rooms touch"
    for x, y in corridors:
        assert not {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= corridors, "a corridor is wide"
    exits = {int(number): {} for number in drawing["rooms"]}
    dead_ends = 0
    while corridors:
        corridor = [corridors.pop()]
        for square in corridor:
            corridor += [one for one in beside(square) if one in corridors]
            corridors.difference_update(corridor)
        ends = [room_at[one] for square in corridor for one in beside(square) if one in room_at]
        ends += [int(stairs[square]) for square in corridor if square in stairs]
        door = max([doors.get(square, "loose") for square in corridor], key=DIFFICULTY.index)
        assert len(ends) == len(set(ends)) in (1, 2)
        dead_ends += len(ends) == 1
        for start, end in (ends, ends[::-1]) if ends[1:] else ():
            exits.get(start, {})[end] = door
    return exits, dead_ends


def distances(exits, start, doors=DIFFICULTY):
    found = {start: 0}
    for room in (waiting := [start]):
        for beyond, door in exits[room].items():
            if beyond and beyond not in found and door in doors:
                found[beyond] = found[room] + 1
                waiting.append(beyond)
    return found


def check_dungeon(hit, count, first, has_searchy=False):
    dungeon = read()
    rooms = {room["number"]: room for room in dungeon["room"]}
    assert list(rooms) == list(range(first, first + count))
    exits = {number: exits_of(room) for number, room in rooms.items()}
    drawn = [drawn_exits(drawing) for drawing in dungeon["map"]]
    assert {number: one for level, _ in drawn for number, one in level.items()} == exits
    assert 0 in exits[first]
    away = distances(exits, first)
    assert away.keys() == rooms.keys()
    assert has_searchy or distances(exits, first, ("loose", "stuck")).keys() == rooms.keys()
    assert all(room["name"] and room["notes"] for room in rooms.values())
    assert len({room["name"] for room in rooms.values()}) == count
    assert all(room["treasure"] >= 10 for room in rooms.values() if "foes" in room)
    *others, last = rooms.values()
    assert away[last["number"]] == max(away.values()) and last["foes"]
    assert all(room.get("treasure", 0) < last["treasure"] for room in others)
    if count >= 6 and len(drawn) == 1:
        doors = Counter(door for one in exits.values() for door in one.values())
        assert (doors.total() - 1) // 2 >= count + 1, "two loops"
        assert 1 <= doors["hidden"] // 2 <= 2 + count // 25 and drawn[0][1] >= 1
        assert any(not {"foes", "traps", "treasure"} & room.keys() for room in others)
    loaded = hit.json("room load d.toml --replace")
    assert (loaded["notes"], loaded["mapped"]) == ([], list(rooms))
    assert hit("export --format toml") == Path("d.toml").read_text("utf-8").split("\n\n", 1)[1]
    assert hit.run("map m.svg").err == ""
    return rooms


@pytest.mark.parametrize("game", PARTIES)
def test_every_dungeon_is_sound(hit, game):
    hit(f"new --game {game}", *PARTIES[game])
    for seed, count in enumerate(SIZES * (40 if FULL else 2)):
        hit(f"dungeon new d.toml --force --first 1 --rooms {count} --seed {seed}")
        check_dungeon(hit, count, 1)


@pytest.mark.parametrize(("count", "first"), [(99, 1), (12, 95), (2, 199), (200, 1), (9, 991)])
def test_a_large_dungeon_and_one_on_several_levels_are_sound(pool, count, first):
    pool(*PARTIES["pool"], f"dungeon new d.toml --rooms {count} --first {first} --seed 1")
    check_dungeon(pool, count, first)


def test_only_with_a_searchy_is_a_room_behind_a_lock_and_then_it_has_treasure(pool):
    pool("add Pip --class Searchy --level 3")
    sealed = []
    for seed in range(4):
        pool(f"dungeon new d.toml --force --first 1 --rooms 20 --seed {seed}")
        rooms = check_dungeon(pool, 20, 1, has_searchy=True)
        exits = {number: exits_of(room) for number, room in rooms.items()}
        sealed += [rooms[one] for one in rooms.keys() - distances(exits, 1, ("loose", "stuck"))]
    assert sealed and all(room["treasure"] for room in sealed)


def test_the_same_seed_gives_the_same_file_and_no_seed_gives_another(pool):
    pool(*PARTIES["pool"])
    seed = pool.json("dungeon new a.toml")["seed"]
    pool(f"dungeon new b.toml --seed {seed}", f"dungeon new c.toml --seed {seed + 1}")
    assert Path("a.toml").read_bytes() == Path("b.toml").read_bytes() != Path("c.toml").read_bytes()
    assert len({pool.json("dungeon new a.toml --force --rooms 1")["seed"] for _ in range(3)}) > 1


@pytest.mark.parametrize(("level", "needed"), [(1, 2000), (2, 2000), (3, 5000), (6, 11_000)])
def test_clearing_it_earns_each_player_one_level(pool, level, needed):
    pool(*[f"add {name} --class Fighty --level {level}" for name in ("Ann", "Bo", "Cy")])
    made = pool.json("dungeon new d.toml --seed 2")
    assert 3 * needed <= made["xp"] < 3 * needed + 10
    pool("room load d.toml")
    for number in made["rooms"]:
        pool(f"room enter {number}")
        foes = [name for name, one in pool.creatures().items() if one["side"] == "foe"]
        for name in foes:
            pool(["harm", name, "50"])
        if foes:
            pool("end")
        elif pool.json("room show")["now"]["treasure"]:
            pool("loot")
    pool("leave")
    assert [one["level"] for one in pool.creatures().values()] == [level + 1] * 3


def test_the_furthest_room_has_the_hardest_fight_and_traps_are_mostly_pits(pool):
    pool(*[f"add P{index} --class Fighty --level 2" for index in range(3)])
    traps = []
    for seed in range(4):
        pool(f"dungeon new d.toml --force --first 1 --seed {seed}", "room load d.toml --replace")
        rooms = read()["room"]
        traps += [trap for room in rooms for trap in room.get("traps", [])]
        deaths = [
            pool.json(f"odds fight --room {room['number']}")["death"]
            for room in rooms
            if "foes" in room
        ]
        assert len(deaths) >= 4 and deaths[-1] == max(deaths)
    assert len(traps) >= 5 and sum("pit" in trap.lower() for trap in traps) > len(traps) / 2


def test_no_file_is_replaced_unasked(pool):
    pool(*PARTIES["pool"], "dungeon new d.toml --seed 1")
    before = Path("d.toml").read_bytes()
    assert "--force" in pool.refused("dungeon new d.toml --seed 2")
    assert "left as it was" in pool.refused("dungeon new d.toml --seed 2", typed="n\n")
    assert Path("d.toml").read_bytes() == before


def test_the_numbers_leave_prepared_and_entered_rooms_alone(pool):
    pool(
        *PARTIES["pool"],
        "room add 40 Mine",
        "room add 150 Old",
        "room enter 150",
        "room remove 150",
    )
    ran = pool.run("dungeon new d.toml")
    assert "start at 201" in ran.out and read()["room"][0]["number"] == 201
    assert "replace your room 40" in pool.run("dungeon new e.toml --first 35").err
    assert "entered room 150" in pool.run("dungeon new f.toml --first 145").err
    assert "limit is 999" in pool.refused("dungeon new g.toml --first 995", 2)
    pool("room add 41 Yours")
    assert "replace your rooms 40 and 41" in pool.run("dungeon new h.toml --first 35").err


def test_homebrew_and_the_dms_own_tables_are_used(pool):
    long_text = "A very long line, which goes on. " * 100
    Path("h.toml").write_text(
        '[[monster]]\nname = "Bog Wight"\npool = "1d6"\n'
        '[[table]]\nname = "Room names"\nentries = ["Burrow", "Nest"]\n'
        + "".join(
            f'[[table]]\nname = "{name}"\nentries = ["{long_text}", "{"é" * 3000}"]\n'
            for name in ("Room dressing", "Traps", "Treasure", "Reactions", "Rumours")
        ),
        "utf-8",
    )
    pool(*PARTIES["pool"], "import h.toml", "dungeon new d.toml --seed 1", "room load d.toml")
    rooms = read()["room"]
    assert all(room["name"].endswith(("Burrow", "Nest")) for room in rooms)
    assert "Bog Wight" in str([room.get("foes") for room in rooms])


def test_a_chance_that_cannot_be_reached_is_said_with_the_nearest(pool):
    pool(*[f"add P{index} --class Fighty --level 50" for index in range(4)])
    said = pool.run("dungeon new d.toml --seed 1 --chance 20 --rooms 2").err
    assert "20% could not be reached" in said and "The nearest is 100%" in said
    assert read()["room"][-1]["foes"][0].startswith("24 × ")


def test_it_needs_a_party_but_no_campaign(hit):
    assert "There is no party" in hit.refused("dungeon new d.toml")
    assert hit.json("dungeon new d.toml --party 2xd8 --game step")["rooms"][-1] == 12
    assert read()["game"] == "step"
    assert ".toml" in hit.refused("dungeon new d.html --party Fighty", 2)


def test_each_built_in_room_name_has_its_description():
    names = {entry.text for entry in TableCollection(None).pick("Room names").entries}
    assert names == wording.ROOM_DESCRIPTIONS.keys() >= {*wording.WET_ROOMS, *wording.GRAND_ROOMS}
