"""Other games' monster lists, workbooks, and files with several mistakes."""

import json

import openpyxl
import pytest

from hitdice.campaign.library import Library
from tests.rigs.sample_files import saved
from tests.rigs.simulated_link.ends import Laptop, library_of, pair

pytestmark = pytest.mark.usefixtures("own_folder")

WRITTEN = {
    "2": ("2d8", "d6"),
    "2+1": ("2d8", "d6"),
    "3*": ("3d8", "d6"),
    "9** (+8)": ("9d8", "d10"),
    "2d8+2": ("2d8", "d6"),
    "1-1": ("1d8", "d4"),
    "4 to 6": ("4d8", "d8"),
    "4": ("4d8", "d8"),
    "12": ("12d8", "d12"),
    "1/2": ("1d4", "d4"),
    "½": ("1d4", "d4"),
    "1 hp": ("1d4", "d4"),
    "1d4 hp": ("1d4", "d4"),
    "45 hp": ("10d8", "d10"),
    "11 (2d8+2)": ("2d8", "d6"),
    "(18d10 + 36)": ("18d10", "d12"),
    "1/4 d8 (1 hp)": ("1d4", "d4"),
    "1/2 d6+1 (2 hp)": ("1d4", "d4"),
    "3/4": ("1d4", "d4"),
    "1d10": ("1d10", "d4"),
    "8d12 plus 10d8 (97 hp)": ("18d8", "d12"),
    "1d8+1 plus 1d8+2 (12 hp)": ("2d8", "d6"),
    "1** (+2d8 hp enlarged)": ("1d8", "d4"),
    "8/12/16": ("8d8", "d10"),
    "2 or higher": ("2d8", "d6"),
    "3W6": ("3d6", "d6"),
    "60": ("50d8", "d12"),
}
LIST = "Name,HD,XP,AC,Move,Treasure\n" + "".join(
    f"Ape {n},{hd},25,7,9,C\n" for n, hd in enumerate(WRITTEN)
)


def dice(hit):
    return [one.get("pool") or one["die"] for one in hit.json("homebrew")["monsters"]]


@pytest.mark.parametrize(("game", "at"), [("pool", 0), ("step", 1)])
def test_old_school_hit_dice_are_read_and_what_was_assumed_is_said(hit, game, at):
    hit(f"new --game {game}")
    loaded = hit.json("import " + saved("list.csv", LIST))
    assert dice(hit) == [both[at] for both in WRITTEN.values()]
    assert sorted(loaded["ignored"]) == ["AC", "Move", "Treasure", "XP"]
    [trimmed] = [note for note in loaded["notes"] if "left out" in note]
    assert trimmed.endswith('as in "2+1", "3*" and "9** (+8)".')
    assert ("--die", "up to 1 a d4")[at] in " ".join(loaded["notes"])


def test_another_die_can_be_named(pool):
    pool("import --die d6 " + saved("a.csv", "Name,HD\nBog Ape,2\nRat,1d4\n"))
    assert dice(pool) == ["2d6", "1d4"]


def test_a_count_is_never_a_die_size_even_where_it_could_be_one(step):
    step("import " + saved("a.csv", "Name,HD,Armor\nOgre,4,5\nGiant,8,4\n"))
    assert dice(step) == ["d8", "d10"] and step.json("homebrew")["monsters"][0]["armour"] == 0


@pytest.mark.parametrize(
    "data",
    [
        {"Bog Ape": {"hitdice": "2+1", "morale": 7}},
        [{"name": "Bog Ape", "hitDice": 2, "morale": 7}],
        {"morale": "optional", "monsters": [{"name": "Bog Ape", "hit_dice": "2"}]},
    ],
)
def test_json_of_any_usual_shape(pool, data):
    assert pool.json("import " + saved("a.json", json.dumps(data)))["ignored"] == ["morale"]
    assert dice(pool) == ["2d8"]


BAD = "Name,HD\nOrcling,\nWisp,3dd8\nOoze,four\nBat,2-Jan\nBog Ape,2\nImp,1,extra\n"


