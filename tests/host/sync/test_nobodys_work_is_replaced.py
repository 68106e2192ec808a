"""Campaigns that were only prepared or just started, and merges that keep each end's meaning."""

import pytest

from tests.rigs.command_line import Shell
from tests.rigs.virtual_board.fingers import Fingers

PREPARATIONS = [
    "room add 1 Hall",
    "note Hello",
    "note --secret Psst",
    "rolls add Sword d8",
    "set ties attacker",
    "room table Orc nothing",
]


@pytest.fixture
def laptop(virtual_device, tmp_path):
    """Gives the shell of the laptop with this name, with or without the board."""

    def shell(name, linked=True):
        link = f"--port {virtual_device.url}" if linked else "--offline"
        return Shell(f"{link} -c '{tmp_path / name}'")

    return shell


def on_the_board(device):
    with device.paused() as bench:
        return bench.app.journal.ledger.campaign


@pytest.mark.parametrize("linked", [False, True], ids=["unplugged", "plugged in"])
@pytest.mark.parametrize("line", PREPARATIONS)
def test_a_prepared_campaign_does_not_become_the_boards(laptop, line, linked):
    laptop("theirs")("new --game pool", "add Ann --class Holy", "room add 1 Lair")
    theirs = laptop("theirs").json("status"), laptop("theirs").json("room")
    ours = laptop("ours", linked).json("new --game pool")["campaign"]
    laptop("ours", linked)(line)
    assert laptop("ours").json("status")["campaign"] == ours
    assert "--use-board" in laptop("ours").refused("sync")
    assert (laptop("theirs").json("status"), laptop("theirs").json("room")) == theirs


@pytest.mark.parametrize("line", [one for one in PREPARATIONS if "secret" not in one])
def test_a_prepared_campaign_on_the_board_is_not_filled_over(laptop, virtual_device, line):
    theirs = laptop("theirs").json("new --game pool")["campaign"]
    laptop("theirs")(line)
    laptop("ours", False)("new --game pool", "add Ann --class Holy")
    assert "--use-laptop" in laptop("ours").refused("sync")
    assert on_the_board(virtual_device) == theirs
    assert laptop("ours").json("sync --use-laptop")["backups"]


def test_an_export_does_not_replace_a_prepared_campaign(laptop, tmp_path):
    laptop("theirs", False)("new --game pool", f"export '{tmp_path / 'all.json'}'")
    ours = laptop("ours", False)
    ours("new --game pool", "room add 1 Hall")
    assert "--replace" in ours.refused(f"import '{tmp_path / 'all.json'}'")


def test_a_campaign_just_started_on_the_board_outlasts_a_restart_and_a_command(
    laptop, virtual_device
):
    old = laptop("dm").json("new --game pool")["campaign"]
    laptop("dm")("add Ann --class Holy")
    with virtual_device.paused() as bench:
        bench.wait(2000)
        Fingers(bench).menu("Settings", "Change campaign", "Start a new one", "Hit Dice Dungeons")
    virtual_device.power_cycle()
    assert "different campaign" in laptop("dm").run("status").err
    assert on_the_board(virtual_device) != old


def test_both_laptops_signed_changes_count(laptop):
    laptop("a")("new --game pool", "add Ann --class Holy", "set Ann gold 30")
    laptop("b")("sync")
    laptop("a", False)("set Ann gold +200")
    laptop("b")("set Ann gold +50")
    assert laptop("a")["Ann"]["gold"] == laptop("b")["Ann"]["gold"] == "280"


def test_a_weapon_that_both_ends_mark_silver_stays_silver(laptop):
    laptop("a")("new --game step", "add Ann --item Crossbow")
    laptop("b")("sync")
    laptop("a", False)("equip Ann Crossbow --silver")
    laptop("b")("equip Ann Crossbow --silver")
    assert len(laptop("a").json("sync")["set_aside"]) == 1
    assert "silver" in laptop("a")("card Ann")


def test_saved_rolls_past_the_boards_limit_reach_both_laptops(laptop, virtual_device):
    laptop("a")("new --game pool", "add Ann --class Holy")
    laptop("b")("sync")
    for name in "ab":
        laptop(name, False)(*[f"rolls add {name}{name}{chr(97 + n)} 1d{n + 2}" for n in range(13)])
    laptop("a", False)("room add 1 Hall")
    told = [laptop(name)("sync") for name in "aba"]
    assert "does not offer" in told[1]
    for name in "ab":
        assert len(laptop(name).json("rolls")["rolls"]) == 26
        assert laptop(name).json("room show 1")["name"] == "Hall"
    assert (virtual_device.flash / "library").read_text().count('\n["roll"') == 24
    assert "limit is 24" in laptop("a").refused("rolls add More d6")
    laptop("a")("rolls remove aaa", "room add 2 Well")
    assert len(laptop("b").json("room")["rooms"]) == 2
    assert len(laptop("b").json("rolls")["rolls"]) == 25


@pytest.mark.parametrize(("typed", "fights"), [(None, [1, 1]), ("\n", [1, 1]), ("n\n", [2, 0])])
def test_play_on_an_unplugged_board_belongs_to_the_new_evening_unless_the_dm_says(
    laptop, virtual_device, typed, fights
):
    laptop("dm")("new --game pool", "add Ann --class Fighty", "foe Orc")
    laptop("dm")("attack Ann Orc --dice 9,1", "end")
    laptop("dm", False)("evening The Crypt")
    laptop("table")("foe Kobold", "attack Ann Kobold --dice 9,1", "end")
    ran = laptop("dm").run("sync", typed)
    assert ("Were they played in" in ran.err) == (typed is not None)
    assert ('filed under the evening "The Crypt"' in ran.out) == (typed != "n\n")
    for name in ("dm", "table"):
        evenings = laptop(name).json("report --list")["evenings"]
        assert [one["title"] for one in evenings] == [None, "The Crypt"]
        recaps = [laptop(name).json(f"recap --evening {n}")["text"] for n in (1, 2)]
        assert [text.count("Ann fells") + text.count("winning blow") for text in recaps] == fights


def test_undoing_an_edit_does_not_take_another_laptops_later_edit_with_it(laptop, virtual_device):
    laptop("a")("new --game pool", "room add 3 Hall", "room edit 3 --treasure 1")
    laptop("b")("sync", "room edit 3 --add-note 'B was here'")
    ran = laptop("a").run("undo")
    assert ran.status == 1 and "later change to room 3" in ran.err
    assert "B was here" in laptop("a")("room show 3")


def test_a_conflict_names_the_file_that_has_the_boards_campaign_already(virtual_device):
    hit = Shell(f"--port {virtual_device.url}")
    hit("new --game pool", "add Ann --class Fighty")
    Shell("--offline")("new --game step", "add Bo")
    assert "`use campaign` opens" in hit.refused("sync")
