"""Tending, short rests and nights (S2, S6 to S8, S13)."""

from hitdice_rules import checks
from hitdice_rules.action import (
    CREATURE,
    CREATURES,
    PARTY_WIDE,
    TURN,
    WORD,
    WORD_EACH,
    Action,
    Ask,
    action,
)
from hitdice_rules.refusal import NotApplicable, Refused, WrongPhase, require_list
from hitdice_rules.step import threat
from hitdice_rules.step.harm import roll_die
from hitdice_rules.step.state import DICE, SPENT
from hitdice_rules.table import DEAD, DOWN, MAX_PLAYERS, PARTY, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.action import Answers
    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []


def _require_down(table: "StepTable", creature: "StepCreature", earlier: object) -> None:
    if creature.state != DOWN:
        raise NotApplicable(creature.name + " is not down")


@action(
    ACTIONS, 80, "tend", "Tend, or let die", "{0} is {1}", TURN,
    Ask("creature", CREATURE, "Who?", check=_require_down),
    Ask("fate", WORD, "Their fate?", ("tended", "dead"), "tended"),
)  # fmt: skip
def tend(play: "StepPlay", creature: "StepCreature", fate: str) -> None:
    play.set(creature, "fate", "" if fate == "dead" else fate)
    if fate == "dead":
        play.set(creature, "state", DEAD)


def _reduced_dice(table: "StepTable", creature: "StepCreature", spent_too: bool) -> list[str]:
    """S8. The dice that are below their original size."""
    worn = []
    for die in table.dice_names(creature):
        now, original = [getattr(creature, field) for field in DICE[die]]
        if now < original and (spent_too or now != SPENT):
            worn.append(die)
    return worn


def _step_up(play: "StepPlay", creature: "StepCreature", die: str) -> None:
    field = DICE[die][0]
    play.set(creature, field, max(4, getattr(creature, field) + 2))


def _roll_to_step_up(
    play: "StepPlay", creature: "StepCreature", die: str, situation: int, roll: str
) -> None:
    top = max(1, threat.BASE + situation)
    sides = getattr(creature, DICE[die][0])
    if roll_die(play, creature, sides, top, roll, threat.REST) > top:
        _step_up(play, creature, die)


def can_rest(table: "StepTable", creature: "StepCreature") -> bool:
    return bool(creature.harmed and creature.standing() and _reduced_dice(table, creature, False))


def _require_rest(table: "StepTable", creature: "StepCreature", earlier: object) -> None:
    checks.require_player(table, creature, earlier)
    checks.require_standing(table, creature, earlier)
    if not checks.is_fight_over(table):
        raise WrongPhase("Nobody can rest during a fight", "End the fight first.")
    if not _reduced_dice(table, creature, False):
        raise Refused(creature.name + " has nothing that a short rest heals")
    if not creature.harmed:
        raise Refused("One short rest, after a fight that harmed you", "A night's rest heals.")


def _die_ask(table: "StepTable", earlier: "Sequence[StepCreature]") -> Ask:
    worn = _reduced_dice(table, earlier[0], False) or ["hit"]
    return Ask("die", WORD, "Heal which die?", worn, worn[0], optional=len(worn) == 1)


@action(
    ACTIONS, 81, "rest", "Short rest", "{0} rests", TURN,
    Ask("creature", CREATURE, "Who?", check=_require_rest),
    Ask("die", WORD, "Heal which die?", default="hit", adapt=_die_ask),
    threat.SITUATION, threat.ROLL,
    options_label="Rest, with options",
)  # fmt: skip
def rest(play: "StepPlay", creature: "StepCreature", die: str, situation: int, roll: str) -> None:
    play.set(creature, "harmed", 0)
    _roll_to_step_up(play, creature, die, situation, roll)


def _require_no_bleeding(table: "StepTable") -> None:
    for player in table.side(PARTY):
        if player.is_bleeding():
            raise Refused(player.name + " is bleeding out", "Mark them tended or dead first.")


def _healing_choices(
    table: "StepTable", earlier: "Answers"
) -> "list[tuple[StepCreature, list[str]]]":
    up = [p for p in table.side(PARTY) if p.state not in (DOWN, DEAD) and p not in earlier[0]]
    worn = [(player, _reduced_dice(table, player, True)) for player in up]
    return [(player, dice) for player, dice in worn if len(dice) > 1]


def _require_reduced(table: "StepTable", chosen: list[list[str]], earlier: object) -> None:
    for choice in require_list(chosen, "choice"):
        player_id, die = require_list(choice, "choice", 2)
        player = table.find(player_id)
        if not player or player.side or die not in _reduced_dice(table, player, True):
            raise Refused("That die needs no healing", "Choose one that has stepped down.")


@action(
    ACTIONS, 82, "day", "Night's rest", "A new day", PARTY_WIDE,
    Ask(
        "hungry", CREATURES, "Who has not eaten?", (0, MAX_PLAYERS), [], checks.require_player,
        optional=True,
    ),
    Ask("heal", WORD_EACH, "Heals which die?", _healing_choices, [], _require_reduced),
    threat.SITUATION, threat.ROLL,
    check=_require_no_bleeding, options_label="Night, some hungry",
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
    if checks.is_fight_over(table):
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
        die = die or (_reduced_dice(table, player, True) + [""])[0]
        if die:
            _step_up(play, player, die)
    if die in _reduced_dice(table, player, False):
        _roll_to_step_up(play, player, die, situation, roll)
    for other in table.dice_names(player):
        if getattr(player, DICE[other][0]) == SPENT:
            _step_up(play, player, other)
