"""Each failure gives its cause and its remedy, and changes nothing."""

import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from hitdice.campaign import database
from hitdice.cli import main
from hitdice.errors import Problem
from hitdice.transport import ports
from hitdice.transport.client import BoardClient, LinkLost, NoFirmware
from hitdice.transport.port_lock import PortLock
from tests.rigs.simulated_link.ends import Cable, Laptop, pair

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal or rlimits")


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setattr(ports, "attached_boards", list)
    laptop = Laptop(tmp_path / "dm.hitdice", "pool")
    laptop.do("add")
    return laptop


@pytest.fixture
def fails(laptop, capsys):
    def run(*words):
        before = laptop.path.read_bytes(), sorted(laptop.path.parent.iterdir())
        assert main(["-c", str(laptop.path), *words]) == 1
        assert (laptop.path.read_bytes(), sorted(laptop.path.parent.iterdir())) == before
        said = capsys.readouterr()
        assert said.out == ""
        assert "bug" not in said.err
        return " ".join(said.err.split())

    return run


def test_no_board_or_a_charge_only_cable(fails, monkeypatch):
    monkeypatch.setattr("hitdice.boards.drive.find_drives", list)
    said = fails("sync")
    assert "No board found" in said and "charge-only" in said


def test_several_boards(fails, monkeypatch):
    monkeypatch.setattr(ports, "attached_boards", lambda: ["COM3", "COM4"])
    assert "--port COM3" in fails("sync")


