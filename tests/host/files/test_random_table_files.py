"""Random tables in each format, as people write and save them."""

import datetime
import json

import openpyxl
import pytest

from tests.rigs.sample_files import saved

pytestmark = pytest.mark.usefixtures("own_folder")

WEATHER = ("1d6", {"1-3": "rain, then sun", "4-5": "fog", "6": "{1d4} wolves"})
ROWS = [["1-3", "rain, then sun"], ["4-5", "fog"], [6, "{1d4} wolves"]]
CSV = 'd6,Result\n1-3,"rain, then sun"\n4-5,fog\n6,{1d4} wolves\n'
TEXT = "1-3: rain, then sun\n4-5: fog\n6: {1d4} wolves\n"
PIPES = "|---|---|\n| 1–3 | rain, then sun |\n| 4-5 | fog |\n| 6 | {1d4} wolves |\n"


def loaded(hit, name, text=None, encoding="utf-8"):
    """The file's tables, as name -> (dice, {range: text})."""
    if text is not None:
        saved(name, text, encoding)
    tables = {}
    for one in hit.json(f"random load {name}")["tables"]:
        shown = hit.json(f"random show '{one['name']}'")
        tables[one["name"]] = shown["dice"], {e["range"]: e["text"] for e in shown["entries"]}
    return tables


def foundry(key, *texts):
    spans = [[1, 3], [4, 5], [6, 6]]
    results = [{"range": span, key: text} for span, text in zip(spans, texts)]
    return json.dumps({"name": "Weather", "formula": "1d6", "results": results})


BAD_DICE = {"name": "A", "formula": "1d6+@x", "results": [{"range": [1, 6], "text": "a"}]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.md", "# Weather\n\nRoll daily.\n\n| d6 | Sky |\n" + PIPES),
        ("t.md", "---\ntags: dnd\n---\n**Weather**\n\n| `dice: 1d6` | Sky |\n" + PIPES + "^sky\n"),
        ("t.md", "## Weather (d6)\n| | |\n" + PIPES.replace("|\n", "|\n| **d6** | **Sky** |\n", 1)),
        ("t.md", "Weather\n===\n- 1-3: rain, *then* sun\n- 4-5: [[fog]]\n- 6: `dice: 1d4` wolves"),
        ("t.md", "# Weather\n1-3. rain,\nthen sun\n4-5. fog\n\n6. {1d4} wolves"),
        ("t.txt", "# Weather\n| Roll | Sky |\n" + PIPES),
        ("t.html", "<h2>Weather</h2><table><tr><td>1-3</td><td>rain,<br>then sun</td></tr><tr><td>"
         "4&ndash;5</td><td><i>fog</i></td></tr><tr><td>6</td><td>{1d4} wolves</td></tr></table>"),
        ("t.html", "<h2>Weather</h2><table><tr><th>d6<th>Sky<tr><td>1-3<td>rain, then sun"
         "<tr><td>4-5<td>fog<tr><td>6<td>{1d4} wolves</table>"),
        ("t.md", "# Weather\n| d6 + Luck | Sky |\n" + PIPES),
        ("weather.txt", TEXT),
        ("t.txt", "d6 Weather\n-------\n\n" + TEXT.replace(": ", ". ").replace("\n", "\r\n\r\n")),
        ("t.txt", "Weather\n" + TEXT.replace(": ", " ").replace("rain, ", "rain,\n   ")),
        ("t.txt", "Weather:\n" + TEXT.replace(": ", "\t")),
        ("t.txt", "Weather\n1 to 3 - rain, then sun\n(4-5) fog\n6) {1d4} wolves"),
        ("weather.csv", CSV),
        ("weather.txt", CSV),
        ("weather.csv", CSV.partition("\n")[2]),
        ("weather.csv", "sep=;\nRoll;Text;\n1-3;rain, then sun;\n;;\n4-5;fog;\n6;{1d4} wolves;"),
        ("t.csv", ",Weather,\n,,\n" + "".join(f",{line}\n" for line in CSV.splitlines())),
        ("weather.tsv", "Result\tW6\nrain, then sun\t1-3\nfog\t4-5\n{1d4} wolves\t6"),
        ("weather.csv", 'From,To,Text\n1,3,"rain, then sun"\n4,5,fog\n6,,{1d4} wolves'),
        ("weather.csv", 'Weight,Text\n3,"rain, then sun"\n2,fog\n1,{1d4} wolves\n0,hail'),
        ("t.json", foundry("text", "rain,<br>then&nbsp;sun", "@Item[x]{fog}", "[[/r 1d4]] wolves")),
        ("t.json", foundry("description", "<p>rain, then sun</p>", "fog", "[[1d4 # pack]] wolves")),
        ("t.toml", f"[[table]]\nname = 'Weather'\nentries = '''\n{TEXT}'''"),
    ],
)  # fmt: skip
def test_each_form_gives_the_same_table(pool, name, text):
    assert loaded(pool, name, text) == {"Weather": WEATHER}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_is_read(pool, encoding):
    text = "Météo\n1–5: grêle — “forte”\n6: brume épaisse\n"
    expected = {"Météo": ("1d6", {"1-5": "grêle — “forte”", "6": "brume épaisse"})}
    assert loaded(pool, "t.txt", text, encoding) == expected


