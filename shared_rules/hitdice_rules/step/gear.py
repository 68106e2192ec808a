"""The step game's actions to gain, drop, poison, silver and wield items.

Codes such as S3 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import checks
from hitdice_rules.action import CREATURE_EDIT, ITEM, TURN, Action, Ask, action
from hitdice_rules.possessions import choice_among, creature_with, item_names
from hitdice_rules.refusal import Refused
from hitdice_rules.step import equipment, item_checks
from hitdice_rules.step.item_checks import KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature, StepPlay
    from hitdice_rules.table import StoredItem

ACTIONS: list[Action] = []


def _creature_with(what: str, *kinds: str) -> Ask:
    """Return an ask for a creature with an item of these kinds. A refusal calls the item `what`."""
    return creature_with(
        what, lambda creature: equipment.carried(creature, *kinds), "Equip one first."
    )


@action(
    ACTIONS, 90, "equip", "Equip", "{0} takes {1}", CREATURE_EDIT,
    checks.ANYONE,
    Ask(
        "item", ITEM, "Which item?",
        check=lambda _, item, answers: item_checks.with_item(answers[0].items, item),
    ),
)  # fmt: skip
def equip(play: "StepPlay", creature: "StepCreature", item: "StoredItem") -> None:
    from hitdice_rules import holdings

    holdings.transfer(play, holdings.OUTSIDE, creature, 0, [item])


@action(
    ACTIONS, 91, "drop", "Drop item", "{0} drops {1}", CREATURE_EDIT,
    _creature_with("item", *KINDS),
    choice_among("item", "Drop what?", item_names),
)  # fmt: skip
def drop(play: "StepPlay", creature: "StepCreature", name: str) -> None:
    from hitdice_rules import holdings

    holdings.discard(play, creature, name)


def _weapon_names(creature: "StepCreature") -> list[str]:
    return equipment.names_of(equipment.weapons(creature))


@action(
    ACTIONS, 92, "poison", "Apply poison", "{0} poisons {1}", TURN,
    _creature_with("Poison", "poison"), choice_among("with", "On which weapon?", _weapon_names),
)  # fmt: skip
def poison(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    """Use up the creature's first poison, which then adds to this weapon's next attack."""
    from hitdice_rules import holdings

    if weapon in creature.poisoned:
        raise Refused(weapon + " is already poisoned")
    dose = equipment.carried(creature, "poison")[0]
    holdings.discard(play, creature, dose.name)
    play.set(creature, "poisoned", creature.poisoned + [weapon])
    if dose.modifier != equipment.POISON_MODIFIER:
        play.set(creature, "doses", creature.doses + [[weapon, dose.modifier]])


# Asks for a creature that has a weapon, and for one of its weapons. The last of `_weapon_names` is
# the plain attack, which is not an item.
ARMED = _creature_with("weapon", "weapon", "attack")
OWN_WEAPON = choice_among("item", "Which weapon?", lambda creature: _weapon_names(creature)[:-1])


@action(ACTIONS, 93, "silver", "Silver on/off", "{0}'s {1}", CREATURE_EDIT, ARMED, OWN_WEAPON)
def silver(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    """Mark a weapon as silver, or remove the mark if it has one."""
    name, kind, modifier, tags = equipment.weapon_named(creature, weapon)
    was_silver = "silver" in tags
    tags = [tag for tag in tags if tag != "silver"]
    if not was_silver:
        tags.append("silver")
    marked = item_checks.checked_item([name, kind, modifier, tags])
    items = [marked if equipment.definition(item).name == name else item for item in creature.items]
    play.set_unchecked(creature, "items", items)  # the same items, so nothing is transferred


@action(ACTIONS, 94, "wield", "Default weapon", "{0} wields {1}", CREATURE_EDIT, ARMED, OWN_WEAPON)
def wield(play: "StepPlay", creature: "StepCreature", weapon: str) -> None:
    """Make a weapon the default, by moving it to the front of the creature's items (S3)."""
    from hitdice_rules import holdings

    wielded = holdings.first_named(creature.items, weapon)
    items = wielded + equipment.without_item(creature.items, weapon)
    play.set_unchecked(creature, "items", items)  # the same items, so nothing is transferred