def test_every_bad_row_is_listed_and_skip_bad_takes_the_rest(pool):
    complaint = pool.refused("import " + saved("a.csv", BAD))
    assert [n for n in range(2, 8) if f"row {n}:" in complaint] == [2, 3, 4, 5, 7]
    assert "--skip-bad" in complaint and dice(pool) == []
    loaded = pool.json("import a.csv --skip-bad")
    assert (loaded["monsters"], len(loaded["skipped"])) == (["Bog Ape"], 5)


@pytest.mark.parametrize("written", ["3dd8", "four", "2x", "d"])
def test_a_mistake_is_refused_with_its_row_even_among_another_games_columns(pool, written):
    text = f"Name,HD,AC,Move\nBog Ape,2,7,9\nImp,{written},5,6\n"
    assert "row 3" in pool.refused("import " + saved("a.csv", text))


def monsters(hit):
    return {one["name"]: one for one in hit.json("homebrew")["monsters"]}


def test_the_games_own_monster_stays_and_one_with_no_figure_is_left_out(pool):
    text = "Name,HD,AC,Move\ngoblin,9,6,6\nOoze,varies,8,3\nGhost,,0,9\nBog Ape,2,7,9\n"
    said = pool("import " + saved("a.csv", text))
    assert "its own stay: goblin." in said and "left out: Ooze and Ghost." in said
    assert list(monsters(pool)) == ["Bog Ape"]
    pool("foe Goblin")
    assert pool["Goblin"]["hd"] == 1


@pytest.mark.parametrize("game", ["pool", "step"])
def test_long_and_repeated_names_become_unique_and_stay_so_when_loaded_again(hit, game):
    full_names = [
        "Monstrous Centipede, Gargantuan", "Monstrous Centipede, Gargantuar", "Imp", "Imp",
        "Golden Protector (Celestial Lammasu)", "W" * 25, "W" * 26,
    ]  # fmt: skip
    rows = "".join(f'"{name}",{count},5,9\n' for count, name in enumerate(full_names, 1))
    said = hit(f"new --game {game}", "import " + saved("a.csv", "Name,HD,AC,Move\n" + rows))
    names = list(monsters(hit))
    assert len(names) == 7 and max(map(len, names)) <= 24
    assert names[2:5] == ["Imp", "Imp v2", "Golden Protector"]
    assert f"{full_names[0]} → {names[0]}" in said
    assert monsters(hit)[names[0]]["notes"] == [f"In full: {full_names[0]}"]
    assert hit.json("import a.csv")["replaced"] == [] and list(monsters(hit)) == names
    hit("import " + saved("b.csv", "Name,HD\nGolden Protector (of the Deep South),2\n"))
    assert len(monsters(hit)) == 8


@pytest.mark.parametrize(
    ("heading", "value", "is_undead"),
    [
        ("type", "undead", True),
        ("Creature Type", "Medium Undead (Incorporeal)", True),
        ("Race", "Undead", True),
        ("Look", "Large Undead", True),
        ("Type", "U", True),
        ("Type", "non-undead", False),
        ("Favoured enemy", "undead", False),
        ("Env", "U", False),
    ],
)
def test_a_type_that_says_undead_is_read(pool, heading, value, is_undead):
    loaded = pool.json("import " + saved("a.csv", f"Name,HD,{heading}\nGhast,4,{value}\n"))
    assert monsters(pool)["Ghast"]["undead"] == is_undead
    assert loaded["ignored"] == ([] if is_undead else [heading])


@pytest.mark.parametrize("heading", ["noattacks", "attack2", "Skills", "Stats", "Full Attack"])
def test_a_foreign_column_that_resembles_a_key_is_left_out(step, heading):
    text = f"Name,HD,{heading}\nGhast,4,2\n"
    assert step.json("import " + saved("a.csv", text))["ignored"] == [heading]
    data = [{"name": "Ghast", "hd": 4, heading: 2}]
    assert step.json("import " + saved("a.json", json.dumps(data)))["ignored"] == [heading]
    assert "Did you mean attacks?" in step.refused(
        "import " + saved("a.csv", "Name,HD,atacks\nA,4,\n")
    )


GHAST = {
    "Name": "Ghast", "Type": "Medium undead, evil", "HP": {"Value": 11, "Notes": "(2d8+2)"},
    "AC": {"Value": 13}, "Traits": [{"Name": "Stench", "Content": "It smells."}], "Player": "",
}  # fmt: skip


