"""The pool game's actions with which the DM sets any number or state by hand."""

from hitdice_rules import checks, exact
from hitdice_rules.action import (
    CREATURE,
    CREATURE_EDIT,
    DIE,
    NUMBER,
    TABLE_EDIT,
    USUAL_DICE,
    WORD,
    YES_NO,
    Action,
    Ask,
    action,
)
from hitdice_rules.common import MAX_GOLD, RELATIVE_AMOUNT
from hitdice_rules.pool.combat import wound
from hitdice_rules.pool.experience import set_level, set_xp
from hitdice_rules.pool.state import ANCESTRIES, CLASS_DICE, CLASSES, MAX_LEVEL
from hitdice_rules.refusal import NotApplicable, Refused
from hitdice_rules.table import DEAD, PARTY, STATES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.action import Answers
    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable
    from hitdice_rules.table import Table

ACTIONS: list[Action] = []
MAX_BY_HAND = 100000000
BESEECH_STATES = ("not yet", "granted", "refused")  # "not yet" is stored as ""


class FractionAsk(Ask):
    """An ask for a number, which also accepts a fraction as [numerator, denominator]."""

    def validate(self, table: "Table", answer: "Any", earlier: "Answers") -> "Any":
        if isinstance(answer, list) and [type(part) for part in answer] == [int, int]:
            numerator, denominator = answer
            if not 1 <= denominator <= 1000000:
                raise Refused("A fraction's denominator must be from 1 to 1000000")
            super().validate(table, exact.whole(answer), earlier)
            return exact.ratio(numerator, denominator)
        return super().validate(table, answer, earlier)


def _fields(table: "PoolTable", answers: "Sequence[PoolCreature]") -> list[str]:
    """Return the names of the values that the DM can set on the chosen creature."""
    creature = answers[0]
    fields = ["hd", "level", "die", "state"]
    if creature.side or creature.follower:
        fields.append("gold")
    else:
        fields += ["xp", "gold"]
        if creature.kind == "Spelly":
            fields += ["fireballs", "walls"]
        if creature.kind == "Holy":
            fields += ["restorations", "beseeched"]
        fields += ["class", "ancestry"]
    return fields + ["undead"]


def _value_ask(table: "PoolTable", answers: "Answers") -> Ask:
    """Return the ask for the chosen field's new value. Its default is the current value."""
    creature, field = answers
    kind, values, current = {
        "hd": (NUMBER, (0, creature.level), creature.hit_dice),
        "level": (NUMBER, (1, MAX_LEVEL), creature.level),
        "die": (DIE, USUAL_DICE, creature.die),
        "state": (WORD, ("up", "dead", "fled", "surrendered"), STATES[creature.state]),
        "xp": (NUMBER, (0, MAX_BY_HAND), exact.whole(creature.xp)),
        "gold": (NUMBER, (0, MAX_BY_HAND), exact.whole(creature.gold)),
        "fireballs": (NUMBER, (0, 2 * MAX_LEVEL), creature.fireballs()),
        "walls": (NUMBER, (0, 1), 1 - creature.walls_raised),
        "restorations": (NUMBER, (0, MAX_LEVEL), creature.restorations()),
        "beseeched": (WORD, BESEECH_STATES, creature.answer or BESEECH_STATES[0]),
        "class": (WORD, CLASSES, creature.kind),
        "ancestry": (WORD, ANCESTRIES, creature.ancestry),
        "undead": (WORD, YES_NO, YES_NO[creature.undead]),
    }[field]
    ask_class = FractionAsk if field in ("xp", "gold") else Ask
    form = "d%d" if kind == DIE else "%s"
    return ask_class(field, kind, "Set %s to?" % field, values, current, form=form)


@action(
    ACTIONS, 50, "set", "Set by hand", "By hand: {0}'s {1} = {2}", CREATURE_EDIT,
    checks.ANYONE,
    Ask("field", WORD, "Set what?", _fields),
    Ask("value", NUMBER, "", adapt=_value_ask),
    RELATIVE_AMOUNT,
)  # fmt: skip
def set_by_hand(
    play: "PoolPlay", creature: "PoolCreature", field: "Any", value: "Any", _: object
) -> None:
    """Set one of a creature's values, along with whatever follows from the new value.

    `field` is a name from `_fields`, and not always a stored field: the DM sets how many fireballs
    are left, for example, but the creature stores how many are cast. The last argument is the
    answer to CHANGE, which only the laptop uses.
    """
    from hitdice_rules import holdings

    if (field, value) in (("hd", 0), ("state", "dead")):
        wound(play, creature, creature.hit_dice)
    elif field in ("hd", "state"):
        if creature.state == DEAD:
            play.set(creature, "state", UP)
            play.set(creature, "fell", 0)
        if field == "state":
            play.set(creature, "state", STATES.index(value))
            play.set(creature, "hit_dice", creature.hit_dice or 1)
        else:
            play.set(creature, "hit_dice", value)
    elif field == "level":
        set_level(play, creature, value)
    elif field == "xp":
        set_xp(play, creature, value)
    elif field == "gold":
        holdings.transfer(play, holdings.OUTSIDE, creature, exact.subtract(value, creature.gold))
    elif field == "fireballs":
        play.set(creature, "cast", 2 * creature.level - value)
    elif field == "walls":
        play.set(creature, "walls_raised", 1 - value)
    elif field == "restorations":
        play.set(creature, "answer", "granted")
        play.set(creature, "restored", creature.level - value)
    elif field == "beseeched":
        play.set(creature, "answer", "" if value == BESEECH_STATES[0] else value)
    elif field == "class":
        play.set(creature, "kind", value)
        play.set(creature, "die", CLASS_DICE[value])
    else:
        play.set(creature, field, YES_NO.index(value) if field == "undead" else value)


@action(
    ACTIONS, 51, "table", "Set day or haul", "By hand: {0} = {1}", TABLE_EDIT,
    Ask("field", WORD, "Set what?", ("haul", "day")),
    Ask(
        "value", NUMBER, "Set it to?",
        lambda _, answers: (1 if answers[0] == "day" else 0, 100 * MAX_GOLD),
        lambda table, answers: getattr(table, answers[0]),
    ),
    RELATIVE_AMOUNT,
)  # fmt: skip
def set_table(play: "PoolPlay", field: "Any", value: int, _: object) -> None:
    from hitdice_rules import holdings

    if field == "haul":
        holdings.transfer(play, holdings.OUTSIDE, holdings.HAUL, value - play.table.haul)
    else:
        play.set(play.table, field, value)


def _require_top_level(table: "PoolTable", player: "PoolCreature", answers: object) -> None:
    """Raise Refused unless this is a living player, and no living player has a higher level."""
    checks.require_player(table, player, answers)
    if player.state == DEAD or player.follower:
        raise NotApplicable(player.name + (" is a follower" if player.follower else " is dead"))
    for other in table.side(PARTY):
        if other.state != DEAD and not other.follower and other.level > player.level:
            raise Refused(other.name + " has a higher level", "Set the levels first.")


@action(
    ACTIONS, 52, "master", "Set Master Player", "By hand: {0} is Master Player", TABLE_EDIT,
    Ask("creature", CREATURE, "Who?", check=_require_top_level),
)  # fmt: skip
def master(play: "PoolPlay", player: "PoolCreature") -> None:
    play.set(play.table, "master", player.id)
