"""The pool game's suggested order of play (P5 in docs/rules.md), as states of a Markov chain.

A state keeps only what decides the next actor and target, so histories that would continue alike
share a state. A creature is identified by its slot, which is its index in `table.creatures`.
"""

from typing import NamedTuple

from hitdice_rules.ledger import Move
from hitdice_rules.pool.state import PoolTable
from hitdice_rules.pool.turns import recent_attacks
from hitdice_rules.table import FOE, PARTY

NOBODY = -1
Attack = tuple[int, int]  # (the attacker's slot, the target's slot)


class TurnState(NamedTuple):
    """Everything that decides who attacks whom next."""

    standing: tuple[int, ...]  # the slots of the creatures that can still fight
    replying: int  # with the house rule counter=every: the foe that hits back next, or NOBODY
    acted: frozenset[int]  # the slots that have acted in this round
    attacks: tuple[Attack, ...]  # newest first


class Order:
    """Computes the attack that the rules suggest in a TurnState, and the state that follows."""

    def __init__(self, table: PoolTable) -> None:
        self.table = table
        self.sides: list[int] = [creature.side for creature in table.creatures]
        self.foes_always_reply = table.counter == "every"

    def first(self, moves: list[Move]) -> TurnState:
        """Return the state that the table is in. `moves` is `Ledger.done`."""
        table, creatures = self.table, self.table.creatures
        attacks = [
            (creatures.index(actor), creatures.index(target))
            for actor, target in recent_attacks(table, moves)
        ]
        standing = tuple(slot for slot, creature in enumerate(creatures) if creature.standing())
        foes = {creatures[slot].id: slot for slot in standing if self.sides[slot] == FOE}
        replying = foes.get(table.replying, NOBODY) if self.foes_always_reply else NOBODY
        acted = frozenset(slot for slot in standing if table.acted >> slot & 1)
        return TurnState(standing, replying, acted, self._relevant_attacks(attacks, standing))

    def _next_actor(self, turn: TurnState) -> tuple[int, bool]:
        """Return the slot that acts next, and whether its turn opens a round."""
        if turn.replying != NOBODY:
            return turn.replying, False
        first = self.table.first_side
        sides = (PARTY,) if self.foes_always_reply else (first, 1 - first)
        order = [slot for side in sides for slot in turn.standing if self.sides[slot] == side]
        waiting = [slot for slot in order if slot not in turn.acted]
        if waiting:
            return waiting[0], False
        return order[0], True

    def next(self, turn: TurnState) -> tuple[Attack, bool]:
        """Return the next attack, and whether it opens a round."""
        sides = self.sides
        teams = [[slot for slot in turn.standing if sides[slot] == side] for side in (PARTY, FOE)]
        actor, opens_round = self._next_actor(turn)
        enemies = teams[1 - sides[actor]]
        # List the possible targets, most preferred first.
        targets = [target for attacker, target in turn.attacks if attacker == actor]
        if sides[actor] == FOE:
            targets = [attacker for attacker, target in turn.attacks if target == actor] + targets
            targets.append(enemies[teams[FOE].index(actor) % len(enemies)])
        else:
            targets += [target for _, target in turn.attacks] + enemies
        return (actor, next(slot for slot in targets if slot in enemies)), opens_round

    def after(self, turn: TurnState, move: Attack, killed: bool) -> TurnState:
        """Return the state that follows an attack. `killed` says whether its target died."""
        actor, target = move
        standing = tuple(slot for slot in turn.standing if slot != target or not killed)
        _, opens_round = self._next_actor(turn)
        acted = set() if opens_round else set(turn.acted)
        by_player = self.sides[actor] == PARTY
        if by_player or not self.foes_always_reply:
            acted.add(actor)
        replying = target if self.foes_always_reply and by_player and not killed else NOBODY
        attacks = self._relevant_attacks([move, *turn.attacks], standing)
        return TurnState(standing, replying, frozenset(acted.intersection(standing)), attacks)

    def _relevant_attacks(
        self, moves: list[Attack], standing: tuple[int, ...]
    ) -> tuple[Attack, ...]:
        """Return the attacks that can still decide a target, without repeats."""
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
        # A foe prefers a player who attacked it to its own last target, so its attacks on such a
        # player decide nothing.
        by_foes = [(foe, player) for foe, player in on_players if (player, foe) not in on_foes]
        return (*on_foes, *sorted(by_foes, key=lambda move: move[0]))
