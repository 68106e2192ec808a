"""The step game's Threat Range, and how a die is rolled against it (S1, S3, S10).

A creature in danger rolls its own die, and is hit if the face is in the range. The range runs from
1 to BASE plus any modifiers. Codes such as S1 are the numbered rules in docs/rules.md.
"""

from collections import namedtuple

from hitdice_rules.action import NUMBER, WORD, Ask
from hitdice_rules.step import equipment
from hitdice_rules.step.state import FEARS_SILVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature, StepTable

    Parts = list[tuple[int, str]]  # modifiers to the range, each as (amount, its source)

BASE = 3  # the top of the range when nothing modifies it
ROLLS = ("plain", "advantage", "disadvantage")  # one die, or the better or worse of two
THREAT, MORALE, REST = 0, 1, 2  # why a die was rolled
Choice = namedtuple("Choice", "creature kind face")  # an entry of `table.choices`

_SPAN = (-equipment.MAX_MODIFIER, equipment.MAX_MODIFIER)
# The asks with which the DM adjusts one roll for the circumstances (S10).
SITUATION = Ask("threat", NUMBER, "Extra threat?", _SPAN, 0, optional=True, form="%+d")
ROLL = Ask("roll", WORD, "The die is rolled with?", ROLLS, "plain", optional=True)


def armour_parts(creature: "StepCreature") -> "Parts":
    """Return the modifiers from the creature's natural armour, worn items and protective gear."""
    parts = [(creature.armour, "armour")] if creature.armour else []
    for name, kind, modifier, tags in map(equipment.definition, creature.items):
        if modifier and (kind in equipment.WORN or kind == "gear" and "protects" in tags):
            parts.append((modifier, kind if kind == "helmet" else name))
    return parts


def attack_parts(
    attacker: "StepCreature", weapon: "equipment.Item", target: "StepCreature", threat: int
) -> "Parts":
    """Return an attack's modifiers: weapon, poison, situation and the target's armour (S3)."""
    poison = equipment.poison_modifier(attacker, weapon.name)
    name, _, modifier, _ = weapon
    parts = [] if weapon is equipment.PLAIN_ATTACK else [(modifier, name)]
    parts += [part for part in ((poison, "poison"), (threat, "situation")) if part[0]]
    return parts + armour_parts(target)


def risk_parts(creature: "StepCreature", difficulty: int, armour: str, gear: list[str]) -> "Parts":
    """Return a risk's modifiers: its difficulty, helpful gear, and armour if "yes" (S9, C7).

    `gear` names the items that help. No item counts twice.
    """
    parts = [(difficulty, "difficulty")] if difficulty else []
    for name, kind, modifier, _ in map(equipment.definition, creature.items):
        part = (modifier, kind if kind == "helmet" else name)
        if name in gear and part not in parts:
            parts.append(part)
    worn = armour_parts(creature) if armour == "yes" else []
    return parts + [part for part in worn if part not in parts]


def top_of_range(parts: "Parts") -> int:
    """Return the highest face that is a hit with these modifiers. A 1 is always a hit."""
    return max(1, BASE + sum([modifier for modifier, _ in parts]))


def roll_with_silver(weapon: "equipment.Item", target: "StepCreature", roll: str) -> str:
    """Return the kind of roll, adding disadvantage if the weapon's silver affects the target."""
    silver = "silver" in weapon.tags and FEARS_SILVER in target.traits
    return combine_rolls(roll, "disadvantage") if silver else roll


def combine_rolls(roll: str, other: str) -> str:
    """Return the kind of roll when both apply. Advantage and disadvantage cancel (S10)."""
    if roll in ("plain", other):
        return other
    return roll if other == "plain" else "plain"


def choice_of(table: "StepTable", creature: "StepCreature", kind: str) -> "Choice | None":
    """Return the creature's open choice of this kind, "shield" or "morale", if it has one."""
    for choice in table.choices:
        if choice[:2] == [creature.id, kind]:
            return Choice(*choice)
    return None
