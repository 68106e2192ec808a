import io
import json
import os
import shlex
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from hitdice.campaign.paths import campaign_path
from hitdice.campaign.store import Campaign
from hitdice.cli import main
from hitdice.odds.pools import duel
from hitdice_rules.record import dump
from tests.tiers import ROOT

PARTY = "--party Fighty Spelly Holy Searchy"


@pytest.fixture
def run(capsys):
    def run(line, status=0):
        found = main(["--offline", *shlex.split(line)])
        out, err = capsys.readouterr()
        assert found == status, err
        assert "has a bug" not in err
        return err if status else json.loads(out) if "--json" in line else out

    return run


@pytest.fixture
def campaign(run):
    for line in ("new --game pool", "add Éowyn --class Fighty", "add Mira --class Spelly"):
        run(line)


def actions():
    campaign = Campaign.open(campaign_path(None))
    try:
        return campaign.head
    finally:
        campaign.close()


def test_dice_and_odds_need_no_campaign_and_make_none(run, tmp_path):
    rolled = run("roll 2d6+1d4 --json")
    assert len(rolled["faces"]) == 3 and rolled["total"] == sum(rolled["faces"])
    assert not run(f"-c {shlex.quote(str(tmp_path / 'none'))} roll d6 --json")["logged"]
    assert run("odds hit 2d10 3d8 --json")["p"] == "15567/51200"
    assert run("odds duel 1d10 1d4 --json")["p"] == "20/21"
    assert run("odds fight --party 1d10 --foes 1d4 --json")["win"] == pytest.approx(20 / 21)
    assert not [*Path(os.environ["HITDICE_HOME"]).iterdir(), *tmp_path.iterdir()]


def test_roll_shows_its_working(run):
    shown = run("roll 3d6!kh2 -1d4 + 2 dex save --dice 6,1,4,2,3")
    assert shown.splitlines() == [
        "3d6!kh2-1d4+2 dex save: 11",
        "  [6!+2 (1) 4] - [3] + 2 (real)",
        "  Roll 3d6, on a face of 6 roll again and add to that die, then keep the highest 2.",
        "  A die and its explosions are kept or dropped as one die.",
    ]
    assert run("roll 3d10>7 --dice 8,7,10").splitlines() == [
        "3d10>7: 2 successes",
        "  [8* 7 10*] (real)",
        "  Roll 3d10, count the faces above 7.",
    ]


def test_roll_is_logged_with_its_faces(run, campaign):
    assert run("roll 2d10+1 stealth --dice 7,3 --json")["total"] == 11
    log = run("log")
    assert "2d10+1 stealth" in log and "[7 3]" in log and "real" in log


@pytest.mark.parametrize(
    ("faces", "cause"),
    [("7,11", "cannot show 11"), ("7", "begin with 2d10"), ("7,3,2", "Too many")],
)
def test_wrong_real_dice_change_nothing(run, campaign, faces, cause):
    before = actions()
    assert cause in run(f"roll 2d10 --dice {faces}", 1)
    assert actions() == before


def test_real_dice_can_be_asked_for_as_they_explode(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("6\n9 1\nsix\n6 1\n2\n"))
    assert run("roll 2d6! --dice ask --json")["faces"] == [6, 1, 2]


def test_a_label_cannot_drive_the_terminal(run):
    assert "\x1b" not in run("roll 'd6 # \x1b[2J'", 1)
    assert "[bold]x" in run("roll 'd6 a [bold]x'")


def test_roll_imports_nothing_heavy(run, campaign):
    code = "import sys, hitdice.cli as c; c.main(['--offline', 'roll', 'd6']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rich", "textual", "serial", "dataclasses", "hitdice.odds"} & set(loaded)


def test_odds_roll_draws_a_histogram(run):
    lines = run("odds roll 2d6 --at-least 10").splitlines()
    assert lines[7].split() == ["7", "16.7%", "58.3%", "█" * 40]
    assert lines[-1] == "At least 10: 16.7%, exactly 1/6"
    assert run("odds roll 2d6 --json")["totals"][0] == {"total": 2, "p": "1/36", "chance": 1 / 36}


def test_a_duel_of_thousands_of_digits_is_given_whole(run):
    top, bottom = run("odds duel 20d10 10d20 --json")["p"].split("/")
    assert len(bottom) > 4300
    assert Fraction(int(Decimal(top)), int(Decimal(bottom))) == duel((20, 10), (10, 20))


def test_hit_follows_the_campaigns_ties_and_takes_names(run, campaign):
    run("set rule ties=attacker")
    assert run("odds hit eowyn kobold --json")["p"] == "17/20"
    assert run("odds hit 1d10 1d4 --rule ties=defender --json")["p"] == "3/4"


def test_fight_takes_the_live_table_and_changes_nothing(run, campaign):
    run("foe Goblin --count 2")
    before = actions()
    live = run("odds fight --json")
    assert live["exact"] and [player["name"] for player in live["players"]] == ["Éowyn", "Mira"]
    for words in (
        "--foes 2 goblins",
        "--foes 'Goblin x2'",
        "--foes 1d6,1d6",
        "--party eo mira",
        "--party Fighty Spelly:1 --foes 2xGoblin",
    ):
        assert run(f"odds fight {words} --json")["win"] == pytest.approx(live["win"])
    assert run("odds fight --rule fireball=literal --json")["win"] > live["win"]
    assert actions() == before


