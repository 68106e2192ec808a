"""The command line against the real firmware, over a real port."""

import pytest

from tests.rigs.command_line import Shell

PARTY_OF_FOUR = ["ok"] * 13
A_GOBLIN = ["ok", "down", "ok", "ok"]


@pytest.fixture
def linked(virtual_device):
    return Shell(f"--port {virtual_device.url}")


def on_the_board(device):
    with device.paused() as bench:
        return {one.name: one.row() for one in bench.app.journal.ledger.table.creatures}


def test_what_was_played_on_the_buttons_is_in_status_and_the_log(virtual_device, linked):
    virtual_device.press(*PARTY_OF_FOUR, *A_GOBLIN, "ok", "ok")
    linked("sync")
    offline = Shell()
    assert list(offline.creatures()) == list(on_the_board(virtual_device))
    [attack] = offline.json("log Goblin --action attack")["actions"]
    with virtual_device.paused() as bench:
        rolled = bench.app.journal.fetch(attack["number"]).rolls
    assert [(roll["faces"], roll["source"]) for roll in attack["rolls"]] == [
        (roll[2:], "device") for roll in rolled
    ]


def test_a_foe_added_on_the_laptop_appears_on_the_display(virtual_device, linked):
    virtual_device.press(*PARTY_OF_FOUR)
    assert linked.json("foe Owlbear")["unsynced"] == 0
    with virtual_device.paused() as bench:
        assert bench.shows("Owlbear")


def test_names_in_any_script_reach_the_board_and_a_second_laptop(virtual_device, linked, tmp_path):
    names = ["Éowyn", "D'Arcy", "李", "王"]
    Shell()("new --game step", *[["add", name] for name in names])
    linked("status")
    assert list(on_the_board(virtual_device)) == names
    other = Shell(f"--port {virtual_device.url} -c '{tmp_path / 'other.hitdice'}'")
    assert list(other.creatures()) == names


def test_offline_actions_are_pending_until_the_next_command_finds_the_board(virtual_device, linked):
    virtual_device.press(*PARTY_OF_FOUR)
    linked("sync")
    assert "(pending)" in Shell()("foe Dragon", "log")
    assert "(pending)" not in linked("log")
    assert "Dragon" in on_the_board(virtual_device)


def test_the_laptop_undoes_what_the_board_did(virtual_device, linked):
    virtual_device.press(*PARTY_OF_FOUR, *A_GOBLIN)
    assert "Undone: Goblin appears" in linked("undo")
    assert "Goblin" not in on_the_board(virtual_device)


def test_a_shields_choice_survives_a_power_cut_and_is_answered_on_the_laptop(
    virtual_device, linked
):
    Shell()("new --game step", "add Odo --item Shield", "foe Toad")
    linked("attack Toad Odo --dice 1")
    virtual_device.power_cycle()
    assert linked.json("status")["pending"] == {"kind": "shield", "creature": "Odo"}
    linked("sunder Odo --no")
    with virtual_device.paused() as bench:
        table = bench.app.journal.ledger.table
        assert (table.choices, table.creatures[0].die) == ([], 6)


def test_a_total_of_real_dice_is_logged_as_one_and_tells_luck_nothing(virtual_device, linked):
    linked("new --game pool", "add Ann --class Fighty --level 3 --real-dice", "foe Dragon")
    virtual_device.wait(2000)
    virtual_device.press("ok", "ok", "ok")
    [attack] = linked.json("log --action attack")["actions"]
    assert attack["rolls"][0] == {
        "roller": "Ann", "die": 10, "faces": [], "source": "real", "dice": 3, "total": 16,
    }  # fmt: skip
    assert "Ann: 3d10 [16 in all] (real)" in linked("log")
    assert linked.json("luck")["rolls"] == 6
    assert linked.json("verify")["ok"] and not linked.json("verify")["other_rules"]
