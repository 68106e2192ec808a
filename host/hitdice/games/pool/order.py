"""The order of play that the rules suggest (P5), as a state that a Markov chain can hold.

It keeps only what decides the next actor and target, so that histories which would go on alike
are one state. Creatures are numbered by seat.
"""

from typing import NamedTuple

from hitdice_rules.ledger import Move
from hitdice_rules.pool.state import PoolTable
from hitdice_rules.pool.turns import recent_attacks
from hitdice_rules.table import FOE, PARTY

NOBODY = -1
Attack = tuple[int, int]  # (who acted, whom they attacked)


class Turn(NamedTuple):
    standing: tuple[int, ...]
    replying: int  # with counter=every: the foe that hits back next
    acted: frozenset[int]  # in this round
    attacks: tuple[Attack, ...]  # newest first


class Order:
    def __init__(self, table: PoolTable) -> None:
        self.table = table
        self.sides: list[int] = [creature.side for creature in table.creatures]
        self.every = table.counter == "every"

    def first(self, moves: list[Move]) -> Turn:
        """Where play stands now. `moves` is `Ledger.done`."""
        table, creatures = self.table, self.table.creatures
        made = [
            (creatures.index(actor), creatures.index(target))
            for actor, target in recent_attacks(table, moves)
        ]
        standing = tuple(seat for seat, creature in enumerate(creatures) if creature.standing())
        foes = {creatures[seat].id: seat for seat in standing if self.sides[seat] == FOE}
        replying = foes.get(table.replying, NOBODY) if self.every else NOBODY
        acted = frozenset(seat for seat in standing if table.acted >> seat & 1)
        return Turn(standing, replying, acted, self._remembered(made, standing))

    def _actor(self, turn: Turn) -> tuple[int, bool]:
        """Who is next, and whether that opens a round."""
        if turn.replying != NOBODY:
            return turn.replying, False
        first = self.table.first_side
        sides = (PARTY,) if self.every else (first, 1 - first)
        order = [seat for side in sides for seat in turn.standing if self.sides[seat] == side]
        waiting = [seat for seat in order if seat not in turn.acted]
        return (waiting or order)[0], not waiting

    def next(self, turn: Turn) -> tuple[Attack, bool]:
        """Who attacks whom, and whether that opens a round."""
        sides = self.sides
        teams = [[seat for seat in turn.standing if sides[seat] == side] for side in (PARTY, FOE)]
        actor, opens = self._actor(turn)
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
        standing = tuple(seat for seat in turn.standing if seat != target or not killed)
        _, opens = self._actor(turn)
        acted = set() if opens else set(turn.acted)
        by_player = self.sides[actor] == PARTY
        if by_player or not self.every:
            acted.add(actor)
        replying = target if self.every and by_player and not killed else NOBODY
        attacks = self._remembered([move, *turn.attacks], standing)
        return Turn(standing, replying, frozenset(acted.intersection(standing)), attacks)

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
