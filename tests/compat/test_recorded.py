"""What each release printed, today's command line still prints. These need no git history."""

import importlib.util

import pytest

from tests.compat.recording import differences, load, play
from tests.compat.releases import FIXTURES, FORMAT_2, FORMAT_3

NAMES = sorted(path.stem for path in (FIXTURES / "recorded").glob("*.jsonl"))
CAN_BUILD = all(map(importlib.util.find_spec, ("littlefs", "mpy_cross")))
RECORDINGS = {name: (name, FIXTURES) for name in NAMES}
RECORDINGS |= {
    f"1.1 {path.stem}": (path.stem, FORMAT_2) for path in sorted(FORMAT_2.glob("recorded/*.jsonl"))
}
RECORDINGS |= {
    f"format {number}, {game}": ("stored", folder / game)
    for number, folder in ((2, FORMAT_2), (3, FORMAT_3))
    for game in ("pool", "step")
}


@pytest.mark.parametrize(("name", "fixtures"), RECORDINGS.values(), ids=RECORDINGS)
def test_exit_statuses_and_json_are_as_recorded(today, tmp_path, name, fixtures):
    recorded = [step for step in load(name, fixtures) if CAN_BUILD or "made.uf2" not in step["run"]]
    lines = [step["run"] for step in recorded]
    found = play(today, tmp_path / "play", lines, name == "stored", fixtures)
    broken = [
        f"{was['run']}: {difference}"
        for was, now in zip(recorded, found, strict=True)
        for difference in differences(was, now)
    ]
    assert not broken, "\n".join(broken)


def test_every_command_is_recorded_at_work():
    commands = {step["run"].split()[0] for step in load("options", FORMAT_2)}
    worked = {
        word
        for name, fixtures in RECORDINGS.values()
        for step in load(name, fixtures)
        if "json" in step
        for word in step["run"].split()
    }
    assert len(commands) == 70
    # These need a terminal or a chip, or print no JSON. Other tests hold what they print.
    assert commands - worked == {"watch", "demo", "sim", "flash", "completion"}


@pytest.mark.parametrize(
    ("recorded", "found"),
    [
        ({"hd": 1}, {"dice": 1}),
        ({"hd": 1}, {"hd": 2}),
        ({"undead": False}, {"undead": 0}),
        ({"file": "<str>"}, {"file": None}),
        ([{"name": "Ann"}], []),
        ({"<each>": {"name": "<str>"}}, [{"name": "pico"}, {}]),
        ({"<each>": {"name": "<str>"}}, []),
    ],
)
def test_a_broken_promise_is_noticed(recorded, found):
    assert len(differences(recorded, found)) == 1
