import pytest

from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers
from tests.rigs.virtual_board.first_fight import make_party


@pytest.fixture
def blank(tmp_path):
    """Fingers on a board that has never been used."""
    return Fingers(Bench(tmp_path / "flash", seed=1))


@pytest.fixture
def party(blank):
    """Fingers on a board with Brand, Mira, Pip and Odo in the pool game."""
    make_party(blank)
    return blank


@pytest.fixture
def stepping(blank):
    """Ann, with a shield and a helmet, faces a Werewolf in the step game."""
    blank.press("down", "ok")
    blank.act("add", [8, "Ann", ["Shield", "Helmet"]])
    blank.act("foe", ["Werewolf"])
    return blank


@pytest.fixture
def six(blank):
    """A party of six at level 2, with two Spellies. The Holy and the Searchy sit in the middle."""
    blank.press("ok")
    for kind in ("Fighty", "Spelly", "Holy", "Searchy", "Spelly", "Fighty"):
        blank.act("add", [kind, None, 2])
    blank.home()
    return blank
