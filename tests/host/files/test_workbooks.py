"""Workbooks, whose cells have types, and the headings that people give their sheets."""

import datetime
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from tests.rigs.sample_files import saved

pytestmark = pytest.mark.usefixtures("own_folder")

HEADER = ["Name", "Class", "XP", "Level"]


def workbook(*rows, change=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if change:
        change(book.active)
    book.save("a.xlsx")
    return "import a.xlsx"


def rewrite(*replacements):
    """Edit the XML of a.xlsx, to make it as another program would have saved it."""
    with zipfile.ZipFile("a.xlsx") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile("a.xlsx", "w") as archive:
        for name, text in parts.items():
            for old, new in replacements:
                text = text.replace("<v />", "<v/>").replace("<v></v>", "<v/>").replace(old, new)
            archive.writestr(name, text)


@pytest.mark.parametrize("option", ["", "--decimal comma", "--decimal point"])
@pytest.mark.parametrize(
    ("number", "xp"), [(66.667, "66667/1000"), (12.125, "97/8"), (200 / 3, "200/3"), (1200, "1200")]
)
def test_a_number_is_never_parsed_as_text(pool, number, xp, option):
    pool(workbook(HEADER, ["Ann", "Holy", number], ["Bob", "Holy", "12,5"]) + " " + option)
    assert (pool["Ann"]["xp"], pool["Ann"]["level"], pool["Bob"]["xp"]) == (xp, 1, "25/2")


def test_a_number_says_nothing_of_how_text_is_written(pool):
    command = workbook(HEADER, ["Ann", "Holy", 66.5], ["Bob", "Holy", "1.200"])
    assert "could be 1200" in pool.refused(command)


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ([HEADER, ["Ann", "Holy", "=1+1"]], "C2"),
        ([HEADER, ["=B2", "Holy", 1]], "A2"),
        ([["Name", "HD", "Treasure"], ["Imp", 1, "=2*5"]], "C2"),
        ([["Name", "Class", "=A9"], ["Ann", "Holy", 5]], "C1"),
    ],
)
def test_a_formula_with_no_saved_value_is_named(pool, rows, cell):
    expected = f"cell {cell} is a formula with no saved value"
    assert expected in pool.refused(workbook(*rows))
    rewrite(("<v/>", "<v>0</v>"))  # as libraries that cannot calculate save it
    assert expected in pool.refused("import a.xlsx")


@pytest.mark.parametrize(("stored", "xp"), [("<v>2</v>", "2"), ("<v>0</v>", "0")])
def test_a_formulas_saved_value_is_read(pool, stored, xp):
    command = workbook([*HEADER, "Snack"], ["Ann", "Holy", "=1+1", 1, "=Z1"])
    rewrite(("1+1</f><v/>", "1+1</f>" + stored), (' fullCalcOnLoad="1"', ""))
    pool(command)
    assert pool["Ann"]["xp"] == xp


def test_an_error_is_named_and_no_random_table_gets_an_unknown_value(pool):
    assert "cell A2 shows the error #REF!" in pool.refused(workbook(HEADER, ["#REF!", "Holy"]))
    assert "shows the error #N/A" in pool.refused("import " + saved("a.csv", "name,hd\n#N/A,2\n"))
    workbook(["d2", "Result"], [1, "rain"], [2, "=B2"])
    assert "cell B3 is a formula" in pool.refused("random load a.xlsx")


def test_a_merged_cell_is_in_each_of_its_rows(pool):
    def merge(sheet):
        for cells in ("A1:D1", "D3:D4", "B4:B9"):
            sheet.merge_cells(cells)

    rows = ["Party"], HEADER, ["Ann", "Spelly", None, 3], ["Bob", "Holy"], ["Cy"]
    pool(workbook(*rows, change=merge))
    found = [(one["die"], one["level"]) for one in pool.creatures().values()]
    assert found == [(4, 3), (8, 3), (8, 1)]


def test_a_row_far_below_the_rest_is_read(pool):
    def add_last_row(sheet):
        sheet["A1048576"], sheet["B1048576"] = "Bob", "Holy"

    pool(workbook(HEADER, ["Ann", "Holy"], change=add_last_row))
    assert list(pool.creatures()) == ["Ann", "Bob"]


