"""The Threat Range, the roll against it, and what follows a failure (S1 to S3, S5, S10 to S12)."""

from collections import namedtuple

from hitdice_rules import names, roster
from hitdice_rules.action import NUMBER, WORD, Ask
from hitdice_rules.step import armoury
from hitdice_rules.step.state import DICE, FEARS_SILVER, SPENT
from hitdice_rules.table import DEAD, DOWN, FOE, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

    Parts = list[tuple[int, str]]

BASE = 3
MOST_CONDITIONS = 6
ROLLS = ("plain", "advantage", "disadvantage")
THREAT, MORALE, REST = 0, 1, 2  # why a die was rolled
Choice = namedtuple("Choice", "creature kind face")  # as a table's `choices` hold it

_SPAN = (-armoury.MOST_MODIFIER, armoury.MOST_MODIFIER)
SITUATION = Ask("threat", NUMBER, "Extra threat?", _SPAN, 0, optional=True, form="%+d")
ROLL = Ask("roll", WORD, "The die is rolled with?", ROLLS, "plain", optional=True)


def _label(name: str, modifier: int) -> str:
    """A +1 Sword's modifier is shown once."""
    sign = "%+d " % modifier
    return names.fold(name[len(sign) :] if name.startswith(sign) else name)


def armour_parts(creature: "StepCreature") -> "Parts":
    parts = [(creature.armour, "armour")]
    for name, kind, modifier, _ in armoury.carried(creature, "armour", "helmet", "shield"):
        parts.append((modifier, kind if kind == "helmet" else _label(name, modifier)))
    return [part for part in parts if part[0]]


def attack_parts(
    attacker: "StepCreature", weapon: "armoury.Item", target: "StepCreature", threat: int
) -> "Parts":
    """S3. What an attack adds to the range, and why."""
    poison = armoury.poison_on(attacker, weapon.name)
    name, _, modifier, _ = weapon
    parts = [] if weapon is armoury.PLAIN else [(modifier, _label(name, modifier))]
    parts += [part for part in ((poison, "poison"), (threat, "situation")) if part[0]]
    return parts + armour_parts(target)


def risk_parts(creature: "StepCreature", difficulty: int, armour: str) -> "Parts":
    parts = [(difficulty, "difficulty")] if difficulty else []
    return parts + (armour_parts(creature) if armour == "yes" else [])


def top_of_range(parts: "Parts") -> int:
    return max(1, BASE + sum([modifier for modifier, _ in parts]))


def roll_against(weapon: "armoury.Item", target: "StepCreature", roll: str) -> str:
    silver = "silver" in weapon.tags and FEARS_SILVER in target.traits
    return both(roll, "disadvantage") if silver else roll


def both(roll: str, other: str) -> str:
    """S10. Advantage and disadvantage cancel."""
    return other if roll in ("plain", other) else roll if other == "plain" else "plain"


def roll_die(
    play: "StepPlay", creature: "StepCreature", sides: int, top: int, roll: str, why: int = THREAT
) -> int:
    """Roll, and give the face that counts. The outcome gains [top, that face, why]."""
    faces = play.roll(1 if roll == "plain" else 2, sides, creature, ("", "morale", "healing")[why])
    face = max(faces) if roll == "advantage" else min(faces)
    play.outcome = (play.outcome or []) + [[top, face, why] if why else [top, face]]
    return face


def strike(
    play: "StepPlay",
    attacker: "StepCreature",
    weapon: "armoury.Item",
    targets: "list[StepCreature]",
    threat: int,
    roll: str,
) -> None:
    """S1. One attack. Each target rolls its own Hit Die."""
    name, _, _, tags = weapon
    for target in targets:
        top = top_of_range(attack_parts(attacker, weapon, target, threat))
        face = roll_die(play, target, target.die, top, roll_against(weapon, target, roll))
        if face <= top:
            for tag in tags:
                if tag.startswith("leaves "):
                    add_condition(play, target, tag[7:])
            if "harmless" not in tags:
                suffer(play, target, face)
    wipe_poison(play, attacker, name)
    if "used up" in tags:
        play.set(attacker, "items", armoury.without(attacker.items, name))


def wipe_poison(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    if weapon in creature.poisoned:
        play.set(creature, "poisoned", [other for other in creature.poisoned if other != weapon])
        play.set(creature, "doses", [[on, dose] for on, dose in creature.doses if on != weapon])


def add_condition(play: "StepPlay", creature: "StepCreature", condition: str) -> None:
    if condition not in creature.conditions:
        play.set(creature, "conditions", (creature.conditions + [condition])[-MOST_CONDITIONS:])


def suffer(play: "StepPlay", creature: "StepCreature", face: int) -> None:
    """S5. Step down, unless there is a shield whose owner must first choose."""
    if armoury.carried(creature, "shield"):
        open_choice(play, creature, "shield", face)
    else:
        step_down(play, creature, face)


def open_choice(play: "StepPlay", creature: "StepCreature", kind: str, face: int) -> None:
    play.set(play.table, "choices", play.table.choices + [[creature.id, kind, face]])


def step_down(play: "StepPlay", creature: "StepCreature", face: int = 0, die: str = "hit") -> None:
    """`face` is the roll that caused it, or 0 if there was none."""
    table = play.table
    field = DICE[die][0]
    size = getattr(creature, field)
    if die == "hit" and size == 4:
        go_down(play, creature, face)
        return
    play.set(creature, field, size - 2 if size > 4 else SPENT)
    if creature.side != FOE:
        if not roster.is_over(table):
            play.set(creature, "harmed", 1)
    elif table.morale == "on" and creature.state == UP:
        test_morale(play, creature)


def go_down(play: "StepPlay", creature: "StepCreature", face: int) -> None:
    """S2 and S11."""
    fate = "hour"
    if face and play.table.death_table == "on":
        fate = ("", "minutes", "hour", "out")[min(face, 4) - 1]
    play.set(creature, "state", DOWN if fate else DEAD)
    play.set(creature, "fate", fate)
    play.set(creature, "harmed", 0)


def test_morale(
    play: "StepPlay", foe: "StepCreature", threat: int = 0, roll: str = "plain"
) -> None:
    """S12. Armour does not apply."""
    top = max(1, BASE + threat)
    face = roll_die(play, foe, foe.die, top, roll, MORALE)
    if face <= top and not choice_of(play.table, foe, "morale"):
        open_choice(play, foe, "morale", face)


def choice_of(table: "StepTable", creature: "StepCreature", kind: str) -> "Choice | None":
    for choice in table.choices:
        if choice[:2] == [creature.id, kind]:
            return Choice(*choice)
    return None


def drop_stale_choices(play: "StepPlay") -> None:
    """A choice closes when its creature leaves, falls, flees or surrenders."""
    table = play.table
    live = []
    for creature_id, kind, face in table.choices:
        creature = table.find(creature_id)
        if creature and (creature.state == UP or (kind == "shield" and creature.state > DEAD)):
            live.append([creature_id, kind, face])
    play.set(table, "choices", live)
