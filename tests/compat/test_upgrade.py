"""Upgrading from the real 1.0 and 1.1, which are taken from git history."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from hitdice.campaign import migration
from hitdice.campaign.database import Database
from hitdice.campaign.store import Campaign
from tests.compat.releases import FIXTURES, FORMAT_2, Device
from tests.rigs.command_line import Shell

STORED = [FIXTURES / "campaign-step.hitdice", FORMAT_2 / "pool/campaign.hitdice"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def query(path, sql):
    with closing(sqlite3.connect(path)) as file:
        return file.execute(sql).fetchall()


def history(path):
    return query(path, "SELECT * FROM records"), query(path, "SELECT * FROM snapshots")


def test_an_older_board_is_told_to_flash_and_nothing_changes(today, released, tmp_path):
    with Device(released.source, tmp_path / "flash") as board:
        for line in ("new --game pool", "add Ann --class Holy"):
            released.json(tmp_path, f"--port {board.url} -c ours {line}")
        released.json(tmp_path, f"--port {board.url} -c other roll d6")
        board.play("wait 5000")
        before = contents(tmp_path / "flash"), (tmp_path / "ours").read_bytes()
        for line in ("ours sync", "ours sync --use-laptop", "ours sync --use-board", "none sync"):
            ran = today.run(tmp_path, f"--port {board.url} -c {line}")
            assert ran.status == 1 and "flash` to upgrade" in ran.err
        assert "flash` to upgrade" in today.run(tmp_path, f"--port {board.url} -c ours status").err
        assert (contents(tmp_path / "flash"), (tmp_path / "ours").read_bytes()) == before
    assert not (tmp_path / "none").exists()


def test_an_older_laptop_refuses_the_board_the_file_and_the_export(today, released, tmp_path):
    released.json(tmp_path, "--offline -c old new --game step")
    with Device(today.source, tmp_path / "flash") as board:
        ran = released.run(tmp_path, f"--port {board.url} -c old sync")
        assert ran.status == 1 and "Upgrade" in ran.err  # even with no campaign on the board
        for line in ("new --game step", "add Ann", "export all.json", "export rooms.toml"):
            today.json(tmp_path, f"--port {board.url} -c new {line}")
        before = contents(tmp_path / "flash"), (tmp_path / "new").read_bytes()
        for line in (
            "old sync --use-laptop",
            "new status",
            "other import all.json",
            "old import rooms.toml",
        ):
            ran = released.run(tmp_path, f"--port {board.url} -c {line}")
            assert ran.status == 1 and "Upgrade" in ran.err
        assert (contents(tmp_path / "flash"), (tmp_path / "new").read_bytes()) == before


def test_older_firmware_leaves_a_migrated_flash_alone(today, released, tmp_path):
    flash = shutil.copytree(FIXTURES / "board", tmp_path / "flash")
    with Device(today.source, flash) as board:
        board.play("wait 5000")
    before = contents(flash / "campaign")
    with Device(released.source, flash) as board:
        assert "newer" in board.play("wait 500")
    assert contents(flash / "campaign") == before


@pytest.mark.parametrize(
    ("game", "hero", "foe"), [("pool", "--class Holy --level 9", "Dragon"), ("step", "", "Golem")]
)
def test_unsynced_actions_on_both_ends_merge_after_the_upgrade(
    today, released, tmp_path, game, hero, foe
):
    with Device(released.source, tmp_path / "flash") as board:
        for line in (f"new --game {game}", f"add Ann {hero}", "room add 1 Hall", f"foe {foe}"):
            released.json(tmp_path, f"--port {board.url} -c ours {line}")
        board.play("wait 2000", "ok*4", "wait 2000")
        played = released.json(tmp_path, f"--port {board.url} -c witness status")["head"] - 2
    for line in (f"add Bo {hero}", "roll 2d6+1", "room edit 1 --name Gallery"):
        released.json(tmp_path, f"--offline -c ours {line}")

    with Device(today.source, tmp_path / "flash") as board:
        report = today.json(tmp_path, f"--port {board.url} -c ours sync")
        assert (report["pulled"], report["pushed"], report["set_aside"]) == (played, 2, [])
        fetched = today.json(tmp_path, f"--port {board.url} -c fresh room")
    assert played and [room["name"] for room in fetched["rooms"]] == ["Gallery"]
    lines = [query(tmp_path / name, "SELECT line FROM records") for name in ("witness", "ours")]
    assert lines[1][:-2] == lines[0]
    verified = today.json(tmp_path, "--offline -c ours verify")
    assert (verified["ok"], verified["other_rules"]) == (True, [])


@pytest.mark.parametrize(
    "lines",
    [
        ["new --game step", "add Ann", "foe toad", "declare toad Ann", "flee --party"],
        ["new --game step", "add Ann", "room add 1 --foe toad --gold 9", "room enter 1", "end"],
        ["new --game step", "add Ann --item Shield", "set Ann state dead", "replace Ann Bo"],
        ["new --game pool", "add Ann --class Holy", "set Ann gold=7/2 hd=0", "replace Ann Bo"],
        ["new --game pool", "add Ann --class Holy", "foe Orc", "attack Ann Orc --dice 1,2"],
        ["new --game pool", "roll 3d6!kh2+1 omen --dice 6,1,4,2"],
    ],
    ids=lambda lines: lines[-1],
)
def test_what_was_played_by_a_rule_that_is_now_corrected_stands(today, released, tmp_path, lines):
    for line in lines:
        released.json(tmp_path, f"--offline {line}")
    then, now = (host.json(tmp_path, "--offline log")["actions"] for host in (released, today))
    assert [action["totals"] for action in now] == [action["totals"] for action in then]
    verified = today.json(tmp_path, "--offline verify")
    assert (verified["ok"], verified["other_rules"]) == (True, [])


@pytest.mark.parametrize("stored", STORED, ids=["format 1", "format 2"])
def test_a_file_is_backed_up_and_migrated_only_when_it_is_written(stored, tmp_path, monkeypatch):
    monkeypatch.setenv("HITDICE_HOME", str(tmp_path))
    path = shutil.copy(stored, tmp_path / "old.hitdice")
    hit = Shell(f"--offline -c {path}")
    hit("status", "log", "room", "verify", "recap")
    assert path.read_bytes() == stored.read_bytes()
    hit("rolls add Sword d8", "rolls add Bow d6")
    [backup] = (tmp_path / "backups").iterdir()
    assert history(backup) == history(path) == history(stored)
    assert query(backup, "PRAGMA user_version") == query(stored, "PRAGMA user_version")
    assert query(path, "PRAGMA user_version") == [(3,)]


@pytest.mark.parametrize("stored", STORED, ids=["format 1", "format 2"])
def test_a_migration_can_be_killed_at_every_statement(stored, tmp_path, monkeypatch):
    """A kill leaves the file and its journal as they are at that moment, so each is copied."""
    path = shutil.copy(stored, tmp_path / "old.hitdice")
    run, kills = Database.run, []

    def copy_then_run(database, *statement):
        kills.append(tmp_path / f"kill{len(kills)}")
        kills[-1].mkdir()
        for file in tmp_path.glob("old.hitdice*"):
            shutil.copy(file, kills[-1])
        return run(database, *statement)

    with Campaign.open(path) as campaign, monkeypatch.context() as patch:
        patch.setattr(Database, "run", copy_then_run)
        migration.upgrade(campaign.database)
    assert any(len(list(folder.iterdir())) == 2 for folder in kills)
    for folder in kills:
        Shell(f"--offline -c {folder / path.name}")("rolls add Sword d8", "undo", "verify")
        assert history(folder / path.name) == history(stored)
