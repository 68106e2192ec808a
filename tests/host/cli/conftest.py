"""The tests of commands start with a party."""

import pytest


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
