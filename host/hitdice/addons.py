"""What a game adds to the laptop. This module is the only way into `hitdice.games`."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from hitdice_rules.game import GAMES, Game, load_game

if TYPE_CHECKING:
    from hitdice.campaign.merge_rules import MergeRules
    from hitdice.core.command import Command
    from hitdice.core.phrases import Phrases
    from hitdice.core.statistics import Statistics
    from hitdice.core.views import Views
    from hitdice.files.game_format import GameFormat
    from hitdice.odds.game_odds import GameOdds


class Addon(NamedTuple):
    """A game's `hitdice.games.NAME.ADDON`. A part that it leaves out gets the defaults.

    Each field is a function that imports and makes that part, so that a command loads only the
    parts that it uses.
    """

    commands: "Callable[[], dict[str, Command]]" = dict
    phrases: "Callable[[Game], Phrases] | None" = None
    views: "Callable[[Game], Views] | None" = None
    statistics: "Callable[[Game], Statistics] | None" = None
    merge_rules: "Callable[[Game], MergeRules] | None" = None
    file_format: "Callable[[Game], GameFormat] | None" = None
    odds: "Callable[[Game], GameOdds] | None" = None


class AddonPart:
    """The base of each part of an Addon."""

    def __init__(self, game: Game) -> None:
        self.game = game


def games() -> list[Game]:
    return [load_game(name) for name, _ in GAMES]


@cache
def addon_of(game: Game) -> Addon:
    package = f"hitdice.games.{game.name}"
    addon: Addon = import_module(package).ADDON if find_spec(package) else Addon()
    return addon
