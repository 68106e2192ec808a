"""The pool game's attacks, fireballs, traps and deaths (P3, P4, P7, P8, P12, P20).

Codes such as P3 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import checks
from hitdice_rules.action import (
    CREATURE,
    CREATURE_EDIT,
    DIE,
    NUMBER,
    TURN,
    USUAL_DICE,
    Action,
    Ask,
    action,
)
from hitdice_rules.pool.experience import share_out
from hitdice_rules.pool.state import MAX_LEVEL
from hitdice_rules.record import MAX_DICE
from hitdice_rules.refusal import NotApplicable, Refused
from hitdice_rules.table import DEAD, FOE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable

ACTIONS: list[Action] = []
FIREBALL_DIE = 12
TARGET = Ask("target", CREATURE, "Target?", check=checks.require_target)
BONUS = Ask("bonus", NUMBER, "Attacker's bonus?", (-99, 99), 0, optional=True, form="%+d")
DEFENCE = Ask("defence", NUMBER, "Defender's bonus?", BONUS.values, 0, optional=True, form="%+d")


def roll_pool(play: "PoolPlay", creature: "PoolCreature") -> int:
    """Roll the Hit Dice that the creature has left, and return their total."""
    return play.roll_total(creature.hit_dice, creature.die, creature)


def beats(
    play: "PoolPlay", attack: int, defender: "PoolCreature", bonus: int, defence: int
) -> bool:
    """Roll the defender's pool, and return whether the total `attack` beats that roll (P3).

    `bonus` is added to the attacker's total, and `defence` to the defender's (C5).
    """
    margin = attack + bonus - roll_pool(play, defender) - defence
    return margin > 0 or (margin == 0 and play.table.ties == "attacker")


def wound(play: "PoolPlay", creature: "PoolCreature", lost: int = 1) -> None:
    """Take `lost` Hit Dice from the creature, which dies if it has none left (P4).

    A foe's death earns the party XP (P12).
    """
    play.set(creature, "hit_dice", max(0, creature.hit_dice - lost))
    if creature.hit_dice == 0 and creature.state != DEAD:
        play.set(creature, "state", DEAD)
        if creature.side == FOE:
            share_out(play, creature.xp_value())
        elif play.table.in_fight():
            play.set(creature, "fell", 1)


# The arguments of `action` are the catalog, the stored code, the verb, the menu's label, the
# result's title, the menu group, and then an Ask for each argument.
@action(
    ACTIONS, 20, "attack", "Attack", "{0} attacks {1}", TURN,
    Ask("attacker", CREATURE, "Who attacks?", check=checks.require_standing),
    TARGET, BONUS, DEFENCE,
    options_label="Attack, with a bonus",
)  # fmt: skip
def attack(
    play: "PoolPlay",
    attacker: "PoolCreature",
    target: "PoolCreature",
    bonus: int = 0,
    defence: int = 0,
) -> None:
    """Roll both pools. The target loses one Hit Die if the attacker wins (P3)."""
    if beats(play, roll_pool(play, attacker), target, bonus, defence):
        wound(play, target)


def require_class(table: "PoolTable", creature: "PoolCreature", kind: str) -> None:
    """Raise NotApplicable unless the creature is a standing player of the class `kind`."""
    if not creature.is_a(kind):
        raise NotApplicable("%s is not a %s" % (creature.name, kind))
    checks.require_standing(table, creature, [])


def _require_fireball(table: "PoolTable", caster: "PoolCreature", answers: object) -> None:
    require_class(table, caster, "Spelly")
    if not caster.fireballs():
        raise Refused("No %ss left today" % caster.spell, "A new day renews them.")


@action(
    ACTIONS, 21, "fireball", "Fireball", "{0} casts fireball at {1}", TURN,
    Ask("caster", CREATURE, "Who casts?", check=_require_fireball), TARGET, BONUS, DEFENCE,
    options_label="Cast, with a bonus",
)  # fmt: skip
def fireball(
    play: "PoolPlay",
    caster: "PoolCreature",
    target: "PoolCreature",
    bonus: int = 0,
    defence: int = 0,
) -> None:
    """Spend a fireball, and roll a d12 for each of the caster's Hit Dice (P7, P8).

    The target defends as against an attack. With the house rule fireball=literal, the target rolls
    nothing and loses the whole total in Hit Dice.
    """
    play.set(caster, "cast", caster.cast + 1)
    total = play.roll_total(caster.hit_dice, FIREBALL_DIE, caster)
    if play.table.fireball == "literal":
        wound(play, target, max(0, total + bonus - defence))
    elif beats(play, total, target, bonus, defence):
        wound(play, target)


@action(ACTIONS, 26, "pass", "Pass", "{0} passes", TURN, checks.ACTOR, check=checks.require_fight)
def pass_(play: "PoolPlay", creature: "PoolCreature") -> None:
    """Do nothing. The game still counts the creature's turn as taken: see `turns.track_turn`."""


@action(
    ACTIONS, 22, "harm", "Harm", "{0} is harmed", CREATURE_EDIT,
    checks.ACTOR,
    Ask("amount", NUMBER, "How many HD?", (1, MAX_LEVEL), 1),
    checks.others(checks.require_target),
)  # fmt: skip
def harm(
    play: "PoolPlay", creature: "PoolCreature", amount: int, others: "list[PoolCreature]"
) -> None:
    """Take Hit Dice from each creature with no roll."""
    for victim in checks.distinct([creature] + others):
        wound(play, victim, amount)


@action(
    ACTIONS, 23, "trap", "Trap", "A trap attacks {0}", CREATURE_EDIT,
    checks.ACTOR,
    Ask("count", NUMBER, "The trap's dice?", (1, MAX_DICE), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 6, form="d%d"),
    BONUS, DEFENCE,
)  # fmt: skip
def trap(
    play: "PoolPlay", victim: "PoolCreature", count: int, sides: int, bonus: int, defence: int
) -> None:
    """Attack the victim with a trap's own pool of dice (P20)."""
    if beats(play, play.roll_total(count, sides), victim, bonus, defence):
        wound(play, victim)
