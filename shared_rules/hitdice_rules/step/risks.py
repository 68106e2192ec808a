"""The step game's risks, morale, shield choices and harm by the DM (S5, S9, S12, S13).

Codes such as S5 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import checks
from hitdice_rules.action import (
    CREATURE,
    CREATURE_EDIT,
    NUMBER,
    TURN,
    UNLISTED,
    WORD,
    WORDS,
    YES_NO,
    Action,
    Ask,
    action,
)
from hitdice_rules.refusal import NotApplicable
from hitdice_rules.step import equipment, threat
from hitdice_rules.step.harm import roll_die, step_down, take_hit, test_morale
from hitdice_rules.step.state import DIE_FIELDS, SPENT
from hitdice_rules.table import DEAD, DOWN, FLED, FOE, SURRENDERED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.action import Answers
    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable
    from hitdice_rules.table import Table

ACTIONS: list[Action] = []


def _chooser(kind: str) -> Ask:
    """Return an ask for a creature that has an open choice of this kind: "shield" or "morale"."""

    def check(table: "StepTable", creature: "StepCreature", answers: object) -> None:
        if not threat.choice_of(table, creature, kind):
            raise NotApplicable("%s has no %s choice to make" % (creature.name, kind))

    return Ask("creature", CREATURE, "Who?", check=check)


def _sunder_ask(table: "StepTable", answers: "Sequence[StepCreature]") -> Ask:
    """Return the ask about sundering, with the face that was rolled in its prompt."""
    creature = answers[0]
    choice = threat.choice_of(table, creature, "shield")
    prompt = "Rolled %d. Sunder the shield?" % (choice.face if choice else 0)
    return Ask("answer", WORD, prompt, ("yes", "no"), "yes")


@action(
    ACTIONS, 60, "sunder", "Sunder shield?", "{0} sunders the shield", TURN,
    _chooser("shield"),
    Ask("answer", WORD, "Sunder the shield?", ("yes", "no"), "yes", adapt=_sunder_ask),
)  # fmt: skip
def sunder(play: "StepPlay", creature: "StepCreature", answer: str) -> None:
    """Answer a shield choice: destroy the shield to cancel the hit, or step down (S5)."""
    from hitdice_rules import holdings

    table = play.table
    choice = threat.choice_of(table, creature, "shield")
    assert choice
    index = table.choices.index(list(choice))
    play.set(table, "choices", table.choices[:index] + table.choices[index + 1 :])
    if answer == "yes":
        shields = equipment.carried(creature, "shield")
        if shields:  # there may be none, if the record that equipped the shield was damaged
            holdings.discard(play, creature, shields[0].name)
    else:
        step_down(play, creature, choice.face)


@action(
    ACTIONS, 61, "rout", "Flee or surrender?", "{0} {1}", UNLISTED,
    _chooser("morale"),
    Ask("answer", WORD, "Morale breaks. It…", ("flees", "surrenders"), "flees"),
)  # fmt: skip
def rout(play: "StepPlay", creature: "StepCreature", answer: str) -> None:
    """Answer a morale choice: the creature flees or surrenders, which closes the choice (S12)."""
    play.set(creature, "state", FLED if answer == "flees" else SURRENDERED)


def _require_foe(table: "StepTable", creature: "StepCreature", answers: object) -> None:
    if creature.side != FOE:
        raise NotApplicable(creature.name + " is not a foe")
    checks.require_standing(table, creature, answers)


def _require_morale(table: "StepTable", creature: "StepCreature", answers: object) -> None:
    """Raise NotApplicable unless the creature is a standing foe or follower."""
    if not (creature.side or creature.follower):
        raise NotApplicable(creature.name + " is not a foe or a follower")
    checks.require_standing(table, creature, answers)


class DieAsk(Ask):
    """An ask for a die's name. A creature with no Skill or Will Die uses its Hit Die (S13)."""

    def read(self, table: "Table", answer: object, earlier: "Answers") -> "Any":
        if answer in ("skill", "will") and answer not in self.values:
            return "hit"
        return super().read(table, answer, earlier)


def _die_ask(table: "StepTable", answers: "Sequence[StepCreature]") -> Ask:
    """Return the ask for one of the creature's dice. Menus skip it if there is only one."""
    creature = answers[0]
    dice = table.dice_names(creature)
    return DieAsk("die", WORD, "Which die?", dice, "hit", optional=len(dice) == 1)


WHICH_DIE = Ask("die", WORD, "Which die?", ("hit", "skill", "will"), "hit", adapt=_die_ask)


def _helpful_gear(table: "StepTable", answers: "Sequence[StepCreature]") -> list[str]:
    """Return the names of the creature's items that could help with a risk."""
    creature = answers[0]
    return equipment.names_of(equipment.carried(creature, "gear", *equipment.WORN))


@action(
    ACTIONS, 62, "risk", "Take a risk", "{0} takes a risk", TURN,
    checks.ACTOR,
    WHICH_DIE,
    Ask("threat", NUMBER, "Difficulty?", threat.SITUATION.values, 0, form="%+d"),
    Ask("failure", WORD, "Failing means?", ("step down", "something else"), "step down"),
    Ask("armour", WORD, "Does armour count?", YES_NO, "no", optional=True),
    threat.ROLL,
    Ask("with", WORDS, "What helps?", _helpful_gear, [], optional=True),
    options_label="Risk, with options",
)  # fmt: skip
def risk(
    play: "StepPlay",
    creature: "StepCreature",
    die: str,
    difficulty: int,
    failure: str,
    armour: str,
    roll: str,
    gear: list[str],
) -> None:
    """Roll one of the creature's dice against a risk, as if against an attack (S9).

    A spent Skill or Will Die fails with no roll.
    """
    field, _ = DIE_FIELDS[die]
    sides = getattr(creature, field)
    if sides == SPENT:
        return
    top = threat.top_of_range(threat.risk_parts(creature, difficulty, armour, gear))
    face = roll_die(play, creature, sides, top, roll)
    if face <= top and failure == "step down":
        if die == "hit":
            take_hit(play, creature, face)
        else:
            step_down(play, creature, face, die)


@action(
    ACTIONS, 63, "morale", "Test morale", "{0} tests morale", TURN,
    Ask("creature", CREATURE, "Who?", check=_require_morale), threat.SITUATION, threat.ROLL,
    options_label="Morale, with options",
)  # fmt: skip
def morale(play: "StepPlay", creature: "StepCreature", situation: int, roll: str) -> None:
    test_morale(play, creature, situation, roll)


@action(
    ACTIONS, 64, "surrender", "Surrender", "{0} surrenders", TURN,
    Ask("creature", CREATURE, "Which foe?", check=_require_foe),
)  # fmt: skip
def surrender(play: "StepPlay", foe: "StepCreature") -> None:
    play.set(foe, "state", SURRENDERED)


@action(
    ACTIONS, 65, "harm", "Harm", "{0} is harmed", CREATURE_EDIT,
    checks.ACTOR,
    Ask("amount", NUMBER, "How many steps?", (1, 5), 1),
    WHICH_DIE,
    checks.others(checks.require_target),
)  # fmt: skip
def harm(
    play: "StepPlay", creature: "StepCreature", steps: int, die: str, others: "list[StepCreature]"
) -> None:
    """Step each one's die down so many times, with no roll and no help from a shield."""
    for victim in checks.distinct([creature] + others):
        own_die = die if die in play.table.dice_names(victim) else "hit"  # S13
        for _ in range(steps):
            if victim.state not in (DOWN, DEAD):
                step_down(play, victim, 0, own_die)