def test_a_sheet_past_the_limit_is_refused_only_if_it_is_the_one_to_read(pool):
    def add_long_sheet(sheet):
        long_sheet = sheet.parent.create_sheet("Bestiary")
        for row in [["Name", "HD"], *([f"Imp {n}", 1] for n in range(5100))]:
            long_sheet.append(row)

    pool(workbook(HEADER, ["Ann", "Holy"], change=add_long_sheet))
    assert "5,000 rows" in pool.refused("import a.xlsx --sheet bestiary")


@pytest.mark.parametrize("game", ["pool", "step"])
def test_hit_dice_that_became_a_date_are_explained(hit, game):
    hit(f"new --game {game}")
    for value in (datetime.date(2026, 1, 2), 46024):
        assert "a spreadsheet makes" in hit.refused(workbook(["Name", "HD"], ["Bat", value]))
    for text in ("2/1/2026", "01/02/26", "2-Jan", "Jan-26", "2026-01-02", "01.02.2026", "02. Jan"):
        said = hit.refused("import " + saved("a.csv", f"Name,HD,AC,Move\nBat,{text},7,9\n"))
        assert f'row 2: hd is the date "{text}"' in said and "faults" not in said


def test_formatting_in_the_last_column_costs_little(pool):
    def format_last_column(sheet):
        for row in range(1, 4001):
            sheet.cell(row, 16384).font = Font(bold=True)

    command = workbook(HEADER, ["Ann", "Holy"], change=format_last_column)
    assert Path("a.xlsx").stat().st_size < 50_000
    began = time.process_time()
    pool(command)
    assert time.process_time() - began < 1


@pytest.mark.parametrize(
    "header",
    [
        "Party Member Name,Character Class,Character Level,Total XP,Player",
        "Character's Name,Class,Current Level,Experience Points,Player Name",
        "Hero,Class,Lvl,XP,Played by",
        "Name of PC,class,level,xp,Player's Name",
    ],
)
def test_longer_headings_are_read(pool, header):
    assert (
        pool.json("import " + saved("a.csv", header + "\nAnn,Holy,2,2400,Sam\n"))["ignored"] == []
    )
    assert [pool["Ann"][key] for key in ("level", "xp", "player")] == [2, "2400", "Sam"]


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_players_name_is_on_the_card_and_goes_wherever_the_character_does(hit, game):
    text = {"pool": "Name,Class,Player\nAnn,Holy,{}\n", "step": "Name,Die,Player\nAnn,d8,{}\n"}[
        game
    ]
    hit(f"new --game {game}", "import " + saved("a.csv", text.format("Sam")))
    hit("import --update " + saved("a.csv", text.format("Kim")))
    assert "Played by Kim" in hit("card Ann")
    assert "Played by Sam" in hit("undo", "card Ann")
    hit("export b.csv", f"new --game {game}", "import b.csv", "set Ann state dead")
    assert "Played by Sam" in hit("replace Ann Bea", "card Bea")
    assert "Played by" not in hit("set Bea player none", "card Bea")


def test_a_players_own_gear_is_read_but_a_misspelt_item_is_refused(step):
    assert "Did you mean Shield?" in step.refused(
        "import " + saved("a.csv", "name,gear\nAnn,Sheild")
    )
    assert "no effect: Lantern" in step("import " + saved("a.csv", "name,gear\nAnn,Shield;Lantern"))
    assert step["Ann"]["items"] == ["Shield", "Lantern"]


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("pool", "Name,Class,XP\nAnn,Holy,1500/2000", "one number out of another"),
        ("pool", 'Name,HD,Treasure\nImp,2,"1,200"', "could be 1200"),
        ("step", 'Name,Die,Gold\nAnn,d8,"1,200"', "could be 1200"),
        ("step", "Name,Die,Gold\nAnn,d8,4O", "must be a number"),
    ],
)
def test_an_unclear_amount_never_becomes_a_default(hit, game, text, cause):
    hit(f"new --game {game}")
    assert cause in hit.refused("import " + saved("a.csv", text))


def test_units_and_thousands_are_read_and_a_cell_that_is_left_out_is_named(pool):
    pool("import " + saved("a.csv", 'Name,Class,Gold,Items\nAnn,Holy,12 gp,"1,000 nails, Rope"'))
    assert (pool["Ann"]["gold"], pool["Ann"]["items"]) == ("12", ["1,000 nails", "Rope"])
    loaded = pool.json("import " + saved("b.csv", "Name,HD,Treasure\nImp,1d4,20\nApe,2d8,gems"))
    assert loaded["ignored"] == [] and loaded["notes"][0].endswith("left out: Ape's Treasure.")
