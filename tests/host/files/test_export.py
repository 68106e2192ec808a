"""What `export` writes, `import` reads back."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitdice.campaign import json_form
from hitdice.campaign.store import Campaign
from hitdice.files.sheet import read_sheet, write_sheet
from hitdice_rules import exact
from hitdice_rules.pool.overrides import MAX_BY_HAND
from tests.rigs.command_line import Shell
from tests.rigs.random_play import RandomPlayer
from tests.rigs.sample_files import example, played, saved
from tests.tiers import FULL

pytestmark = pytest.mark.usefixtures("own_folder")

DUNGEONS = {"pool": "salt-cellar.toml", "step": "drowned-mill.toml"}
SEEDS = range(60 if FULL else 3)
FORMULAS = ["=1+1", "+1", "-2", "@SUM(A1)", "'=kept", "x;=1+1", '=HYPERLINK("a","b")', "#1"]

both_games = pytest.mark.parametrize("game", DUNGEONS)


def packed(name):
    with Campaign.open(Path(name)) as campaign:
        return json_form.pack(campaign)


@both_games
@pytest.mark.parametrize("seed", SEEDS)
def test_json_brings_back_the_state_the_history_and_the_library(hit, game, seed):
    played("a.hitdice", game, RandomPlayer, seed, 250)
    hit("-c a.hitdice room load " + example(DUNGEONS[game]), "-c a.hitdice export a.json")
    hit("-c b.hitdice import a.json", "-c b.hitdice verify")
    assert packed("b.hitdice") == packed("a.hitdice")


@both_games
@pytest.mark.parametrize("seed", SEEDS)
def test_csv_brings_back_every_cell(hit, game, seed):
    table = played("a.hitdice", game, RandomPlayer, seed, 250).table
    for one in table.side(0):
        for field in ("xp", "gold") if game == "pool" else ("gold",):
            if exact.whole(getattr(one, field)) >= MAX_BY_HAND:  # more than can be set by hand
                hit(f"-c a.hitdice set -- {shlex.quote(one.name)} {field} 0")
    if not table.side(0):
        hit("-c a.hitdice add Last" + " --class Holy" * (game == "pool"))
    rules = {name: getattr(table, name) for name, _ in table.game.house_rules}
    rules |= {"advanced": "on"} if game == "pool" else {}  # for ancestries
    options = " ".join(f"--rule {name}={value}" for name, value in rules.items())
    hit(f"-c b.hitdice new --game {game} {options}", "-c a.hitdice export a.csv")
    hit("-c b.hitdice import a.csv", "-c b.hitdice export b.csv")
    assert Path("b.csv").read_text("utf-8") == Path("a.csv").read_text("utf-8")


def test_csv_keeps_a_player_who_has_changed_sides_in_the_party(hit):
    hit("new --game pool", "add Ann --class Holy --level 3", "add Bob --class Fighty", "foe Orc")
    hit("export before.csv", "set Ann side foe", "export after.csv")
    before, after = (Path(f"{n}.csv").read_text("utf-8").splitlines() for n in ("before", "after"))
    assert after == [before[0], before[2], before[1], before[3]]


@pytest.mark.parametrize(
    ("game", "build", "foe"), [("pool", "--class Holy --level 3", "Orc"), ("step", "", "Goblin")]
)
def test_an_exported_party_includes_a_player_who_has_changed_sides(hit, game, build, foe):
    hit(f"new --game {game}", f"add Bob {build}", f"add Ann {build}", f"foe {foe}")
    hit("export before.csv --only party", "set Ann side foe", "export a.json")
    hit(f"-c b.hitdice new --game {game}")
    assert not hit.json("-c b.hitdice import a.json --only party")["ignored"]
    hit("-c b.hitdice export after.csv --only party", "-c c.hitdice import a.json")
    assert Path("after.csv").read_text("utf-8") == Path("before.csv").read_text("utf-8")


@both_games
def test_toml_brings_back_the_library(hit, game):
    for name in "ab":
        hit(f"-c {name}.hitdice new --game {game}")
    for name in (DUNGEONS[game], f"homebrew-{game}.toml"):
        hit("-c a.hitdice import " + example(name))
    hit("-c a.hitdice export a.toml", "-c b.hitdice room load a.toml")
    assert packed("b.hitdice")["library"] == packed("a.hitdice")["library"]


def test_homebrew_comes_back_from_csv(step):
    step("homebrew load " + example("homebrew-step.toml"))
    before = step.json("homebrew")
    step("export a.csv --only items", "export b.csv --only monsters", "new --game step")
    step("import a.csv", "import b.csv")
    assert step.json("homebrew") == before


def test_names_cannot_become_formulas_and_still_come_back(pool):
    for name in FORMULAS:
        assert pool.run(["add", "--class", "Holy", "--", name]).status == 0
    pool("export a.csv", "export log.csv --only log")
    for name in ("a.csv", "log.csv"):
        for separator in ",;":
            rows = csv.reader(Path(name).read_text("utf-8-sig").splitlines(), delimiter=separator)
            assert not [cell for row in rows for cell in row if re.match("[-=+@]", cell)]
    pool("new --game pool", "import a.csv")
    assert list(pool.creatures()) == FORMULAS


@given(st.text(" '\"=+-@,;|()[]a李", min_size=1).map(str.strip).filter(bool))
def test_any_cell_is_read_back_as_it_was_written(name):
    text = write_sheet(["name", "class"], [{"name": name, "class": "Holy"}])
    [entry] = read_sheet(text.replace("\r", ""), "a.csv", ["name", "class"], None).entries
    assert entry.raw("name") == name


def test_markdown_keeps_names_as_text_and_rooms_to_the_dm(pool):
    pool("add '<b>|*[x](y)' --class Holy", "room add 1 Secret", "foe Orc", "harm Orc")
    text = pool("export --format markdown")
    assert r"| \<b\>\|\*\[x\](y) | Holy |" in text
    assert "| Orc | Won | 100 |" in text and "Secret" not in text
    ran = pool.run("export --format md --only rooms")
    assert "Secret" not in ran.out and "--dm" in ran.err
    assert "Secret" in pool("export --format md --only rooms --dm")


@pytest.fixture
def exported(pool):
    pool("set ties attacker", "add A --class Holy", "add B --class Holy", "add C --class Holy")
    pool("foe 'Orc Chief'", "harm Orc 2", "room add 1 Vault", "export a.json")
    return json.loads(Path("a.json").read_text("utf-8"))


def test_json_shows_its_version_and_exact_xp(exported):
    assert (exported["format"], exported["version"]) == ("hitdice-campaign", 3)
    assert exported["creatures"][0]["xp"] == "200/3"
    assert exported["house_rules"]["ties"] == "attacker"


def test_an_empty_campaign_takes_an_export_even_of_the_other_game(exported, hit):
    hit("new --game step", "import a.json")
    assert hit["A"]["xp"] == "200/3"
    hit("undo")
    assert hit["Orc Chief"]["hd"] == 2


def test_a_campaign_in_play_is_replaced_only_on_request_and_is_backed_up(exported, hit):
    hit("new --game pool", "add Odo --class Holy")
    assert "--replace" in hit.refused("import a.json")
    backup = hit.json("import a.json --replace")["backup"]
    assert "Odo" not in hit.creatures()
    assert list(Shell(f"--offline -c '{backup}'").creatures()) == ["Odo"]


def test_an_export_can_go_beside_the_present_campaign(exported, hit):
    hit("new --game pool", "add Odo --class Holy", "import a.json --new")
    assert "A" in hit.creatures() and len(hit.json("campaigns")["campaigns"]) == 3


def test_one_part_of_an_export_can_be_added(exported, hit):
    hit("new --game pool", "add Odo --class Holy", "import a.json --only party")
    assert list(hit.creatures()) == ["Odo", "A", "B", "C"] and not hit.json("room")["rooms"]
    assert hit.json("import a.json --only library")["rooms"] == [1]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"version": 3', '"version": 4', "later version"),
        ('"xp": "200/3"', '"xp": "9000"', "was edited"),
        ('\\"Orc Chief\\"', '\\"Orc Thief\\"', "damaged"),
        ('"history"', '"story"', "no history"),
        ('"treasure": 0,\n        "traps"', '"treasure": -1,\n        "traps"', "room 1"),
    ],
)
def test_a_changed_export_is_refused_and_makes_no_file(exported, hit, old, new, complaint):
    saved("b.json", Path("a.json").read_text("utf-8").replace(old, new))
    assert complaint in hit.refused("-c b.hitdice import b.json")
    assert not Path("b.hitdice").exists()


def test_an_export_may_be_larger_than_other_files(exported, hit):
    saved("b.json", Path("a.json").read_text("utf-8") + " " * 6_000_000)
    assert hit.json("-c b.hitdice import b.json")["creatures"] == 4


def test_a_file_is_replaced_only_by_force_and_a_campaign_never(hit):
    hit("-c a.hitdice new --game pool")
    saved("mine.toml", "# my notes")
    assert "--force" in hit.refused("-c a.hitdice export mine.toml")
    assert Path("mine.toml").read_text() == "# my notes"
    hit("-c a.hitdice export mine.toml --force")
    assert "game" in Path("mine.toml").read_text()
    assert "is a campaign" in hit.refused("-c a.hitdice export a.hitdice --format json --force")
    assert "cannot be written" in hit.refused("-c a.hitdice export nowhere/a.json")
