"""The DM's last word: any number or state, set by hand."""

from hitdice_rules import checks
from hitdice_rules.action import (
    CREATURE_EDIT,
    NUMBER,
    TABLE_EDIT,
    WORD,
    YES_NO,
    Action,
    Ask,
    action,
)
from hitdice_rules.common import CHANGE
from hitdice_rules.step import threat
from hitdice_rules.step.state import FATES, SIZES, SPENT
from hitdice_rules.table import DOWN, STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.action import Answers
    from hitdice_rules.step.state import Field, StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []
_ORIGINAL: "dict[Field, Field]" = {"die": "size", "skill": "skill_size", "will": "will_size"}
_CURRENT = {original: now for now, original in _ORIGINAL.items()}


def _fields(table: "StepTable", earlier: "Sequence[StepCreature]") -> list[str]:
    creature = earlier[0]
    fields = ["die", "size", "state"] + (["fate"] if creature.state == DOWN else []) + ["armour"]
    if len(table.dice_names(creature)) > 1:
        fields += ["skill", "skill_size", "will", "will_size"]
    return fields + ([] if creature.side else ["may_rest"]) + ["gold"]


def _value_ask(table: "StepTable", earlier: "Answers") -> Ask:
    creature, field = earlier
    prompt = "Set %s to?" % field.replace("_", " ")
    if field == "armour":
        return Ask(field, NUMBER, prompt, threat.SITUATION.values, creature.armour, form="%+d")
    if field == "gold":
        return Ask(field, NUMBER, prompt, (0, 100000000), creature.gold)
    if field == "state":
        return Ask(field, WORD, prompt, STATES, STATES[creature.state])
    if field == "fate":
        return Ask(field, WORD, prompt, sorted(FATES.values()), FATES[creature.fate])
    if field == "may_rest":
        return Ask(field, WORD, prompt, YES_NO, YES_NO[creature.harmed])
    sizes = (SPENT,) + SIZES if field in ("skill", "will") else SIZES
    return Ask(field, WORD, prompt, sizes, getattr(creature, field), form="d%d")


@action(
    ACTIONS, 110, "set", "Set by hand", "By hand: {0}'s {1} = {2}", CREATURE_EDIT,
    checks.ANYONE,
    Ask("field", WORD, "Set what?", _fields),
    Ask("value", NUMBER, "", adapt=_value_ask),
    CHANGE,
)  # fmt: skip
def set_by_hand(
    play: "StepPlay", creature: "StepCreature", field: "Any", value: "Any", _: object
) -> None:
    from hitdice_rules import holdings

    if field == "state":
        play.set(creature, "state", STATES.index(value))
        play.set(creature, "fate", (creature.fate or "hour") if value == "down" else "")
    elif field == "fate":
        play.set(creature, "fate", [key for key in FATES if FATES[key] == value][0])
    elif field == "gold":
        holdings.transfer(play, holdings.OUTSIDE, creature, value - creature.gold)
    elif field == "may_rest":
        play.set(creature, "harmed", YES_NO.index(value))
    else:
        if field in _CURRENT:
            now = getattr(creature, _CURRENT[field])
            unharmed = now == getattr(creature, field) and creature.state != DOWN
            play.set(creature, _CURRENT[field], value if unharmed else min(now, value))
        elif field in _ORIGINAL and value > getattr(creature, _ORIGINAL[field]):
            play.set(creature, _ORIGINAL[field], value)
        play.set(creature, field, value)


@action(
    ACTIONS, 111, "table", "Set day or round", "By hand: {0} = {1}", TABLE_EDIT,
    Ask("field", WORD, "Set what?", ("round", "day")),
    Ask(
        "value", NUMBER, "Set it to?", (1, 1000000),
        lambda table, earlier: getattr(table, earlier[0]),
    ),
    CHANGE,
)  # fmt: skip
def set_table(play: "StepPlay", field: "Field", value: int, _: object) -> None:
    play.set(play.table, field, value)
