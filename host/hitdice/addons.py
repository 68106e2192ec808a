"""Loads a game's add-on: the commands, views and other code that the game adds to the laptop.

No other module outside `hitdice.games` may import from that package.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from hitdice_rules.game import GAMES, Game, load_game

if TYPE_CHECKING:
    from hitdice.campaign.merge_rules import MergeRules
    from hitdice.core.command import Command
    from hitdice.core.phrases import Phrases
    from hitdice.core.statistics import Statistics
    from hitdice.core.views import Views
    from hitdice.dungeon.game_dungeon import GameDungeon
    from hitdice.files.game_format import GameFormat
    from hitdice.odds.game_odds import GameOdds


class Addon:
    """The type of a game's `hitdice.games.NAME.ADDON`. An omitted part uses the defaults.

    Each field is a function that imports and creates one part, so that a command loads only the
    parts that it uses.
    """

    def __init__(
        self,
        *,
        commands: "Callable[[], dict[str, Command]]" = dict,
        phrases: "Callable[[Game], Phrases] | None" = None,
        views: "Callable[[Game], Views] | None" = None,
        statistics: "Callable[[Game], Statistics] | None" = None,
        merge_rules: "Callable[[Game], MergeRules] | None" = None,
        file_format: "Callable[[Game], GameFormat] | None" = None,
        odds: "Callable[[Game], GameOdds] | None" = None,
        dungeon: "Callable[[Game], GameDungeon] | None" = None,
    ) -> None:
        self.commands = commands
        self.phrases = phrases
        self.views = views
        self.statistics = statistics
        self.merge_rules = merge_rules
        self.file_format = file_format
        self.odds = odds
        self.dungeon = dungeon


class AddonPart:
    """The base class of an Addon's parts."""

    def __init__(self, game: Game) -> None:
        self.game = game


def games() -> list[Game]:
    return [load_game(name) for name, _ in GAMES]


@cache
def addon_of(game: Game) -> Addon:
    """Return the game's Addon, or a default Addon if the game has no package in `hitdice.games`."""
    package = f"hitdice.games.{game.name}"
    addon: Addon = import_module(package).ADDON if find_spec(package) else Addon()
    return addon