def test_each_sheet_of_a_workbook_is_read_and_a_date_is_explained(pool):
    book = openpyxl.Workbook()
    for row in [["Weather"], [], ["d6", "Result"], *ROWS]:
        book.active.append(row)
    book.create_sheet("Names").append(["Ann"])
    book.save("t.xlsx")
    assert loaded(pool, "t.xlsx") == {"Weather": WEATHER, "Names": ("1d1", {"1": "Ann"})}
    book.active["A4"] = datetime.date(2026, 1, 3)
    book.save("t.xlsx")
    assert 'row 4: "2026-01-03" is a date' in pool.refused("random load t.xlsx")


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("t.txt", "Vermin:\n{}", "Vermin"),
        ("t.txt", "Vermin\n\n{}", "Vermin"),
        ("t.txt", "d3 Vermin\n{}", "Vermin"),
        ("vermin.txt", "VERMIN\n{}", "VERMIN"),
        ("vermin.txt", "{}", "Vermin"),
        ("vermin.csv", "Result\n{}", "Vermin"),
        ("t.csv", "Vermin\nBy me\n\nResult\n{}", "Vermin"),
        ("vermin.txt", "```\n{}\n```\n", "Vermin"),
        ("vermin.md", "{}", "Vermin"),
    ],
)
def test_a_plain_list_has_one_face_a_line_even_if_its_lines_start_with_counts(
    pool, name, text, title
):
    entries = {"1": "1d4 Rats", "2": "2 Bats, asleep", "3": "10 Fleas"}
    assert loaded(pool, name, text.format("\n".join(entries.values()))) == {title: ("1d3", entries)}


def test_a_first_line_that_could_be_a_title_is_named(pool):
    out = pool("random load " + saved("t.txt", "Names\nAnn\nBob"))
    assert 'taken as an entry: "Names"' in out
    out = pool("random load " + saved("t.txt", "Sky\nl-3: rain\n4-5: fog\n6: sun"))
    assert 'left out: "l-3: rain"' in out and "rolled again: Sky (1-3)" in out


@pytest.mark.parametrize(
    ("ranges", "dice"),
    [
        (["1-19", "20"], "1d20"),
        (["2-6", "7", "8-12"], "2d6"),
        (["2 or less", "3-11", "12+"], "2d6"),
        (["3-17", "18"], "3d6"),
        (["01-95", "96-00"], "1d100"),
        (["1-9", "0"], "1d10"),
        (["00-49", "50-99"], "1d100-1"),
        (["1-10", "11,12"], "1d12"),
        ([f"{tens}1-{tens}6" for tens in range(1, 7)], "1d6*10+1d6"),
    ],
)
def test_the_ranges_decide_the_dice_and_the_load_says_so(pool, ranges, dice):
    result = pool.json("random load " + saved("t.txt", "".join(f"{one}: x\n" for one in ranges)))
    assert result["tables"][0]["dice"] == dice
    assert [note.partition(",")[0] for note in result["notes"]] == ["No dice are stated"]


