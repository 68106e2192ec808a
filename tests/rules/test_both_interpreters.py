"""The rule cases run on MicroPython from the same files, and both ends write the same bytes."""

import importlib
import json
import re
from pathlib import Path

import pytest

from tests.rules.print_play import transcript
from tests.tiers import FULL, micropython

HERE = Path(__file__).parent
MODULES = [f"tests.rules.cases.{path.stem}" for path in sorted(HERE.glob("cases/test_*.py"))]
CASES = [
    (module, name)
    for module in MODULES
    for name in vars(importlib.import_module(module))
    if name.startswith("test_")
]


@pytest.fixture(scope="module")
def failures():
    lines = micropython(HERE / "run_cases.py", *MODULES).splitlines()
    return {(module, name): failure for module, name, failure in map(json.loads, lines)}


@pytest.mark.micropython
@pytest.mark.parametrize("case", CASES, ids=[name for _, name in CASES])
def test_on_micropython(case, failures):
    assert not failures[case], failures[case]


def test_every_numbered_rule_has_a_case():
    numbered = {f"p{n}" for n in range(1, 21)} | {f"s{n}" for n in range(1, 14)}
    named = {match[1] for _, name in CASES if (match := re.match(r"test_([ps]\d+)_", name))}
    assert named == numbered


@pytest.mark.micropython
@pytest.mark.parametrize("game", ["pool", "step"])
def test_random_play_gives_the_same_records_words_and_hashes(game):
    seeds, count = (100 if FULL else 6), 300
    expected = list(transcript(game, seeds, count))
    assert micropython(HERE / "print_play.py", game, seeds, count).split("\n")[:-1] == expected
    for name in ("Éowyn", "李", "🐉"):
        assert any(name in line for line in expected)
