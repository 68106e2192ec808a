"""The dice are even, independent, and different on every boot, whatever the entropy does.

Every run is seeded, so each test's result is fixed. A fair die would fail one in 5,000 seeds.
"""

from collections import Counter
from itertools import product
from statistics import NormalDist

import pytest

from hitdice_device.storage import files, seed
from hitdice_device.storage.journal import Journal
from hitdice_rules.dice import Generator
from tests.firmware.storage.helpers import FolderBoard, play, started
from tests.tiers import FULL, micropython

ROLLS = 1_000_000 if FULL else 30_000
BOOTS = 6000 if FULL else 600
SIZES = (2, 3, 4, 6, 8, 10, 12, 20, 100, 1000)


def p_value(outcomes, cells):
    """Of a chi-squared test for even counts, by the Wilson-Hilferty approximation."""
    counts = Counter(outcomes)
    assert len(counts) <= cells
    total, freedom = counts.total(), cells - 1
    statistic = sum(count * count for count in counts.values()) * cells / total - total
    spread = 2 / (9 * freedom)
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((statistic / freedom) ** (1 / 3))


def is_plausible(p):
    return 0.0001 < p < 0.9999  # too even is as suspect as too uneven


def pairs(faces, sides):
    """Successive pairs, not overlapping. A d1000 is read in tens, or most cells would be empty."""
    step = 10 if sides > 100 else 1
    coarse = [(face - 1) // step for face in faces]
    return zip(coarse[::2], coarse[1::2]), (sides // step) ** 2


def rolled(generator, sides, count):
    return [generator.face(sides) for _ in range(count)]


@pytest.mark.parametrize("sides", SIZES)
def test_faces_and_successive_pairs_are_even(tmp_path, sides):
    faces = rolled(seed.generator(FolderBoard(tmp_path, b"d%d" % sides)), sides, ROLLS)
    assert set(faces) == set(range(1, sides + 1))
    found = p_value(faces, sides), p_value(*pairs(faces, sides))
    print(f"d{sides}: faces p = {found[0]:.2f}, pairs p = {found[1]:.2f}")
    assert all(map(is_plausible, found))


def test_these_tests_catch_a_biased_die_and_a_sticky_one():
    draws = rolled(Generator(b"bad dice"), 256, 30_000)
    assert not is_plausible(p_value([draw % 100 for draw in draws], 100))
    sticky = [draw % 4 + 1 for draw in draws]
    sticky[1::40] = sticky[::40]
    assert is_plausible(p_value(sticky, 4)) and not is_plausible(p_value(*pairs(sticky, 4)))


@pytest.mark.parametrize("sides", [3, 6, 20, 100, 1000])
def test_every_face_has_exactly_as_many_draws_as_any_other(sides, monkeypatch):
    """Too slight a bias for any run of rolls to show, so this feeds in each 16-bit draw once."""
    draws = b"".join(map(bytes, product(range(255, -1, -1), repeat=2)))
    blocks = (draws[at : at + 32] for at in range(0, len(draws), 32))
    generator = Generator(b"")
    hasher = type("Hash", (), {"digest": lambda _: next(blocks)})
    monkeypatch.setattr("hitdice_rules.generator.sha256", lambda _: hasher())
    counts = Counter(rolled(generator, sides, 65536 - 65536 % sides))
    assert counts == dict.fromkeys(range(1, sides + 1), 65536 // sides)
    assert next(blocks, None) is None


def boots(folder, board_id, count):
    folder.mkdir()
    board = FolderBoard(folder, board_id + bytes(36))
    return [tuple(rolled(seed.generator(board), 20, 12)) for _ in range(count)]


def test_first_rolls_are_even_and_never_repeat_across_boots_and_boards_with_stuck_entropy(tmp_path):
    one, two = (boots(tmp_path / name, name.encode(), BOOTS) for name in ("one", "two"))
    assert len(set(one + two)) == 2 * BOOTS
    firsts = [[rolls[0] for rolls in board] for board in (one, two)]
    found = {
        "board one": p_value(firsts[0], 20),
        "board two": p_value(firsts[1], 20),
        "one boot against the next": p_value(
            ((a - b) % 20 for a, b in pairs(firsts[0], 20)[0]), 20
        ),
        "one board against the other": p_value(((a - b) % 20 for a, b in zip(*firsts)), 20),
    }
    print({name: round(p, 2) for name, p in found.items()})
    assert all(map(is_plausible, found.values()))


def test_boots_differ_even_if_the_seed_cannot_be_saved(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(28, "full")

    board = FolderBoard(tmp_path)
    journal = started(board)
    seen = set()
    for _ in range(20):
        with monkeypatch.context() as patch:
            patch.setattr(files, "write", refuse)
            seen.add(tuple(rolled(Journal(board).generator(), 20, 12)))
        play(journal, 1)
    assert len(seen) == 20


@pytest.mark.micropython
def test_micropython_rolls_the_same_faces_as_were_tested_here(tmp_path):
    script = tmp_path / "roll.py"
    script.write_text(
        "import sys\n"
        "from hitdice_device.storage.seed import generator\n"
        "from tests.firmware.storage.helpers import FolderBoard\n"
        f"for sides in {SIZES}:\n"
        "    dice = generator(FolderBoard(sys.argv[1]))\n"
        "    print([dice.face(sides) for _ in range(1000)])\n"
    )
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    here = [rolled(seed.generator(FolderBoard(tmp_path / "here")), s, 1000) for s in SIZES]
    assert micropython(script, tmp_path / "there").splitlines() == list(map(str, here))
