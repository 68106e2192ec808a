import pytest

from tests import tiers
from tests.rigs.virtual_board import masher

GAMES = ("pool", "step")


@pytest.mark.parametrize("game", GAMES)
def test_mashing_never_crashes_or_gets_stuck(tmp_path, game):
    seen = set()
    for seed in (2, 4):  # one short walk seldom meets every screen
        masher.mash(tmp_path / str(seed), game, seed, 50_000 if tiers.FULL else 4000, seen)
    assert seen >= {
        "Home",
        "Menu",
        "Number",
        "Page",
        "Result",
        "DiceMenu",
        "Tray",
        "Rolled",
        "History",
        "Speller",
    }


@pytest.mark.parametrize("buttons", [("key0", "key1"), ("push",)])
@pytest.mark.parametrize("game", GAMES)
def test_mashing_a_board_with_fewer_keys(tmp_path, game, buttons):
    seen = set()
    masher.mash(tmp_path, game, 2, 1500, seen, buttons)
    assert "Result" in seen


@pytest.mark.micropython
@pytest.mark.parametrize("game", GAMES)
def test_micropython_gives_the_same_pixels_and_state(tmp_path, game):
    presses = 100_000 if tiers.FULL else 4000
    printed = tiers.micropython(masher.__file__, tmp_path / "real", game, 3, presses)
    assert tuple(map(int, printed.split())) == masher.mash(tmp_path / "here", game, 3, presses)
