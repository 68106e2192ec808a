import pytest

from tests.device.bench import Bench
from tests.device.fingers import Fingers
from tests.device.first_fight import make_party


@pytest.fixture
def blank(tmp_path):
    """Fingers on a board that has never been used."""
    return Fingers(Bench(tmp_path / "flash", seed=1))


@pytest.fixture
def party(blank):
    """Fingers on a board with Brand, Mira, Pip and Odo in the pool game."""
    make_party(blank)
    return blank
