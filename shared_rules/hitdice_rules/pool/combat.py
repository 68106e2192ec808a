"""Attacks, fireballs, traps and death (P3, P4, P7, P8, P12, P20)."""

from hitdice_rules import roster
from hitdice_rules.action import CARE, CREATURE, DIE, NUMBER, TURN, USUAL_DICE, Action, Ask, action
from hitdice_rules.pool.experience import share_out
from hitdice_rules.pool.state import MOST_LEVELS
from hitdice_rules.record import MOST_DICE
from hitdice_rules.refusal import Refused, Unfit
from hitdice_rules.table import DEAD, FOE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable

ACTIONS: list[Action] = []
FIREBALL_DIE = 12
TARGET = Ask("target", CREATURE, "Target?", check=roster.is_target)
BONUS = Ask("bonus", NUMBER, "Attacker's bonus?", (-99, 99), 0, optional=True, form="%+d")
DEFENCE = Ask("defence", NUMBER, "Defender's bonus?", BONUS.values, 0, optional=True, form="%+d")


def roll_pool(play: "PoolPlay", creature: "PoolCreature") -> int:
    return play.total(creature.hit_dice, creature.die, creature)


def beats(
    play: "PoolPlay", attack: int, defender: "PoolCreature", bonus: int, defence: int
) -> bool:
    """P3 and C5. The defender rolls against an attack's total."""
    lead = attack + bonus - roll_pool(play, defender) - defence
    return lead > 0 or (lead == 0 and play.table.ties == "attacker")


def wound(play: "PoolPlay", creature: "PoolCreature", lost: int = 1) -> None:
    """P4 and P12."""
    play.set(creature, "hit_dice", max(0, creature.hit_dice - lost))
    if creature.hit_dice == 0 and creature.state != DEAD:
        play.set(creature, "state", DEAD)
        if creature.side == FOE:
            share_out(play, creature.worth())
        elif play.table.in_fight():
            play.set(creature, "fell", 1)


@action(
    ACTIONS, 20, "attack", "Attack", "{0} attacks {1}", TURN,
    Ask("attacker", CREATURE, "Who attacks?", check=roster.is_standing), TARGET, BONUS, DEFENCE,
    more="Attack, with a bonus",
)  # fmt: skip
def attack(
    play: "PoolPlay",
    attacker: "PoolCreature",
    target: "PoolCreature",
    bonus: int = 0,
    defence: int = 0,
) -> None:
    if beats(play, roll_pool(play, attacker), target, bonus, defence):
        wound(play, target)


def needs(table: "PoolTable", creature: "PoolCreature", kind: str) -> None:
    if not creature.is_a(kind):
        raise Unfit("%s is not a %s" % (creature.name, kind))
    roster.is_standing(table, creature, [])


def _can_cast(table: "PoolTable", caster: "PoolCreature", earlier: "list[Any]") -> None:
    needs(table, caster, "Spelly")
    if not caster.fireballs():
        raise Refused("No %ss left today" % caster.spell, "A new day renews them.")


@action(
    ACTIONS, 21, "fireball", "Fireball", "{0} casts fireball at {1}", TURN,
    Ask("caster", CREATURE, "Who casts?", check=_can_cast), TARGET, BONUS, DEFENCE,
    more="Cast, with a bonus",
)  # fmt: skip
def fireball(
    play: "PoolPlay",
    caster: "PoolCreature",
    target: "PoolCreature",
    bonus: int = 0,
    defence: int = 0,
) -> None:
    play.set(caster, "cast", caster.cast + 1)
    total = play.total(caster.hit_dice, FIREBALL_DIE, caster)
    if play.table.fireball == "literal":
        wound(play, target, max(0, total + bonus - defence))
    elif beats(play, total, target, bonus, defence):
        wound(play, target)


@action(ACTIONS, 26, "pass", "Pass", "{0} passes", TURN, roster.ACTOR, check=roster.has_a_fight)
def pass_(play: "PoolPlay", creature: "PoolCreature") -> None:
    """It changes nothing but whose turn it is."""


@action(
    ACTIONS, 22, "harm", "Harm", "{0} is harmed", CARE,
    roster.ACTOR, Ask("amount", NUMBER, "How many HD?", (1, MOST_LEVELS), 1),
)  # fmt: skip
def harm(play: "PoolPlay", creature: "PoolCreature", amount: int) -> None:
    wound(play, creature, amount)


@action(
    ACTIONS, 23, "trap", "Trap", "A trap attacks {0}", CARE,
    roster.ACTOR,
    Ask("count", NUMBER, "The trap's dice?", (1, MOST_DICE), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 6, form="d%d"),
    BONUS, DEFENCE,
)  # fmt: skip
def trap(
    play: "PoolPlay", victim: "PoolCreature", count: int, sides: int, bonus: int, defence: int
) -> None:
    if beats(play, play.total(count, sides), victim, bonus, defence):
        wound(play, victim)