@pytest.mark.parametrize(("game", "expected"), [("pool", "2d8"), ("step", "d6")])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", json.dumps([GHAST])),
        ("a.json", json.dumps(GHAST)),
        ("a.json", json.dumps({"Creatures.x1": GHAST})),
        ("a.json", json.dumps({"count": 1, "results": [GHAST]})),
        ("a.csv", "Name,Hit Points,Challenge\nGhast,11 (2d8 + 2),2\n"),
        ("a.csv", "Name;HP;HPDice;XP;CR\nGhast;30;2d8+2;450;2\n"),
        ("a.csv", "Name,CR,HP\nGhast,2,11\n"),
        ("a.csv", "Name,CR,XP,Class,HD,Will,Attacks\nGhast,2,600,,2d8+2,+7,Bite +4 (1d6)\n"),
    ],
)
def test_other_tools_lists_are_monsters(hit, game, expected, name, text):
    hit(f"new --game {game}", "import " + saved(name, text))
    assert dice(hit) == [expected] and not monsters(hit)["Ghast"].get("attacks")


def test_a_column_is_left_out_whole_even_if_a_monster_is_too(pool):
    data = [{"name": name, "hd": 2, "morale": 7} for name in ("Goblin", "Imp")]
    loaded = pool.json("import " + saved("a.json", json.dumps(data)))
    assert loaded["ignored"] == ["morale"] and "cells" not in " ".join(loaded["notes"])


def test_a_dms_own_die_is_not_taken_for_a_count(step):
    step(
        "import " + saved("a.csv", "Name,Side,HD,Skill,Will\nImp,monster,1d10,,\nAnn,party,d6,,\n")
    )
    step("import --as monsters " + saved("b.csv", "Name,HD,Home,Mood\nApe,d12,bog,sad\n"))
    assert dice(step) == ["d10", "d12"]


def test_a_partys_hit_points_are_not_taken_for_a_monsters_dice(step):
    assert step.json("import " + saved("a.csv", "Name,HP\nAnn,30\n"))["party"][0]["dice"] == "d8"


def test_thousands_of_faults_are_grouped_and_counted(pool):
    rows = "".join(f"Imp {n},lots{n},\n" for n in range(3000)) + "Ape,2,maybe\nOwl,1,no\n"
    lines = pool.refused("import " + saved("a.csv", "Name,HD,Undead\n" + rows)).splitlines()
    assert len(lines) == 22 and "3,001 faults" in lines[0]
    assert "row 2:" in lines[1] and "2,981 more like this" in lines[19] and "maybe" in lines[20]
    assert len(pool("import a.csv --skip-bad").splitlines()) < 25


@pytest.mark.parametrize("game", ["pool", "step"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", json.dumps([{"id": n, "title": "x"} for n in range(99)])),
        ("a.json", json.dumps([{"name": f"Spell {n}", "school": "x"} for n in range(5)])),
        ("a.json", json.dumps({"name": "app", "version": "1.0.0", "private": True})),
        ("a.json", json.dumps(list(range(99)))),
        ("a.csv", "name,email\n" + "".join(f"P{n},p@example.org\n" for n in range(99))),
        ("a.toml", "[project]\nname = 'x'\n[tool]\n[build]\n"),
    ],
    ids=range(6),
)
def test_a_file_of_another_kind_gets_one_message(hit, game, name, text):
    hit(f"new --game {game}")
    assert len(hit.refused("import " + saved(name, text)).splitlines()) <= 2


def test_a_skipped_player_is_not_left_half_seated(pool):
    pool("import --skip-bad " + saved("a.csv", "name,class,hd\nAnn,Holy,1\nBob,Holy,-4\n"))
    pool("import --skip-bad " + saved("b.csv", "name,class,state\nCy,Holy,up\nDi,Holy,odd\n"))
    assert list(pool.creatures()) == ["Ann", "Cy"]


def test_five_mistakes_in_a_dungeon_are_all_listed(pool):
    text = """
        [[room]]
        number = 1
        foes = ["Gobblin", "30 Orcs"]
        treasure = "2d6 gems"
        [[room]]
        number = 2
        exits = ["3: ajar"]
        trapps = ["Pit: 2d6"]
    """
    complaint = pool.refused("room load " + saved("a.toml", text))
    assert "5 faults" in complaint
    assert all(word in complaint for word in ("Gobblin", "30 Orcs", "gems", "ajar", "trapps"))


