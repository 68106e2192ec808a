"""The DM's map, the players' map, and how a map is kept with its rooms."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hitdice.campaign import maps
from hitdice.campaign.library import Library
from hitdice.campaign.store import Campaign
from hitdice.core.players.explored_map import explored_map
from hitdice.core.session import Target
from hitdice.dungeon.dm_map import dm_map
from hitdice.squares import squares_of
from tests.tiers import FULL, ROOT

#   111 ##+ 222        + is a stuck door, S a hidden one, and < the way out
#  <111+#   222
#   111     222
#    S       #
#   333 #####
#   333+#
ROOMS = """
[[room]]
number = 1
name = "Porch"
exits = ["outside: loose", "2: stuck", "3: hidden"]
traps = ["Spiked pit: harm 1"]
[[room]]
number = 2
name = "Hall"
exits = ["1: stuck", "3: locked"]
foes = ["Orc"]
treasure = 4321
[[room]]
number = 3
name = "Vault"
exits = ["1: hidden", "2: locked"]
"""
MAP = """
[[map]]
title = "The Test"
corridors = ["20x10 at 40,10", "30x10 at 50,0", "10x20 at 90,30", "40x10 at 50,40",
    "10x10 at 50,50"]
doors = ["stuck at 40,10", "stuck at 70,0", "hidden at 20,30", "locked at 40,50"]
stairs = ["to outside at 0,10"]
[map.rooms]
1 = "30x30 at 10,0"
2 = "30x30 at 80,0"
3 = "30x20 at 10,40"
"""


def load(hit, text, options=""):
    Path("d.toml").write_text(text, "utf-8")
    return hit.json(f"room load d.toml {options}")


@pytest.fixture
def mapped(pool):
    pool("add Ann --class Fighty --level 5")
    load(pool, ROOMS + MAP)
    return pool


def pages(for_players):
    with Campaign.open(Target().path) as campaign:
        table = campaign.ledger().table
        if for_players:
            return explored_map(campaign, table)
        return dm_map(maps.read(campaign).drawings, Library(campaign.library()), table)


def picture(for_players=True):
    """Give the one section as rows of text, with `~` beyond each side that has no wall."""
    ((section,),) = [page.sections for page in pages(for_players)]
    signs = dict.fromkeys(squares_of(section.corridors), "#")
    signs |= {one.square: "<" for one in section.stairs}
    letters = {"loose": "+", "stuck": "K", "locked": "L", "hidden": "S"}
    signs |= {one.square: letters[one.kind] for one in section.doors}
    signs |= {one: str(room.number) for room in section.rooms for one in squares_of(room.areas)}
    signs |= {(x + dx, y + dy): "~" for (x, y), (dx, dy) in section.open_ends}
    rows = ["".join(signs.get((x, y), " ") for x in range(13)).rstrip() for y in range(7)]
    return "\n".join(rows).rstrip().split("\n")


def drawn(hit, options=""):
    return [room["number"] for room in hit.json(f"map m.svg --force {options}")["rooms"]]


def players_files(hit):
    data = hit.json("map p.svg --players"), hit.json("map p.html --players")
    return data, Path("p.svg").read_bytes(), Path("p.html").read_bytes()


def test_the_dms_map_shows_everything(mapped):
    assert picture(False) == [
        " 111 ##K222", "<111K#  222", " 111    222", "  S      #", " 333 #####", " 333L#",
    ]  # fmt: skip
    mapped("room enter 1", "room enter 2")
    assert mapped.json("map m.html")["rooms"][1] == {
        "number": 2, "level": 0, "x": 80, "y": 0, "width": 30, "height": 30,
    }  # fmt: skip
    page = " ".join(re.sub("<[^>]*>", " ", Path("m.html").read_text("utf-8")).split())
    for words in (
        "The Test", "Stuck door Locked door S Hidden door Stairs Pit Cleared The party",
        "One square is 10 feet", "1 Porch cleared Trap Spiked pit: harm 1",
        "2 Hall the party is here Foes Orc 1d10 Treasure 4,321 gold Exits 1: open, 3: locked",
    ):  # fmt: skip
        assert words in page


def test_the_players_map_grows_by_what_the_party_can_see(mapped):
    assert "no map yet" in mapped.refused("map p.svg --players")
    mapped("room enter 1")
    assert picture() == [" 111", "<111+~", " 111"]
    mapped("room enter 2", "harm Orc", "end")
    assert picture() == [" 111 ##+222", "<111+#  222", " 111    222", "         #", "        ~#"]
    mapped("room enter 3")
    assert picture()[3:] == ["         #", " 333 #####", " 333+#"]
    mapped("room enter 1")
    assert picture()[3] == "  S      #"
    mapped("undo")
    assert picture()[3] == "         #"


def test_an_amended_or_restocked_room_leaves_the_players_map(mapped):
    mapped("room enter 1", "room enter 3")
    mistake = mapped.json("status")["head"]
    mapped("roll 1d6", f"amend {mistake} --drop")
    assert picture() == [" 111", "<111+~", " 111"]
    mapped("room enter 3", "room restock 1")
    assert picture() == ["333", "333+~"]


SECRET_CHANGES = [
    ('3 = "30x20 at 10,40"', '3 = ["30x20 at 10,40", "round 990x990 at -980,60"]'),
    ('2 = "30x30 at 80,0"', '2 = "30x930 at 80,-900"'),
    ('"hidden at 20,30"', '"hidden at 30,30"'),
    ('"30x10 at 50,0"', '"30x10 at 50,0", "10x500 at 50,-500"'),
    ("The Test", "The Dragon's Lair"),
    ("stuck", "locked"),
    ("Spiked pit", "Darts"),
    ("Vault", "Hoard"),
    (
        "stairs = [",
        'water = ["30x30 at 80,0"]\ncolumns = ["at 90,10"]\nstairs = ["to 101 at 90,40", ',
    ),
    ('"3: hidden"]', '"3: hidden", "77: hidden"]'),
    ("[[map]]", '[[room]]\nnumber = 101\nexits = ["1: hidden"]\n[[map]]'),
]


@pytest.mark.parametrize("text", [ROOMS + MAP, ROOMS + "[[map]]"], ids=["drawn", "boxes"])
def test_nothing_that_the_party_has_not_seen_changes_a_byte_of_their_map(hit, text):
    files = []
    for old, new in [("", ""), *SECRET_CHANGES, ("Porch", "Lobby")]:
        assert old in ROOMS + MAP
        hit("new --game pool", "add Ann --class Fighty")
        load(hit, text.replace(old, new).removesuffix("[[map]]"))
        hit("room enter 1")
        files.append(players_files(hit))
    assert files[:-1] == [files[0]] * (len(files) - 1) and files[-1] != files[0]


def test_in_generated_dungeons_players_see_only_their_rooms_and_no_unfound_door(pool, roughly):
    pool("add Ann --class Searchy --level 3")
    for seed in range(20 if FULL else 2):
        pool("room restock --all") if seed else None
        pool(f"dungeon new d.toml --force --first 1 --seed {seed}", "room load d.toml --replace")
        for number in range(1, 13):
            pool(f"room edit {number} --clear foes", "room enter outside") if number > 1 else None
            pool(f"room enter {number}")
            ((section,),) = [page.sections for page in pages(True)]
            assert [room.number for room in section.rooms] == list(range(1, number + 1))
            assert {door.kind for door in section.doors} <= {"loose"}
            assert not any(room.traps for room in section.rooms)
        assert "hidden" in {door.kind for door in pages(False)[0].sections[0].doors}


def test_a_new_dungeon_under_old_numbers_is_not_shown_until_it_is_entered(mapped):
    mapped("room enter 1", "room enter 3")
    load(mapped, (ROOMS + MAP).replace("Vault", "Strongroom").replace("4321", "5"))
    assert drawn(mapped, "--players") == [1, 3]
    mapped("dungeon new new.toml --first 1 --rooms 4 --seed 1", "room load new.toml")
    assert pages(True) == []
    mapped("export all.json", "import all.json --new")
    assert pages(True) == []
    mapped("room enter 1")
    assert drawn(mapped, "--players") == [1]


def test_a_room_keeps_the_name_that_the_players_knew_it_by(mapped):
    mapped("room enter 1")
    before = players_files(mapped)
    mapped("room edit 1 --name 'Mimic Lair'")
    assert players_files(mapped) == before


def test_a_stair_follows_its_exit_when_that_is_edited(pool):
    pool("add Ann --class Fighty")
    for first in (1, 101):
        pool(f"dungeon new {first}.toml --rooms 2 --first {first}", f"room load {first}.toml")
    pool("room edit 101 --remove-exit outside --exit '2: loose'")
    [section] = pages(False)[1].sections
    assert [stair[-1] for stair in section.stairs] == [2]
    assert section.rooms[0].undrawn_exits == []


def test_the_rest_of_an_old_dungeon_is_named_and_not_joined_to_a_new_one(pool):
    pool("add Ann --class Fighty --level 5", "dungeon new a.toml --rooms 9 --seed 1")
    pool("room load a.toml", "dungeon new b.toml --rooms 5 --first 1 --seed 2")
    assert "6, 7, 8 and 9. To remove them" in pool("room load b.toml")
    for room in pool.json("room")["rooms"][5:]:
        assert all(int(way.partition(":")[0]) > 5 for way in room["exits"])
    assert "old dungeon" not in pool("room load b.toml --replace")


def test_a_stray_door_and_a_stair_to_no_room_are_named(pool):
    text = """
        [[room]]
        number = 1
        [[map]]
        doors = ["locked at 400,100"]
        stairs = ["to 55 at 20,0"]
        rooms = {1 = "20x20 at 0,0"}
    """
    said = " ".join(load(pool, text)["notes"])
    assert "is not drawn: at 400,100" in said and "not prepared: 55" in said


def test_a_door_follows_its_exit_when_that_is_edited(mapped):
    mapped("room enter 1", "room edit 1 --exit '2: hidden'")
    assert picture() == [" 111", "<111", " 111"] and picture(False)[1] == "<111S#  222"
    mapped("room edit 1 --exit '3: loose'")
    assert picture() == [" 111", "<111", " 111"]  # room 3 still lists the same door as hidden
    mapped("room edit 3 --exit '1: loose'", "room edit 1 --exit 'outside: hidden'")
    assert picture() == [" 111", "S111", " 111", "  +", "  ~"]  # the party came in that way
    mapped("room restock 1", "room enter 1")
    assert picture() == ["111", "111", "111", " +", " ~"]


def test_exits_that_the_drawing_lacks_are_labelled_and_the_reverse_is_said(mapped):
    mapped("room edit 2 --exit 101 --remove-exit 3", "room edit 3 --remove-exit 2")
    assert "joins room 2 to 3" in mapped.run("map m.svg").err
    assert ">to 101<" in Path("m.svg").read_text("utf-8")


def test_rooms_without_geometry_are_boxes_that_do_not_overlap(pool):
    exits = [sorted({number // 2, number * 7 % 200} - {0, number}) for number in range(200)]
    load(pool, "".join(f"[[room]]\nnumber = {n}\nexits = {exits[n]}\n" for n in range(1, 200)))
    rooms = pool.json("map m.svg")["rooms"]
    assert len({(room["level"], room["x"], room["y"]) for room in rooms}) == 199
    assert all(room["x"] % 90 == 30 and room["width"] == 50 for room in rooms)
    text = Path("m.svg").read_text("utf-8")
    assert "The Dungeon: level 0" in text and "The Dungeon: level 1" in text


def test_names_stay_text_and_each_file_needs_nothing_else(pool):
    name = "<b>&\\\"'</svg><script>"
    load(
        pool, (ROOMS + MAP).replace("Porch", name).replace("The Test", name).replace("Vault", name)
    )
    pool("room enter 1")
    for options in ("dm.svg", "dm.html", "p.svg --players", "p.html --players"):
        pool(f"map {options}")
        text = Path(options.split()[0]).read_text("utf-8")
        assert "<script" not in text and not re.search(r"href=|src=|url\((?!#)", text)
    words = "".join(ElementTree.parse("dm.svg").getroot().itertext())
    assert name.replace("\\", "") in words


def test_only_a_map_for_the_same_readers_is_replaced_unasked(mapped):
    mapped("room enter 1", "map m.html --players", "map m.html --players", "map m.svg", "map m.svg")
    assert "exists" in mapped.refused("map m.html") and "exists" in mapped.refused(
        "map m.svg --players"
    )
    assert "PDF" in mapped.refused("map m.pdf", 2)


def test_a_map_goes_through_undo_export_and_import_and_never_to_a_board(mapped):
    whole = picture(False)
    text = mapped("export --format toml")
    mapped("room remove 3")
    assert drawn(mapped) == [1, 2] and '3 = "' not in mapped("export --format toml")
    mapped("undo", "export all.json")
    assert picture(False) == whole
    with Campaign.open(Target().path) as campaign:
        assert b"The Test" not in b"".join(campaign.library())
    for line in ("import all.json --new", "import all.json --only library"):
        mapped("new --game pool", line)
        assert mapped("export --format toml") == text
    mapped("undo")
    assert "[[map]]" not in mapped("export --format toml")
    assert "maps" in json.loads(Path("all.json").read_text("utf-8"))["library"]


def test_a_room_keeps_its_place_when_it_is_changed_but_not_when_it_is_another_room(mapped):
    load(mapped, '[[room]]\nnumber = 2\nname = "Hall"\n[[room]]\nnumber = 3\nname = "Stable"')
    (page,) = pages(False)
    assert [room.number for room in page.sections[0].rooms] == [1, 2]
    assert [room.name for room in page.boxes] == ["Stable"]
    load(mapped, '[[map]]\nrooms = {3 = "20x20 at 0,0"}')
    assert [(room["number"], room["x"]) for room in mapped.json("map m.svg")["rooms"]][2] == (
        3,
        150,
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("30x30 at 80,0", "35x30 at 80,0", "off the ten-foot grid"),
        ("30x30 at 80,0", "30x30 at 20,0", "room 2 overlaps"),
        ("stuck at 40,10", "stuck at 30,10", "A door takes a square outside the room"),
        ("stuck at 40,10", "ajar at 40,10", "is not a door"),
        ("30x30 at 80,0", "big", "Write it like '30x20 at 0,40'"),
        ("30x30 at 80,0", "0x30 at 80,0", "has no floor"),
        ("30x30 at 80,0", "5000x5000 at 80,0", "the limit is 40,000 squares"),
        ("30x30 at 80,0", "30x30 at 999999990,0", "goes too far"),
        ('3 = "', '4 = "', "there is no room 4"),
        ("doors", "dors", "Did you mean doors?"),
        ("[[map]]", '[[map]]\nrooms = {1 = "20x20 at 0,0"}\n[[map]]', "on another map too"),
    ],
)
def test_a_faulty_map_is_refused_with_its_cause(pool, old, new, cause):
    Path("d.toml").write_text(ROOMS + MAP.replace(old, new))
    assert cause in pool.refused("room load d.toml")
    assert pool.json("room")["rooms"] == []


@pytest.mark.parametrize(("game", "sample"), [("pool", "salt-cellar"), ("step", "drowned-mill")])
def test_each_sample_has_a_map_that_agrees_with_its_exits(hit, game, sample):
    hit(f"new --game {game}", ["room", "load", str(ROOT / f"examples/{sample}.toml")])
    assert hit.run("map m.svg").err == ""
    with Campaign.open(Target().path) as campaign:
        drawings = maps.read(campaign).drawings
    for page, drawing in zip(pages(False), drawings, strict=True):
        assert not page.boxes and not any(room.undrawn_exits for room in page.rooms())
        assert sorted(door.kind for door in page.sections[0].doors) == sorted(
            drawing.doors.values()
        )
