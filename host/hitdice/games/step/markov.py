"""Models a fight in the step game as a Markov chain in which each step is one target's roll.

`hitdice.odds.markov` solves or samples the chain. A state has two parts: each creature's health,
and a `RoundState` with everything else. A creature is identified by its slot, which is its index in
`table.creatures`.
"""

from collections.abc import Iterator
from functools import cache
from math import prod
from typing import Any, NamedTuple

from hitdice.games.step import policy
from hitdice.games.step.attack_model import (
    BLEEDING,
    KILLED,
    KNOCKED_OUT,
    LONG_AGO,
    STANDING,
    frozen,
    hashable,
    health_of,
    hit_outcomes,
    next_declaration,
)
from hitdice.odds.markov import Ending, State, Step
from hitdice_rules.dice import Dice
from hitdice_rules.play import Play
from hitdice_rules.step import equipment, rounds
from hitdice_rules.step.state import StepCreature, StepTable
from hitdice_rules.table import FOE, PARTY

Position = tuple[int, tuple[int, ...]]  # (index in StepFight.round_states, health by slot)


class Loadout(NamedTuple):
    """One creature's items and latest declaration."""

    items: tuple[Any, ...] = ()
    poisoned: tuple[str, ...] = ()  # names of weapons
    since_fired: int = LONG_AGO  # rounds since the creature used a slow weapon
    declaration: str = ""
    targets: tuple[int, ...] = ()


class PendingAttack(NamedTuple):
    """A declared attack, with the targets that have yet to roll against it."""

    attacker: int
    weapon: equipment.Item
    targets: tuple[int, ...]
    situation: int = 0  # added to the Threat Range
    roll: str = "plain"  # or advantage or disadvantage
    made: bool = False  # whether an earlier target of this blast has rolled


class RoundState(NamedTuple):
    """All of a state except the creatures' health.

    A fight has few of these, so what follows from each is computed once and cached.
    """

    loadouts: tuple[Loadout, ...]  # by slot
    attacks: tuple[PendingAttack, ...]  # still to be rolled in this round, in order


