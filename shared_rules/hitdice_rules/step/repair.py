"""Repairs a step game round that a lost or damaged record has left inconsistent."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.record import Changes
    from hitdice_rules.step.state import StepTable


def repair(table: "StepTable") -> "Changes":
    """Return the changes that cancel inconsistent declarations.

    A creature's `order` is its place among the round's declarations. It is reset to 0 if the
    creature has no plan, or if an earlier creature has the same place.
    """
    changes: Changes = []
    orders_seen = []
    for slot, creature in enumerate(table.creatures):
        order = creature.order
        if order and (order in orders_seen or not creature.plan):
            changes += (slot, creature.FIELDS.index("order"), order, 0)  # slot, field, old, new
        else:
            orders_seen.append(order)
    return changes
