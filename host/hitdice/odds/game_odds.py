"""The interface through which the odds calculations use a particular game."""

from typing import Any, NoReturn

from hitdice.addons import AddonPart, addon_of
from hitdice.core.parsing import Pool
from hitdice.errors import Problem
from hitdice.odds.markov import Model
from hitdice_rules.game import Game
from hitdice_rules.ledger import Move


class GameOdds(AddonPart):
    """The defaults, for a game that has no odds. A game's add-on supplies a subclass.

    A line-up is the players and foes that the DM names for a hypothetical fight.
    """

    policy = ""  # the assumed tactics, in words for the user; empty if the game has no odds
    simulated_actions = 0  # a simulation's default budget of actions, small enough to be quick
    has_downs = False  # a creature can be down without being dead
    non_combat_rules: tuple[str, ...] = ()  # house rules that do not affect a fight
    classes: tuple[str, ...] = ()  # the classes that a line-up may name in place of a player
    dice_example = ""  # how to write a player as dice in a line-up, for error messages
    opposed = False  # an attack is one pool against another, as `odds hit` and `odds duel` assume

    @staticmethod
    def of(game: Game) -> "GameOdds":
        return (addon_of(game).odds or GameOdds)(game)

    def _raise_no_odds(self) -> NoReturn:
        raise Problem(f"There are no odds for {self.game.title}.")

    def model(self, table: Any, moves: list[Move]) -> Model:
        """Return the fight at this table as a Markov chain. `moves` are the recent actions."""
        self._raise_no_odds()

    def play_out(self, play: Any, moves: list[Move]) -> tuple[int, int]:
        """Play one fight by the game's rules, and return how many rounds and actions it took."""
        self._raise_no_odds()

    def foe_of(self, pool: Pool, extras: list[str], line_up: Any) -> list[Any] | None:
        """Return the definition of a foe typed as dice, or None if `extras` are invalid.

        `extras` are the colon-separated words that followed the dice.
        """
        self._raise_no_odds()

    def seat(self, what: Pool | str, extras: list[str], line_up: Any) -> bool:
        """Add a player typed as dice or as a class. Return False if `extras` are invalid."""
        self._raise_no_odds()

    def dies_untended(self, player: Any) -> bool:
        """Return whether this fallen player dies if the party loses the fight."""
        return False

    def pool_of(self, creature: Any) -> Pool:
        """Return the creature's pool of dice, in a game whose attacks are `opposed`."""
        self._raise_no_odds()

    def attacker_wins_ties(self, table: Any) -> bool:
        return False