@pytest.mark.parametrize(
    ("treasure", "faces", "gold"),
    [
        ("2d6x10", "3,4", 70),
        ("2d6 × 10 gp", "3,4", 70),
        ("(1d4+1)*100", "2", 300),
        ("1d6-3", "1", 0),
    ],
)
def test_counts_and_treasure_are_rolled_on_entry_once(pool, treasure, faces, gold):
    text = f'[[room]]\nnumber = 1\nfoes = ["1d4+1 Goblins"]\ntreasure = "{treasure}"\n'
    pool(
        "add Ann --class Holy",
        "room load " + saved("a.toml", text),
        f"room enter 1 --dice 4,{faces}",
    )
    pool("flee --party", "room enter 1")
    now = pool.json("room show")["now"]
    assert (len(now["foes"]), now["treasure"]) == (5, gold)


def test_a_party_that_is_imported_again_is_offered_an_update(hit):
    for game, first, second, field, value in (
        (
            "pool",
            "name,class,xp\nAnn,Holy,0\n",
            "name,class,xp\nann,Fighty,2500\nBob,Holy,0\n",
            "level",
            2,
        ),
        (
            "step",
            "name,die,items\nAnn,d8,Shield\n",
            "name,die,items\nAnn,d10,Helmet\nBob,d8,\n",
            "items",
            ["Helmet"],
        ),
    ):
        hit(f"new --game {game}", "import " + saved("party.csv", first), "set Ann gold 7")
        complaint = hit.refused("import " + saved("party.csv", second))
        assert "--update" in complaint and "Ann's" in complaint
        assert hit.run("import party.csv", typed="n\n").status == 1
        assert hit.run("import party.csv", typed="y\n").status == 0
        assert list(hit.creatures()) == ["Ann", "Bob"]
        assert (hit["Ann"][field], hit["Ann"]["die"], hit["Ann"]["gold"]) == (value, 10, "7")
        assert hit.json("import party.csv --update")["actions"] == 0


def test_a_workbook_is_read_like_its_csv(pool):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Heroes")
    for row in (
        ["Our party"],
        [],
        ["Name", "Class", "XP"],
        ["Dvořák", "Holy", 66.5],
        ["Pip", "Searchy", 1200],
    ):
        sheet.append(row)
    book.save("party.xlsx")
    assert '"Heroes" was read' in pool("import party.xlsx")
    assert (pool["Dvořák"]["xp"], pool["Pip"]["xp"]) == ("133/2", "1200")
    with open("party.xlsx", "r+b") as file:
        file.truncate(file.seek(0, 2) - 30)
    assert "damaged workbook" in pool.refused("import party.xlsx")


@pytest.mark.parametrize(
    ("name", "part", "said"),
    [
        ("heroes-vs-monsters.csv", "party", True),
        ("monsters.csv", "monsters", True),
        ("a.csv", "party", False),
    ],
)
def test_a_files_name_never_silently_decides(step, name, part, said):
    loaded = step.json("import " + saved(name, "name,die\nAnn,d8\n"))
    assert loaded[part] and ("--as" in "".join(loaded["notes"])) == said


def test_a_board_gets_200_those_of_rooms_first_and_no_laptop_loses_the_rest(tmp_path, hit):
    table, laptop = pair(tmp_path)
    rows = "".join(f"Imp {n},1\n" for n in range(300))
    hit("-c dm.hitdice import " + saved("a.csv", "name,hd\n" + rows))
    hit("-c dm.hitdice room add 1 --foe 'Imp 5'", "-c dm.hitdice foe 'Imp 7'")
    laptop.sync(table)
    names = [one[0] for one in Library(library_of(table)).monsters]
    assert names == ["Imp 5", "Imp 7", *(f"Imp {n}" for n in range(102, 300))]
    assert not laptop.sync(table).library
    other = Laptop(tmp_path / "other.hitdice")
    other.sync(table)
    hit("-c other.hitdice import " + saved("b.csv", "name,hd\nOgre,4\n"))
    other.sync(table)
    laptop.sync(table)
    assert len(hit.json("-c dm.hitdice homebrew")["monsters"]) == 301