def test_simulated_fight_is_labelled_with_an_interval(run):
    line = "odds fight --party d8:Shield 'd8:+1 Sword' --foes Werewolves --trials 200"
    assert "Simulated, 200 fights" in run(line)
    found = run(line + " --json")
    low, high = found["intervals"]["win"]
    assert (found["game"], found["exact"]) == ("step", False) and low < found["win"] < high


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds fight", "no party"),
        ("odds fight --party Fighty", "No foe"),
        ("odds fight --party Fighty --foes Gobiln", "Did you mean Goblin"),
        ("odds fight --party Fighty --foes 0xGoblin", "from 1 to 24"),
        ("odds fight --party Fighty --foes 20xGoblin 20xOrc", "24 foes"),
        ("odds fight --party 13xFighty --foes Orc", "12 living"),
        ("odds fight --party Fighty:51 --foes Orc", "1 to 50"),
        ("odds fight --party Fighty:x --foes Orc", "level"),
        ("odds fight --party Fighty --foes Orc --rule ties", "ties=attacker"),
        ("odds fight --game step --party 2d8 --foes Werewolf", "2xd8"),
        ("odds hit 101d6 1d6", "limit"),
        ("odds duel 1d1 1d1", "limit"),
        ("odds duel 100d1000 100d1000 --json", "limit"),
        ("odds hit 2d6+1 1d6", "2d10"),
        ("luck", "no campaign"),
    ],
)
def test_refusals_name_the_cause(run, line, cause):
    assert cause in run(line, 1)


def test_balance_proposes_narrow_wins_that_odds_fight_confirms(run):
    found = run(f"balance {PARTY} --json")["encounters"]
    assert len({str(encounter["foes"]) for encounter in found}) == 5
    for encounter in found:
        foes = " ".join(f"'{foe['count']}x{foe['kind']}'" for foe in encounter["foes"])
        checked = run(f"odds fight {PARTY} --foes {foes} --json")
        assert checked["win"] == pytest.approx(0.7, abs=0.1)
        assert checked["death"] == pytest.approx(encounter["death"], abs=0.05)
        dice = [foe["dice"].split("d") for foe in checked["foes"]]
        assert encounter["xp"] == sum(10 * int(count) * int(sides) for count, sides in dice)


def test_balance_draws_on_homebrew_in_the_step_game(run):
    run("new --game step")
    run("add Ash --die d8")
    campaign = Campaign.open(campaign_path(None))
    campaign.set_library([dump(["library", 1]), dump(["monster", ["Mole", 8, 0, [], []]])])
    campaign.close()
    best = run("balance --chance 42% --json")["encounters"][0]
    assert (best["foes"], best["xp"]) == ([{"kind": "Mole", "count": 1}], None)


def test_balance_admits_when_nothing_comes_close(run):
    assert "Nothing comes close" in run("balance --party Searchy --foes Dragon")


def test_luck_counts_an_undone_and_redone_roll_once(run, campaign):
    assert run("luck --json")["verdict"] == "too few"
    run("foe Owlbear")
    for line in ("attack eo owl --dice 1,8,8,7", "undo", "redo", "undo", "roll 2d8"):
        run(line)
    found = run("luck --json")
    rows = [(die["die"], die["real"], die["rolls"]) for die in found["dice"]]
    assert rows == [(8, False, 2), (8, True, 3), (10, True, 1)]
    assert [(row["name"], row["rolls"]) for row in found["players"]] == [("Foes", 3), ("Éowyn", 1)]
    assert run("luck eowyn --json")["rolls"] == 1
    assert "too few to tell" in run("luck")


def test_luck_tells_a_dead_character_from_their_namesake(run, campaign):
    for line in ("foe Orc", "attack orc mira --dice 9,1", "add Mira --class Holy"):
        run(line)
    run("attack mira orc --dice 1,9")
    assert [die["die"] for die in run("luck mira --json")["dice"]] == [8]
    assert sorted(row["name"] for row in run("luck --json")["players"]) == ["Foes", "Mira"]


def test_luck_names_a_loaded_die(run, campaign):
    run("roll 60d6 --dice " + ",".join("123456" * 10))
    assert run("luck --json")["verdict"] == "normal"
    run("roll 60d6 --dice " + ",".join("6" * 60))
    assert "the real d6 is uneven" in run("luck --die d6")


def test_the_examples_show_what_the_commands_print(run):
    page = (ROOT / "examples" / "dice-and-odds.md").read_text("utf-8")
    blocks = [block.split("```")[0] for block in page.split("```console\n")[1:]]
    shown = [example for block in blocks for example in block.split("$ hitdice ")[1:]]
    assert len(shown) >= 5
    for example in shown:
        line, _, printed = example.partition("\n")
        assert run(line).strip() == printed.strip()
