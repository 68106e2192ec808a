"""Simulates a fight many times with the game's real rules, and tallies the results."""

from random import Random
from typing import Any

from hitdice.odds.game_odds import GameOdds
from hitdice.odds.markov import Ending, Tally
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Move
from hitdice_rules.play import Play
from hitdice_rules.table import DEAD, DOWN, PARTY, Row, Table


class SimulatedPlay(Play):
    """A Play that records no rolls or field changes, and rolls even for players with real dice."""

    def __init__(self, table: Table, seed: int) -> None:
        super().__init__(table, Dice(), "")
        self._random = Random(seed).random

    def roll(self, count: int, sides: int, roller: object = None, why: str = "") -> list[int]:
        random = self._random
        return [int(random() * sides) + 1 for _ in range(count)]

    def set_unchecked(self, owner: Row, field: str, value: Any) -> None:
        setattr(owner, field, value)

    set = set_unchecked


class Simulation:
    """Repeats one fight on a copy of the table, restoring the copy before each trial."""

    def __init__(self, table: Table, moves: list[Move], seed: int = 0) -> None:
        self.table = table = table.copy()
        self.moves = moves
        self.odds = GameOdds.of(table.game)
        self.tally = Tally()
        self._play = SimulatedPlay(table, seed)
        self._players = table.standing(PARTY)
        # The rules replace a list in a field and never mutate it, so a shallow copy is enough.
        self._initial_fields = [(row, dict(vars(row))) for row in (table, *table.creatures)]

    def play_fight(self) -> int:
        """Play one fight, add its result to the tally, and return how many actions it took."""
        for row, fields in self._initial_fields:
            row.__dict__ = dict(fields)
        self._play.changes.clear()
        rounds, actions = self.odds.play_out(self._play, self.moves)
        won = bool(self.table.standing(PARTY))
        fallen = [player for player in self._players if player.state in (DOWN, DEAD)]
        death = any(
            player.state == DEAD or (not won and self.odds.dies_untended(player))
            for player in fallen
        )
        ending = Ending(won, death, tuple(player in fallen for player in self._players))
        self.tally.add_trial(ending, rounds)
        return actions
