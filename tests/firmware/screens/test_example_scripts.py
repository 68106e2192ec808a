"""The example evenings still play, and still give the pictures in the docs.

After a change to a screen, HITDICE_REWRITE=1 makes the pictures again. Look at them.
"""

import os
import re
from binascii import crc32
from itertools import pairwise

import pytest
from PIL import Image, ImageSequence

from hitdice.virtual.picture import picture
from hitdice_device.ui.screen import Screen
from tests import tiers
from tests.rigs.virtual_board.bench import Bench, play

EVENINGS = ("pool", "step", "dice")
IMAGES = tiers.ROOT / "docs/images"
ON_MICROPYTHON = """
import sys
from binascii import crc32
from tests.rigs.virtual_board.bench import Bench, play
bench = Bench(sys.argv[1], int(sys.argv[2]))
shots = play(bench, sys.stdin.read())
print(*[crc32(frame) for _, frame in shots], bench.app.ui.ledger.state_hash())
"""


def evening(game, folder, buttons=("up", "down", "ok", "back")):
    script = (tiers.ROOT / f"examples/{game}-evening.buttons").read_text("utf-8")
    seed = int(re.search(r"--seed (\d+)", script)[1])
    bench = Bench(folder, seed, buttons)
    return script, seed, bench, play(bench, script)


def test_the_evenings_give_the_pictures_in_the_docs(tmp_path):
    shots = {name: picture(frame) for g in EVENINGS for name, frame in evening(g, tmp_path / g)[3]}
    for name, image in shots.items():
        if os.environ.get("HITDICE_REWRITE"):
            image.save(IMAGES / name, optimize=True)
        with Image.open(IMAGES / name) as kept:
            assert kept.convert("RGB").tobytes() == image.convert("RGB").tobytes(), name


@pytest.mark.parametrize("buttons", [("key0", "key1"), ("push",), ("up", "down", "ok")])
@pytest.mark.parametrize("game", EVENINGS)
def test_an_evening_is_the_same_on_fewer_buttons(tmp_path, game, buttons, monkeypatch):
    # The scripts raise numbers with Up. On these boards that is the other way.
    monkeypatch.setattr(Screen, "increment", lambda _, by: -by)
    four, fewer = evening(game, tmp_path / "four")[2], evening(game, tmp_path / "fewer", buttons)[2]
    assert fewer.app.ui.ledger.chain == four.app.ui.ledger.chain


def film(folder):
    """[(frame, for how many milliseconds)], with a second's thought before each press."""
    setting, _, fight = (
        (tiers.ROOT / "examples/fight.buttons").read_text("utf-8").rpartition("\nrestart\n")
    )
    bench = Bench(folder, int(re.search(r"--seed (\d+)", setting)[1]))
    play(bench, setting + "\nrestart")
    frames, show = {bench.system.clock: bench.frame}, bench.display.show

    def shown(frame, pages):
        show(frame, pages)
        frames[bench.system.clock] = bench.frame

    bench.display.show = shown
    for line in fight.splitlines():
        bench.wait(1500 * line.startswith("ok"))
        play(bench, line)
    times = [*frames, bench.system.clock + 3000]
    return [(frames[at], until - at) for at, until in pairwise(times)]


def test_the_readme_shows_the_real_frames_of_a_fight(tmp_path):
    images, lengths = zip(*[(picture(frame), ms) for frame, ms in film(tmp_path)])
    if os.environ.get("HITDICE_REWRITE"):
        rest = {"append_images": images[1:], "duration": lengths, "loop": 0}
        images[0].save(IMAGES / "fight.gif", save_all=True, **rest)
    with Image.open(IMAGES / "fight.gif") as kept:
        frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(kept)]
    assert frames == [image.convert("RGB").tobytes() for image in images]


@pytest.mark.micropython
@pytest.mark.parametrize("game", EVENINGS)
def test_an_evening_is_the_same_on_micropython(tmp_path, game):
    script, seed, bench, shots = evening(game, tmp_path / "here")
    (tmp_path / "evening.py").write_text(ON_MICROPYTHON)
    printed = tiers.micropython(tmp_path / "evening.py", tmp_path / "real", seed, stdin=script)
    expected = [crc32(frame) for _, frame in shots] + [bench.app.ui.ledger.state_hash()]
    assert [int(word) for word in printed.split()] == expected
