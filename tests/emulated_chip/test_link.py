"""The link on an emulated RP2040. The host keeps the chip's time, so its real timeouts apply."""

from pathlib import Path

import pytest

from hitdice.transport.client import NoFirmware
from tests.rigs.installed_board.board import firmware, folder_files
from tests.rigs.random_play import TypicalPlayer
from tests.rigs.simulated_link.ends import HeadlessBoard, Laptop
from tests.tiers import FULL

pytestmark = pytest.mark.emulator


def booted(folder=None):
    from tests.rigs.emulated_chip.board import Pico

    pico = Pico(firmware() | (folder_files(Path(folder)) if folder else {}))
    pico.settle()
    return pico


def test_a_long_history_is_pulled_in_under_eight_milliseconds_an_action(tmp_path):
    count = 1000 if FULL else 200
    table = HeadlessBoard(tmp_path / "flash", "pool")
    player = TypicalPlayer(table.ledger, 1)
    for _ in range(count):
        table.journal.append(player.next_record())
        table.journal.do_upkeep()
    pico, laptop = booted(table.folder), Laptop(tmp_path / "dm")
    began = pico.now
    assert pico.sync(laptop).pulled == count
    print("chip ms:", round(pico.now - began))
    assert pico.now - began < 8 * count
    assert laptop.ledger.state_hash() == table.ledger.state_hash()

    board = pico.link()
    pico.settle(2000)
    began = pico.now
    for _ in range(20):
        board.ask("head")
    print("idle poll, chip ms:", round((pico.now - began) / 20, 1))


def test_a_new_board_is_filled_and_then_takes_short_and_long_records(tmp_path):
    laptop = Laptop(tmp_path / "dm", "step")
    laptop.do("add", 8, "Éowyn")
    library = [b'["library",3]', b'["room",1,"Hall",[],0,[],[]]']
    laptop.read(lambda campaign: campaign.set_library(library))
    pico = booted()
    assert pico.sync(laptop).filled == "board"
    pico.settle()
    laptop.do("foe", "Goblin Guard")
    began = pico.now
    assert pico.sync(laptop).pushed == 1
    print("one push, chip ms to the last pixel:", round(pico.settle() - began))
    laptop.do("foe", "Goblin Guard", 23)
    assert pico.sync(laptop).pushed == 1
    assert pico.files()["/hitdice/library"].splitlines()[:2] == library
    second = Laptop(tmp_path / "second")
    pico.sync(second)
    assert second.ids() == laptop.ids()
    print("stack to spare:", pico.stack_to_spare())
    assert pico.stack_to_spare() > 512


def test_a_new_board_takes_a_long_history_within_the_hosts_timeouts(tmp_path):
    count = 5000 if FULL else 300
    table, laptop = HeadlessBoard(tmp_path / "flash", "pool"), Laptop(tmp_path / "dm")
    player = TypicalPlayer(table.ledger, 1)
    for _ in range(count):
        table.journal.append(player.next_record())
        table.journal.do_upkeep()
    laptop.sync(table)
    pico = booted()
    began = pico.now
    assert pico.sync(laptop).filled == "board"
    print("chip ms:", round(pico.now - began))
    hello = pico.link().hello
    assert (hello.oldest, hello.head, hello.chain) == (1, count, table.ledger.chain)


def test_a_board_left_at_either_repl_is_restarted(tmp_path):
    table = HeadlessBoard(tmp_path / "flash", "pool")
    table.do("add")
    pico = booted(table.folder)
    for leave in (b"", b"\x02", b"\x02import os; os.rmdir('half-typed"):
        pico.evaluate("pass")
        pico.cable.send(leave)
        pico.run(50)
        began = pico.now
        assert pico.link().hello.head == 1
        assert pico.now - began < 3000
        print("restart, chip ms:", round(pico.now - began))


@pytest.mark.parametrize(
    ("main", "words"),
    [
        (None, "runs MicroPython, but not Hit Dice"),
        (b"import hitdice_device", "ImportError"),
        (b"import time\nwhile True: time.sleep(1)", "runs another program"),
    ],
)
def test_a_board_without_the_firmware_is_named_within_four_seconds(main, words):
    from tests.rigs.emulated_chip.board import Pico

    pico = Pico({"/main.py": main} if main else {})
    pico.run_until(lambda: pico.cable.connected)
    pico.run(300)
    before, began = pico.files(), pico.now
    with pytest.raises(NoFirmware, match=words):
        pico.link()
    assert pico.now - began < 3800
    assert pico.files() == before
