"""The wire protocol, button scripts, a board's own files and the Python names, as released."""

import base64
import json
import shutil
import zlib

import pytest
from PIL import Image

from hitdice.boards import load_board, read_settings
from tests.compat.recording import differences
from tests.compat.releases import COMMITS, FIXTURES, Device, python
from tests.compat.wire import conversation
from tests.tiers import ROOT

PUBLIC_NAMES = """
import json
from hitdice_rules import VERSION
from hitdice_rules.dice import Dice, Generator, NeedFaces
from hitdice_rules.ledger import Ledger
from hitdice_rules.refusal import Damaged, Refused, TooNew
from hitdice_rules.story import tell

def failure(kind, call):
    try:
        call()
    except kind as error:
        return error
    raise AssertionError(kind)

ledger = Ledger.start(game="pool", campaign="x", house_rules={"ties": "attacker"}, advanced=True)
records = {}
def keep(record):
    records[record.number] = record
    ledger.append(record=ledger.read(line=record.line))

keep(ledger.perform(verb="add", args={"class": "Fighty", "name": "Ann"}, dice=Dice()))
keep(ledger.perform("foe", ["Goblin"], Dice(generator=Generator(seed=b"seed"))))
ids = [creature.id for creature in ledger.table.creatures]
failure(NeedFaces, lambda: ledger.perform("attack", ids, Dice(faces=[3])))
refused = failure(Refused, lambda: ledger.perform("attack", ids[:1] * 2, Dice()))
attack = ledger.perform("attack", ids, Dice(None, [3, 3]))
story = tell(record=attack, table=ledger.table)
keep(attack)
keep(ledger.undo(fetch=records.get))
keep(ledger.redo(fetch=records.get))
keep(ledger.perform("roll", [5, 20], Dice(Generator(b"seed"))))
failure(Damaged, lambda: ledger.read(attack.line))
assert issubclass(TooNew, Exception)
assert all(type(text) is str for text in (VERSION, refused.reason, refused.remedy, story.title))
again = Ledger.restore(lines=ledger.snapshot())
assert again.state_hash() == ledger.state_hash() and story.verdict and story.notes
ann = again.table.creatures[0]
print(json.dumps([again.head, ann.name, ann.xp, story.totals, json.loads(records[6].line[8:])[3]]))
"""


@pytest.fixture(params=["today", *COMMITS])
def source(request):
    """Each test runs on the releases too, which shows that it asks only for what was promised."""
    return ROOT if request.param == "today" else request.getfixturevalue("source_of")(request.param)


@pytest.fixture
def board(source, tmp_path):
    with Device(source, shutil.copytree(FIXTURES / "board", tmp_path / "flash")) as device:
        yield device


def test_the_public_python_names(source):
    printed = python(source, "-c", PUBLIC_NAMES).communicate()[0]
    assert json.loads(printed) == [6, "Ann", 60, [3, 3], [[-1, 20, 16, 20, 8, 11, 3]]]


def test_every_request_of_protocol_1_gets_the_recorded_reply(source, board):
    lines = (FIXTURES / "wire.jsonl").read_text("utf-8").splitlines()
    requests, replies = zip(*map(json.loads, lines))
    for (verb, *args), reply in zip(requests, replies) if source == ROOT else ():
        if verb == "hello":  # this is how a board tells an older release to upgrade
            reply[1]["locked"] = "This board has a newer Hit Dice. Upgrade hitdice on the computer."
        elif args[:1] == ["snapshot"]:
            reply[1] = in_todays_format(reply[1])
    with conversation(board.url) as ask:
        assert differences(list(replies), [ask(*request) for request in requests]) == []


def in_todays_format(snapshot):
    """Only its first number differs, and so its checksum."""
    first, *lines, _ = base64.b64decode(snapshot).splitlines()
    lines.insert(0, b"[3" + first[2:])
    lines.append(b"%08x\n" % zlib.crc32(b"".join(lines)))
    return base64.b64encode(b"\n".join(lines)).decode()


def test_every_word_of_the_button_script_language(board, tmp_path):
    assert set(board.opened) >= {"port", "flash", "board"}
    screen = board.play(
        "# a comment",
        "UP, down*2; back  # and another",
        "ok wait 500 hold down 700 hold up",
        "restart",
        'expect "Brand"',
        f"shot {tmp_path / 'a shot.png'}",
    )
    assert "Brand" in screen
    with Image.open(tmp_path / "a shot.png") as picture:
        assert picture.format == "PNG"


def test_the_players_settings_are_still_obeyed(tmp_path):
    from hitdice.virtual.device import VirtualDevice

    with VirtualDevice(shutil.copytree(FIXTURES / "board", tmp_path / "flash")) as device:
        assert device.bench.app.ui.settings["animation"] is False


def test_a_boards_wiring_file_still_means_the_same():
    stored = read_settings((FIXTURES / "exported/board.json").read_bytes())
    assert (
        differences(stored, load_board(str(FIXTURES / "profiles/macropad.toml")).settings()) == []
    )
