"""A fight in the step game, as a chain of single rolls against a Threat Range."""

from collections.abc import Iterator
from copy import copy
from functools import cache
from math import prod
from typing import Any, NamedTuple

from hitdice.games.step import policy
from hitdice.odds.markov import Ending, State, Step
from hitdice_rules.dice import Dice
from hitdice_rules.play import Play
from hitdice_rules.step import declarations, equipment, rounds, threat
from hitdice_rules.step.state import StepCreature, StepTable
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY

# A body is one number, which every hit makes smaller: DIE × its size + SHIELD + STANDING, or for
# one that is out of the fight, one of the three below.
STANDING, SHIELD, DIE = 1, 2, 4
KILLED, BLEEDING, KNOCKED_OUT = 0, 2, 4
LONG_AGO = 3  # rounds, since a slow weapon was used

Position = tuple[int, tuple[int, ...]]  # (script, bodies by seat)


class Arms(NamedTuple):
    items: tuple[Any, ...] = ()
    poisoned: tuple[str, ...] = ()
    fired: int = LONG_AGO
    deed: str = ""
    targets: tuple[int, ...] = ()


class Blow(NamedTuple):
    attacker: int
    weapon: equipment.Item
    targets: tuple[int, ...]
    situation: int = 0
    roll: str = "plain"
    made: bool = False  # against an earlier target of this blast


class Script(NamedTuple):
    """All but the bodies. There are few of these, so what follows from each is worked out once."""

    arms: tuple[Arms, ...]
    blows: tuple[Blow, ...]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _hashable(weapon: equipment.Item) -> equipment.Item:
    return weapon._replace(tags=tuple(weapon.tags))


def _body(creature: StepCreature) -> int:
    if creature.state in (DOWN, DEAD):
        return KILLED
    shield = SHIELD * bool(equipment.carried(creature, "shield"))
    return int(creature.die * DIE + shield + STANDING * creature.standing())


