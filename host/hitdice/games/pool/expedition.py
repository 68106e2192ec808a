"""Plays a pool game's party through a dungeon, with one random number for each attack.

Codes such as P5 are the numbered rules in docs/rules.md.
"""

from dataclasses import dataclass
from random import Random
from statistics import fmean

from hitdice.campaign.library import Trap
from hitdice.dungeon.game_dungeon import Strength
from hitdice.games.pool.markov import literal_losses
from hitdice.odds.pools import hit_chance
from hitdice_rules import exact
from hitdice_rules.pool.combat import FIREBALL_DIE
from hitdice_rules.pool.experience import xp_for_next_level
from hitdice_rules.pool.state import MAX_LEVEL, PoolCreature, PoolTable
from hitdice_rules.table import PARTY

Foe = tuple[int, int, int]  # (Hit Dice, sides, XP)

_ROUNDING = 1e-6  # of XP, so that three thirds make a whole


@dataclass(slots=True, eq=False)
class _Member:
    hit_dice: int
    die: int
    level: int
    xp: float
    half_shares: int
    gains_levels: bool
    is_spelly: bool
    is_holy: bool
    cast: int
    restored: int
    was_refused: bool  # by the DM, today


@dataclass(slots=True)
class _Enemy:
    hit_dice: int
    die: int
    xp: int
    target: _Member | None = None  # whom it attacks until it is attacked itself


class PoolExpedition:
    """The pool game's `Expedition`."""

    head_start = 0.5

    def __init__(self, table: PoolTable, random: Random) -> None:
        self.work = 0
        self._table = table
        self._random = random
        self._ties = table.ties == "attacker"
        self._start = [
            (
                one.hit_dice, one.die, one.level, exact.parts(one.xp)[0] / exact.parts(one.xp)[1],
                one.half_shares(), not one.follower, one.is_a("Spelly"), one.is_a("Holy"),
                one.cast, one.restored, one.answer == "refused",
            )
            for one in table.standing(PARTY)
        ]  # fmt: skip
        self.restart()

    def restart(self) -> None:
        self._standing = [_Member(*fields) for fields in self._start]

    def deaths(self) -> int:
        return len(self._start) - len(self._standing)

    def prepare(self, creature: PoolCreature) -> Foe:
        return creature.hit_dice, creature.die, creature.xp_value()

    def fight(self, foes: list[Foe]) -> bool:
        """Play a fight in the suggested order (P5), in which the party attacks the first foe."""
        enemies = [_Enemy(*foe) for foe in foes]
        party = self._standing
        foes_reply = self._table.counter == "every"
        attackers: list[_Member] = []  # of the first enemy, newest last
        while party:
            self.work += len(party) + len(enemies)
            for member in party[:]:
                enemy = enemies[0]
                enemy.hit_dice -= self._hit_dice_taken_by(member, enemy)
                if enemy.hit_dice <= 0:
                    self._share_out(enemies.pop(0).xp)
                    if not enemies:
                        return True
                    attackers = []
                elif foes_reply:
                    self._attack(enemy.hit_dice, enemy.die, member)
                else:
                    attackers.append(member)
            if not foes_reply:
                self._take_foes_turns(enemies, attackers)
        return False

    def _hit_dice_taken_by(self, member: _Member, enemy: _Enemy) -> int:
        draw = self._random.random()
        sides = member.die
        if member.is_spelly and member.cast < 2 * member.level:
            member.cast += 1
            sides = FIREBALL_DIE
            if self._table.fireball == "literal":
                chances, losses = zip(*literal_losses(member.hit_dice, enemy.hit_dice), strict=True)
                return int(self._random.choices(losses, chances)[0])
        return draw < hit_chance((member.hit_dice, sides), (enemy.hit_dice, enemy.die), self._ties)

    def _take_foes_turns(self, enemies: list[_Enemy], attackers: list[_Member]) -> None:
        party = self._standing
        while attackers and not attackers[-1].hit_dice:
            attackers.pop()
        for index, enemy in enumerate(enemies):
            if not party:
                return
            if index == 0 and attackers:
                target = attackers[-1]
            elif enemy.target and enemy.target.hit_dice:
                target = enemy.target
            else:
                target = enemy.target = party[index % len(party)]
            self._attack(enemy.hit_dice, enemy.die, target)

    def _attack(self, dice: int, sides: int, target: _Member) -> None:
        chance = hit_chance((dice, sides), (target.hit_dice, target.die), self._ties)
        if self._random.random() < chance:
            self._wound(target, 1)

    def _wound(self, member: _Member, lost: int) -> None:
        member.hit_dice = max(0, member.hit_dice - lost)
        if not member.hit_dice:
            self._standing.remove(member)

    def _share_out(self, xp: int) -> None:
        """Divide XP among those who stand, and grant the levels that it earns (P14, P15)."""
        self.work += len(self._standing)
        half_share = xp / (sum([member.half_shares for member in self._standing]) or 1)
        for member in self._standing:
            member.xp += half_share * member.half_shares
            while member.xp + _ROUNDING >= (needed := xp_for_next_level(member.level)):
                if not member.gains_levels or member.level >= MAX_LEVEL:
                    break
                if self._table.xp == "spend":
                    member.xp -= needed
                member.level += 1
                member.hit_dice += 1

    def spring(self, trap: Trap) -> bool:
        _, verb, arguments = trap
        victim = self._random.choice(self._standing)
        if verb == "harm":
            self._wound(victim, arguments[0])
        else:
            self._attack(arguments[0], arguments[1], victim)
        return bool(self._standing)

    def recover(self, is_night: bool) -> None:
        """Let each Holy restore Hit Dice (P10), and again after any night (P17)."""
        self.work += 1
        self._restore()
        if is_night:
            regained = {"none": 0, "one": 1, "all": MAX_LEVEL}[self._table.overnight]
            for member in self._standing:
                member.cast = member.restored = 0
                member.was_refused = False
                member.hit_dice = min(member.level, member.hit_dice + regained)
            self._restore()

    def _restore(self) -> None:
        for holy in self._standing:
            while holy.is_holy and holy.restored < holy.level and not holy.was_refused:
                wounded = [member for member in self._standing if member.hit_dice < member.level]
                if not wounded:
                    return
                min(wounded, key=lambda member: member.hit_dice).hit_dice += 1
                holy.restored += 1

    def _mean_chance(self, dice: int, sides: int, is_attacker: bool) -> float:
        """Return the mean chance that a pool hits one of the party, or else is hit by one."""
        pools = [(member.hit_dice, member.die) for member in self._table.standing(PARTY)]
        if is_attacker:
            return fmean(hit_chance((dice, sides), pool, self._ties) for pool in pools)
        return fmean(hit_chance(pool, (dice, sides), self._ties) for pool in pools)

    def strength(self, foe: Foe) -> Strength:
        hit_dice, sides, _ = foe
        rounds = wounds = 0.0
        for left in range(1, hit_dice + 1):
            hits_in_a_round = self._mean_chance(left, sides, False) * len(self._start)
            rounds_at_this_size = 1 / max(0.001, hits_in_a_round)
            rounds += rounds_at_this_size
            wounds += rounds_at_this_size * self._mean_chance(left, sides, True)
        return Strength(wounds / rounds, rounds)

    def trap_wounds(self, trap: Trap) -> float:
        _, verb, arguments = trap
        if verb == "harm":
            return float(arguments[0])
        return self._mean_chance(arguments[0], arguments[1], True)
