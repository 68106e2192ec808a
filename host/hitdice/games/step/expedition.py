"""Plays a step game's party through a dungeon, with one random number for each attack.

A creature's health is one number, as `attack_model` describes. Codes such as S6 are the numbered
rules in docs/rules.md.
"""

from functools import cache, partial
from random import Random
from statistics import fmean

from hitdice.campaign.library import Trap
from hitdice.dungeon.game_dungeon import Strength
from hitdice.games.step import policy
from hitdice.games.step.attack_model import (
    BLEEDING,
    DIE,
    KILLED,
    KNOCKED_OUT,
    LONG_AGO,
    SHIELD,
    STANDING,
    frozen,
    health_of,
    hit_outcomes,
    next_declaration,
)
from hitdice_rules.step import equipment, rounds, threat
from hitdice_rules.step.state import StepCreature, StepTable
from hitdice_rules.table import DOWN, FOE, PARTY

_SIZE = 2 * DIE  # the health that one size of die is worth
_SMALLEST_DIE = 4
_WORK_FOR_AN_ATTACK = 2
_UNPOISONED = StepCreature()


class Profile:
    """A creature as it sets out, with caches of what it declares and of how it is hit."""

    def __init__(self, table: StepTable, creature: StepCreature) -> None:
        self.creature = creature
        self.health = KNOCKED_OUT if creature.state == DOWN else health_of(creature)
        self.items = frozen(creature.items)
        self.declaration = cache(partial(next_declaration, table, creature))
        self.outcomes = cache(
            lambda attacker, weapon, health: hit_outcomes(table, attacker, weapon, creature, health)
        )

    def first_weapons(self) -> tuple[equipment.Item, ...]:
        """Return the weapons that it would use in a first round, if it had none that is used up."""
        lasting = [item for item in self.items if "used up" not in equipment.definition(item).tags]
        return self.declaration(tuple(lasting), LONG_AGO, "")[1]

    def hit_chance(self, weapons: tuple[equipment.Item, ...], health: int) -> float:
        """Return how many of these attacks can be expected to hit it."""
        return sum(1 - self.outcomes(_UNPOISONED, weapon, health)[0] for weapon in weapons)


class _Fighter:
    """The changing state of one creature."""

    __slots__ = (
        "profile", "health", "items", "poisoned", "since_fired", "declaration", "targets",
        "kept_shield",
    )  # fmt: skip

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.health = profile.health
        self.items = profile.items
        self.poisoned = profile.creature.poisoned
        self.kept_shield = 0  # SHIELD if it went down with a shield that it could not use
        self.end_fight()

    def end_fight(self) -> None:
        self.since_fired = LONG_AGO
        self.declaration = ""
        self.targets: list[_Fighter] = []

    def use(self, weapon: equipment.Item) -> None:
        """Spend what an attack with this weapon spends."""
        if weapon.name in self.poisoned:
            self.poisoned = [name for name in self.poisoned if name != weapon.name]
        if "used up" in weapon.tags:
            self.items = tuple(equipment.without_item(list(self.items), weapon.name))
        if "slow" in weapon.tags:
            self.since_fired = 0


