import pytest

from tests.cli.shell import Shell


@pytest.fixture(autouse=True)
def no_forced_colour(monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def hit():
    return Shell()


@pytest.fixture
def pool(hit):
    hit(
        "new --game pool",
        "add Brand --class Fighty",
        "add Mira --class Spelly",
        "add Odo --class Holy",
    )
    return hit


@pytest.fixture
def step(hit):
    hit(
        "new --game step",
        "add Odo --die d10 --item '+1 Sword' --item Shield",
        "add Pip --item Crossbow",
    )
    return hit
