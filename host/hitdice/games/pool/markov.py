"""A fight in the pool game, as a chain of single attacks."""

from functools import cache
from math import lcm, prod
from typing import Any

from hitdice.games.pool.order import Order, Turn
from hitdice.odds.markov import Ending, State, Step
from hitdice.odds.pools import hit, hit_chance
from hitdice_rules import exact
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Move
from hitdice_rules.play import Play
from hitdice_rules.pool.combat import FIREBALL_DIE
from hitdice_rules.pool.experience import set_xp
from hitdice_rules.pool.state import PoolTable
from hitdice_rules.table import FOE, MAX_PLAYERS, PARTY

Counts = tuple[int, ...]  # by seat
Position = tuple[int, Counts, Counts, int]  # (turn, Hit Dice, fireballs left, XP earned)

PARTS = lcm(*range(1, 2 * MAX_PLAYERS + 1))  # of 1 XP, so that every share is whole


class PoolFight:
    """Survivors have all had the same shares of XP, so one number tells who has gained a level."""

    def __init__(self, table: PoolTable, moves: list[Move]) -> None:
        self.table = table
        self.creatures = creatures = table.creatures
        self.heads = len(creatures)
        self.players = [seat for seat, c in enumerate(creatures) if c.side == PARTY]
        self.fighters = [seat for seat in self.players if creatures[seat].standing()]
        self.ties = table.ties == "attacker"
        self.literal = table.fireball == "literal"
        self.order = Order(table)
        self.turns: list[Turn] = []
        self._number = cache(self._new_turn)
        self._next = cache(self._find_next)
        self._killed = cache(self._find_killed)
        self._levels = cache(self._find_levels)
        worth = sorted(foe.worth() for foe in table.standing(FOE))
        self.can_level = self._levels(PARTS * sum(worth[1:])) != self._levels(0)
        turn = self._number(self.order.first(moves))
        self.begun = 1 - self._next(turn)[2]
        self.start: State = (
            turn,
            tuple(c.hit_dice if c.standing() else 0 for c in creatures),
            tuple(c.fireballs() if c.standing() and c.is_a("Spelly") else 0 for c in creatures),
            0,
        )

    def size(self) -> float:
        foes = self.table.standing(FOE)
        party = self.table.standing(PARTY)
        # Each foe keeps to one player, and the party to one foe, so few are wounded at once.
        wounds = prod(sorted(player.hit_dice for player in party)[-len(foes) :])
        bodies = 2 ** len(party) * wounds * sum(foe.hit_dice for foe in foes)
        casts = sum(player.fireballs() for player in party if player.is_a("Spelly"))
        return float(bodies * (1 + casts / 2) * (len(party) + len(foes)) / 2)

    def level(self, state: Position) -> int:
        # A kill can give Hit Dice, so it must outweigh them all.
        _, dice, fireballs, _ = state
        return sum(dice) + sum(fireballs) - (dice.count(0) << 16)

    def step(self, state: Position) -> Step:
        turn, dice, fireballs, earned = state
        actor, target, rounds, then = self._next(turn)
        casts = fireballs[actor]
        attack = dice[actor], FIREBALL_DIE if casts else self.creatures[actor].die
        if casts:
            fireballs = (*fireballs[:actor], casts - 1, *fireballs[actor + 1 :])
        missed = then, dice, fireballs, earned
        if casts and self.literal:
            losses = _literal_losses(attack[0], dice[target])
        else:
            defence = dice[target], self.creatures[target].die
            losses = [(hit_chance(attack, defence, self.ties), 1)]
        hits: list[tuple[float, State]] = []
        for chance, lost in losses:
            if chance:
                left = (*dice[:target], dice[target] - lost, *dice[target + 1 :])
                wounded = then, left, fireballs, earned
                hits.append((chance, wounded if left[target] else self._kill(turn, wounded)))
        miss = 0.0 if casts and self.literal else 1 - losses[0][0]
        if casts and miss:
            return Step(rounds, 0.0, missed, [*hits, (miss, missed)])
        return Step(rounds, miss, missed, hits)

    def _kill(self, turn: int, state: Position) -> State:
        _, dice, fireballs, earned = state
        target = self._next(turn)[1]
        alive = [seat for seat in self.fighters if dice[seat]]
        if not alive or not any(dice[len(self.players) :]):
            fallen = tuple(not dice[seat] for seat in self.fighters)
            return Ending(bool(alive), any(fallen), fallen)
        victim = self.creatures[target]
        if fireballs[target]:
            fireballs = (*fireballs[:target], 0, *fireballs[target + 1 :])
        if victim.side == FOE and self.can_level:
            before = self._levels(earned)
            halves = sum(self.creatures[seat].half_shares() for seat in alive)
            earned += 2 * victim.worth() * PARTS // halves if halves else 0
            now = self._levels(earned)
            stronger, armed = list(dice), list(fireballs)
            for seat in alive:
                player, gained = self.creatures[seat], now[seat] - before[seat]
                stronger[seat] += gained
                if player.is_a("Spelly"):
                    # The DM may have set more as cast than the old level allowed.
                    owed = max(0, player.cast - 2 * before[seat])
                    armed[seat] += max(0, 2 * gained - owed)
            dice, fireballs = tuple(stronger), tuple(armed)
        return self._killed(turn), dice, fireballs, earned

    def _new_turn(self, turn: Turn) -> int:
        self.turns.append(turn)
        return len(self.turns) - 1

    def _find_next(self, number: int) -> tuple[int, int, bool, int]:
        """(actor, target, whether it opens a round, the turn that follows if nobody dies)."""
        move, opens = self.order.next(self.turns[number])
        return *move, opens, self._number(self.order.after(self.turns[number], move, False))

    def _find_killed(self, number: int) -> int:
        actor, target, _, _ = self._next(number)
        return self._number(self.order.after(self.turns[number], (actor, target), True))

    def _find_levels(self, earned: int) -> Counts:
        table = self.table.copy()
        play: Any = Play(table, Dice(), "")
        for player in table.standing(PARTY) if earned else ():
            set_xp(play, player, exact.add(player.xp, exact.ratio(earned, PARTS)))
        return tuple(player.level for player in table.side(PARTY))


@cache
def _literal_losses(count: int, hit_dice: int) -> list[tuple[float, int]]:
    """P8. The chance of each loss of Hit Dice, up to all of them."""
    at_least = [hit((count, FIREBALL_DIE), (lost, 1), True) for lost in range(1, hit_dice + 1)]
    at_least.append(at_least[0] * 0)
    return [(float(at_least[at] - at_least[at + 1]), at + 1) for at in range(hit_dice)]
