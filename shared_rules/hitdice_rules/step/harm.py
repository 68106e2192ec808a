"""The roll against a threat, and what follows a failure (S1, S2, S5, S11, S12)."""

from hitdice_rules import checks
from hitdice_rules.step import equipment
from hitdice_rules.step.state import DICE, SPENT
from hitdice_rules.step.threat import (
    BASE,
    MORALE,
    THREAT,
    attack_parts,
    choice_of,
    roll_with_silver,
    top_of_range,
)
from hitdice_rules.table import DEAD, DOWN, FOE, MAX_CONDITIONS, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature, StepPlay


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
    weapon: "equipment.Item",
    targets: "list[StepCreature]",
    threat: int,
    roll: str,
) -> None:
    """S1. One attack. Each target rolls its own Hit Die."""
    name, _, _, tags = weapon
    for target in targets:
        top = top_of_range(attack_parts(attacker, weapon, target, threat))
        face = roll_die(play, target, target.die, top, roll_with_silver(weapon, target, roll))
        if face <= top:
            for tag in tags:
                if tag.startswith("leaves "):
                    add_condition(play, target, tag[7:])
            if "harmless" not in tags:
                take_hit(play, target, face)
    wipe_poison(play, attacker, name)
    if "used up" in tags:
        from hitdice_rules.holdings import discard

        discard(play, attacker, name)


def wipe_poison(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    if weapon in creature.poisoned:
        play.set(creature, "poisoned", [other for other in creature.poisoned if other != weapon])
        play.set(creature, "doses", [[on, dose] for on, dose in creature.doses if on != weapon])


def add_condition(play: "StepPlay", creature: "StepCreature", condition: str) -> None:
    if condition not in creature.conditions:
        play.set(creature, "conditions", (creature.conditions + [condition])[-MAX_CONDITIONS:])


def take_hit(play: "StepPlay", creature: "StepCreature", face: int) -> None:
    """S5. Step down, unless there is a shield whose owner must first choose."""
    if equipment.carried(creature, "shield"):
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
        if not checks.is_fight_over(table):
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
    play: "StepPlay", creature: "StepCreature", threat: int = 0, roll: str = "plain"
) -> None:
    """S12. Armour does not apply."""
    top = max(1, BASE + threat)
    face = roll_die(play, creature, creature.die, top, roll, MORALE)
    if face <= top and not choice_of(play.table, creature, "morale"):
        open_choice(play, creature, "morale", face)


def drop_stale_choices(play: "StepPlay") -> None:
    """A choice closes when its creature leaves, falls, flees or surrenders."""
    table = play.table
    live = []
    for creature_id, kind, face in table.choices:
        creature = table.find(creature_id)
        if creature and (creature.state == UP or (kind == "shield" and creature.state > DEAD)):
            live.append([creature_id, kind, face])
    play.set(table, "choices", live)