def test_a_page_has_several_tables_with_more_columns(pool):
    text = """
# Forest
## Encounters
| d2 | Who | Wants | Has |
|-|-|-|-|
| 1 | Elf | news | {2d6*10} gp and 1d4*10 sp |
| 2 | a <name> sign | - | <b>nothing</b> |
# Swamp
## Encounters
| d4 | Who | d4 | Who |
|-|-|-|-|
| 1 | Toad | 3 | Eel |
| 2 | Newt | 4 | Hag |
## Prices
| Item | Cost |
|-|-|
| Rope | 1 |
## Looks
| d2 | Hair | d6 | Eyes |
|-|-|-|-|
| 1 | red | 1-3 | blue |
| 2 | none | 4-6 | one |
## Names
1. Ann
1. Bob
"""
    assert "left out, at line 15" in pool.run("random load " + saved("t.md", text)).err
    assert {name: [*table[1].values()] for name, table in loaded(pool, "t.md").items()} == {
        "Encounters (Forest)": [
            "Elf; Wants: news; Has: {2d6*10} gp and 1d4*10 sp",
            "a <name> sign; Has: nothing",
        ],
        "Encounters (Swamp)": ["Toad", "Newt", "Eel", "Hag"],
        "Looks (Hair)": ["red", "none"],
        "Looks (Eyes)": ["blue", "one"],
        "Names": ["Ann", "Bob"],
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "Hair\n1. red\n2. none\n\nEyes\n1. blue\n2. one"),
        ("t.txt", "Hair:\nred\nnone\n\nEyes:\nblue\none"),
        ("t.txt", "Hair\n- red\n- none\n\nEyes\n- blue\n- one"),
        ("t.csv", "Hair,\nd2,Result\n1,red\n2,none\n,\nEyes,\nd2,Result\n1,blue\n2,one"),
    ],
)
def test_tables_may_stand_one_under_another(pool, name, text):
    assert loaded(pool, name, text) == {
        "Hair": ("1d2", {"1": "red", "2": "none"}),
        "Eyes": ("1d2", {"1": "blue", "2": "one"}),
    }


def test_an_html_cell_that_spans_rows_is_in_each_and_a_list_starts_at_its_lowest_roll(pool):
    text = "<h1>Beasts</h1><table><tr><td>1</td><td rowspan=2>Wood</td><td>Fox</td></tr>"
    text += "<tr><td>2</td><td>Bear</td></tr></table>"
    text += "<h1>Mood (2d2)</h1><ul><li>sad<li>dull<li>glad</ul>"
    assert loaded(pool, "t.html", text) == {
        "Beasts": ("1d2", {"1": "Wood, Fox", "2": "Wood, Bear"}),
        "Mood": ("2d2", {"2": "sad", "3": "dull", "4": "glad"}),
    }


def test_foundrys_links_to_tables_become_placeholders(pool):
    results = [
        {"range": [1, 1], "type": 1, "collection": "RollTable", "text": "Rumours"},
        {"range": [2, 2], "documentUuid": "RollTable.a1", "name": "Traps", "description": ""},
        {
            "range": [3, 3],
            "name": "Loot",
            "description": "@UUID[RollTable.b2]{Treasure}, [[2d6gp]]",
        },
    ]
    text = json.dumps([{"name": "Links", "formula": "", "results": results}])
    entries = {"1": "{Rumours}", "2": "{Traps}", "3": "Loot: {Treasure}, {2d6}gp"}
    assert loaded(pool, "t.json", text) == {"Links": ("1d3", entries)}


def test_a_faulty_file_lists_each_fault_with_its_line_and_changes_nothing(pool):
    text = (
        "# Good\n| d6 | x |\n"
        + PIPES
        + "# Bad\n|d6|x|\n|-|-|\n|1|a|\n|3-2|b|\n|four|c|\n|5|\x1b[2J|\n"
    )
    complaint = pool.refused("random load " + saved("t.md", text))
    for fault in (
        "11: the range 3-2 runs backwards",
        '12: "four" is no number',
        "13: it holds a control",
    ):
        assert f"t.md, line {fault}" in complaint
    assert "--skip-bad takes the other 1" in complaint
    pool("random load t.md --skip-bad --dry-run")
    assert all(one["built_in"] for one in pool.json("random")["tables"])
    assert [one["name"] for one in pool.json("random load t.md --skip-bad")["tables"]] == ["Good"]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("t.txt", "1: a\n2: b\nOops\n3: c", 'line 3: "Oops" has no number'),
        ("t.md", "|d6|x|\n|-|-|\n|l-3|a|\n|4-6|b|", 'line 3: "l-3" is no number'),
        ("t.csv", "d6,x\n02-Jan,a\n3-6,b", "row 2: \"02-Jan\" is a date"),
        ("t.txt", "d4 Sky\n7: a\n8: b", "no entry has any of those"),
        ("t.json", json.dumps(BAD_DICE), "its dice"),
        ("t.json", '{"name": "A", "results": [{"range": [1]}]}', "result 1: its range"),
        ("t.json", '{"name": "A"}', "holds no random table"),
        ("t.md", "| Item | Cost |\n|-|-|\n| Rope | 1 |", "holds no random table"),
        ("t.txt", "Sky:\n", "has no entries"),
    ],
)  # fmt: skip
def test_a_file_that_cannot_be_read_says_why(pool, name, text, words):
    assert words in pool.refused("random load " + saved(name, text))
