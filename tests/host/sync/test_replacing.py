"""Nothing is replaced without a backup, and two histories are one only when that is shown."""

import re
import shutil

import pytest

from hitdice.campaign.store import Campaign
from hitdice.sync.conflicts import Conflict
from hitdice_rules.ledger import Ledger
from tests.rigs.command_line import Shell
from tests.rigs.simulated_link.ends import (
    HeadlessBoard,
    Laptop,
    assert_in_step,
    flash_of,
    pair,
    play,
    trim,
)
from tests.rigs.simulated_link.served import served
from tests.tiers import ROOT


@pytest.fixture
def ends(tmp_path):
    return pair(tmp_path)


def roll_offline(laptop, count):
    with laptop.session() as session, session.draft() as draft:
        for _ in range(count):
            draft.do("roll")


def test_no_module_but_one_can_replace_anything():
    sources = {path.name: path.read_text("utf-8") for path in (ROOT / "host").rglob("*.py")}

    def users(pattern):
        return {name for name, text in sources.items() if re.search(pattern, text)}

    assert users(r'"keep"') == {"replacing.py"}
    assert users(r"\.replaceable = True") == {"replacing.py", "store.py"}  # and for a new file


@pytest.mark.parametrize(
    "replace",
    [
        lambda campaign: campaign.restart(Ledger.start("pool", "other")),
        lambda campaign: campaign.begin_stretch(campaign.ledger()),
        lambda campaign: campaign.rewind(1),
    ],
)
def test_a_campaign_drops_no_agreed_history_without_a_backup(ends, replace):
    _, laptop = ends
    with pytest.raises(RuntimeError, match="replacing"):
        laptop.read(replace)
    assert len(laptop.ids()) == 3


@pytest.mark.parametrize("little_flash", [False, True])
def test_a_backup_goes_back_on_its_board_and_is_never_overwritten(ends, tmp_path, little_flash):
    first, laptop = ends
    second = HeadlessBoard(shutil.copytree(first.folder, tmp_path / "second"))
    first.do("add", "Holy", "Rich")
    first.do("set", "@Rich", "gold", 5000)
    play(second, 120)
    laptop.sync(second)
    if little_flash:  # the board then gets too little history to show the fork
        first.system.flash_size = 150_000
    [path] = laptop.sync(first, "laptop").backups
    assert first.journal.oldest == (24 if little_flash else 1)
    backup, saved = Laptop(path), path.read_bytes()
    with pytest.raises(Conflict):
        backup.sync(first)
    assert path.read_bytes() == saved
    [other] = backup.sync(first, "laptop").backups
    assert first.ledger.table.creatures[2].gold == 5000
    assert Laptop(other).ledger.chain == second.ledger.chain
    assert_in_step(first, backup)


@pytest.fixture
def far_ahead(ends):
    table, laptop = ends
    play(table, 300)
    table.do("add")
    trim(table)
    return table, laptop


def test_a_history_that_cannot_be_shown_to_follow_ours_is_a_fork(far_ahead):
    table, laptop = far_ahead
    before = flash_of(table), laptop.path.read_bytes()
    with pytest.raises(Conflict, match="nothing shows.*--across-gap.*--use-board.*--use-laptop"):
        laptop.sync(table)
    assert (flash_of(table), laptop.path.read_bytes()) == before


@pytest.mark.parametrize(
    ("use", "head", "first", "backed_up"),
    [("board", 304, "198", 3), ("laptop", 3, "1", 304), ("both", 304, "1", 3)],
)
def test_each_answer_to_a_gap_is_obeyed_after_a_backup(far_ahead, use, head, first, backed_up):
    table, laptop = far_ahead
    [backup] = laptop.sync(table, use).backups
    assert (table.ledger.head, laptop.ids()[0]) == (head, first)
    assert Laptop(backup).ledger.head == backed_up
    assert_in_step(table, laptop)


def test_a_long_run_of_offline_play_leaves_the_board_its_history(ends, tmp_path):
    table, laptop = ends
    play(table, 298)
    laptop.sync(table)
    roll_offline(laptop, 1001)
    assert laptop.sync(table).sentences() == []
    second = Laptop(tmp_path / "second")
    second.sync(table)
    assert len(second.ids()) == 1302


def test_a_board_too_far_behind_is_backed_up_and_filled_with_the_newest_5000(ends):
    table, laptop = ends
    roll_offline(laptop, 5100)
    [backup] = laptop.sync(table).backups
    assert (Laptop(backup).ledger.head, table.journal.oldest) == (3, 104)
    assert laptop.cable.frames < 1000
    assert_in_step(table, laptop)


@pytest.mark.parametrize("flash", [120_000, 200_000])
def test_a_fill_sends_what_the_flash_has_room_for_and_says_so(ends, tmp_path, flash):
    _, laptop = ends
    roll_offline(laptop, 3000)
    spare = HeadlessBoard(tmp_path / "spare")
    spare.system.flash_size = flash
    report = laptop.sync(spare)
    kept = spare.ledger.head + 1 - spare.journal.oldest
    assert (kept == 100) if flash < 128 * 1024 else (1000 < kept < 3000)
    assert f"The board had room for only the newest {kept:,} actions of the log." in report.notes


@pytest.mark.parametrize("in_data_folder", [True, False])
def test_another_groups_unsynced_play_goes_into_their_own_file_first(tmp_path, in_data_folder):
    table, hit = HeadlessBoard(tmp_path / "flash"), Shell()
    theirs = "" if in_data_folder else f"-c '{tmp_path / 'tuesdays'}' "
    file = hit.json(theirs + "new --game pool")["file"]
    hit(theirs + "add Ann --class Holy")
    with served(table) as url:
        Shell(f"--port {url}")(theirs + "sync")
    table.do("loot", 40)
    hit(theirs + "loot 2", "new --game step", "add Odo")
    with served(table) as url:
        said = Shell(f"--port {url}")("sync --use-laptop")
    assert f"Fetched 1 action into {file} first." in said
    status = hit.json(f"-c '{file}' status")
    assert (status["haul"], status["unsynced"], table.ledger.game.name) == (42, 1, "step")


def test_the_rooms_of_a_campaign_with_no_actions_are_backed_up_too(tmp_path):
    table, first = HeadlessBoard(tmp_path / "flash"), Laptop(tmp_path / "first", "step")
    Shell(f"--offline -c '{first.path}'")("room add 1 Mill --foe Toad")
    first.sync(table)
    second = Laptop(tmp_path / "second", "pool")
    second.do("add")
    with pytest.raises(Conflict):
        second.sync(table)
    [backup] = second.sync(table, "laptop").backups
    assert Shell(f"--offline -c '{backup}'").json("room")["rooms"][0]["foes"] == ["Giant Toad"]
    assert second.read(Campaign.library) == []
