"""The step game's healing: tending the fallen, short rests and nights (S2, S6 to S8, S13).

Codes such as S6 are the numbered rules in docs/rules.md.
"""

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
from hitdice_rules.step.state import DIE_FIELDS, SPENT
from hitdice_rules.table import DEAD, DOWN, MAX_PLAYERS, PARTY, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.action import Answers
    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []


def _require_down(table: "StepTable", creature: "StepCreature", answers: object) -> None:
    if creature.state != DOWN:
        raise NotApplicable(creature.name + " is not down")


@action(
    ACTIONS, 80, "tend", "Tend, or let die", "{0} is {1}", TURN,
    Ask("creature", CREATURE, "Who?", check=_require_down),
    Ask("fate", WORD, "Their fate?", ("tended", "dead"), "tended"),
)  # fmt: skip
def tend(play: "StepPlay", creature: "StepCreature", fate: str) -> None:
    """Mark a creature that is down as tended, which stops its bleeding, or as dead (S2)."""
    play.set(creature, "fate", "" if fate == "dead" else fate)
    if fate == "dead":
        play.set(creature, "state", DEAD)


def _reduced_dice(table: "StepTable", creature: "StepCreature", spent_too: bool) -> list[str]:
    """Return the names of the creature's dice that are below their original size (S8).

    A spent Skill or Will Die is included only if `spent_too`.
    """
    reduced = []
    for die in table.dice_names(creature):
        current, original = [getattr(creature, field) for field in DIE_FIELDS[die]]
        if current < original and (spent_too or current != SPENT):
            reduced.append(die)
    return reduced


def _step_up(play: "StepPlay", creature: "StepCreature", die: str) -> None:
    """Grow the named die by one size. A spent die becomes a d4."""
    field, _ = DIE_FIELDS[die]
    play.set(creature, field, max(4, getattr(creature, field) + 2))


def _roll_to_step_up(
    play: "StepPlay", creature: "StepCreature", die: str, situation: int, roll: str
) -> None:
    """Roll the named die, and grow it if the face is above the Threat Range (S6)."""
    top = max(1, threat.BASE + situation)
    field, _ = DIE_FIELDS[die]
    sides = getattr(creature, field)
    if roll_die(play, creature, sides, top, roll, threat.REST) > top:
        _step_up(play, creature, die)


def can_rest(table: "StepTable", creature: "StepCreature") -> bool:
    """Return whether the creature has a short rest to take, and a die that the rest could heal."""
    return bool(creature.harmed and creature.standing() and _reduced_dice(table, creature, False))


def _require_rest(table: "StepTable", creature: "StepCreature", answers: object) -> None:
    checks.require_player(table, creature, answers)
    checks.require_standing(table, creature, answers)
    if not checks.is_fight_over(table):
        raise WrongPhase("Nobody can rest during a fight", "End the fight first.")
    if not _reduced_dice(table, creature, False):
        raise Refused(creature.name + " has nothing that a short rest heals")
    if not creature.harmed:
        raise Refused("One short rest, after a fight that harmed you", "A night's rest heals.")


def _die_ask(table: "StepTable", answers: "Sequence[StepCreature]") -> Ask:
    """Return the ask for which die a short rest heals. Menus skip it if there is only one."""
    creature = answers[0]
    reduced = _reduced_dice(table, creature, False) or ["hit"]
    return Ask("die", WORD, "Heal which die?", reduced, reduced[0], optional=len(reduced) == 1)


@action(
    ACTIONS, 81, "rest", "Short rest", "{0} rests", TURN,
    Ask("creature", CREATURE, "Who?", check=_require_rest),
    Ask("die", WORD, "Heal which die?", default="hit", adapt=_die_ask),
    threat.SITUATION, threat.ROLL,
    options_label="Rest, with options",
)  # fmt: skip
def rest(play: "StepPlay", creature: "StepCreature", die: str, situation: int, roll: str) -> None:
    """Use the creature's one short rest, which is a roll to grow a die (S6)."""
    play.set(creature, "harmed", 0)
    _roll_to_step_up(play, creature, die, situation, roll)


def _require_no_bleeding(table: "StepTable") -> None:
    for player in table.side(PARTY):
        if player.is_bleeding():
            raise Refused(player.name + " is bleeding out", "Mark them tended or dead first.")


def _healing_choices(
    table: "StepTable", answers: "Answers"
) -> "list[tuple[StepCreature, list[str]]]":
    """Return (player, die names) for each player who has several dice that the night could heal."""
    hungry = answers[0]
    choices = []
    for player in table.side(PARTY):
        if player.state not in (DOWN, DEAD) and player not in hungry:
            reduced = _reduced_dice(table, player, True)
            if len(reduced) > 1:
                choices.append((player, reduced))
    return choices


def _require_reduced(table: "StepTable", chosen: list[list[str]], answers: object) -> None:
    """Raise Refused unless each [player id, die name] in `chosen` is a die that needs healing."""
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
    """Start a new day, and heal each living player who has eaten (S7).

    `chosen` holds [player id, die name] for the players who chose which die to heal.
    """
    table = play.table
    if checks.is_fight_over(table):
        # Imported late, so that a board does not load the module just to show a menu.
        from hitdice_rules.seating import end_fight

        end_fight(play)
    play.set(table, "day", table.day + 1)
    die_by_player_id = {choice[0]: choice[1] for choice in chosen}
    for player in table.side(PARTY):
        if player.state != DEAD and player not in hungry:
            _sleep(play, player, die_by_player_id.get(player.id), situation, roll)


def _sleep(
    play: "StepPlay", player: "StepCreature", die: "str | None", situation: int, roll: str
) -> None:
    """Heal a player overnight: one die grows a size, and a roll may grow it again (S7).

    If `die` is None, the first reduced die of Hit, Skill and Will is healed. A player who is down
    gets up with a d4 instead of the first size. Any spent die also comes back as a d4 (S13).
    """
    table = play.table
    if player.state == DOWN:
        die = "hit"
        play.set(player, "state", UP)
        play.set(player, "fate", "")
        play.set(player, "die", 4)
    else:
        if not die:
            reduced = _reduced_dice(table, player, True)
            die = reduced[0] if reduced else ""
        if die:
            _step_up(play, player, die)
    if die in _reduced_dice(table, player, False):
        _roll_to_step_up(play, player, die, situation, roll)
    for other_die in table.dice_names(player):
        field, _ = DIE_FIELDS[other_die]
        if getattr(player, field) == SPENT:
            _step_up(play, player, other_die)
