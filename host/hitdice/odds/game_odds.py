"""What the odds need to know of a game."""

from typing import Any, NoReturn

from hitdice.addons import AddonPart, addon_of
from hitdice.core.parsing import Pool
from hitdice.errors import Problem
from hitdice.odds.markov import Model
from hitdice_rules.game import Game
from hitdice_rules.ledger import Move


class GameOdds(AddonPart):
    policy = ""  # how everyone is taken to fight. A game without one has no odds
    simulated_actions = 0  # as many as fit a moment
    has_downs = False  # a creature can be down without being dead
    idle_rules: tuple[str, ...] = ()  # house rules that have no bearing on a fight
    classes: tuple[str, ...] = ()  # what a line-up may name in place of a player
    dice_example = ""  # of a player in a line-up
    opposed = False  # an attack is one pool against another, as `odds hit` and `odds duel` have it

    @staticmethod
    def of(game: Game) -> "GameOdds":
        return (addon_of(game).odds or GameOdds)(game)

    def _none(self) -> NoReturn:
        raise Problem(f"There are no odds for {self.game.title}.")

    def model(self, table: Any, moves: list[Move]) -> Model:
        self._none()

    def play_out(self, play: Any, moves: list[Move]) -> tuple[int, int]:
        """One fight, through the rules themselves. Gives its rounds and its actions."""
        self._none()

    def foe_of(self, pool: Pool, extras: list[str], line_up: Any) -> list[Any] | None:
        """The definition of a foe that is given as dice, with whatever followed colons."""
        self._none()

    def seat(self, what: Pool | str, extras: list[str], line_up: Any) -> bool:
        """Likewise for a player, who may be one of `classes`. False if the extras do not fit."""
        self._none()

    def dies_untended(self, player: Any) -> bool:
        return False

    def pool_of(self, creature: Any) -> Pool:
        """If attacks are `opposed`."""
        self._none()

    def attacker_wins_ties(self, table: Any) -> bool:
        return False
