"""The step game's laptop-only code. Each part is imported only when a command needs it."""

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
    from hitdice.games.step import commands

    return commands_in(commands)


def _phrases(game: Game) -> "Phrases":
    from hitdice.games.step.phrases import StepPhrases

    return StepPhrases(game)


def _views(game: Game) -> "Views":
    from hitdice.games.step.views import StepViews

    return StepViews(game)


def _statistics(game: Game) -> "Statistics":
    from hitdice.games.step.statistics import StepStatistics

    return StepStatistics(game)


def _merge_rules(game: Game) -> "MergeRules":
    from hitdice.games.step.merge_rules import StepMergeRules

    return StepMergeRules(game)


def _file_format(game: Game) -> "GameFormat":
    from hitdice.games.step.files import StepFormat

    return StepFormat(game)


def _odds(game: Game) -> "GameOdds":
    from hitdice.games.step.odds import StepOdds

    return StepOdds(game)


def _dungeon(game: Game) -> "GameDungeon":
    from hitdice.games.step.dungeon import StepDungeon

    return StepDungeon(game)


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
