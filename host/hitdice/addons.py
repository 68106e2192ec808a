"""Finds what the laptop adds to a game. This is the only way into `hitdice.games`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Self

from hitdice_rules.game import GAMES, Game, load_game


def games() -> list[Game]:
    return [load_game(name) for name, _ in GAMES]


@cache
def module_of(game: Game, name: str) -> ModuleType | None:
    package = f"hitdice.games.{game.name}"
    found = find_spec(package) and find_spec(f"{package}.{name}")
    return import_module(f"{package}.{name}") if found else None


class Addon:
    """Part of what the laptop needs to know of a game, with answers that suit any game.

    A game gives its own by a subclass of the same name in `hitdice.games.NAME.MODULE`.
    """

    MODULE: str

    def __init__(self, game: Game) -> None:
        self.game = game

    @classmethod
    def of(cls, game: Game) -> Self:
        own: type[Self] = getattr(module_of(game, cls.MODULE), cls.__name__, cls)
        return own(game)