class StepFight:
    begun = 1

    def __init__(self, table: StepTable) -> None:
        standing = [seat for seat, c in enumerate(table.creatures) if c.standing()]
        self.table = table = table.copy()
        self.creatures = creatures = table.creatures
        self.heads = len(creatures)
        self.fighters = [seat for seat in standing if creatures[seat].side == PARTY]
        self.players = len(table.side(PARTY))
        play: Any = Play(table, Dice(), "")
        policy.choose(play)
        policy.declare(play)
        self.scripts: list[Script] = []
        self._number = cache(self._new_script)
        self._declared = cache(self._find_declared)
        self._next = cache(self._find_next)
        self._deed = cache(self._find_deed)
        self._roll = cache(self._find_roll)
        self.start: State = self._number(self._under_way()), tuple(map(_body, creatures))

    def _under_way(self) -> Script:
        seats = {creature.id: seat for seat, creature in enumerate(self.creatures)}
        arms = []
        for c in self.creatures:
            fired = min(LONG_AGO, self.table.round - c.fired) if c.fired else LONG_AGO
            what, ids = c.declaration(), c.targets()
            targets = tuple(seats[target] for target in ids if target in seats)
            arms.append(Arms(_frozen(c.items), tuple(c.poisoned), fired, what, targets))
        blows = [
            Blow(seats[c.id], _hashable(weapon), tuple(seats[t.id] for t in targets), *c.plan[2:])
            for c in sorted((c for c in self.creatures if c.order), key=lambda c: c.order)
            if not c.absent
            for _, weapon, targets, *_ in _blows_to_come(self.table, c)
        ]
        return Script(tuple(arms), tuple(blows))

    def size(self) -> float:
        fighters = [creature for creature in self.creatures if creature.standing()]
        lives = [c.die // 2 + len(equipment.carried(c, "shield")) for c in fighters]
        return float(prod(lives) * len(fighters))

    def level(self, state: Position) -> int:
        return sum(state[1])

    def step(self, state: Position) -> Step:
        number, bodies = state
        if not self.scripts[number].blows:
            return self._between_rounds(number, bodies)
        target = self.scripts[number].blows[0].targets[0]
        body = bodies[target]
        then, attack = self._next(number, body > KNOCKED_OUT)
        if not attack:
            return Step(0, 1.0, (then, bodies), ())
        miss, hits = self._roll(attack, target, body)
        before, after = bodies[:target], bodies[target + 1 :]
        hurt = [(chance, (then, (*before, new, *after))) for chance, new in hits]
        return Step(0, miss, (then, bodies), hurt)

    def _between_rounds(self, number: int, bodies: tuple[int, ...]) -> Step:
        standing = tuple([body & STANDING for body in bodies])
        won = any(standing[: self.players])
        if not won or not any(standing[self.players :]):
            ends = [bodies[seat] for seat in self.fighters]
            death = KILLED in ends or (not won and BLEEDING in ends)
            ending = Ending(won, death, tuple(body <= KNOCKED_OUT for body in ends))
            return Step(0, 0.0, ending, [(1.0, ending)])
        foes = [body if body & STANDING else KILLED for body in bodies[self.players :]]
        after = self._declared(number, standing), (*bodies[: self.players], *foes)
        return Step(1, 1.0, after, ()) if after[1] == bodies else Step(1, 0.0, after, [(1, after)])

    def _new_script(self, script: Script) -> int:
        self.scripts.append(script)
        return len(self.scripts) - 1

    def _find_declared(self, number: int, standing: tuple[int, ...]) -> int:
        teams = [
            [seat for seat, c in enumerate(self.creatures) if standing[seat] and c.side == side]
            for side in (PARTY, FOE)
        ]
        arms = [Arms()] * len(standing)
        blows = []
        for seat in teams[FOE] + teams[PARTY]:
            items, poisoned, fired, what, last = self.scripts[number].arms[seat]
            fired = min(LONG_AGO, fired + 1)
            what, weapons = self._deed(seat, items, fired, what)
            side = self.creatures[seat].side
            place = seat - self.players * side
            blast = rounds.is_blast(weapons)
            targets = tuple(policy.aim(last, teams[1 - side], place, blast))
            arms[seat] = Arms(items, poisoned, fired, what, targets)
            blows += [Blow(seat, weapon, targets) for weapon in weapons]
        return self._number(Script(tuple(arms), tuple(blows)))

    def _find_deed(self, seat: int, items: Any, fired: int, last: str) -> tuple[str, Any]:
        table, creature = copy(self.table), copy(self.creatures[seat])
        table.round = LONG_AGO
        creature.items, creature.fired = list(items), LONG_AGO - fired
        creature.plan = [last, []] if last else []
        what = declarations.likely_declaration(table, creature, to_harm=True)
        return what, tuple(map(_hashable, rounds.weapons_in(creature, what)))

    def _find_next(self, number: int, has_target: bool) -> tuple[int, Any]:
        """The script after the next roll, and that roll's attack unless it is dropped."""
        arms, (blow, *blows) = self.scripts[number]
        own = arms[blow.attacker]
        name, _, _, tags = blow.weapon
        poisoner = blow.attacker if name in own.poisoned else None
        attack = blow.weapon, poisoner, blow.situation, blow.roll
        if blow.targets[1:]:
            blows.insert(0, blow._replace(targets=blow.targets[1:], made=blow.made or has_target))
        elif has_target or blow.made:
            own = own._replace(poisoned=tuple(other for other in own.poisoned if other != name))
            if "used up" in tags:
                own = own._replace(items=tuple(equipment.without_item(list(own.items), name)))
            if "slow" in tags:
                own = own._replace(fired=0)
            arms = (*arms[: blow.attacker], own, *arms[blow.attacker + 1 :])
        return self._number(Script(arms, tuple(blows))), attack if has_target else None

    def _find_roll(self, attack: Any, seat: int, body: int) -> tuple[float, Any]:
        """The chance that nothing changes, and (chance, body) for all that can."""
        weapon, poisoner, situation, roll = attack
        attacker = StepCreature() if poisoner is None else self.creatures[poisoner]
        target = copy(self.creatures[seat])
        for shield in () if body & SHIELD else equipment.carried(target, "shield"):
            target.items = equipment.without_item(target.items, shield.name)
        sides = body // DIE
        top = threat.top_of_range(threat.attack_parts(attacker, weapon, target, situation))
        top = 0 if "harmless" in weapon.tags else min(sides, top)
        roll = threat.roll_with_silver(weapon, target, roll)
        chance = _within(top, sides, roll)
        if body & SHIELD:
            hits = [(chance, body - SHIELD)]
        elif sides > 4:
            tested = target.side == FOE and body & STANDING and self.table.morale == "on"
            flees = threat.BASE / (sides - 2) if tested else 0
            hits = [(chance * (1 - flees), body - 2 * DIE), (chance * flees, body - 2 * DIE - 1)]
        elif target.side == FOE or self.table.death_table == "off":
            hits = [(chance, KILLED if target.side == FOE else BLEEDING)]
        else:
            dead, hurt = (_within(min(top, face), sides, roll) for face in (1, 3))
            hits = [(dead, KILLED), (hurt - dead, BLEEDING), (chance - hurt, KNOCKED_OUT)]
        return 1 - chance, [hit for hit in hits if hit[0]]


def _within(top: int, sides: int, roll: str) -> float:
    """S10. The chance that the face which counts is at most `top`."""
    one = top / sides
    return {"plain": one, "advantage": one * one, "disadvantage": 1 - (1 - one) ** 2}[roll]


def _blows_to_come(table: StepTable, attacker: StepCreature) -> Iterator[rounds.Attack]:
    first = attacker.blows
    while blow := rounds.declared_attack(table, attacker, first):
        yield blow
        first = blow.number + 1
