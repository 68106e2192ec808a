"""Notes, evenings, recaps and secrets, and three whole evenings of each game."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from hitdice.core.live import LiveCampaign
from hitdice.core.players.live import LiveView
from tests.rigs.command_line import Shell
from tests.rigs.sample_files import example
from tests.rigs.virtual_board.fingers import Fingers

pytestmark = pytest.mark.usefixtures("own_folder")

EVENINGS = {
    "pool": [
        "import " + example("party-pool.csv"),
        "room load " + example("salt-cellar.toml"),
        "evening Down the shaft",
        "note The reeve asks no questions.",
        "room enter 1",
        "attack Brand kobold1 --dice 9,1",
        "flee --party",
        "evening The return",
        "day",
        "add Hob --follower --pool 1d8 --share half",
        "room enter 1",
        "attack Kobold Hob --dice 4,1",
        "AMEND --dice 1,4",
        "attack Hob Kobold --dice 8,1",
        "end",
        "leave",
        "evening The thief",
        "foe Goblin",
        "give Brand Goblin 9",
        "note --secret The goblin works for the reeve",
        "attack Brand Goblin --bonus +1 --dice 3,3",
        "end",
    ],
    "step": [
        "import " + example("party-step.csv"),
        "room load " + example("drowned-mill.toml"),
        "evening Down the shaft",
        "note The reeve asks no questions.",
        "room enter 1",
        "attack Brand guard1 --dice 1",
        "flee --party",
        "evening The return",
        "day",
        "add Hob --follower --die d4 --share half",
        "room enter 1",
        "attack Guard Hob --dice 1",
        "AMEND --dice 4",
        "attack Hob Guard --dice 2",
        "end",
        "loot 90",
        "evening The thief",
        "foe 'Goblin Guard'",
        "give Brand Goblin 9",
        "note --secret The goblin works for the reeve",
        "attack Brand Goblin --dice 1",
        "end",
        "loot",
    ],
}


@pytest.mark.parametrize("game", EVENINGS)
def test_three_evenings_with_a_flight_a_return_a_hireling_a_theft_and_an_amendment(
    virtual_device, game
):
    hit = Shell(f"--port {virtual_device.url}")
    hit(f"new --game {game}")
    for line in EVENINGS[game]:
        hit(line.replace("AMEND", f"amend {hit.json('status')['head']}"))
    first, second, third = (hit.json(f"recap --evening {n}")["text"] for n in (1, 2, 3))
    assert first.index("The reeve asks") < first.index("party flees") < first.index("still hold")
    assert "takes on Hob" in second and "party wins" in second and "dies" not in second
    assert "Brand gives 9 gold to the Goblin" in third and "gather up 9 gold" in third
    assert hit.json("recap")["title"] == "The thief"
    assert (hit["Hob"]["follower"], hit["Hob"]["state"]) == (True, "up")
    assert 2 * Fraction(hit["Hob"]["gold"]) == Fraction(hit["Brand"]["gold"]) + 9 > 9
    assert hit.json("room show 1")["now"] == {
        "foes": [],
        "treasure": 0,
        "items": [],
        "waiting": [],
        "exits": ["2: loose", "outside: open"],
    }

    hit("report", "export a.json", "export a.md")
    page = Path("campaign.html").read_text("utf-8")
    assert page.index("Down the shaft") < page.index("The reeve asks") < page.index("The thief")
    flash = [path for path in virtual_device.flash.rglob("*") if path.is_file()]
    for path in (Path("campaign.html"), Path("a.md"), *flash):
        assert b"works for" not in path.read_bytes()

    status, copy, fetched = (
        hit.json("status"),
        Shell("--offline -c b"),
        Shell(f"-c c --port {virtual_device.url}"),
    )
    copy("import a.json", "verify")
    assert (
        copy.json("status")["creatures"]
        == status["creatures"]
        == fetched.json("status")["creatures"]
    )
    assert "works for" in copy("log") and "works for" not in fetched("log")
    assert (
        copy.json("recap --evening 2")["text"]
        == second
        == fetched.json("recap --evening 2")["text"]
    )


def test_a_secret_is_logged_in_its_place_and_reaches_no_player(pool):
    pool("add Ann --class Holy", "roll 1d100 listen --secret --dice 77", "foe Orc")
    log = pool("log")
    assert log.index("Ann the Holy") < log.index("secret  Roll 1d100 listen: 77") < log.index("Orc")
    logged = pool.json("log")
    assert (len(logged["actions"]), logged["secrets"][0]["totals"], logged["set_aside"]) == (
        2,
        [77],
        [],
    )
    with LiveCampaign(Path(pool.json("status")["file"]), offline=True) as live:
        scene, known = live.scene(), LiveView(live).scene()
    assert "listen" not in repr(known) + pool("recap")
    assert scene.feed_with_secrets()[1].title == "Secret: Roll 1d100 listen"
    pool("note --retract")
    assert "listen" not in pool("log") and "no secret" in pool.refused("note --retract")


def test_neither_the_table_screen_nor_the_board_gives_rolled_treasure_away(virtual_device):
    hit = Shell(f"--port {virtual_device.url}")
    hit("new --game pool", "add Ann --class Holy", "room add 2 Crypt", "room add 3 Yard")
    hit("room add 9 Vault --treasure 1d1000+7000 --exit '2: hidden' --exit '3: locked'")
    assert "Treasure: 7777 gold" in hit("room enter 9 --dice 777")
    with LiveCampaign(Path(hit.json("status")["file"]), offline=True) as live:
        assert "777" not in json.dumps(LiveView(live).scene().as_json()["actions"])
    with virtual_device.paused() as bench:
        assert not bench.shows("777")
        fingers = Fingers(bench)
        fingers.menu("Enter room")
        assert bench.lines()[1:3] == ["Room 3 locked door", "Room 2"]
        fingers.menu("DM's hand", "This room", "Notes")
        assert bench.shows("7777") and bench.shows("2: hidden")


def test_a_note_stays_text_in_the_report_and_can_be_undone(pool):
    pool("note '<script>alert(1)</script> & co'", "note Oops", "undo", "report")
    page = Path("campaign.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "Oops" not in page
    assert "500" in pool.refused("note " + "x" * 501)


def test_a_recap_at_the_start_of_an_evening_tells_the_one_before(pool):
    assert "Nothing has happened" in pool.refused("recap")
    pool("add Ann --class Holy", "roll d6", "note It ends badly", "evening Second")
    assert (pool.json("recap")["evening"], pool.json("recap --evening 2")["title"]) == (1, "Second")
    assert "2 evenings" in pool.refused("recap --evening 3")
    pool("undo")
    assert len(pool.json("report --list")["evenings"]) == 1


def test_the_odds_and_balance_count_a_follower(pool):
    pool("add Ann --class Fighty", "foe Orc")
    alone = pool.json("odds fight")["win"]
    pool("add Hob --follower --pool 2d8")
    assert pool.json("odds fight")["win"] > alone + 0.2
    assert "Hob 2d8" in pool("balance --foes Orc --count 1")
