"""The example evenings still play, and still give the pictures in the docs.

After a change to a screen, HITDICE_REWRITE=1 makes the pictures again. Look at them.
"""

import os
import re
from binascii import crc32

import pytest
from PIL import Image

from hitdice.virtual.picture import picture, sheet
from tests import tiers
from tests.device.bench import Bench, play

GAMES = ("pool", "step")
IMAGES = tiers.ROOT / "docs/images"
FRONT_PAGE = ("pool-fight", "pool-kill", "pool-level", "step-declare", "step-threat", "free-roll")
ON_MICROPYTHON = """
import sys
from binascii import crc32
from tests.device.bench import Bench, play
bench = Bench(sys.argv[1], int(sys.argv[2]))
shots = play(bench, sys.stdin.read())
print(*[crc32(frame) for _, frame in shots], bench.app.ui.ledger.state_hash())
"""


def evening(game, folder):
    script = (tiers.ROOT / f"examples/{game}-evening.buttons").read_text("utf-8")
    seed = int(re.search(r"--seed (\d+)", script)[1])
    bench = Bench(folder, seed)
    return script, seed, bench, play(bench, script)


def test_the_evenings_give_the_pictures_in_the_docs(tmp_path):
    shots = {name: picture(frame) for g in GAMES for name, frame in evening(g, tmp_path / g)[3]}
    shots["screens.png"] = sheet([shots[name + ".png"] for name in FRONT_PAGE])
    for name, image in shots.items():
        if os.environ.get("HITDICE_REWRITE"):
            image.save(IMAGES / name, optimize=True)
        with Image.open(IMAGES / name) as kept:
            assert kept.convert("RGB").tobytes() == image.convert("RGB").tobytes(), name


@pytest.mark.micropython
@pytest.mark.parametrize("game", GAMES)
def test_an_evening_is_the_same_on_micropython(tmp_path, game):
    script, seed, bench, shots = evening(game, tmp_path / "here")
    (tmp_path / "evening.py").write_text(ON_MICROPYTHON)
    printed = tiers.micropython(tmp_path / "evening.py", tmp_path / "real", seed, stdin=script)
    expected = [crc32(frame) for _, frame in shots] + [bench.app.ui.ledger.state_hash()]
    assert [int(word) for word in printed.split()] == expected
