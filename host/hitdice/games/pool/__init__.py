"""The pool game's laptop-only code. Each part is imported only when a command needs it."""

from typing import TYPE_CHECKING

from hitdice.addons import Addon
from hitdice_rules.game import Game

if TYPE_CHECKING:
    from hitdice.campaign.merge_rules import MergeRules
    from hitdice.core.command import Command
    from hitdice.core.phrases import Phrases
    from hitdice.core.statistics import Statistics
    from hitdice.core.views import Views
    from hitdice.dungeon.game_dungeon import GameDungeon
    from hitdice.files.game_format import GameFormat
    from hitdice.odds.game_odds import GameOdds


def _commands() -> "dict[str, Command]":
    from hitdice.core.command import commands_in
    from hitdice.games.pool import commands

    return commands_in(commands)


def _phrases(game: Game) -> "Phrases":
    from hitdice.games.pool.phrases import PoolPhrases

    return PoolPhrases(game)


def _views(game: Game) -> "Views":
    from hitdice.games.pool.views import PoolViews

    return PoolViews(game)


def _statistics(game: Game) -> "Statistics":
    from hitdice.games.pool.statistics import PoolStatistics

    return PoolStatistics(game)


def _merge_rules(game: Game) -> "MergeRules":
    from hitdice.games.pool.merge_rules import PoolMergeRules

    return PoolMergeRules(game)


def _file_format(game: Game) -> "GameFormat":
    from hitdice.games.pool.files import PoolFormat

    return PoolFormat(game)


def _odds(game: Game) -> "GameOdds":
    from hitdice.games.pool.odds import PoolOdds

    return PoolOdds(game)


def _dungeon(game: Game) -> "GameDungeon":
    from hitdice.games.pool.dungeon import PoolDungeon

    return PoolDungeon(game)


ADDON = Addon(
    commands=_commands,
    phrases=_phrases,
    views=_views,
    statistics=_statistics,
    merge_rules=_merge_rules,
    file_format=_file_format,
    odds=_odds,
    dungeon=_dungeon,
)
