"""Items, poison and silver."""

from hitdice_rules import roster
from hitdice_rules.action import CARE, ITEM, TURN, Action, Ask, action
from hitdice_rules.refusal import Refused
from hitdice_rules.step import armoury, outfitting
from hitdice_rules.step.outfitting import KINDS
from hitdice_rules.things import carried, having, one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature, StepPlay

ACTIONS: list[Action] = []


def _having(what: str, *kinds: str) -> Ask:
    return having(what, lambda creature: armoury.carried(creature, *kinds), "Equip one first.")


@action(
    ACTIONS, 90, "equip", "Equip", "{0} takes {1}", CARE,
    roster.ANYONE,
    Ask(
        "item", ITEM, "Which item?",
        check=lambda _, item, earlier: outfitting.with_item(earlier[0].items, item),
    ),
)  # fmt: skip
def equip(play: "StepPlay", creature: "StepCreature", item: "Any") -> None:
    from hitdice_rules import holdings

    holdings.transfer(play, holdings.OUTSIDE, creature, 0, [item])


@action(
    ACTIONS, 91, "drop", "Drop item", "{0} drops {1}", CARE,
    _having("item", *KINDS),
    one_of("item", "Drop what?", carried),
)  # fmt: skip
def drop(play: "StepPlay", creature: "StepCreature", name: str) -> None:
    from hitdice_rules import holdings

    holdings.discard(play, creature, name)


def _weapon_names(creature: "StepCreature") -> list[str]:
    return armoury.names_of(armoury.weapons(creature))


@action(
    ACTIONS, 92, "poison", "Apply poison", "{0} poisons {1}", TURN,
    _having("Poison", "poison"), one_of("with", "On which weapon?", _weapon_names),
)  # fmt: skip
def poison(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    from hitdice_rules import holdings

    if weapon in creature.poisoned:
        raise Refused(weapon + " is already poisoned")
    dose = armoury.carried(creature, "poison")[0]
    holdings.discard(play, creature, dose.name)
    play.set(creature, "poisoned", creature.poisoned + [weapon])
    if dose.modifier != armoury.POISON:
        play.set(creature, "doses", creature.doses + [[weapon, dose.modifier]])


ARMED = _having("weapon", "weapon", "attack")
OWN_WEAPON = one_of("item", "Which weapon?", lambda creature: _weapon_names(creature)[:-1])


@action(ACTIONS, 93, "silver", "Silver on/off", "{0}'s {1}", CARE, ARMED, OWN_WEAPON)
def silver(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    """Mark a weapon silver, or take the mark off."""
    name, kind, modifier, tags = armoury.weapon_named(creature, weapon)
    tags = [tag for tag in tags if tag != "silver"] + ([] if "silver" in tags else ["silver"])
    marked = outfitting.checked([name, kind, modifier, tags])
    items = [marked if armoury.definition(item).name == name else item for item in creature.items]
    play.store(creature, "items", items)  # the same items, so nothing is transferred


@action(ACTIONS, 94, "wield", "Default weapon", "{0} wields {1}", CARE, ARMED, OWN_WEAPON)
def wield(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    """S3. The first weapon listed is the default."""
    from hitdice_rules import holdings

    items = holdings.named(creature.items, weapon) + armoury.without(creature.items, weapon)
    play.store(creature, "items", items)  # the same items, so nothing is transferred
