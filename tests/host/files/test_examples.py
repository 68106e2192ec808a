"""The sample files and the guide's examples, on the laptop and on the device."""

import re
import shlex

import pytest

import hitdice.virtual  # noqa: F401 (installs framebuf, which Fingers needs)
from hitdice.campaign.library import LONGEST_LINE
from hitdice.cli import commands
from hitdice.cli.parser import parser_of, split_common_options
from tests.rigs.command_line import Shell
from tests.rigs.sample_files import example, saved
from tests.rigs.virtual_board.fingers import Fingers
from tests.tiers import ROOT

pytestmark = pytest.mark.usefixtures("own_folder")

DUNGEONS = {"pool": "salt-cellar.toml", "step": "drowned-mill.toml"}
PAGES = "".join(
    (ROOT / "docs" / name).read_text("utf-8")
    for name in ("dm.md", "files.md", "rooms.md", "random.md")
)

both_games = pytest.mark.parametrize("game", DUNGEONS)


def prepared(hit, game):
    hit(f"new --game {game}", "import " + example(f"party-{game}.csv"))
    hit("room load " + example(DUNGEONS[game]), "homebrew load " + example(f"homebrew-{game}.toml"))
    return hit


@both_games
def test_every_room_and_trap_of_a_sample_dungeon_can_be_played(hit, game):
    rooms = prepared(hit, game).json("room")["rooms"]
    assert len(rooms) >= 6
    for room in rooms:
        [entered] = hit.json(f"room enter {room['number']}")["actions"]
        assert len(entered["added"]) >= len(room["foes"])
        if room["traps"]:
            hit("room trap Brand", "undo")
        for item in room["items"]:
            hit(["room", "take", item, "--by", "Éowyn"], "undo")
        if room["waiting"]:
            hit("room reveal")
        if room["foes"] or room["waiting"]:
            hit("flee --party")
    own_table = hit.json("random")["tables"][0]
    assert not own_table["built_in"]
    assert hit.json(f"random roll {own_table['name']} --times 50")["notes"] == []


@both_games
def test_the_device_enters_a_synced_room_and_shows_nothing_of_it_before(virtual_device, game):
    linked = prepared(Shell(f"--port {virtual_device.url}"), game)
    first = linked.json("room show 1")
    with virtual_device.paused() as bench:
        fingers = Fingers(bench)
        assert fingers.title() == "Enter room"
        fingers.menu("Enter room")
        assert bench.shows("Room 1") and not bench.shows(first["name"])
        fingers.press("ok")
        assert bench.shows(first["name"])
    assert linked.json("room show 1")["here"]
    assert len(linked.creatures()) == 6


def test_homebrew_traps_and_wanderers_are_in_the_devices_menus(virtual_device):
    linked = prepared(Shell(f"--port {virtual_device.url}"), "step")
    linked("room enter 2")
    with virtual_device.paused() as bench:
        fingers = Fingers(bench)
        fingers.menu("DM's hand", "This room", "Millstones", "Brand")
        fingers.options("Pip", "Equip", "Beetle Shell")
        fingers.menu("DM's hand", "Wandering monster")
        fingers.menu("Add foe", "Rust Hound")
        fingers.press("ok")
    log = [action["action"] for action in linked.json("log")["actions"]]
    assert log[-4:] == ["risk", "equip", "wander", "foe"]
    assert linked["Rust Hound"]["armour"] == -1


def test_the_device_reads_the_last_and_longest_line_of_a_full_library(virtual_device):
    text = "".join(f"[[monster]]\nname = 'Imp {n}'\npool = '1d4'\n" for n in range(200))
    text += "".join(f"[[room]]\nnumber = {n}\n" for n in range(1, 201))
    text += f"name = 'Last'\nfoes = ['Imp 199']\nnotes = {['é' * (LONGEST_LINE // 8 - 9)] * 4}"
    linked = Shell(f"--port {virtual_device.url}")
    linked("new --game pool", "add Odo --class Holy", "room load " + saved("full.toml", text))
    with virtual_device.paused() as bench:
        Fingers(bench).menu("Enter room", "Room 200")
        assert bench.shows("Last") and bench.shows("Imp 199")


@pytest.mark.parametrize(("form", "text"), re.findall(r"```(toml|csv)\n(.*?)```", PAGES, re.S))
def test_every_file_in_the_docs_loads(hit, form, text):
    hit("new --game " + ("step" if re.search(r'"step"|\bdie,', text) else "pool"))
    loaded = hit.json("import " + saved("sample." + form, text))
    assert any(
        loaded[part] for part in ("party", "monsters", "items", "rooms", "rolls", "random_tables")
    )
    assert loaded["ignored"] == []


def test_every_command_line_in_the_docs_and_the_help_is_well_formed():
    lines = re.findall(r"^(?:\$ |    )hitdice ([^#\n]*)", PAGES, re.M)
    for name in ("room", "random", "homebrew", "import", "export", "report"):
        lines += re.findall(r"^  hitdice (.*)$", parser_of(name, commands.find(name)).epilog, re.M)
    assert len(lines) > 30
    for line in lines:
        command, *words = split_common_options(shlex.split(line))[1]
        assert parser_of(command, commands.find(command)).parse_args(words).command
