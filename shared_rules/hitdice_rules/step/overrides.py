"""The step game's actions with which the DM sets any number or state by hand.

Codes such as S8 are the numbered rules in docs/rules.md.
"""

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
from hitdice_rules.common import RELATIVE_AMOUNT
from hitdice_rules.step import threat
from hitdice_rules.step.state import DOWN_TEXTS, SIZES, SPENT
from hitdice_rules.table import DOWN, STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.action import Answers
    from hitdice_rules.step.state import Field, StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []
# From the field for a die's current size to the field for its original size, and the reverse.
_ORIGINAL: "dict[Field, Field]" = {"die": "size", "skill": "skill_size", "will": "will_size"}
_CURRENT = {original: current for current, original in _ORIGINAL.items()}


def _fields(table: "StepTable", answers: "Sequence[StepCreature]") -> list[str]:
    """Return the names of the values that the DM can set on the chosen creature."""
    creature = answers[0]
    fields = ["die", "size", "state"]
    if creature.state == DOWN:
        fields.append("fate")
    fields.append("armour")
    if len(table.dice_names(creature)) > 1:
        fields += ["skill", "skill_size", "will", "will_size"]
    if not creature.side:
        fields.append("may_rest")
    fields.append("gold")
    return fields


def _value_ask(table: "StepTable", answers: "Answers") -> Ask:
    """Return the ask for the chosen field's new value. Its default is the current value."""
    creature, field = answers
    prompt = "Set %s to?" % field.replace("_", " ")
    if field == "armour":
        return Ask(field, NUMBER, prompt, threat.SITUATION.values, creature.armour, form="%+d")
    if field == "gold":
        return Ask(field, NUMBER, prompt, (0, 100000000), creature.gold)
    if field == "state":
        return Ask(field, WORD, prompt, STATES, STATES[creature.state])
    if field == "fate":
        return Ask(field, WORD, prompt, sorted(DOWN_TEXTS.values()), DOWN_TEXTS[creature.fate])
    if field == "may_rest":
        return Ask(field, WORD, prompt, YES_NO, YES_NO[creature.harmed])
    sizes = (SPENT,) + SIZES if field in ("skill", "will") else SIZES
    return Ask(field, WORD, prompt, sizes, getattr(creature, field), form="d%d")


@action(
    ACTIONS, 110, "set", "Set by hand", "By hand: {0}'s {1} = {2}", CREATURE_EDIT,
    checks.ANYONE,
    Ask("field", WORD, "Set what?", _fields),
    Ask("value", NUMBER, "", adapt=_value_ask),
    RELATIVE_AMOUNT,
)  # fmt: skip
def set_by_hand(
    play: "StepPlay", creature: "StepCreature", field: "Any", value: "Any", _: object
) -> None:
    """Set one of a creature's values, along with whatever follows from the new value.

    `field` is a name from `_fields`. The last argument is the answer to CHANGE, which only the
    laptop uses.
    """
    from hitdice_rules import holdings

    if field == "state":
        play.set(creature, "state", STATES.index(value))
        play.set(creature, "fate", (creature.fate or "hour") if value == "down" else "")
    elif field == "fate":
        play.set(creature, "fate", [key for key in DOWN_TEXTS if DOWN_TEXTS[key] == value][0])
    elif field == "gold":
        holdings.transfer(play, holdings.OUTSIDE, creature, value - creature.gold)
    elif field == "may_rest":
        play.set(creature, "harmed", YES_NO.index(value))
    else:
        if field in _CURRENT:
            # An original size is being set. An unharmed die follows it, and no die may exceed it.
            current = getattr(creature, _CURRENT[field])
            unharmed = current == getattr(creature, field) and creature.state != DOWN
            play.set(creature, _CURRENT[field], value if unharmed else min(current, value))
        elif field in _ORIGINAL and value > getattr(creature, _ORIGINAL[field]):
            # A die that is set above its original size gets that as its new original size (S8).
            play.set(creature, _ORIGINAL[field], value)
        play.set(creature, field, value)


@action(
    ACTIONS, 111, "table", "Set day or round", "By hand: {0} = {1}", TABLE_EDIT,
    Ask("field", WORD, "Set what?", ("round", "day")),
    Ask(
        "value", NUMBER, "Set it to?", (1, 1000000),
        lambda table, answers: getattr(table, answers[0]),
    ),
    RELATIVE_AMOUNT,
)  # fmt: skip
def set_table(play: "StepPlay", field: "Field", value: int, _: object) -> None:
    play.set(play.table, field, value)
