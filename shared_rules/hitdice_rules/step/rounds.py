"""Resolves the step game's declared attacks, one at a time, in the order declared (S4).

A round counts as simultaneous, so a creature that has declared still attacks after it falls or
flees. Codes such as S4 are the numbered rules in docs/rules.md.
"""

from collections import namedtuple

from hitdice_rules.action import PARTY_WIDE, Action, action
from hitdice_rules.refusal import NotApplicable
from hitdice_rules.step import equipment, threat
from hitdice_rules.step.equipment import ALL_ATTACKS, NON_ATTACKS
from hitdice_rules.table import DEAD, DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.action import Answers
    from hitdice_rules.step.equipment import Item
    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []

# One attack. `threat` is the situation's modifier to the Threat Range. `roll` is "plain",
# "advantage" or "disadvantage". `number` counts the attacker's attacks in the round, from 0.
Attack = namedtuple("Attack", "attacker weapon targets threat roll number")
_PLAIN_SITUATION = [0, "plain"]  # the default answers for an attack's threat and roll


def weapons_in(creature: "StepCreature", declaration: str) -> "list[Item]":
    """Return the weapons that a declaration uses, one for each attack, in order."""
    if declaration in NON_ATTACKS:
        return []
    if declaration == ALL_ATTACKS:
        # The plain attack is last in the list, and is used only if there is no other.
        return equipment.weapons(creature)[:-1] or [equipment.PLAIN_ATTACK]
    return [equipment.weapon_named(creature, declaration)]


def is_blast(weapons: "Sequence[Item]") -> bool:
    """Return whether these weapons make a single attack on any number of targets."""
    return len(weapons) == 1 and "blast" in weapons[0].tags


def declared_attack(table: "StepTable", attacker: "StepCreature", first: int) -> "Attack | None":
    """Return the attacker's first declared attack, from number `first` on, that has a target.

    Targets that are down, dead, absent or no longer at the table do not count.
    """
    weapons = weapons_in(attacker, attacker.declaration())
    for number in range(first, len(weapons)):
        target_ids = attacker.plan[1]
        if not is_blast(weapons):
            # Each attack has its own target. If there are too few, the last takes the rest.
            target_ids = target_ids[: number + 1][-1:]
        targets = []
        for target_id in target_ids:
            target = table.find(target_id)
            if target and not (target.absent or target.state in (DOWN, DEAD) or target in targets):
                targets.append(target)
        if targets:
            situation, roll = situation_of(attacker)
            return Attack(attacker, weapons[number], targets, situation, roll, number)
    return None


def next_attack(table: "StepTable") -> "Attack | None":
    """Return the round's next attack, or None if no declared attack is left."""
    skipped_order = 0
    # Search repeatedly for the next lowest `order`. Sorting would allocate much more, and a board
    # calls this function five times for each attack.
    while True:
        attacker = None
        for creature in table.creatures:
            if (
                skipped_order < creature.order
                and not creature.absent
                and (not attacker or creature.order < attacker.order)
            ):
                attacker = creature
        attack = declared_attack(table, attacker, attacker.blows) if attacker else None
        if attack or not attacker:
            return attack
        skipped_order = attacker.order


def situation_of(attacker: "StepCreature") -> tuple[int, str]:
    """Return the threat modifier and the kind of roll in the attacker's plan."""
    plan = attacker.plan
    return (plan[2], plan[3]) if len(plan) > 2 else (0, "plain")


def first_attack(table: "StepTable", verb: str, answers: "Answers") -> "Attack | None":
    """Return the first attack that an action would make or declare, or None if there is none.

    For "resolve", the answers are a further threat and kind of roll, which are combined with the
    ones that were declared.
    """
    if verb == "resolve":
        attack = next_attack(table)
        if not attack or answers == _PLAIN_SITUATION:
            return attack
        attacker, weapon, targets, declared_threat, declared_roll, number = attack
        # The answers may be incomplete, so fill in the defaults.
        situation, roll = answers + _PLAIN_SITUATION[len(answers) :]
        return Attack(
            attacker,
            weapon,
            targets,
            declared_threat + situation,
            threat.combine_rolls(declared_roll, roll),
            number,
        )
    # These two actions have an attack once their third answer, the targets, names someone.
    if verb in ("attack", "declare") and len(answers) > 2 and answers[2]:
        attacker, declaration, targets, situation, roll = (
            answers + _PLAIN_SITUATION[len(answers) - 3 :]
        )
        return Attack(attacker, weapons_in(attacker, declaration)[0], targets, situation, roll, 0)
    return None


def _require_declarations(table: "StepTable") -> None:
    if not (table.resolving or [creature for creature in table.creatures if creature.order]):
        raise NotApplicable(
            "Nobody has declared", "Declare first, or use attack for a single attack."
        )


@action(
    ACTIONS, 73, "resolve", "Resolve", "The round ends", PARTY_WIDE,
    threat.SITUATION, threat.ROLL, check=_require_declarations,
)  # fmt: skip
def resolve(play: "StepPlay", situation: int = 0, roll: str = "plain") -> None:
    """Resolve the round's next attack. After the last one, `close_round` ends the round."""
    table = play.table
    play.set(table, "resolving", 1)
    attack = first_attack(table, "resolve", [situation, roll])
    if attack:
        attacker, weapon, targets, situation, roll, number = attack
        is_last = not declared_attack(table, attacker, number + 1)
        items_before = len(attacker.items)
        from hitdice_rules.step.harm import strike

        strike(play, attacker, weapon, targets, situation, roll)
        if "slow" in weapon.tags:
            play.set(attacker, "fired", table.round)
        if is_last:
            play.set(attacker, "blows", 0)
            play.set(attacker, "order", 0)
        else:
            # A weapon that is used up leaves the list, and the next weapon takes its number.
            used_up = items_before - len(attacker.items)
            play.set(attacker, "blows", number + 1 - used_up)


def close_round(play: "StepPlay") -> None:
    """Start the next round if this one is being resolved and has no attack or choice left.

    The game calls this after every action.
    """
    table = play.table
    if table.resolving and not table.choices and not next_attack(table):
        clear_declarations(play)
        play.set(table, "round", table.round + 1)


def clear_declarations(play: "StepPlay") -> None:
    """Mark everyone as not having declared. Their plans stay, to be offered again."""
    for creature in play.table.creatures:
        if creature.order:
            play.set(creature, "order", 0)
            play.set(creature, "blows", 0)
    play.set(play.table, "resolving", 0)