class StepFight:
    """The `Model` of the fight on a step game's table."""

    initial_rounds = 1

    def __init__(self, table: StepTable) -> None:
        standing = [slot for slot, creature in enumerate(table.creatures) if creature.standing()]
        self.table = table = table.copy()
        self.creatures = creatures = table.creatures
        self.creature_count = len(creatures)
        # The slots of the players who are standing at the start.
        self.fighters = [slot for slot in standing if creatures[slot].side == PARTY]
        self.player_count = len(table.side(PARTY))
        play: Any = Play(table, Dice(), "")
        policy.answer_choices(play)
        policy.declare(play)
        self.round_states: list[RoundState] = []
        self._index_of = cache(self._add_round_state)
        self._new_round = cache(self._find_new_round)
        self._next_roll = cache(self._find_next_roll)
        self._declaration = cache(self._find_declaration)
        self._outcomes = cache(self._find_outcomes)
        self.start: State = self._index_of(self._current_round()), tuple(map(health_of, creatures))

    def _current_round(self) -> RoundState:
        """Return the RoundState of the round that has been declared on the table."""
        slots = {creature.id: slot for slot, creature in enumerate(self.creatures)}
        loadouts = []
        for creature in self.creatures:
            since_fired = self.table.round - creature.fired if creature.fired else LONG_AGO
            loadout = Loadout(
                items=frozen(creature.items),
                poisoned=tuple(creature.poisoned),
                since_fired=min(LONG_AGO, since_fired),
                declaration=creature.declaration(),
                targets=tuple(slots[target] for target in creature.targets() if target in slots),
            )
            loadouts.append(loadout)
        attackers = [
            creature for creature in self.creatures if creature.order and not creature.absent
        ]
        attacks = []
        for attacker in sorted(attackers, key=lambda creature: creature.order):
            for _, weapon, targets, *_ in _remaining_attacks(self.table, attacker):
                target_slots = tuple(slots[target.id] for target in targets)
                modifiers = attacker.plan[2:]  # the situation and the roll
                attacks.append(
                    PendingAttack(slots[attacker.id], hashable(weapon), target_slots, *modifiers)
                )
        return RoundState(tuple(loadouts), tuple(attacks))

    def size(self) -> float:
        """Return a rough estimate of the number of states."""
        fighters = [creature for creature in self.creatures if creature.standing()]
        hits_to_fall = [
            creature.die // 2 + len(equipment.carried(creature, "shield")) for creature in fighters
        ]
        return float(prod(hits_to_fall) * len(fighters))

    def level(self, state: Position) -> int:
        """Return the state's rank in the solver's order. Every hit lowers it."""
        return sum(state[1])

    def step(self, state: Position) -> Step:
        """Return the outcomes of the next roll, with their chances."""
        index, healths = state
        if not self.round_states[index].attacks:
            return self._between_rounds(index, healths)
        target = self.round_states[index].attacks[0].targets[0]
        health = healths[target]
        next_index, roll_inputs = self._next_roll(index, health > KNOCKED_OUT)
        if not roll_inputs:
            return Step(0, 1.0, (next_index, healths), ())
        miss, hits = self._outcomes(roll_inputs, target, health)
        before, after = healths[:target], healths[target + 1 :]
        hurt = [
            (chance, (next_index, (*before, new_health, *after))) for chance, new_health in hits
        ]
        return Step(0, miss, (next_index, healths), hurt)

    def _between_rounds(self, index: int, healths: tuple[int, ...]) -> Step:
        """Return the step that ends the fight, or else begins the next round."""
        standing = tuple([health & STANDING for health in healths])
        won = any(standing[: self.player_count])
        if not won or not any(standing[self.player_count :]):
            party_health = [healths[slot] for slot in self.fighters]
            death = KILLED in party_health or (not won and BLEEDING in party_health)
            ending = Ending(won, death, tuple(health <= KNOCKED_OUT for health in party_health))
            return Step(0, 0.0, ending, [(1.0, ending)])
        # Treat every foe that is out of the fight as killed, so that equivalent states merge.
        foes = [health if health & STANDING else KILLED for health in healths[self.player_count :]]
        after = self._new_round(index, standing), (*healths[: self.player_count], *foes)
        if after[1] == healths:
            return Step(1, 1.0, after, ())
        # The level has fallen, so the solver must see this step as a hit.
        return Step(1, 0.0, after, [(1, after)])

    def _add_round_state(self, round_state: RoundState) -> int:
        """Store the RoundState and return its index. The cache around this stores each once."""
        self.round_states.append(round_state)
        return len(self.round_states) - 1

    def _find_new_round(self, index: int, standing: tuple[int, ...]) -> int:
        """Return the index of the RoundState in which all who stand have declared a new round."""
        teams = [
            [
                slot
                for slot, creature in enumerate(self.creatures)
                if standing[slot] and creature.side == side
            ]
            for side in (PARTY, FOE)
        ]
        previous = self.round_states[index].loadouts
        loadouts = [Loadout()] * len(standing)
        attacks = []
        for slot in teams[FOE] + teams[PARTY]:
            items, poisoned, since_fired, declaration, last_targets = previous[slot]
            since_fired = min(LONG_AGO, since_fired + 1)
            declaration, weapons = self._declaration(slot, items, since_fired, declaration)
            side = self.creatures[slot].side
            index_in_side = slot - self.player_count if side == FOE else slot
            blast = rounds.is_blast(weapons)
            targets = tuple(
                policy.choose_targets(last_targets, teams[1 - side], index_in_side, blast)
            )
            loadouts[slot] = Loadout(items, poisoned, since_fired, declaration, targets)
            attacks += [PendingAttack(slot, weapon, targets) for weapon in weapons]
        return self._index_of(RoundState(tuple(loadouts), tuple(attacks)))

    def _find_declaration(
        self, slot: int, items: Any, since_fired: int, last_declaration: str
    ) -> tuple[str, Any]:
        """Return what the creature declares, and the weapons that the declaration uses."""
        return next_declaration(
            self.table, self.creatures[slot], items, since_fired, last_declaration
        )

    def _find_next_roll(self, index: int, has_target: bool) -> tuple[int, Any]:
        """Return the index of the RoundState after the next roll, and that roll's inputs.

        The inputs are for `_find_outcomes`. They are None if the target has fallen, and so does not
        roll.
        """
        loadouts, (attack, *attacks) = self.round_states[index]
        loadout = loadouts[attack.attacker]
        name, _, _, tags = attack.weapon
        poisoner = attack.attacker if name in loadout.poisoned else None
        roll_inputs = attack.weapon, poisoner, attack.situation, attack.roll
        if len(attack.targets) > 1:
            attacks.insert(
                0, attack._replace(targets=attack.targets[1:], made=attack.made or has_target)
            )
        elif has_target or attack.made:
            loadout = loadout._replace(
                poisoned=tuple(other for other in loadout.poisoned if other != name)
            )
            if "used up" in tags:
                loadout = loadout._replace(
                    items=tuple(equipment.without_item(list(loadout.items), name))
                )
            if "slow" in tags:
                loadout = loadout._replace(since_fired=0)
            loadouts = (*loadouts[: attack.attacker], loadout, *loadouts[attack.attacker + 1 :])
        next_index = self._index_of(RoundState(loadouts, tuple(attacks)))
        return next_index, roll_inputs if has_target else None

    def _find_outcomes(self, roll_inputs: Any, slot: int, health: int) -> tuple[float, Any]:
        """Return the chance of a miss, and (chance, new health) for each result of a hit."""
        weapon, poisoner, situation, roll = roll_inputs
        attacker = StepCreature() if poisoner is None else self.creatures[poisoner]
        return hit_outcomes(
            self.table, attacker, weapon, self.creatures[slot], health, situation, roll
        )


def _remaining_attacks(table: StepTable, attacker: StepCreature) -> Iterator[rounds.Attack]:
    """Yield the attacker's declared attacks that have not yet been made in this round."""
    next_number = attacker.blows
    while attack := rounds.declared_attack(table, attacker, next_number):
        yield attack
        next_number = attack.number + 1
