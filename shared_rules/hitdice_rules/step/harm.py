"""The step game's roll against a threat, and what follows a hit (S1, S2, S5, S11, S12).

The creature in danger rolls its own die. A face from 1 to `top`, the Threat Range, is a hit, and
the die steps down one size. Codes such as S1 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import checks
from hitdice_rules.step import equipment
from hitdice_rules.step.state import DIE_FIELDS, SPENT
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
    """Roll a die, or two with advantage or disadvantage, and return the face that counts.

    `why` is THREAT, MORALE or REST. So that the roll can be described later, [top, face, why] is
    added to `play.outcome`, without `why` if that is THREAT.
    """
    # The last argument tells a player with real dice what the roll is for.
    faces = play.roll(1 if roll == "plain" else 2, sides, creature, ("", "morale", "healing")[why])
    face = max(faces) if roll == "advantage" else min(faces)
    play.outcome = (play.outcome or []) + [[top, face, why] if why != THREAT else [top, face]]
    return face


def strike(
    play: "StepPlay",
    attacker: "StepCreature",
    weapon: "equipment.Item",
    targets: "list[StepCreature]",
    threat: int,
    roll: str,
) -> None:
    """Resolve one attack, in which each target rolls its own Hit Die (S1).

    `threat` is the situation's modifier to the Threat Range.
    """
    name, _, _, tags = weapon
    for target in targets:
        top = top_of_range(attack_parts(attacker, weapon, target, threat))
        face = roll_die(play, target, target.die, top, roll_with_silver(weapon, target, roll))
        if face <= top:
            for tag in tags:
                if tag.startswith("leaves "):
                    add_condition(play, target, tag[7:])  # the text after "leaves "
            if "harmless" not in tags:
                take_hit(play, target, face)
    wipe_poison(play, attacker, name)
    if "used up" in tags:
        from hitdice_rules.holdings import discard

        discard(play, attacker, name)


def wipe_poison(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    """Remove any poison from the creature's weapon of this name."""
    if weapon in creature.poisoned:
        play.set(creature, "poisoned", [other for other in creature.poisoned if other != weapon])
        play.set(
            creature, "doses", [[name, dose] for name, dose in creature.doses if name != weapon]
        )


def add_condition(play: "StepPlay", creature: "StepCreature", condition: str) -> None:
    """Give the creature a condition with no end. At the limit, its oldest condition is dropped."""
    if condition not in creature.conditions:
        play.set(creature, "conditions", (creature.conditions + [condition])[-MAX_CONDITIONS:])
    timers = [timer for timer in creature.timers if timer[0] in creature.conditions]
    play.set(creature, "timers", [timer for timer in timers if timer[0] != condition])


def take_hit(play: "StepPlay", creature: "StepCreature", face: int) -> None:
    """Step the Hit Die down, or first let a creature with a shield choose to sunder that (S5)."""
    if equipment.carried(creature, "shield"):
        open_choice(play, creature, "shield", face)
    else:
        step_down(play, creature, face)


def open_choice(play: "StepPlay", creature: "StepCreature", kind: str, face: int) -> None:
    """Make play wait for the creature's "shield" or "morale" choice about the face rolled."""
    play.set(play.table, "choices", play.table.choices + [[creature.id, kind, face]])


def step_down(play: "StepPlay", creature: "StepCreature", face: int = 0, die: str = "hit") -> None:
    """Shrink one of the creature's dice by a size. `face` is the roll that caused it, or 0.

    From a d4, the Hit Die takes the creature down, and a Skill or Will Die is spent. A party member
    who stays up may rest after the fight (S6), and a foe may have to test its morale (S12).
    """
    table = play.table
    field, _ = DIE_FIELDS[die]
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
    """Incapacitate the creature, which bleeds out in an hour (S2).

    With the house rule `death_table`, the face that it rolled decides its fate instead (S11).
    """
    fate = "hour"
    if face and play.table.death_table == "on":
        # A face of 1 is death, which has no fate. A face of 4 or more is a knockout.
        fate = ("", "minutes", "hour", "out")[min(face, 4) - 1]
    play.set(creature, "state", DOWN if fate else DEAD)
    play.set(creature, "fate", fate)
    play.set(creature, "harmed", 0)


def test_morale(
    play: "StepPlay", creature: "StepCreature", threat: int = 0, roll: str = "plain"
) -> None:
    """Roll the creature's Hit Die, without armour. On a failure it must flee or surrender (S12)."""
    top = max(1, BASE + threat)
    face = roll_die(play, creature, creature.die, top, roll, MORALE)
    if face <= top and not choice_of(play.table, creature, "morale"):
        open_choice(play, creature, "morale", face)


def drop_stale_choices(play: "StepPlay") -> None:
    """Close the choices of creatures that have left the table, gone down or died.

    Fleeing or surrendering closes a morale choice, but not a shield choice, since the hit still
    lands.
    """
    table = play.table
    still_open = []
    for creature_id, kind, face in table.choices:
        creature = table.find(creature_id)
        # The states after DEAD are FLED and SURRENDERED.
        if creature and (creature.state == UP or (kind == "shield" and creature.state > DEAD)):
            still_open.append([creature_id, kind, face])
    play.set(table, "choices", still_open)