def test_no_permission_on_the_port(fails, monkeypatch):
    def denied(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("serial.serial_for_url", denied)
    said = fails("--port", "ttyACM0", "sync")
    assert "permission" in said and "usermod" in said


@posix
def test_a_port_that_another_program_holds(fails):
    ours, theirs = os.openpty()
    with ports.open_port(os.ttyname(theirs)):
        assert "Close Thonny" in fails("--port", os.ttyname(theirs), "sync")
    os.close(ours)
    os.close(theirs)


def test_a_virtual_port_that_another_program_holds(virtual_device, laptop, capsys):
    with BoardClient.connect(virtual_device.url):
        assert main(["-c", str(laptop.path), "--port", virtual_device.url, "sync"]) == 1
    assert "in use" in capsys.readouterr().err


def test_a_port_that_is_watched_for_another_campaign(fails, tmp_path):
    claim = PortLock("COM3")
    claim.take()
    claim.keep_for(tmp_path / "other.hitdice")
    said = fails("--port", "COM3", "sync")
    claim.release()
    assert "hitdice watch" in said and "other.hitdice" in said


def test_a_command_works_offline_with_one_warning_when_the_board_is_gone(laptop, capsys):
    with closing(socket.socket()) as nobody:
        nobody.bind(("127.0.0.1", 0))
        url = f"socket://127.0.0.1:{nobody.getsockname()[1]}"
        assert main(["-c", str(laptop.path), "--port", url, "foe", "Goblin"]) == 0
    assert capsys.readouterr().err.count("Working offline") == 1
    assert laptop.names() == ["Brand", "Goblin"]


class Repl:
    """MicroPython's two prompts, in front of a table's firmware if it has any."""

    def __init__(self, table, mode):
        self.table, self.mode, self.port = table, mode, self
        self.said = self.typed = b""
        self.executed = []

    def send(self, data):
        for byte in map(bytes, zip(data)):
            if byte == b"\x03" and self.mode != "raw":
                self.mode, self.typed = "friendly", b""
                self.said += b"\r\n>>> "
            elif self.mode == "running":
                if self.table:
                    self.table.port.send(byte)
            elif byte == b"\x02":
                self.mode = "friendly"
            elif byte == b"\x04" and not self.typed and self.mode == "friendly":
                self.said += b"MPY: soft reboot\r\n"
                self.mode = "running" if self.table else "friendly"
            elif byte in b"\r\x04":
                self.executed.append(self.typed)
            elif byte >= b" ":
                self.typed += byte
                self.said += byte if self.mode == "friendly" else b""

    def settle(self):
        if self.table:
            self.table.settle()
            self.said += self.table.port.receive()

    def receive(self):
        said, self.said = self.said, b""
        return said


@pytest.mark.parametrize("mode", ["friendly", "raw"])
def test_a_board_left_at_the_repl_is_restarted_and_nothing_is_executed(tmp_path, mode):
    repl = Repl(pair(tmp_path)[0], mode)
    repl.typed = b"os.remove('half-typed')"
    assert BoardClient(Cable(repl), "COM3").hello.head == 3
    assert repl.executed == []


def test_a_running_board_is_not_interrupted_by_an_old_prompt(tmp_path):
    table, _ = pair(tmp_path)
    table.port.write(b"KeyboardInterrupt\r\n>>> ")
    sent = []
    BoardClient(Cable(table, lambda _, out, frame: sent.append(frame * out) or frame), "COM3")
    assert b"\x03" not in b"".join(sent)


@pytest.mark.parametrize("mode", ["friendly", "raw"])
def test_micropython_without_the_firmware(mode):
    cable = Cable(Repl(None, mode))
    with pytest.raises(NoFirmware, match="MicroPython, but not Hit Dice.*hitdice flash"):
        BoardClient(cable, "COM3")
    assert cable.clock < 3


@pytest.mark.parametrize("babble", [b"", b"$GPGGA,123519,4807.038,N\r\n" * 40])
def test_a_port_with_something_else_on_it(babble):
    port = SimpleNamespace(send=(sent := bytearray()).extend, receive=lambda: babble)
    cable = Cable(SimpleNamespace(port=port, settle=list))
    with pytest.raises(NoFirmware, match="Nothing on COM3 answers.*hitdice flash"):
        BoardClient(cable, "COM3")
    assert cable.clock < 5
    assert b"\x03" not in sent, "somebody's own program is left to run"


def test_a_board_that_takes_three_seconds_to_load_its_greeting_is_heard(tmp_path):
    table, _ = pair(tmp_path)
    asked = []

    def only_the_first_is_answered_and_late(index, to_board, frame):
        asked.append(frame * to_board)
        late = cable.clock > 3
        return (asked[0] if late else b"") if to_board else frame

    cable = Cable(table, only_the_first_is_answered_and_late)
    assert BoardClient(cable, "COM3").hello.head == 3


def test_a_board_that_is_busy_with_a_push_is_waited_for(tmp_path):
    table, laptop = pair(tmp_path)
    laptop.do("foe", "Goblin")
    asked = []

    def deaf_for_a_while(index, to_board, frame):
        if to_board and b'"push"' in frame:
            asked.append(laptop.cable.clock)
            if laptop.cable.clock < asked[0] + 6:
                return b""
        return frame

    assert laptop.sync(table, meddle=deaf_for_a_while).pushed == 1
    assert laptop.cable.clock > 6


def test_a_board_that_falls_silent(tmp_path):
    table, laptop = pair(tmp_path)
    with pytest.raises(LinkLost, match="Check the cable"):
        laptop.sync(table, meddle=lambda index, _, frame: frame * (index < 2))
    assert laptop.cable.clock < 3.1


def another_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE records (line)")


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 4")


@pytest.mark.parametrize("command", ["sync", "verify", "status", "day"])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("name,class\nBrand,Fighty\n"), "is not a Hit Dice campaign"),
        (another_database, "is not a Hit Dice campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "is damaged"),
        (newer, "later version of Hit Dice"),
    ],
    ids=["text", "another database", "cut short", "newer"],
)
def test_a_file_that_cannot_be_opened_is_left_untouched(laptop, fails, command, spoil, words):
    spoil(laptop.path)
    assert words in fails(command)


def test_a_folder_is_no_campaign(tmp_path, capsys):
    assert main(["-c", str(tmp_path), "verify"]) == 1
    assert "is a folder" in capsys.readouterr().err


def test_a_full_disk(laptop, monkeypatch):
    opened = database.Database.__init__

    def cramped(self, *args, **options):
        opened(self, *args, **options)
        self.run("PRAGMA max_page_count = 1")

    monkeypatch.setattr(database.Database, "__init__", cramped)
    with laptop.session() as session, pytest.raises(Problem, match="is full.*Free some space"):
        session.campaign.set_library([b"x" * 100000])
    assert laptop.read(lambda campaign: campaign.library()) == []


@posix
@pytest.mark.parametrize(
    "words", [["foe", "Goblin"], ["-c", "new.hitdice", "new", "--game", "pool"]]
)
def test_a_disk_that_takes_no_more_bytes(laptop, words):
    script = (
        "import resource, sys; from hitdice.cli import main; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); sys.exit(main())"
    )
    before = laptop.path.read_bytes()
    done = subprocess.run(
        [sys.executable, "-Bc", script, "--offline", "-c", laptop.path, *words],
        capture_output=True,
        text=True,
        cwd=laptop.path.parent,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "Free some space" in done.stderr
    assert laptop.path.read_bytes() == before
    assert list(laptop.path.parent.iterdir()) == [laptop.path]
