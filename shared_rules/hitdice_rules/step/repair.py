"""What a lost record can leave wrong with a round."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.record import Changes
    from hitdice_rules.step.state import StepTable


def repair(table: "StepTable") -> "Changes":
    """Takes out of the round whoever has lost their plan, or shares a place in it."""
    changes: Changes = []
    places = []
    for slot, creature in enumerate(table.creatures):
        place = creature.order
        if place and (place in places or not creature.plan):
            changes += (slot, creature.FIELDS.index("order"), place, 0)
        else:
            places.append(place)
    return changes
