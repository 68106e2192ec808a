"""Items, poison, silver and conditions."""

from hitdice_rules import roster
from hitdice_rules.action import CARE, CREATURE, ITEM, NAME, TURN, WORD, Action, Ask, action
from hitdice_rules.refusal import Refused, Unfit
from hitdice_rules.step import armoury, outfitting
from hitdice_rules.step.harm import MOST_CONDITIONS, add_condition, wipe_poison
from hitdice_rules.step.outfitting import KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []


def _having(what: str, *kinds: str) -> Ask:
    def check(table: "StepTable", creature: "StepCreature", earlier: "list[Any]") -> None:
        if not (armoury.carried(creature, *kinds) if kinds else creature.conditions):
            raise Unfit("%s has no %s" % (creature.name, what), "Equip one first." if kinds else "")

    return Ask("creature", CREATURE, "Who?", check=check)


def _one_of(name: str, prompt: str, choices: "Any") -> Ask:
    def adapt(table: "StepTable", earlier: "list[Any]") -> Ask:
        words = choices(earlier[0])
        return Ask(name, WORD, prompt, words, words[0], optional=len(words) == 1)

    return Ask(name, WORD, prompt, adapt=adapt)


@action(
    ACTIONS, 90, "equip", "Equip", "{0} takes {1}", CARE,
    roster.ANYONE,
    Ask(
        "item", ITEM, "Which item?",
        check=lambda _, item, earlier: outfitting.with_item(earlier[0].items, item),
    ),
)  # fmt: skip
def equip(play: "StepPlay", creature: "StepCreature", item: "Any") -> None:
    play.set(creature, "items", outfitting.with_item(creature.items, item))


@action(
    ACTIONS, 91, "drop", "Drop item", "{0} drops {1}", CARE,
    _having("item", *KINDS),
    _one_of("item", "Drop what?", lambda c: armoury.names_of(armoury.carried(c, *KINDS))),
)  # fmt: skip
def drop(play: "StepPlay", creature: "StepCreature", name: str) -> None:
    play.set(creature, "items", armoury.without(creature.items, name))
    wipe_poison(play, creature, name)


def _weapon_names(creature: "StepCreature") -> list[str]:
    return armoury.names_of(armoury.weapons(creature))


@action(
    ACTIONS, 92, "poison", "Apply poison", "{0} poisons {1}", TURN,
    _having("Poison", "poison"), _one_of("with", "On which weapon?", _weapon_names),
)  # fmt: skip
def poison(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    if weapon in creature.poisoned:
        raise Refused(weapon + " is already poisoned")
    dose = armoury.carried(creature, "poison")[0]
    play.set(creature, "items", armoury.without(creature.items, dose.name))
    play.set(creature, "poisoned", creature.poisoned + [weapon])
    if dose.modifier != armoury.POISON:
        play.set(creature, "doses", creature.doses + [[weapon, dose.modifier]])


ARMED = _having("weapon", "weapon", "attack")
OWN_WEAPON = _one_of("item", "Which weapon?", lambda creature: _weapon_names(creature)[:-1])


@action(ACTIONS, 93, "silver", "Silver on/off", "{0}'s {1}", CARE, ARMED, OWN_WEAPON)
def silver(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    """Mark a weapon silver, or take the mark off."""
    name, kind, modifier, tags = armoury.weapon_named(creature, weapon)
    tags = [tag for tag in tags if tag != "silver"] + ([] if "silver" in tags else ["silver"])
    marked = outfitting.checked([name, kind, modifier, tags])
    items = [marked if armoury.definition(item).name == name else item for item in creature.items]
    play.set(creature, "items", items)


@action(ACTIONS, 94, "wield", "Default weapon", "{0} wields {1}", CARE, ARMED, OWN_WEAPON)
def wield(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    """S3. The first weapon listed is the default."""
    first = [item for item in creature.items if armoury.definition(item).name == weapon][:1]
    play.set(creature, "items", first + armoury.without(creature.items, weapon))


@action(
    ACTIONS, 95, "condition", "Add condition", "{0} is {1}", CARE,
    roster.ANYONE,
    Ask("condition", NAME, "Condition?", ("tangled", "swallowed", "hidden", "prone", "blind")),
)  # fmt: skip
def condition(play: "StepPlay", creature: "StepCreature", name: str) -> None:
    if name in creature.conditions:
        raise Refused("%s is already %s" % (creature.name, name))
    if len(creature.conditions) >= MOST_CONDITIONS:
        raise Refused("The limit is %d conditions" % MOST_CONDITIONS, "Clear one first.")
    add_condition(play, creature, name)


@action(
    ACTIONS, 96, "clear", "Clear condition", "{0} is no longer {1}", TURN,
    _having("condition"), _one_of("condition", "Clear which?", lambda c: c.conditions),
)  # fmt: skip
def clear(play: "StepPlay", creature: "StepCreature", name: str) -> None:
    play.set(creature, "conditions", [other for other in creature.conditions if other != name])
