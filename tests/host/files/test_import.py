"""A party or monsters, read from files as people really save them."""

import json
import time
from fractions import Fraction

import pytest

from hitdice.files import numbers
from tests.rigs.sample_files import saved

pytestmark = pytest.mark.usefixtures("own_folder")

PARTY = "name,class,level,xp\nÉowyn,Spelly,1,66.5\nD'Arcy,Holy,2,2400\n"
AS_READ = {"Éowyn": (4, 1, "133/2"), "D'Arcy": (8, 2, "2400")}


def party(hit):
    return {name: (c["die"], c["level"], c["xp"]) for name, c in hit.creatures().items()}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_is_read(pool, encoding):
    pool("import " + saved("party.csv", PARTY.replace("\n", "\r\n"), encoding))
    assert party(pool) == AS_READ


@pytest.mark.parametrize(
    "text",
    [
        PARTY.replace(",", ";").replace(".", ","),
        PARTY.replace(",", "\t"),
        PARTY.replace(",", " , "),
        PARTY.replace("\n", "\r"),
        PARTY.replace("\n", ",,\n"),
        PARTY.replace("66.5", '"66,5" '),
        PARTY.replace("66.5", "66½"),
        PARTY.replace("66.5", "133/2"),
        PARTY.replace("2400", '"2,400"'),
        PARTY.replace("Holy,2", "HOLY,2.0"),
        PARTY.replace("Holy,2", "holy,"),
        PARTY.replace("name,class,level,xp", "Character Name,CLASS,Lvl,XP (total)"),
        PARTY.replace("name,", "Player,"),
        PARTY.replace("\nD", "\n\n,,,\nname,class,level,xp\nD") + "Total,,3,2466.5\n",
        "Party\nFriday nights, 2026\n\n" + PARTY,
        "sep=;\n" + PARTY.replace(",", ";"),
        "| name | class | xp |\n|---|---|--:|\n| Éowyn | Spelly | 66.5 |\n| D'Arcy | Holy | 2400 |",
    ],
)
def test_a_sheet_is_read_however_it_is_laid_out(pool, text):
    pool("import " + saved("party.csv", text))
    assert party(pool) == AS_READ


@pytest.mark.parametrize("before", [0, 8000, 16380])
def test_a_sheet_as_wide_as_excel_allows_is_read_quickly(pool, before):
    rows = ["," * before + row + "," * (16380 - before) for row in PARTY.splitlines()]
    began = time.process_time()
    pool("import " + saved("party.csv", "\n".join(rows)))
    assert time.process_time() - began < 3
    assert party(pool) == AS_READ


def test_thousands_of_filled_columns_are_refused_by_the_limit(pool):
    header = "name,class," + ",".join(f"c{n}" for n in range(16382))
    assert "256 columns" in pool.refused("import " + saved("party.csv", header + "\nAnn,Holy\n"))


@pytest.mark.parametrize("name", ["party.{}", "party.txt"])
def test_toml_and_json_give_the_same_party(hit, name):
    rows = [
        {"Name": "Éowyn", "Class": "spelly", "XP": 66.5},
        {"name": "D'Arcy", "class": "Holy", "level": 2, "xp": "2400"},
    ]
    tables = ["\n".join(f"{k} = {json.dumps(v)}" for k, v in row.items()) for row in rows]
    for suffix, text in [
        ("json", json.dumps(rows)),
        ("json", json.dumps({"party": rows})),
        ("toml", "".join(f"[[player]]\n{table}\n" for table in tables)),
    ]:
        hit("new --game pool", "import " + saved(name.format(suffix), text, "utf-16"))
        assert party(hit) == AS_READ


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("Odo,Holly,1,0", "Did you mean Holy?"),
        ("Odo,,1,0", "class is missing"),
        (",Holy,1,0", "name is missing"),
        ("Odo,Holy,51,0", "from 1 to 50"),
        ("Odo,Holy,0,0", "from 1 to 50"),
        ("Odo,Holy,1.5,0", "whole number"),
        ("Odo,Holy,1,lots", "must be a number"),
        ("Odo,Holy,1,NaN", "must be a number"),
        ("Odo,Holy,1,1/0", "must be a number"),
        ("Odo,Holy,1,-5", "from 0 to"),
        ("Odo,Holy,1,66,5", "more cells"),
        ("éowyn,Holy,1,0", "already"),
        ("O" * 25 + ",Holy,1,0", "24 characters"),
        ("\x1b[2JOdo,Holy,1,0", "control characters"),
        ('"Odo,Holy,1,0', "quotes do not match"),
        ("Saved on Friday,,,", "has only"),
    ],
)
def test_one_wrong_row_refuses_the_whole_file_by_its_number(pool, row, complaint):
    said = pool.refused("import " + saved("party.csv", PARTY + row + "\n"))
    assert "party.csv, row 4" in said and complaint in said and "\x1b" not in said


def test_the_thirteenth_player_refuses_them_all(pool):
    rows = "".join(f"P{n},Holy\n" for n in range(13))
    said = pool.refused("import " + saved("party.csv", "name,class\n" + rows))
    assert "row 14" in said and "12 living players" in said


