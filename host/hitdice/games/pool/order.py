"""The order of play that the rules suggest (P5), as a state that a Markov chain can hold.

The rules work it out from the latest moves. This keeps only what they look at, so that
histories which would go on alike are one state. Creatures are numbered by seat.
"""

from typing import NamedTuple

from hitdice_rules.ledger import Move
from hitdice_rules.pool.state import PoolTable
from hitdice_rules.pool.turns import turns_taken
from hitdice_rules.table import FOE, PARTY

NOBODY = -1
Attack = tuple[int, int]  # (who acted, whom they attacked)


class Turn(NamedTuple):
    standing: tuple[int, ...]
    last: Attack
    acted: frozenset[int]  # on the side that moved last
    attacks: tuple[Attack, ...]  # newest first


class Order:
    def __init__(self, table: PoolTable) -> None:
        self.table = table
        self.sides: list[int] = [creature.side for creature in table.creatures]
        self.every = table.counter == "every"

    def first(self, moves: list[Move]) -> Turn:
        """Where play stands after `Ledger.done`."""
        creatures = self.table.creatures
        made = [
            (creatures.index(actor), creatures.index(target) if target else NOBODY)
            for actor, target in turns_taken(self.table, moves)
        ]
        standing = tuple(seat for seat, creature in enumerate(creatures) if creature.standing())
        last = made[0] if made else (NOBODY, NOBODY)
        acted: set[int] = set()
        for actor, _ in made:
            if self.sides[actor] != self.sides[last[0]] or actor in acted:
                break
            acted.add(actor)
        if self.every:
            acted = set([actor for actor, _ in made if self.sides[actor] == PARTY][:1])
        return Turn(standing, last, frozenset(acted), self._remembered(made, standing))

    def next(self, turn: Turn) -> tuple[Attack, bool]:
        """Who attacks whom, and whether that opens a round."""
        sides = self.sides
        teams = [[seat for seat in turn.standing if sides[seat] == side] for side in (PARTY, FOE)]
        mover, struck = turn.last
        if mover == NOBODY:
            actor, opens = teams[PARTY][0], False
        elif self.every and sides[mover] == PARTY and struck in teams[FOE]:
            actor, opens = struck, False
        elif self.every:
            later = [seat for seat in teams[PARTY] if seat > max(turn.acted, default=NOBODY)]
            actor, opens = (later or teams[PARTY])[0], not later
        else:
            waiting = [seat for seat in teams[sides[mover]] if seat not in turn.acted]
            actor = (waiting or teams[1 - sides[mover]])[0]
            opens = not waiting and sides[mover] == FOE
        enemies = teams[1 - sides[actor]]
        targets = [target for who, target in turn.attacks if who == actor]
        if sides[actor] == FOE:
            targets = [who for who, target in turn.attacks if target == actor] + targets
            targets.append(enemies[teams[FOE].index(actor) % len(enemies)])
        else:
            targets += [target for _, target in turn.attacks] + enemies
        return (actor, next(seat for seat in targets if seat in enemies)), opens

    def after(self, turn: Turn, move: Attack, killed: bool) -> Turn:
        actor, target = move
        mover = turn.last[0]
        standing = tuple(seat for seat in turn.standing if seat != target or not killed)
        if self.every:
            acted = frozenset([actor]) if self.sides[actor] == PARTY else turn.acted
        elif mover != NOBODY and self.sides[mover] == self.sides[actor]:
            acted = turn.acted | {actor}
        else:
            acted = frozenset([actor])
        last = move if self.every and not killed else (actor, NOBODY)
        return Turn(standing, last, acted, self._remembered([move, *turn.attacks], standing))

    def _remembered(self, moves: list[Attack], standing: tuple[int, ...]) -> tuple[Attack, ...]:
        """The attacks that can still decide a target."""
        sides = self.sides
        on_foes: dict[Attack, None] = {}
        on_players: dict[Attack, None] = {}
        for actor, target in moves:
            if target not in standing:
                continue
            by_enemy = actor in standing and sides[actor] != sides[target]
            if sides[target] == FOE:
                on_foes[actor if by_enemy else NOBODY, target] = None
            elif by_enemy:
                on_players[actor, target] = None
        # A foe turns on an attacker before it thinks of its own last target.
        own = [(foe, player) for foe, player in on_players if (player, foe) not in on_foes]
        return (*on_foes, *sorted(own, key=lambda move: move[0]))
