"""The Threat Range, and how a die is rolled against it (S1, S3, S10)."""

from collections import namedtuple

from hitdice_rules.action import NUMBER, WORD, Ask
from hitdice_rules.step import equipment
from hitdice_rules.step.state import FEARS_SILVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature, StepTable

    Parts = list[tuple[int, str]]

BASE = 3
ROLLS = ("plain", "advantage", "disadvantage")
THREAT, MORALE, REST = 0, 1, 2  # why a die was rolled
Choice = namedtuple("Choice", "creature kind face")  # as a table's `choices` hold it

_SPAN = (-equipment.MAX_MODIFIER, equipment.MAX_MODIFIER)
SITUATION = Ask("threat", NUMBER, "Extra threat?", _SPAN, 0, optional=True, form="%+d")
ROLL = Ask("roll", WORD, "The die is rolled with?", ROLLS, "plain", optional=True)


def armour_parts(creature: "StepCreature") -> "Parts":
    parts = [(creature.armour, "armour")] if creature.armour else []
    for name, kind, modifier, tags in map(equipment.definition, creature.items):
        if modifier and (kind in equipment.WORN or kind == "gear" and "protects" in tags):
            parts.append((modifier, kind if kind == "helmet" else name))
    return parts


def attack_parts(
    attacker: "StepCreature", weapon: "equipment.Item", target: "StepCreature", threat: int
) -> "Parts":
    """S3. What an attack adds to the range, and why."""
    poison = equipment.poison_modifier(attacker, weapon.name)
    name, _, modifier, _ = weapon
    parts = [] if weapon is equipment.PLAIN else [(modifier, name)]
    parts += [part for part in ((poison, "poison"), (threat, "situation")) if part[0]]
    return parts + armour_parts(target)


def risk_parts(creature: "StepCreature", difficulty: int, armour: str, gear: list[str]) -> "Parts":
    """S9 and C7. `gear` names the items that help. Each counts once."""
    parts = [(difficulty, "difficulty")] if difficulty else []
    for name, kind, modifier, _ in map(equipment.definition, creature.items):
        part = (modifier, kind if kind == "helmet" else name)
        parts += [part] * (name in gear and part not in parts)
    worn = armour_parts(creature) if armour == "yes" else []
    return parts + [part for part in worn if part not in parts]


def top_of_range(parts: "Parts") -> int:
    return max(1, BASE + sum([modifier for modifier, _ in parts]))


def roll_with_silver(weapon: "equipment.Item", target: "StepCreature", roll: str) -> str:
    silver = "silver" in weapon.tags and FEARS_SILVER in target.traits
    return combine_rolls(roll, "disadvantage") if silver else roll


def combine_rolls(roll: str, other: str) -> str:
    """S10. Advantage and disadvantage cancel."""
    return other if roll in ("plain", other) else roll if other == "plain" else "plain"


def choice_of(table: "StepTable", creature: "StepCreature", kind: str) -> "Choice | None":
    for choice in table.choices:
        if choice[:2] == [creature.id, kind]:
            return Choice(*choice)
    return None
