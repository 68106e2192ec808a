"""Tending, short rests and nights (S2, S6 to S8, S13)."""

from hitdice_rules import roster
from hitdice_rules.action import (
    CREATURE,
    CREATURES,
    EACH,
    PARTY_WIDE,
    TURN,
    WORD,
    Action,
    Ask,
    action,
)
from hitdice_rules.refusal import Refused, Unfit, Untimely, listed
from hitdice_rules.step import threat
from hitdice_rules.step.harm import roll_die
from hitdice_rules.step.state import DICE, SPENT
from hitdice_rules.table import DEAD, DOWN, MOST_PLAYERS, PARTY, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []


def _is_down(table: "StepTable", creature: "StepCreature", earlier: "list[Any]") -> None:
    if creature.state != DOWN:
        raise Unfit(creature.name + " is not down")


@action(
    ACTIONS, 80, "tend", "Tend, or let die", "{0} is {1}", TURN,
    Ask("creature", CREATURE, "Who?", check=_is_down),
    Ask("fate", WORD, "Their fate?", ("tended", "dead"), "tended"),
)  # fmt: skip
def tend(play: "StepPlay", creature: "StepCreature", fate: str) -> None:
    play.set(creature, "fate", "" if fate == "dead" else fate)
    if fate == "dead":
        play.set(creature, "state", DEAD)


def _worn_dice(table: "StepTable", creature: "StepCreature", spent_too: bool) -> list[str]:
    """S8. The dice that are below their original size."""
    worn = []
    for die in table.dice_names(creature):
        now, original = [getattr(creature, field) for field in DICE[die]]
        if now < original and (spent_too or now != SPENT):
            worn.append(die)
    return worn


def _grow(play: "StepPlay", creature: "StepCreature", die: str) -> None:
    field = DICE[die][0]
    play.set(creature, field, max(4, getattr(creature, field) + 2))


def _roll_to_grow(
    play: "StepPlay", creature: "StepCreature", die: str, situation: int, roll: str
) -> None:
    top = max(1, threat.BASE + situation)
    sides = getattr(creature, DICE[die][0])
    if roll_die(play, creature, sides, top, roll, threat.REST) > top:
        _grow(play, creature, die)


def can_rest(table: "StepTable", creature: "StepCreature") -> bool:
    return bool(creature.harmed and creature.standing() and _worn_dice(table, creature, False))


def _may_rest(table: "StepTable", creature: "StepCreature", earlier: "list[Any]") -> None:
    roster.is_player(table, creature, earlier)
    roster.is_standing(table, creature, earlier)
    if not roster.is_over(table):
        raise Untimely("Nobody can rest during a fight", "End the fight first.")
    if not _worn_dice(table, creature, False):
        raise Refused(creature.name + " has nothing that a short rest heals")
    if not creature.harmed:
        raise Refused("One short rest, after a fight that harmed you", "A night's rest heals.")


def _die_to_rest(table: "StepTable", earlier: "list[Any]") -> Ask:
    worn = _worn_dice(table, earlier[0], False) or ["hit"]
    return Ask("die", WORD, "Heal which die?", worn, worn[0], optional=len(worn) == 1)


@action(
    ACTIONS, 81, "rest", "Short rest", "{0} rests", TURN,
    Ask("creature", CREATURE, "Who?", check=_may_rest),
    Ask("die", WORD, "Heal which die?", default="hit", adapt=_die_to_rest),
    threat.SITUATION, threat.ROLL,
    more="Rest, with options",
)  # fmt: skip
def rest(play: "StepPlay", creature: "StepCreature", die: str, situation: int, roll: str) -> None:
    play.set(creature, "harmed", 0)
    _roll_to_grow(play, creature, die, situation, roll)


def _nobody_bleeds(table: "StepTable") -> None:
    for player in table.side(PARTY):
        if player.is_bleeding():
            raise Refused(player.name + " is bleeding out", "Mark them tended or dead first.")


def _choosers(table: "StepTable", earlier: "list[Any]") -> "list[tuple[StepCreature, list[str]]]":
    up = [p for p in table.side(PARTY) if p.state not in (DOWN, DEAD) and p not in earlier[0]]
    worn = [(player, _worn_dice(table, player, True)) for player in up]
    return [(player, dice) for player, dice in worn if len(dice) > 1]


def _are_worn(table: "StepTable", chosen: list[list[str]], earlier: "list[Any]") -> None:
    for choice in listed(chosen, "choice"):
        player_id, die = listed(choice, "choice", 2)
        player = table.find(player_id)
        if not player or player.side or die not in _worn_dice(table, player, True):
            raise Refused("That die needs no healing", "Choose one that has stepped down.")


@action(
    ACTIONS, 82, "day", "Night's rest", "A new day", PARTY_WIDE,
    Ask("hungry", CREATURES, "Who has not eaten?", (0, MOST_PLAYERS), [], roster.is_player, True),
    Ask("heal", EACH, "Heals which die?", _choosers, [], _are_worn),
    threat.SITUATION, threat.ROLL,
    check=_nobody_bleeds, more="Night, some hungry",
)  # fmt: skip
def day(
    play: "StepPlay",
    hungry: "list[StepCreature]",
    chosen: list[list[str]],
    situation: int,
    roll: str,
) -> None:
    """S7. Unless its player chooses, the first worn die of Hit, Skill and Will is healed."""
    table = play.table
    if roster.is_over(table):
        from hitdice_rules.seating import end_fight  # a board's menu can do without it

        end_fight(play)
    play.set(table, "day", table.day + 1)
    choices = {choice[0]: choice[1] for choice in chosen}
    for player in table.side(PARTY):
        if player.state != DEAD and player not in hungry:
            _sleep(play, player, choices.get(player.id), situation, roll)


def _sleep(
    play: "StepPlay", player: "StepCreature", die: "str | None", situation: int, roll: str
) -> None:
    table = play.table
    if player.state == DOWN:
        die = "hit"
        play.set(player, "state", UP)
        play.set(player, "fate", "")
        play.set(player, "die", 4)
    else:
        die = die or (_worn_dice(table, player, True) + [""])[0]
        if die:
            _grow(play, player, die)
    if die in _worn_dice(table, player, False):
        _roll_to_grow(play, player, die, situation, roll)
    for other in table.dice_names(player):
        if getattr(player, DICE[other][0]) == SPENT:
            _grow(play, player, other)
