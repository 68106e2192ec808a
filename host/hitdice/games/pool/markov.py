"""Models a fight in the pool game as a Markov chain in which each step is one attack.

`hitdice.odds.markov` solves or samples the chain. A creature is identified by its slot, which is
its index in `table.creatures`.
"""

from fractions import Fraction
from functools import cache
from math import lcm, prod
from typing import Any

from hitdice.games.pool.order import Order, TurnState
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

Counts = tuple[int, ...]  # by slot
# (index in PoolFight.turns, Hit Dice, fireballs left, parts of XP earned by a full share)
Position = tuple[int, Counts, Counts, int]

# XP is counted in parts so small that every share is a whole number of them.
PARTS_PER_XP = lcm(*range(1, 2 * MAX_PLAYERS + 1))


class PoolFight:
    """The `Model` of the fight on a pool game's table.

    All survivors have had the same shares of XP, so one number in the state tells who has gained a
    level.
    """

    def __init__(self, table: PoolTable, moves: list[Move]) -> None:
        self.table = table
        self.creatures = creatures = table.creatures
        self.creature_count = len(creatures)
        self.players = [slot for slot, creature in enumerate(creatures) if creature.side == PARTY]
        # The slots of the players who are standing at the start.
        self.fighters = [slot for slot in self.players if creatures[slot].standing()]
        self.attacker_wins_ties = table.ties == "attacker"
        self.literal_fireballs = table.fireball == "literal"
        self.order = Order(table)
        self.turns: list[TurnState] = []
        self._turn_index = cache(self._add_turn)
        self._next_attack = cache(self._find_next_attack)
        self._turn_after_kill = cache(self._find_turn_after_kill)
        self._levels = cache(self._find_levels)
        worth = sorted(foe.xp_value() for foe in table.standing(FOE))
        # Whether anyone can gain a level during the fight. The last kill's XP comes too late.
        self.can_level = self._levels(PARTS_PER_XP * sum(worth[1:])) != self._levels(0)
        turn = self._turn_index(self.order.first(moves))
        _, _, opens_round, _ = self._next_attack(turn)
        self.initial_rounds = 0 if opens_round else 1
        self.start: State = (
            turn,
            tuple(creature.hit_dice if creature.standing() else 0 for creature in creatures),
            tuple(
                creature.fireballs() if creature.standing() and creature.is_a("Spelly") else 0
                for creature in creatures
            ),
            0,
        )

    def size(self) -> float:
        """Return a rough estimate of the number of states."""
        foes = self.table.standing(FOE)
        party = self.table.standing(PARTY)
        # Each foe keeps attacking one player, and the party one foe, so few are wounded at once.
        wounds = prod(sorted(player.hit_dice for player in party)[-len(foes) :])
        health_states = 2 ** len(party) * wounds * sum(foe.hit_dice for foe in foes)
        casts = sum(player.fireballs() for player in party if player.is_a("Spelly"))
        return float(health_states * (1 + casts / 2) * (len(party) + len(foes)) / 2)

    def level(self, state: Position) -> int:
        """Return the state's rank in the solver's order. Every hit or fireball lowers it."""
        # A kill can add Hit Dice by raising levels, so each death must outweigh all the Hit Dice.
        _, dice, fireballs, _ = state
        return sum(dice) + sum(fireballs) - (dice.count(0) << 16)

    def step(self, state: Position) -> Step:
        """Return the outcomes of the next attack, with their chances."""
        turn, dice, fireballs, earned = state
        actor, target, opens_round, next_turn = self._next_attack(turn)
        casts = fireballs[actor]
        attack = dice[actor], FIREBALL_DIE if casts else self.creatures[actor].die
        if casts:
            fireballs = (*fireballs[:actor], casts - 1, *fireballs[actor + 1 :])
        missed = next_turn, dice, fireballs, earned
        if casts and self.literal_fireballs:
            losses = literal_losses(attack[0], dice[target])
        else:
            defence = dice[target], self.creatures[target].die
            losses = [(hit_chance(attack, defence, self.attacker_wins_ties), 1)]
        hits: list[tuple[float, State]] = []
        for chance, lost in losses:
            if chance:
                dice_left = (*dice[:target], dice[target] - lost, *dice[target + 1 :])
                wounded = next_turn, dice_left, fireballs, earned
                after = wounded if dice_left[target] else self._state_after_kill(turn, wounded)
                hits.append((chance, after))
        miss = 0.0 if casts and self.literal_fireballs else 1 - losses[0][0]
        if casts and miss:
            # A missed fireball is spent, which lowers the level, so it is listed with the hits.
            return Step(opens_round, 0.0, missed, [*hits, (miss, missed)])
        return Step(opens_round, miss, missed, hits)

    def _state_after_kill(self, turn: int, state: Position) -> State:
        """Return the Ending if this turn's kill ends the fight, or else the next state.

        Players who gain a level from the kill gain Hit Dice and fireballs.
        """
        _, dice, fireballs, earned = state
        target = self._next_attack(turn)[1]
        alive = [slot for slot in self.fighters if dice[slot]]
        if not alive or not any(dice[len(self.players) :]):
            fallen = tuple(not dice[slot] for slot in self.fighters)
            return Ending(bool(alive), any(fallen), fallen)
        victim = self.creatures[target]
        if fireballs[target]:
            fireballs = (*fireballs[:target], 0, *fireballs[target + 1 :])
        if victim.side == FOE and self.can_level:
            old_levels = self._levels(earned)
            half_shares = sum(self.creatures[slot].half_shares() for slot in alive)
            earned += 2 * victim.xp_value() * PARTS_PER_XP // half_shares if half_shares else 0
            new_levels = self._levels(earned)
            new_dice, new_fireballs = list(dice), list(fireballs)
            for slot in alive:
                player = self.creatures[slot]
                gained = new_levels[slot] - old_levels[slot]
                new_dice[slot] += gained
                if player.is_a("Spelly"):
                    # The DM may have marked more fireballs as cast than the old level allowed.
                    excess_casts = max(0, player.cast - 2 * old_levels[slot])
                    new_fireballs[slot] += max(0, 2 * gained - excess_casts)
            dice, fireballs = tuple(new_dice), tuple(new_fireballs)
        return self._turn_after_kill(turn), dice, fireballs, earned

    def _add_turn(self, turn: TurnState) -> int:
        """Store the turn and return its index. The cache around this stores each turn once."""
        self.turns.append(turn)
        return len(self.turns) - 1

    def _find_next_attack(self, turn: int) -> tuple[int, int, bool, int]:
        """Return (actor, target, whether the attack opens a round, next turn if nobody dies)."""
        move, opens_round = self.order.next(self.turns[turn])
        return *move, opens_round, self._turn_index(self.order.after(self.turns[turn], move, False))

    def _find_turn_after_kill(self, turn: int) -> int:
        actor, target, _, _ = self._next_attack(turn)
        return self._turn_index(self.order.after(self.turns[turn], (actor, target), True))

    def _find_levels(self, earned: int) -> Counts:
        """Return each player's level after a share of `earned` parts of XP."""
        table = self.table.copy()
        play: Any = Play(table, Dice(), "")
        if earned:
            for player in table.standing(PARTY):
                set_xp(play, player, exact.add(player.xp, exact.ratio(earned, PARTS_PER_XP)))
        return tuple(player.level for player in table.side(PARTY))


@cache
def literal_losses(count: int, hit_dice: int) -> list[tuple[float, int]]:
    """Return (chance, Hit Dice lost) for each result of a fireball of `count` dice.

    With the house rule fireball=literal (P8 in docs/rules.md), the target loses the whole total, up
    to all of its `hit_dice`.
    """
    at_least = [hit((count, FIREBALL_DIE), (lost, 1), True) for lost in range(1, hit_dice + 1)]
    at_least.append(Fraction(0))
    return [(float(at_least[index] - at_least[index + 1]), index + 1) for index in range(hit_dice)]
