"""Plays a fight out through the rules themselves, again and again."""

from random import Random
from typing import Any

from hitdice.odds.game_odds import GameOdds
from hitdice.odds.markov import Ending, Tally
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Move
from hitdice_rules.play import Play
from hitdice_rules.table import DEAD, DOWN, PARTY, Row, Table


class Rehearsal(Play):
    """A Play that keeps no record, and rolls for players with real dice too."""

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
    def __init__(self, table: Table, moves: list[Move], seed: int = 0) -> None:
        self.table = table = table.copy()
        self.moves, self.odds, self.tally = moves, GameOdds.of(table.game), Tally()
        self._play = Rehearsal(table, seed)
        self._fighters = table.standing(PARTY)
        # A list in a field is replaced and never altered, so a shallow copy restores it.
        self._start = [(row, dict(vars(row))) for row in (table, *table.creatures)]

    def fight(self) -> int:
        """One fight. Gives the number of actions that it took."""
        for row, fields in self._start:
            row.__dict__ = dict(fields)
        self._play.changes.clear()
        rounds, actions = self.odds.play_out(self._play, self.moves)
        won = bool(self.table.standing(PARTY))
        fallen = [player for player in self._fighters if player.state in (DOWN, DEAD)]
        death = any(p.state == DEAD or (not won and self.odds.dies_untended(p)) for p in fallen)
        self.tally.count(Ending(won, death, tuple(p in fallen for p in self._fighters)), rounds)
        return actions
