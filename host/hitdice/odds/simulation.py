"""Plays a fight out through the rules themselves, again and again."""

from random import Random
from typing import Any

from hitdice.odds import step_policy
from hitdice.odds.chain import Ending, Tally
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import UNDO_DEPTH
from hitdice_rules.play import Play
from hitdice_rules.step import rounds as step_rounds
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY, Creature, Row


class Rehearsal(Play):
    """A Play that keeps no record, and rolls for players with real dice too."""

    def __init__(self, table: Any, seed: int) -> None:
        super().__init__(table, Dice(), "")
        self._random = Random(seed).random

    def roll(self, count: int, sides: int, roller: Creature | None = None) -> list[int]:
        random = self._random
        return [int(random() * sides) + 1 for _ in range(count)]

    def set(self, owner: Row, field: str, value: Any) -> None:
        setattr(owner, field, value)


class Simulation:
    def __init__(self, table: Any, moves: list[list[Any]], seed: int = 0) -> None:
        self.table = table = table.copy()
        self.moves = moves
        self.tally = Tally()
        self._play = Rehearsal(table, seed)
        self._fighters = table.standing(PARTY)
        # A list in a field is replaced and never altered, so a shallow copy restores it.
        self._start = [(row, dict(vars(row))) for row in (table, *table.creatures)]

    def fight(self) -> int:
        """One fight. Gives the number of actions that it took."""
        for row, fields in self._start:
            row.__dict__ = dict(fields)
        self._play.changes.clear()
        rounds, actions = self._pool() if self.table.game.name == "pool" else self._step()
        won = bool(self.table.standing(PARTY))
        fallen = [player for player in self._fighters if player.state in (DOWN, DEAD)]
        death = any(p.state == DEAD or (not won and p.is_bleeding()) for p in fallen)
        self.tally.count(Ending(won, death, tuple(p in fallen for p in self._fighters)), rounds)
        return actions

    def _goes_on(self) -> bool:
        return bool(self.table.standing(PARTY) and self.table.standing(FOE))

    def _pool(self) -> tuple[int, int]:
        table, game = self.table, self.table.game
        seats = {creature.id: seat for seat, creature in enumerate(table.creatures)}
        players = len(table.side(PARTY))
        moves = list(self.moves)
        rounds = actions = 0
        last = len(seats)
        while True:
            verb, ids = game.suggest(table, moves)
            seat = seats[ids[0]]
            target = table.creatures[seats[ids[1]]]
            action = game.action(verb)
            action.rule(self._play, table.creatures[seat], target)
            moves.append([0, action.code, *ids])
            del moves[:-UNDO_DEPTH]
            if table.counter == "every":
                rounds += not actions or seat <= last and seat < players
                last = min(seat, seats[ids[1]])  # the player, whichever of the two struck
            else:
                rounds += not actions or seat < players <= last
                last = seat
            actions += 1
            if target.state == DEAD and not self._goes_on():
                return rounds, actions

    def _step(self) -> tuple[int, int]:
        table, play = self.table, self._play
        step_policy.choose(play)
        rounds = actions = 0
        while not rounds or self._goes_on():
            rounds += 1
            step_policy.declare(play)
            this_round = table.round
            while table.round == this_round:
                play.outcome = 0
                step_rounds.resolve(play)
                table.game.settle(play)
                step_policy.choose(play)
                actions += 1
        return rounds, actions
