"""Resolving what has been declared, as a simultaneous round (S4)."""

from collections import namedtuple

from hitdice_rules.action import PARTY_WIDE, Action, action
from hitdice_rules.refusal import NotApplicable
from hitdice_rules.step import equipment, threat
from hitdice_rules.step.equipment import ALL_ATTACKS, NO_ROLL
from hitdice_rules.table import DEAD, DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.action import Answers
    from hitdice_rules.step.equipment import Item
    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []

# One attack. `number` is its place among the attacker's in a round.
Attack = namedtuple("Attack", "attacker weapon targets threat roll number")
_PLAIN_SITUATION = [0, "plain"]  # as the answers on threat and roll


def weapons_in(creature: "StepCreature", what: str) -> "list[Item]":
    """The weapons that a declaration uses, in order."""
    if what in NO_ROLL:
        return []
    if what == ALL_ATTACKS:
        return equipment.weapons(creature)[:-1] or [equipment.PLAIN]
    return [equipment.weapon_named(creature, what)]


def is_blast(weapons: "list[Item]") -> bool:
    return len(weapons) == 1 and "blast" in weapons[0].tags


def declared_attack(table: "StepTable", attacker: "StepCreature", first: int) -> "Attack | None":
    """Its earliest attack from the number `first` on that is not dropped."""
    weapons = weapons_in(attacker, attacker.declaration())
    for at in range(first, len(weapons)):
        ids, targets = attacker.plan[1], []
        for one in ids if is_blast(weapons) else ids[: at + 1][-1:]:
            target = table.find(one)
            if target and not (target.absent or target.state in (DOWN, DEAD) or target in targets):
                targets.append(target)
        if targets:
            situation, roll = situation_of(attacker)
            return Attack(attacker, weapons[at], targets, situation, roll, at)
    return None


def next_attack(table: "StepTable") -> "Attack | None":
    """Whoever declared gets their attack, even after falling or fleeing."""
    passed = 0
    while True:  # a board runs this five times for each attack, and sorting makes much garbage
        attacker = None
        for one in table.creatures:
            if (
                passed < one.order
                and not one.absent
                and (not attacker or one.order < attacker.order)
            ):
                attacker = one
        blow = declared_attack(table, attacker, attacker.blows) if attacker else None
        if blow or not attacker:
            return blow
        passed = attacker.order


def situation_of(attacker: "StepCreature") -> tuple[int, str]:
    """The threat and the kind of roll that were declared."""
    plan = attacker.plan
    return (plan[2], plan[3]) if len(plan) > 2 else (0, "plain")


def attack_of(table: "StepTable", verb: str, answers: "Answers") -> "Attack | None":
    """An action's first attack. In a round, what has come up since adds to what was declared."""
    if verb == "resolve":
        blow = next_attack(table)
        if not blow or answers == _PLAIN_SITUATION:
            return blow
        attacker, weapon, targets, declared, its_roll, at = blow
        situation, roll = answers + _PLAIN_SITUATION[len(answers) :]
        return Attack(
            attacker,
            weapon,
            targets,
            declared + situation,
            threat.combine_rolls(its_roll, roll),
            at,
        )
    if verb in ("attack", "declare") and len(answers) > 2 and answers[2]:
        attacker, what, targets, situation, roll = answers + _PLAIN_SITUATION[len(answers) - 3 :]
        return Attack(attacker, weapons_in(attacker, what)[0], targets, situation, roll, 0)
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
    """The round's next attack. `close_round` follows the last."""
    table = play.table
    play.set(table, "resolving", 1)
    blow = attack_of(table, "resolve", [situation, roll])
    if blow:
        attacker, weapon, targets, situation, roll, at = blow
        last = not declared_attack(table, attacker, at + 1)
        held = len(attacker.items)
        from hitdice_rules.step.harm import strike

        strike(play, attacker, weapon, targets, situation, roll)
        if "slow" in weapon.tags:
            play.set(attacker, "fired", table.round)
        # A weapon that is used up leaves the list, and the next takes its number.
        play.set(attacker, "blows", 0 if last else at + 1 - (held - len(attacker.items)))
        if last:
            play.set(attacker, "order", 0)


def close_round(play: "StepPlay") -> None:
    table = play.table
    if table.resolving and not table.choices and not next_attack(table):
        clear_declarations(play)
        play.set(table, "round", table.round + 1)


def clear_declarations(play: "StepPlay") -> None:
    for creature in play.table.creatures:
        if creature.order:
            play.set(creature, "order", 0)
            play.set(creature, "blows", 0)
    play.set(play.table, "resolving", 0)