def test_an_unclear_number_is_refused_until_the_mark_is_given(pool):
    saved("party.csv", "name;class;xp\nOdo;Holy;1,250\n")
    assert "--decimal" in pool.refused("import party.csv")
    pool("import party.csv --decimal comma")
    assert pool["Odo"]["xp"] == "5/4"
    pool("remove Odo", "import party.csv --decimal point")
    assert pool["Odo"]["xp"] == "1250"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.234,5", Fraction(2469, 2)),
        ("1\u202f234", 1234),
        ("1'234", 1234),
        ("1,234,567", 1234567),
        ("0,125", Fraction(1, 8)),
        ("66.6666666666667", Fraction(200, 3)),
        ("66 2/3", Fraction(200, 3)),
        ("2.4E+03", 2400),
        ("−２", -2),
    ],
)
def test_numbers_are_read_as_spreadsheets_write_them(text, value):
    assert numbers.number(text) == value


def test_a_mistyped_column_is_refused_and_a_strange_one_is_named(pool):
    said = pool.refused("import " + saved("a.csv", "name,class,levle\nOdo,Holy,3\n"))
    assert "Did you mean level?" in said
    said = pool.refused("import " + saved("a.csv", "name,class,xp,exp\nOdo,Holy,3,4\n"))
    assert "mean the same" in said
    text = "Player,Name,Class,Snack\nSam,Odo,Holy,crisps\n"
    assert pool.json("import " + saved("a.csv", text))["ignored"] == ["Snack"]
    assert list(pool.creatures()) == ["Odo"] and pool["Odo"]["player"] == "Sam"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Борис", "cp1251"), ("Łucja", "cp1250"), ("Renée", "mac-roman")]
)
def test_another_code_page_is_named_as_a_guess(pool, name, encoding):
    saved("party.csv", f"name,class\n{name},Holy\n", encoding)
    said = pool.run("import party.csv --dry-run").err
    assert "cp1252" in said and "--encoding" in said
    assert pool.run(f"import party.csv --encoding {encoding}").err == ""
    assert list(pool.creatures()) == [name]


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "name,class\n", "no rows"),
        ("a.csv", "Odo,Holy\n", "no header"),
        ("a.xlsx", "PK\x03\x04", "Save the sheet as .xlsx or CSV"),
        ("a.csv", "name,class\n" + " " * 5 * 1024 * 1024, "5 MB"),
        ("a.csv", "name,class\n" + "x" * 200000, "row 2"),
        ("a.json", '[{"name": "Odo",}]', "line 1"),
        ("a.json", '[{"name": "A", "name": "B"}]', "twice"),
        ("a.json", "[" * 100000, "nested"),
        ("a.json", "[3]", "has no keys"),
        ("a.json", '"name,class"', "has no keys"),
        ("a.json", "{}", "holds no"),
        ("a.toml", "[[player]]\nname = “Odo”", "straight quotes"),
        ("a.toml", "[[playr]]\nname = 'Odo'", "Did you mean player?"),
        ("a.toml", "game = 'step'", "for the step game"),
        ("a.toml", "version = 4\n[[spaceship]]", "later version"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_used_says_why(pool, name, text, complaint):
    assert complaint in pool.refused("import " + saved(name, text))


def test_a_missing_file_or_a_folder_is_refused(pool):
    assert "There is no file" in pool.refused("import nowhere.csv")
    assert "cannot be read" in pool.refused("import .")


def test_the_other_games_columns_are_left_out_but_its_party_is_refused(pool):
    assert pool.json("import " + saved("a.csv", "name,class,armour\nOdo,Holy,-1\n"))["ignored"]
    pool("new --game step")
    assert "pool game's columns" in pool.refused("import a.csv")
    pool("import " + saved("b.csv", "name,class,Hit Dice\nOdo,Holy,d10\n"))
    assert pool["Odo"]["die"] == 10


def test_a_dry_run_shows_the_party_and_saves_nothing(pool):
    assert "Éowyn" in pool("import --dry-run " + saved("party.csv", PARTY))
    assert pool.creatures() == {}


def test_an_import_is_undone_by_the_count_that_it_gives(pool):
    count = pool.json("import " + saved("party.csv", PARTY))["actions"]
    pool(f"undo {count}")
    assert pool.creatures() == {}


def test_monsters_join_the_homebrew_unless_they_are_called_foes(pool):
    saved("a.csv", "Monster;HD;Die;Undead\nBog Wight;3;d8;x\nOgre;4d10;;\n")
    pool("import a.csv")
    assert pool.json("homebrew")["monsters"] == [
        {"name": "Bog Wight", "pool": "3d8", "undead": True},
        {"name": "Ogre", "pool": "4d10", "undead": False},
    ]
    assert pool.creatures() == {}
    pool("import a.csv --as foes")
    assert [(c["side"], c["hd"]) for c in pool.creatures().values()] == [("foe", 3), ("foe", 4)]


def test_a_name_and_a_die_are_a_player_unless_the_file_says_monster(step):
    assert step.json("import " + saved("friday.csv", "name,die\nOdo,d10\n"))["party"]
    assert step.json("import " + saved("monsters.csv", "name,die\nImp,d4\n"))["monsters"] == ["Imp"]
    assert step.json("import --as monsters friday.csv")["monsters"] == ["Odo"]
    assert list(step.creatures()) == ["Odo"]


def test_a_bad_player_keeps_the_files_homebrew_out_too(pool):
    text = "[[monster]]\nname='Imp'\npool='1d4'\n[[player]]\nname='Odo'\nclass='Bard'"
    assert 'player "Odo"' in pool.refused("import " + saved("all.toml", text))
    assert pool.json("homebrew")["monsters"] == []


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "utf-8"), ("李", "utf-8"), ("Åsa", "cp1252"), ("Zoë", "cp1252")]
)
def test_one_short_name_is_enough_to_tell_the_encoding(hit, name, encoding):
    hit("new --game step", "import " + saved("a.csv", f"name\n{name}", encoding))
    assert list(hit.creatures()) == [name]
