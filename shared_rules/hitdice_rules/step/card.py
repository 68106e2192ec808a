"""A step game creature's card: the lines of text that describe the creature in full."""

from hitdice_rules.checks import is_fight_over
from hitdice_rules.step import equipment, threat
from hitdice_rules.step.rests import can_rest
from hitdice_rules.step.state import DIE_FIELDS, DOWN_TEXTS
from hitdice_rules.step.words import die_text, plan_text, range_text, signed
from hitdice_rules.table import DEAD, STATES, UP
from hitdice_rules.titles import condition_texts, follower_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature, StepTable


def _item_text(item: "equipment.Item", poisoned: bool = False) -> str:
    """Return an item's line on a card, such as "Crossbow +2, slow, poisoned"."""
    name, kind, modifier, tags = item
    text = name
    shows_modifier = modifier or kind in ("weapon", "attack")
    if shows_modifier and not name.startswith(signed(modifier)):  # avoid "+1 Sword +1"
        text += " " + signed(modifier)
    return ", ".join([text] + list(tags) + (["poisoned"] if poisoned else []))


def card(table: "StepTable", creature: "StepCreature") -> list[str]:
    """Return the lines of the creature's card, each short enough for a board's display."""
    lines = []
    for die in table.dice_names(creature):
        current, original = [getattr(creature, field) for field in DIE_FIELDS[die]]
        lines.append("%s%s Die %s of d%d" % (die[0].upper(), die[1:], die_text(current), original))
    if creature.state != UP or creature.absent:
        state = STATES[creature.state] if creature.state != UP else "absent"
        state = DOWN_TEXTS.get(creature.fate, state)
        # "Is dead", but "Has fled" and "Has surrendered".
        lines.append("Is " + state if creature.state <= DEAD else "Has " + state)
    lines += ["Is " + condition for condition in condition_texts(creature)]
    top = threat.top_of_range(threat.armour_parts(creature))
    lines.append("Threat Range " + range_text(top))
    if creature.plan:
        # A creature's `order` in the round is 0 once its plan has been carried out.
        prefix = "Now: " if creature.order else "Last: "
        lines.append(prefix + plan_text(table, creature.plan))
    if creature.armour:
        lines.append("Own armour " + signed(creature.armour))
    for item in map(equipment.definition, creature.items):
        lines.append(_item_text(item, item.name in creature.poisoned))
    if equipment.PLAIN_ATTACK.name in creature.poisoned:
        lines.append(_item_text(equipment.PLAIN_ATTACK, True))
    lines += [trait[0].upper() + trait[1:] for trait in creature.traits]
    if not creature.side:  # a foe's purse is the DM's secret
        if creature.follower:
            lines.append(follower_text(creature))
        if creature.gold:
            lines.append("%d gold" % creature.gold)
    if can_rest(table, creature) and is_fight_over(table):
        lines.append("May take a short rest")
    if creature.player:
        lines.append("Played by " + creature.player)
    if creature.real_dice:
        lines.append("Rolls real dice")
    return lines
