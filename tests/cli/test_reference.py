"""The reference and the help cannot drift from the commands."""

import re
import shlex

import pytest

from hitdice.cli import commands
from hitdice.cli.parser import parser_of, take_common
from tests.tiers import ROOT

PAGE = (ROOT / "docs" / "commands.md").read_text("utf-8")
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


def test_every_option_in_a_commands_row_exists():
    rows = re.findall(r"^\| `([a-z]+) (.*)$", PAGE, re.M)
    rows = [(name, row) for name, row in rows if name in GAME_COMMANDS]
    assert len(rows) > 30
    for name, row in rows:
        known = parser(name).flags
        assert set(re.findall(r"--[a-z-]+", row)) <= set(known), row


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
    documented = set(
        re.findall(r"\w+", " ".join(re.findall("`.*?`", PAGE.partition("## JSON")[2])))
    )
    assert keys_in(printed) - documented == set()


@pytest.mark.parametrize("name", GAME_COMMANDS)
def test_the_examples_in_the_help_are_well_formed(name):
    lines = re.findall(r"^  hitdice (.*)$", parser(name).epilog, re.M)
    assert lines
    for line in lines:
        command, *words = take_common(shlex.split(line))[1]
        assert parser(command).parse_intermixed_args(words).command.name == command
