"""What docs/code.md and docs/mods.md promise a newcomer, tried by editing a copy of the source."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from hitdice.addons import games
from hitdice.boards import load_board
from hitdice.install.payload import firmware_files, mod_files
from hitdice_rules.game import GAMES
from tests.tiers import ROOT

BANDAGE = """

@action(ACTIONS, 99, "bandage", "Bandage", "{0} is bandaged", TURN, checks.ACTOR)
def bandage(play: "PoolPlay", creature: "PoolCreature") -> None:
    play.set(creature, "hit_dice", min(creature.level, creature.hit_dice + 1))
"""


class Checkout:
    def __init__(self, folder):
        """`folder` holds the rules' package."""
        self.folder = folder

    def edit(self, name, change):
        path = self.folder / "hitdice_rules" / name
        path.write_text(change(path.read_text("utf-8")), "utf-8")

    def python(self, *words, typed=""):
        environment = os.environ | {"PYTHONPATH": str(self.folder), "PYTHONUTF8": "1"}
        return subprocess.run(
            [sys.executable, "-m", *words],
            cwd=self.folder,
            env=environment,
            input=typed,
            capture_output=True,
            encoding="utf-8",
        )

    def __call__(self, *lines, typed=""):
        for line in lines:
            ran = self.python("hitdice", "--offline", *line.split(), typed=typed)
            assert ran.returncode == 0, ran.stderr
        return ran.stdout


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "shared_rules/hitdice_rules", tmp_path / "hitdice_rules")
    return Checkout(tmp_path)


def test_a_rule_gets_its_command_its_help_and_its_menu_entry(checkout):
    checkout.edit("pool/party.py", lambda source: source + BANDAGE)
    checkout("new --game pool", "add Ann --class Holy --level 3", "harm Ann 2")
    assert checkout("bandage ann").splitlines()[:2] == ["Ann is bandaged", "  Ann: 2 of 3 HD"]
    assert re.search(r"bandage +bandage", checkout("--help"))
    menu = "ok*13 down ok ok\n" + "screen down\n" * 8
    assert "Bandage" in checkout("sim --headless --fast", typed=menu)


def test_a_class_is_one_entry(checkout):
    entry = 'CLASS_LIST = (\n    ("Singy", 12, "Carries a lute"),\n'
    checkout.edit("pool/state.py", lambda source: source.replace("CLASS_LIST = (\n", entry))
    assert "Singy" in checkout("add --help")
    card = checkout("new --game pool", "add Ann --class singy", "card Ann")
    assert "1 of 1 HD, d12" in card and "Carries a lute" in card and "unlocks" not in card


@pytest.mark.micropython
@pytest.mark.needs("mpy_cross", "littlefs")
def test_the_steps_on_the_page_of_mods(tmp_path):
    from tests.rigs.unix_board.board import UnixPico  # it needs littlefs

    page = (ROOT / "docs/mods.md").read_text("utf-8")
    for top in ("firmware", "shared_rules"):
        shutil.copytree(ROOT / top, tmp_path / top)
    for diff in re.finditer(r"```diff\n(.*?)```", page, re.DOTALL):
        path = tmp_path / re.findall(r"`(\w+/\S+\.py)`", page[: diff.start()])[-1]
        lines, source = diff[1].splitlines(keepends=True), path.read_text("utf-8")
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert source.count(old) == 1, old
        path.write_text(source.replace(old, new), "utf-8")
    (tmp_path / "mod.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])

    hit = Checkout(tmp_path / "shared_rules")
    hit("new --game pool --rule tithe=on", "add Ann --class singy", "loot 100", "leave")
    assert "Carries a lute" in hit("card Ann") and "90 gold" in hit("card Ann")

    files = firmware_files(load_board("pico-w"), tmp_path) | mod_files(tmp_path / "mod.py")
    tune = b"from hitdice_device.drivers.tunes import TUNES\nprint(len(TUNES['miss']), 'notes')\n"
    with UnixPico(files | {"/main.py": tune + files["/main.py"]}) as pico:
        assert b"4 notes" in pico.cable.received
        for name in ["ok"] * 2 + ["down"] + ["ok"] * 80:
            pico.press(name, quiet=900)
        assert b"Down goes another" in pico.cable.received
        assert b'"Singy"' in b"".join(v for k, v in pico.files().items() if "/campaign/" in k)


@pytest.mark.needs("mypy")
def test_a_misspelt_field_is_a_type_error(checkout):
    slips = BANDAGE.replace('"hit_dice"', '"hit_dize"').replace("creature.level", "creature.levle")
    slips += "    print(play.table.hual, play.table.side(PARTY)[0].glod)\n"
    checkout.edit("pool/party.py", lambda source: source + slips)
    said = checkout.python("mypy", "--strict", "hitdice_rules").stdout
    assert "Found 4 errors" in said
    assert all(slip in said for slip in ("hit_dize", "levle", "hual", "glod"))


MISSPELT_PARTS = """
from hitdice_rules.record import each_change, read_roll
from hitdice_rules.rooms import read_entry
from hitdice_rules.story import Story

def right(story: Story) -> object:
    change, roll = next(each_change(story.record.changes)), read_roll(story.record.rolls[0])
    return change.slot, roll.faces, story.answer("target"), read_entry(b"").gold

def wrong(story: Story) -> object:
    change, roll = next(each_change(story.record.changes)), read_roll(story.record.rolls[0])
    return change.solt, roll.fases, story.answer("tagret"), read_entry(b"").glod
"""


@pytest.mark.needs("mypy")
def test_a_misspelt_part_of_a_change_a_roll_an_answer_or_a_room_is_a_type_error(checkout):
    (checkout.folder / "hitdice_rules/reader.py").write_text(MISSPELT_PARTS)
    said = checkout.python("mypy", "--strict", "hitdice_rules").stdout
    assert "Found 4 errors" in said
    assert all(slip in said for slip in ("solt", "fases", "tagret", "glod"))


def test_each_name_that_mypy_allows_for_an_answer_is_that_of_an_ask():
    source = (ROOT / "shared_rules/hitdice_rules/action.py").read_text("utf-8")
    allowed = re.findall(r'"(\w+)"', re.search(r"AnswerName = Literal\[(.*?)\]", source, re.S)[1])
    asks = {ask.name for game in games() for action in game.actions for ask in action.asks}
    assert allowed and set(allowed) - asks == set()


def test_only_a_game_and_the_registry_know_its_name():
    names = "|".join(name for name, _ in GAMES)
    asks = re.compile(rf"""(==|!=| in \(|game\(|start\(|game ?=) ?["']({names})["']""")
    found = [
        f"{path.relative_to(ROOT).as_posix()}: {line.strip()}"
        for top in ("host", "firmware", "shared_rules")
        for path in (ROOT / top).rglob("*.py")
        if path.parent.name not in dict(GAMES)
        for line in path.read_text("utf-8").splitlines()
        if asks.search(line)
    ]
    assert found == []
