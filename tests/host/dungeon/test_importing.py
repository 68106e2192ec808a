"""Dungeons from donjon and One Page Dungeon. The files are made here, in those tools' formats."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from hitdice.campaign.library import LONGEST_LINE
from hitdice.campaign.store import Campaign
from hitdice.core.session import Target


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def doorway(x, y, kind):
    return {"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": kind}


WATABOU = {
    "version": "1.2.4b",
    "title": "Tomb of Tests",
    "story": "Long ago it was dug.",
    "rects": [
        rect(9, -1, 3, 3, rotunda=True), rect(1, -1, 3, 3), rect(5, 0, 3, 1), rect(5, 3, 2, 2),
        rect(1, 3, 3, 2), rect(6, 1), rect(0, 0), rect(4, 0), rect(8, 0), rect(6, 2), rect(2, 2),
        rect(4, 4), rect(12, 0),
    ],
    "doors": [
        doorway(0, 0, 3), doorway(4, 0, 1), doorway(8, 0, 7), doorway(6, 2, 6), doorway(2, 2, 4),
        doorway(4, 4, 0), doorway(12, 0, 8),
    ],
    "notes": [
        {"text": "A chest.", "ref": "1", "pos": {"x": 10.5, "y": -0.5}},
        {"text": "A draught.", "ref": "2", "pos": {"x": 5.5, "y": 0.5}},
    ],
    "columns": [{"x": 2, "y": 0}, {"x": 9.7, "y": 0.3}],
    "water": [{"x": 5, "y": 3}, {"x": 6, "y": 3}],
}  # fmt: skip

BITS = {"room": 2, "corridor": 4, "room_id": 65472, "arch": 1 << 16, "door": 1 << 17}


def cells(*rows):
    values = {" ": 0, "#": BITS["corridor"], "D": BITS["door"]}
    return [[values[one] if one in values else 2 + (int(one) << 6) for one in row] for row in rows]


def door(col, row, kind, desc, **more):
    return {"col": col, "row": row, "type": kind, "desc": desc, **more}


def bounds(number, west, north, **more):
    return {
        "id": number,
        "west": west,
        "east": west + 2,
        "north": north,
        "south": north + 1,
        **more,
    }


DONJON = {
    "settings": {"name": "The Pit of Trials", "bleed": 1},
    "cell_bit": BITS,
    "cells": cells(" D", " 111D222", " 111 222", " D     D", " ###D333", "     333"),
    "egress": [{"col": 0, "row": 0, "dir": "north"}],
    "rooms": [
        None,
        bounds(1, 0, 0, doors={
            "east": [door(3, 0, "door", "Stuck Iron Door", out_id=2)],
            "south": [door(0, 2, "arch", "Archway")],
        }, contents={"detail": {
            "room_features": "A mural",
            "monster": [
                "3 x Goblin (cr 1/4, mm 166) and 1 x Troll (cr 5, mm 291); hard, 200 xp", "--",
                "Treasure: 140 sp; 5 gp, 2 x onyx (50 gp)",
            ],
        }}),
        bounds(2, 4, 0, doors={
            "west": [door(3, 0, "door", "Stuck Iron Door", out_id=1)],
            "south": [door(6, 2, "secret", "Secret Unlocked Door", out_id=3, secret="A bookcase")],
        }, contents={"detail": {"trap": ["Net Trap: DC 15 to find;\n    restrained"]}}),
        bounds(3, 4, 3, doors={
            "west": [door(3, 3, "trapped", "Trapped and Locked Door", trap="Acid")],
        }, contents={"detail": {
            "monster": ["30 x Kobold"],
            "hidden_treasure": ["Locked Chest (60 hp)", "--", "2 pp, 300 cp;\nhoard total 23 gp"],
        }}),
    ],
    "wandering_monsters": {"1": "2 x Orc (cr 1); easy, 200 xp, lost", "2": "Dao (cr 11), hunting"},
}  # fmt: skip


def save(data):
    Path("d.json").write_text(json.dumps(data), "utf-8")
    return "d.json"


def rooms(hit):
    return {room["number"]: room for room in hit.json("room")["rooms"]}


def shapes(hit):
    keys = "x", "y", "width", "height"
    return [[room[key] for key in keys] for room in hit.json("map m.svg")["rooms"]]


@pytest.mark.parametrize("command", ["import", "room load"])
def test_a_one_page_dungeon_is_numbered_from_its_entrance(pool, command):
    assert "dungeon stock" in pool(f"{command} {save(WATABOU)}")
    assert shapes(pool) == [[10, 0, 30, 30], [90, 0, 30, 30], [50, 40, 20, 20], [10, 40, 30, 20]]
    assert [room["exits"] for room in rooms(pool).values()] == [
        ["outside: loose", "2: locked", "3: hidden", "4: stuck"],
        ["1: locked", "3: hidden"],
        ["1: hidden", "2: hidden", "4: loose"],
        ["1: stuck", "3: loose"],
    ]
    assert rooms(pool)[1]["notes"] == ["In a corridor nearby: A draught.", "Long ago it was dug."]
    assert rooms(pool)[2]["notes"] == ["A chest."]
    text = pool("export --format toml")
    for part in ("Tomb of Tests", "round 30x30", "portcullis at", '"20x10 at 50,40"', '"at 20,10"'):
        assert part in text


def test_a_one_page_dungeon_can_be_stocked_and_an_ordinary_door_is_the_games_own(step):
    step("add Ann", "add Bo", f"room load {save(WATABOU)}", "dungeon stock --seed 1")
    assert rooms(step)[4]["foes"] and "loose at 40,10" in step("export --format toml")


@pytest.mark.parametrize(("note", "locked_count"), [("A gate with a keyhole.", 2), ("Dust.", 1)])
def test_a_gate_with_a_keyhole_is_locked(step, note, locked_count):
    data = deepcopy(WATABOU)
    data["doors"][4]["type"], data["notes"][1]["text"] = 5, note
    step("room load " + save(data))
    assert [way.partition(": ")[2] for way in rooms(step)[1]["exits"]].count(
        "locked"
    ) == locked_count


def test_a_donjon_dungeon_has_its_doors_monsters_treasure_and_traps(pool):
    said = pool(f"import {save(DONJON)}")
    assert "stay as notes: Dao and Troll." in said
    first, second, third = rooms(pool).values()
    assert shapes(pool) == [[0, 10, 30, 20], [40, 10, 30, 20], [40, 40, 30, 20]]
    assert first["exits"] == ["outside: loose", "2: stuck", "3: locked"]
    assert third["exits"] == ["1: locked", "2: hidden"]
    assert (first["foes"], first["treasure"]) == (["3 × Goblin"], 19)
    assert first["notes"][0] == "A mural" and "Troll" in first["notes"][1]
    assert "onyx" in first["notes"][2]
    assert second["traps"] == ["Net Trap: 1d6"]
    assert second["notes"] == [
        "Trap: Net Trap: DC 15 to find; restrained",
        "The south door to 3: A bookcase",
    ]
    assert (third["foes"], third["treasure"]) == (["24 × Kobold"], 23)
    assert "30 x Kobold" in third["notes"][0] and third["notes"][-1] == "The west door: Acid"
    assert pool.json("room table")["wandering"] == ["2 × Orc", "note: Dao, hunting"]


def test_monsters_that_are_only_a_note_keep_their_room_and_are_named_by_the_odds(pool):
    pool("add Ann --class Fighty --level 5", "room load " + save(DONJON))
    noted = [n for n, room in rooms(pool).items() if "Monsters: " in " ".join(room["notes"])]
    pool(*[f"room edit {n} --clear foes --clear treasure --clear traps" for n in noted])
    assert "only notes, in rooms 1 and 3." in pool.run("dungeon odds").err
    pool.run("dungeon stock")
    assert not any(rooms(pool)[number]["foes"] for number in noted)


def test_another_tools_dungeon_can_be_a_deeper_level(pool):
    pool("room load " + save(DONJON))
    upper = rooms(pool)
    pool(f"room load {save(DONJON)} --first 101")
    both = rooms(pool)
    assert list(both) == [*upper, *(number + 100 for number in upper)]
    assert {number: both[number] for number in upper} == upper
    assert [way[:3] for way in both[101]["exits"] if way[0] == "1"]
    assert "past 999" in pool.refused(f"room load {save(DONJON)} --first 999")


def test_homebrew_makes_a_foe_of_a_monster_that_was_a_note(pool):
    Path("h.toml").write_text('[[monster]]\nname = "troll"\npool = "4d8"')
    assert "stay as notes: Dao." in pool("import h.toml", f"import {save(DONJON)}")
    assert rooms(pool)[1]["foes"] == ["3 × Goblin", "troll"]


def test_a_caves_rooms_overlap_in_the_file_but_not_on_the_map(step):
    blocks = [bounds(1, 0, 0)], [bounds(2, 2, 1)]
    cave = {
        "cell_bit": BITS,
        "cells": cells("111  ", "11222", "  222"),
        "rooms": [None, *[one[0] | {"blocks": one} for one in blocks]],
    }
    step(f"room load {save(cave)}")
    assert [room["exits"] for room in rooms(step).values()] == [["2: loose"], ["1: loose"]]


def test_long_and_unprintable_text_is_made_to_fit_and_that_is_said_once(pool):
    data = deepcopy(WATABOU) | {"story": "Wörds \x00\u202e go on. " * 5000, "title": "\x07T " * 99}
    data["notes"][0]["text"] = "x" * 500
    assert pool(f"import {save(data)}").count("split or shortened") == 1
    assert rooms(pool)[2]["notes"] == ["x" * 400, "x" * 100]
    with Campaign.open(Target().path) as campaign:
        assert LONGEST_LINE - 60 < max(map(len, campaign.library())) <= LONGEST_LINE


def test_one_corridor_to_a_great_many_rooms_gives_each_only_its_nearest_exits(pool):
    rects = [rect(3 * index, 2, 2, 2) for index in range(150)]
    rects += [rect(0, 0, 450, 1), *[rect(3 * index, 1) for index in range(150)]]
    assert "name the nearest" in pool(f"import {save({'rects': rects, 'doors': []})}")
    assert all(2 <= len(room["exits"]) <= 7 for room in rooms(pool).values())


def damaged_copies(data):
    """Yield the data with each value in turn left out, or changed to one of another type."""
    for key in data if isinstance(data, dict) else range(min(2, len(data))):
        for new in (None, "x", -1e300, [[]]):
            yield (
                data | {key: new}
                if isinstance(data, dict)
                else [*data[:key], new, *data[key + 1 :]]
            )
        if isinstance(data, dict):
            yield {other: data[other] for other in data if other != key}
        for new in damaged_copies(data[key]) if isinstance(data[key], dict | list) else ():
            yield (
                data | {key: new}
                if isinstance(data, dict)
                else [*data[:key], new, *data[key + 1 :]]
            )


@pytest.mark.parametrize("data", [WATABOU, DONJON], ids=["watabou", "donjon"])
def test_a_damaged_file_loads_or_gets_one_clear_message(pool, data):
    refused = 0
    for damaged in damaged_copies(data):
        ran = pool.run(f"room load {save(damaged)} --dry-run")
        if ran.status:
            refused += 1
            assert ran.status == 1 and ran.err.startswith("d.json"), damaged
            assert len(ran.err.splitlines()) == 2, ran.err
    assert refused > 50


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(WATABOU)[:300], "line 1, column"),
        ('{"nodes": [1, 2], "edges": 3}', "holds no players, monsters, items or rooms"),
        (json.dumps(WATABOU | {"rects": [rect(0, 0, 9999, 9999)]}), "at most 40,000 squares"),
        (
            json.dumps(
                WATABOU | {"rects": [rect(x % 20 * 3, x // 20 * 3, 2, 2) for x in range(201)]}
            ),
            "more than 200 rooms",
        ),
        (json.dumps(WATABOU | {"rects": []}), "has no rooms"),
        (json.dumps({"rooms": [None]}), "damaged donjon file: 'cell_bit' is missing"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_loaded_changes_nothing(pool, text, cause):
    pool("room add 1 Mine")
    Path("d.json").write_text(text)
    assert cause in pool.refused("room load d.json --replace")
    assert [room["name"] for room in rooms(pool).values()] == ["Mine"]
