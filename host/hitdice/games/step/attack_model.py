"""Models one creature's declaration and one attack, for the odds of a fight and of a dungeon."""

from copy import copy
from typing import Any

from hitdice_rules.step import declarations, equipment, rounds, threat
from hitdice_rules.step.state import StepCreature, StepTable
from hitdice_rules.table import DEAD, DOWN, FOE

# A creature's health is one number, which every hit makes smaller. It is DIE × the die's size,
# plus SHIELD if the creature has one, plus STANDING if it is still fighting.
STANDING, SHIELD, DIE = 1, 2, 4
KILLED, BLEEDING, KNOCKED_OUT = 0, 2, 4  # the health of a creature that is dead or down
LONG_AGO = 3  # rounds since a slow weapon was used are counted only up to this


def frozen(value: Any) -> Any:
    """Return the value with every nested list made a tuple, so that it can be hashed."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def hashable(weapon: equipment.Item) -> equipment.Item:
    return weapon._replace(tags=tuple(weapon.tags))


def health_of(creature: StepCreature) -> int:
    """Return the creature's health as one number."""
    if creature.state in (DOWN, DEAD):
        return KILLED
    shield = SHIELD if equipment.carried(creature, "shield") else 0
    standing = STANDING if creature.standing() else 0
    return int(creature.die * DIE + shield + standing)


def next_declaration(
    table: StepTable, creature: StepCreature, items: Any, since_fired: int, last_declaration: str
) -> tuple[str, tuple[equipment.Item, ...]]:
    """Return what a creature with these items declares, and the weapons that it then uses."""
    table = copy(table)
    creature = copy(creature)
    table.round = LONG_AGO
    creature.items = list(items)
    creature.fired = LONG_AGO - since_fired
    creature.plan = [last_declaration, []] if last_declaration else []
    declaration = declarations.likely_declaration(table, creature, to_harm=True)
    return declaration, tuple(map(hashable, rounds.weapons_in(creature, declaration)))


def hit_outcomes(
    table: StepTable,
    attacker: StepCreature,
    weapon: equipment.Item,
    target: StepCreature,
    health: int,
    situation: int = 0,
    roll: str = "plain",
) -> tuple[float, list[tuple[float, int]]]:
    """Return the chance of a miss, and (chance, new health) for each result of a hit.

    Only the attacker's poison matters.
    """
    target = copy(target)
    if not health & SHIELD:
        for shield in equipment.carried(target, "shield"):
            target.items = equipment.without_item(target.items, shield.name)
    sides = health // DIE
    top = threat.top_of_range(threat.attack_parts(attacker, weapon, target, situation))
    top = 0 if "harmless" in weapon.tags else min(sides, top)
    roll = threat.roll_with_silver(weapon, target, roll)
    chance = _chance_at_most(top, sides, roll)
    if health & SHIELD:
        hits = [(chance, health - SHIELD)]
    elif sides > 4:
        tests_morale = target.side == FOE and health & STANDING and table.morale == "on"
        flee_chance = threat.BASE / (sides - 2) if tests_morale else 0
        hits = [
            (chance * (1 - flee_chance), health - 2 * DIE),
            (chance * flee_chance, health - 2 * DIE - STANDING),
        ]
    elif target.side == FOE or table.death_table == "off":
        hits = [(chance, KILLED if target.side == FOE else BLEEDING)]
    else:
        # By the death table, a face of 1 is death, 2 or 3 is bleeding, and 4 is a knockout.
        dead = _chance_at_most(min(top, 1), sides, roll)
        dead_or_bleeding = _chance_at_most(min(top, 3), sides, roll)
        hits = [
            (dead, KILLED),
            (dead_or_bleeding - dead, BLEEDING),
            (chance - dead_or_bleeding, KNOCKED_OUT),
        ]
    return 1 - chance, [hit for hit in hits if hit[0]]


def _chance_at_most(top: int, sides: int, roll: str) -> float:
    """Return the chance that the roll is at most `top`.

    With advantage the higher of two dice counts, and with disadvantage the lower (S10 in
    docs/rules.md).
    """
    single = top / sides
    chances = {"plain": single, "advantage": single * single, "disadvantage": 1 - (1 - single) ** 2}
    return chances[roll]
