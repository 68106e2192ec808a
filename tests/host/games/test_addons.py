"""A misspelt name in a game's addon must not silently leave it with the defaults."""

import pkgutil

import pytest

import hitdice.games
from hitdice.addons import Addon, addon_of, games

PARTS = [field for field in vars(Addon()) if field != "commands"]


def test_each_package_is_named_for_a_game():
    packages = {module.name for module in pkgutil.iter_modules(hitdice.games.__path__)}
    assert packages == {game.name for game in games()}


@pytest.mark.parametrize("field", PARTS)
@pytest.mark.parametrize("game", games(), ids=lambda game: game.name)
def test_each_public_name_of_a_part_overrides_one_of_its_base(game, field):
    own = type(getattr(addon_of(game), field)(game))
    public = [name for name in vars(own) if not name.startswith("_")]
    assert public and [name for name in public if not hasattr(own.__base__, name)] == []
