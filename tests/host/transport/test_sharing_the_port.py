"""Commands and a watching screen, all at once, against the virtual device over a real port."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

from hitdice.cli import main
from hitdice.home import data_folder
from hitdice.sync.background import BackgroundSync
from tests.rigs.simulated_link.ends import Laptop
from tests.tiers import FULL


@pytest.fixture
def laptop(tmp_path, virtual_device, monkeypatch):
    monkeypatch.setenv("HITDICE_PATIENCE", "20")
    laptop = Laptop(tmp_path / "dm.hitdice", "pool")
    laptop.do("add")
    laptop.words = ["-c", str(laptop.path), "--port", virtual_device.url]
    assert main([*laptop.words, "sync"]) == 0
    return laptop


def tip(device):
    with device.paused() as bench:
        return bench.app.ui.ledger.head, bench.app.ui.ledger.chain


def roll(device):
    with device.paused() as bench:
        bench.keys.put("roll")
        bench.settle()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def watching(path, url):
    keeper, stop = BackgroundSync(path, url), threading.Event()
    keeper.said = []

    def watch():
        while not stop.wait(0.02):
            report = keeper.poll()
            keeper.said += report.sentences() if report else []

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield keeper
    finally:
        stop.set()
        thread.join()
        keeper.close()


def start(laptop, *words):
    command = [sys.executable, "-m", "hitdice", *laptop.words, *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_commands_started_at_once_all_take_effect(laptop, virtual_device):
    names = [f"Foe{number}" for number in range(12 if FULL else 4)]
    commands = [start(laptop, "foe", "Goblin", "--name", name) for name in names]
    assert [(command.communicate()[1], command.returncode) for command in commands] == [
        ("", 0)
    ] * len(names)
    assert sorted(laptop.names()[1:]) == sorted(names)
    assert tip(virtual_device) == (laptop.ledger.head, laptop.ledger.chain)


def test_a_process_killed_while_it_pushes_frees_the_port_and_doubles_nothing(
    laptop, virtual_device
):
    with laptop.session() as session, session.draft() as draft:
        for _ in range(100):
            draft.do("loot", [1])
    process = start(laptop, "sync")
    until(lambda: tip(virtual_device)[0] > 5)
    process.kill()
    process.communicate()
    assert main([*laptop.words, "sync"]) == 0
    assert (laptop.ledger.table.haul, tip(virtual_device)[0]) == (100, 101)


def test_whoever_holds_the_port_pushes_what_other_commands_write(laptop, virtual_device, capsys):
    with watching(laptop.path, virtual_device.url) as keeper:
        until(lambda: keeper.state == "in sync")
        assert main([*laptop.words, "foe", "Owlbear"]) == 0
        with virtual_device.paused() as bench:
            assert bench.shows("Owlbear")
        roll(virtual_device)
        until(lambda: laptop.ledger.head == 3)
        assert capsys.readouterr().err == ""
        assert main([*laptop.words, "sync"]) == 0
        assert "is using the port" in capsys.readouterr().out
    assert keeper.said == []


def test_a_watcher_survives_unplugging_and_power_cuts(laptop, virtual_device):
    with watching(laptop.path, virtual_device.url) as keeper:
        for mishap in (virtual_device.unplug, virtual_device.power_cycle):
            until(lambda: keeper.connected)
            head = laptop.ledger.head
            mishap()
            roll(virtual_device)
            laptop.do("foe", "Goblin")
            until(lambda head=head: tip(virtual_device) == (head + 2, laptop.ledger.chain))


def test_a_conflict_is_told_once_and_leaves_the_port_free_to_settle_it(
    laptop, virtual_device, tmp_path, capsys
):
    other = Laptop(tmp_path / "other.hitdice", "step")
    other.do("add")
    words = ["-c", str(other.path), "--port", virtual_device.url]
    with watching(other.path, virtual_device.url) as keeper:
        until(lambda: keeper.said)
        assert main([*words, "add", "Odo", "--die", "d6"]) == 0
        assert "Working offline" in capsys.readouterr().err
        assert main([*words, "sync", "--use-laptop", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["filled"], len(keeper.said)) == ("board", 1)
    assert Laptop(report["backups"][0]).ids() == laptop.ids()


def test_a_crash_report_is_fetched_once(laptop, virtual_device, capsys):
    (virtual_device.flash / "crash.txt").write_bytes(b"Traceback\n" * 150)
    for told in (True, False):
        assert main([*laptop.words, "sync"]) == 0
        assert ("met an error" in capsys.readouterr().out) == told
    [saved] = (data_folder() / "crashes").iterdir()
    assert saved.read_bytes() == b"Traceback\n" * 150


def test_a_first_command_with_no_campaign_adopts_the_boards(laptop, virtual_device, capsys):
    capsys.readouterr()
    assert main(["--port", virtual_device.url, "status", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["creatures"][0]["name"] == "Brand"
    assert os.listdir(data_folder()).count("campaign.hitdice") == 1
