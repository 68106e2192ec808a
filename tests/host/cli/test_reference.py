"""The reference and the help cannot drift from the commands."""

import re
import shlex

import pytest

from hitdice.cli import commands
from hitdice.cli.parser import parser_of, split_common_options
from tests.rigs.command_line import Shell
from tests.tiers import ROOT

PAGE = (ROOT / "docs" / "commands.md").read_text("utf-8")
KEYS = (ROOT / "docs" / "json.md").read_text("utf-8")
AREAS = ("Campaign", "Creatures", "Every game", "Pool game", "Step game")
GAME_COMMANDS = [name for area in AREAS for name in commands.by_area()[area]]


def parser(name):
    return parser_of(name, commands.find(name))


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*[keys_in(part) for key, part in value.items() if key != "rules"])
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_every_command_is_in_the_reference():
    assert [
        name for name in commands.names() if not re.search(rf"(`|hitdice ){name}\b", PAGE)
    ] == []


def test_every_option_that_the_manual_gives_a_command_exists():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    lines = re.findall(r"(?:`|`hitdice |    hitdice )([a-z0-9]+) ([^`\n]*--[^`\n]*)", manual)
    lines = [(name, rest) for name, rest in lines if name in commands.names()]
    checked = []
    for name, rest in lines:
        command, *words = split_common_options([name, *rest.split()])[1]
        step = words[:1] if name in ("room", "random", "homebrew", "odds") else []
        known = re.findall(r"--[a-z-]+", Shell()([command, *step, "--help"]))
        flags = re.findall(r"--[a-z-]+", " ".join(words))
        assert set(flags) <= set(known), rest
        checked += flags
    assert len(checked) > 30


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("pool", ["foe Orc", "attack Brand Orc"]),
        (
            "step",
            ["set three_dice on", "harm Pip 3", "foe Toad", "declare --again", "next --dice 1"],
        ),
    ],
)
def test_every_json_key_is_in_the_reference(request, game, lines):
    hit = request.getfixturevalue(game)
    printed = [hit.json(line) for line in [*lines, "log", "card", "bestiary", "campaigns"]]
    documented = set(re.findall(r"\w+", " ".join(re.findall("`.*?`", KEYS))))
    assert keys_in(printed) - documented == set()


@pytest.mark.parametrize("name", GAME_COMMANDS)
def test_the_examples_in_the_help_are_well_formed(name):
    lines = re.findall(r"^  hitdice (.*)$", parser(name).epilog, re.M)
    assert lines
    for line in lines:
        command, *words = split_common_options(shlex.split(line))[1]
        assert parser(command).parse_intermixed_args(words).command.name == command