class StepExpedition:
    """The step game's `Expedition`."""

    head_start = 0.0

    def __init__(self, table: StepTable, random: Random) -> None:
        self.work = 0
        self._table = table
        self._random = random
        # The dead keep their places, since a place decides which enemy is opposite.
        self._profiles = [Profile(table, member) for member in table.side(PARTY)]
        for profile in self._profiles:
            if profile.creature.absent:
                profile.health = KILLED
        self._living = [profile for profile in self._profiles if profile.health != KILLED]
        self._shields = [
            SHIELD if equipment.carried(member, "shield") else 0 for member in table.side(PARTY)
        ]
        self.restart()

    def restart(self) -> None:
        self._party = [_Fighter(profile) for profile in self._profiles]
        for member, shield in zip(self._party, self._shields, strict=True):
            if member.health == KNOCKED_OUT:
                member.kept_shield = shield
            elif member.profile.creature.harmed and member.health & STANDING:
                self._roll_to_heal(member)

    def deaths(self) -> int:
        """Return the deaths. Only a party that has lost leaves anyone bleeding, and they die."""
        return len(self._living) - sum(member.health > BLEEDING for member in self._party)

    def prepare(self, creature: StepCreature) -> Profile:
        creature.side = FOE
        return Profile(self._table, creature)

    def fight(self, foes: list[Profile]) -> bool:
        enemies = [_Fighter(profile) for profile in foes]
        dice_before = [member.health // DIE for member in self._party]
        while True:
            party = [member for member in self._party if member.health & STANDING]
            standing = [enemy for enemy in enemies if enemy.health & STANDING]
            if not (party and standing):
                break
            attacks = self._declare(enemies, party) + self._declare(self._party, standing)
            for attacker, weapons in attacks:
                for weapon in weapons:
                    self._resolve(attacker, weapon)
        for member, die_before in zip(self._party, dice_before, strict=True):
            member.end_fight()
            if member.health & STANDING and member.health // DIE < die_before:
                self._roll_to_heal(member)  # S6
        return self._tend()

    def _declare(
        self, side: list[_Fighter], enemies: list[_Fighter]
    ) -> list[tuple[_Fighter, tuple[equipment.Item, ...]]]:
        """Let each of a side who stands choose its targets, and return each with its weapons."""
        attacks = []
        for index, one in enumerate(side):
            if one.health & STANDING:
                if one.since_fired < LONG_AGO:
                    one.since_fired += 1
                one.declaration, weapons = one.profile.declaration(
                    one.items, one.since_fired, one.declaration
                )
                blast = rounds.is_blast(weapons)
                one.targets = policy.choose_targets(one.targets, enemies, index, blast)
                attacks.append((one, weapons))
        return attacks

    def _resolve(self, attacker: _Fighter, weapon: equipment.Item) -> None:
        self.work += _WORK_FOR_AN_ATTACK
        poisoner = attacker.profile.creature if weapon.name in attacker.poisoned else _UNPOISONED
        was_made = False
        for target in attacker.targets:
            if target.health > KNOCKED_OUT:
                was_made = True
                draw = self._random.random()
                for chance, health in target.profile.outcomes(poisoner, weapon, target.health)[1]:
                    draw -= chance
                    if draw < 0:
                        target.health = health
                        break
        if was_made and (weapon.tags or attacker.poisoned):
            attacker.use(weapon)

    def _tend(self) -> bool:
        """Return whether anyone stands, and if so, let them stop all bleeding (S2)."""
        if not any(member.health & STANDING for member in self._party):
            return False
        for member in self._party:
            if member.health == BLEEDING:
                member.health = KNOCKED_OUT
        return True

    def _roll(self, member: _Fighter) -> int:
        return int(self._random.random() * (member.health // DIE)) + 1

    def _can_heal(self, member: _Fighter) -> bool:
        return bool(member.health // DIE < member.profile.creature.size)

    def _roll_to_heal(self, member: _Fighter) -> None:
        if self._can_heal(member) and self._roll(member) > threat.BASE:
            member.health += _SIZE

    def spring(self, trap: Trap) -> bool:
        _, verb, arguments = trap
        victim = self._random.choice([one for one in self._party if one.health & STANDING])
        if verb == "harm":
            for _ in range(arguments[0]):
                if not victim.health & STANDING:
                    break
                self._step_down(victim, 0)
            return self._tend()
        die, difficulty, *is_harmless = arguments
        # A Skill or Will Die makes no difference to a fight.
        uses_hit_die = die == "hit" or die not in self._table.dice_names(victim.profile.creature)
        face = self._roll(victim)
        if uses_hit_die and not is_harmless and face <= max(1, threat.BASE + difficulty):
            if victim.health & SHIELD:
                victim.health -= SHIELD
            else:
                self._step_down(victim, face)
        return self._tend()

    def _step_down(self, member: _Fighter, face: int) -> None:
        """Shrink a die after a trap. `face` is the roll, or 0 if there was none (S2, S11)."""
        if member.health // DIE > _SMALLEST_DIE:
            member.health -= _SIZE
            return
        member.kept_shield = member.health & SHIELD
        fates = {1: KILLED, 4: KNOCKED_OUT} if self._table.death_table == "on" else {}
        member.health = fates.get(face, BLEEDING)

    def recover(self, is_night: bool) -> None:
        """Sleep if it is night or anyone is down (S7)."""
        self.work += 1
        if not (is_night or any(member.health == KNOCKED_OUT for member in self._party)):
            return
        for member in self._party:
            if member.health == KNOCKED_OUT:
                member.health = _SMALLEST_DIE * DIE + member.kept_shield + STANDING
                member.kept_shield = 0
            elif member.health == KILLED:
                continue
            elif self._can_heal(member):
                member.health += _SIZE
            self._roll_to_heal(member)

    def strength(self, foe: Profile) -> Strength:
        weapons = foe.first_weapons()
        wounds = fmean(one.hit_chance(weapons, _mid_health(one)) for one in self._living)
        if rounds.is_blast(weapons):
            wounds *= len(self._living)
        party_weapons = tuple(weapon for one in self._living for weapon in one.first_weapons())
        healths = range(_SMALLEST_DIE * DIE + STANDING, foe.health + 1, _SIZE)
        return Strength(wounds, sum(1 / foe.hit_chance(party_weapons, one) for one in healths))

    def trap_wounds(self, trap: Trap) -> float:
        _, verb, arguments = trap
        if verb == "harm":
            return float(arguments[0])
        top = max(1, threat.BASE + arguments[1])
        return fmean(min(1, top / (_mid_health(one) // DIE)) for one in self._living)


def _mid_health(profile: Profile) -> int:
    """Return a creature's health after one wound, which is typical of it in a dungeon."""
    return int(max(_SMALLEST_DIE, profile.creature.size - 2) * DIE + STANDING)
