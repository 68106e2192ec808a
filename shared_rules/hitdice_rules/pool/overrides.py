"""The DM's last word: any number or state, set by hand."""

from hitdice_rules import exact, roster
from hitdice_rules.action import (
    CARE,
    CREATURE,
    DIE,
    HAND,
    NUMBER,
    USUAL_DICE,
    WORD,
    YES_NO,
    Action,
    Ask,
    action,
)
from hitdice_rules.common import CHANGE, MOST_GOLD
from hitdice_rules.pool.combat import wound
from hitdice_rules.pool.experience import reach_level, reach_xp
from hitdice_rules.pool.state import ANCESTRIES, CLASS_DICE, CLASSES, MOST_LEVELS
from hitdice_rules.refusal import Refused, Unfit
from hitdice_rules.table import DEAD, PARTY, STATES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable

ACTIONS: list[Action] = []
MOST_XP = 100000000
ANSWERS = ("not yet", "granted", "refused")


class Fraction(Ask):
    """A number that may also be given as [numerator, denominator]."""

    def take(self, table: "Any", answer: "Any", earlier: "list[Any]") -> "Any":
        if isinstance(answer, list) and [type(part) for part in answer] == [int, int]:
            if not 1 <= answer[1] <= 1000000:
                raise Refused("A fraction's denominator must be from 1 to 1000000")
            super().take(table, exact.whole(answer), earlier)
            return exact.ratio(answer[0], answer[1])
        return super().take(table, answer, earlier)


def _fields(table: "PoolTable", earlier: "list[Any]") -> list[str]:
    creature = earlier[0]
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


def _value(table: "PoolTable", earlier: "list[Any]") -> Ask:
    creature, field = earlier
    kind, values, now = {
        "hd": (NUMBER, (0, creature.level), creature.hit_dice),
        "level": (NUMBER, (1, MOST_LEVELS), creature.level),
        "die": (DIE, USUAL_DICE, creature.die),
        "state": (WORD, ("up", "dead", "fled", "surrendered"), STATES[creature.state]),
        "xp": (NUMBER, (0, MOST_XP), exact.whole(creature.xp)),
        "gold": (NUMBER, (0, MOST_XP), exact.whole(creature.gold)),
        "fireballs": (NUMBER, (0, 2 * MOST_LEVELS), creature.fireballs()),
        "walls": (NUMBER, (0, 1), 1 - creature.walls_raised),
        "restorations": (NUMBER, (0, MOST_LEVELS), creature.restorations()),
        "beseeched": (WORD, ANSWERS, creature.answer or ANSWERS[0]),
        "class": (WORD, CLASSES, creature.kind),
        "ancestry": (WORD, ANCESTRIES, creature.ancestry),
        "undead": (WORD, YES_NO, YES_NO[creature.undead]),
    }[field]
    ask = Fraction if field in ("xp", "gold") else Ask
    return ask(field, kind, "Set %s to?" % field, values, now, form="d%d" if kind == DIE else "%s")


@action(
    ACTIONS, 50, "set", "Set by hand", "By hand: {0}'s {1} = {2}", CARE,
    roster.ANYONE, Ask("field", WORD, "Set what?", _fields), Ask("value", NUMBER, "", adapt=_value),
    CHANGE,
)  # fmt: skip
def set_by_hand(
    play: "PoolPlay", creature: "PoolCreature", field: "Any", value: "Any", _: object
) -> None:
    from hitdice_rules import holdings

    if (field, value) in (("hd", 0), ("state", "dead")):
        wound(play, creature, creature.hit_dice)
    elif field in ("hd", "state"):
        if creature.state == DEAD:
            play.set(creature, "state", UP)
            play.set(creature, "fell", 0)
        if field == "state":
            play.set(creature, "state", STATES.index(value))
        play.set(creature, "hit_dice", value if field == "hd" else creature.hit_dice or 1)
    elif field == "level":
        reach_level(play, creature, value)
    elif field == "xp":
        reach_xp(play, creature, value)
    elif field == "gold":
        holdings.transfer(play, holdings.OUTSIDE, creature, exact.minus(value, creature.gold))
    elif field == "fireballs":
        play.set(creature, "cast", 2 * creature.level - value)
    elif field == "walls":
        play.set(creature, "walls_raised", 1 - value)
    elif field == "restorations":
        play.set(creature, "answer", "granted")
        play.set(creature, "restored", creature.level - value)
    elif field == "beseeched":
        play.set(creature, "answer", "" if value == ANSWERS[0] else value)
    elif field == "class":
        play.set(creature, "kind", value)
        play.set(creature, "die", CLASS_DICE[value])
    else:
        play.set(creature, field, YES_NO.index(value) if field == "undead" else value)


@action(
    ACTIONS, 51, "table", "Set day or haul", "By hand: {0} = {1}", HAND,
    Ask("field", WORD, "Set what?", ("haul", "day")),
    Ask(
        "value", NUMBER, "Set it to?",
        lambda _, earlier: (1 if earlier[0] == "day" else 0, 100 * MOST_GOLD),
        lambda table, earlier: getattr(table, earlier[0]),
    ),
    CHANGE,
)  # fmt: skip
def set_table(play: "PoolPlay", field: "Any", value: int, _: object) -> None:
    from hitdice_rules import holdings

    if field == "haul":
        holdings.transfer(play, holdings.OUTSIDE, holdings.HAUL, value - play.table.haul)
    else:
        play.set(play.table, field, value)


def _could_be_master(table: "PoolTable", player: "PoolCreature", earlier: "list[Any]") -> None:
    roster.is_player(table, player, earlier)
    if player.state == DEAD or player.follower:
        raise Unfit(player.name + (" is a follower" if player.follower else " is dead"))
    for other in table.side(PARTY):
        if other.state != DEAD and not other.follower and other.level > player.level:
            raise Refused(other.name + " has a higher level", "Set the levels first.")


@action(
    ACTIONS, 52, "master", "Set Master Player", "By hand: {0} is Master Player", HAND,
    Ask("creature", CREATURE, "Who?", check=_could_be_master),
)  # fmt: skip
def master(play: "PoolPlay", player: "PoolCreature") -> None:
    play.set(play.table, "master", player.id)
