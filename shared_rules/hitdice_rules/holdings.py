"""The places that hold gold and items, and `transfer`, the only function that moves them.

A place is a creature, FLOOR, HAUL, OUTSIDE or LOST. A Creature that is not at the table can serve
as a temporary holder, or hold what a room remembers. See rules C3 and C6 in docs/rules.md.

Rules import this module inside their functions, so that a board's menus do not load it.
"""

from hitdice_rules import exact
from hitdice_rules.names import item_name
from hitdice_rules.play import LOST_GOLD, LOST_ITEMS
from hitdice_rules.table import FLED, UP, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.exact import Exact
    from hitdice_rules.play import Play
    from hitdice_rules.record import Value
    from hitdice_rules.table import Row, StoredItem

    Place = Creature | str | None

# The table's two places, each named for the field that holds its gold.
FLOOR = "treasure"  # the floor of the place where the party is
HAUL = "haul"  # what the party carries between them. Only the pool game keeps gold there.
_ITEM_FIELDS = {FLOOR: "floor", HAUL: "pack"}  # the fields that hold their items
# Two places that are out of play.
OUTSIDE: None = None  # for what the action's title says enters or leaves play, as `drop`'s does
LOST = "lost"  # for what leaves play as a side effect, which the record then lists

MAX_LOOSE_ITEMS = 16  # items on the floor, or in the party's pack


def transfer(
    play: "Play",
    source: "Place",
    target: "Place | list[Any]",
    gold: "Exact" = 0,
    items: "Sequence[StoredItem]" = (),
) -> None:
    """Move gold and items from `source` to `target`.

    If `target` is a list of creatures, each of them receives `gold`. Items that do not fit in the
    party's pack go to the floor, and those that do not fit on the floor are lost.
    """
    if target == HAUL and items:
        space = MAX_LOOSE_ITEMS - len(play.table.pack)
        transfer(play, source, FLOOR, 0, items[space:])
        items = items[:space]
    elif target == FLOOR:  # the floor holds only whole coins, so any fraction is lost
        space = MAX_LOOSE_ITEMS - len(play.table.floor)
        transfer(play, source, LOST, exact.subtract(gold, exact.whole(gold)), items[space:])
        gold = exact.whole(gold)
        items = items[:space]
    if gold:
        top, bottom = exact.parts(gold)
        receivers = len(target) if isinstance(target, list) else 1
        _add_gold(play, source, exact.ratio(-top * receivers, bottom))
        _add_gold(play, target, gold)
    if items:
        _take_items(play, source, items)
        _add_items(play, target, items)


def _add_gold(play: "Play", place: "Place | list[Creature]", gold: "Exact") -> None:
    """Add gold to a place. A negative amount takes gold away."""
    if place == LOST:
        play.note_lost(LOST_GOLD, gold)
    elif isinstance(place, list):
        play.add_to_each(place, "gold", gold)
    elif place is not OUTSIDE:
        owner, field = (play.table, place) if isinstance(place, str) else (place, "gold")
        _store(play, owner, field, exact.add(getattr(owner, field), gold))


def _take_items(play: "Play", place: "Place", items: "Sequence[StoredItem]") -> None:
    if place is OUTSIDE:
        return
    owner, field = (play.table, _ITEM_FIELDS[place]) if isinstance(place, str) else (place, "items")
    remaining = getattr(owner, field)[:]
    for item in items:
        remaining.remove(item)
        if owner in play.table.creatures:
            play.table.game.item_gone(play, owner, item_name(item))
    _store(play, owner, field, remaining)


def _add_items(play: "Play", place: "Any", items: "Sequence[StoredItem]") -> None:
    table = play.table
    if place == LOST:
        play.note_lost(LOST_ITEMS, [item_name(item) for item in items])
    elif isinstance(place, str):
        play.set_unchecked(
            table, _ITEM_FIELDS[place], getattr(table, _ITEM_FIELDS[place]) + list(items)
        )
    elif place in table.creatures:
        carried = place.items
        for item in items:
            carried = table.game.with_item(carried, item)
        play.set_unchecked(place, "items", carried)
    elif place is not OUTSIDE:
        place.items = place.items + list(items)


def _store(play: "Play", owner: "Row", field: str, value: "Value") -> None:
    """Set a field. The change is recorded unless the owner is a creature away from the table."""
    if owner is play.table or owner in play.table.creatures:
        play.set_unchecked(owner, field, value)
    else:
        setattr(owner, field, value)


def discard(play: "Play", creature: Creature, name: str) -> None:
    """Take a creature's item out of play, because it was dropped for good, used up or destroyed."""
    transfer(play, creature, OUTSIDE, 0, first_named(creature.items, name))


def first_named(items: "list[StoredItem]", name: str) -> "list[StoredItem]":
    """Return a list of just the first item with this name, or an empty list if there is none."""
    return [item for item in items if item_name(item) == name][:1]


def loot(play: "Play", target: "Place", gold: int) -> None:
    """Move `gold` from the floor to `target`.

    If the DM named more than is there, the rest is new.
    """
    from_floor = min(gold, play.table.treasure)
    holder = Creature()
    transfer(play, FLOOR, holder, from_floor)
    transfer(play, OUTSIDE, holder, gold - from_floor)
    transfer(play, holder, target, gold)


def remove(play: "Play", creatures: "list[Creature]") -> None:
    """Take creatures off the table, and deal with their gold and items.

    A creature that is up or has fled takes its things out of play. Any other leaves them on the
    floor, except that a party member's items go into the party's pack.
    """
    dropped = Creature()
    for creature in creatures:
        play.remove(creature)
        target = LOST if creature.state in (UP, FLED) else dropped
        if target is dropped and not creature.side:
            transfer(play, creature, HAUL, 0, creature.items)
        transfer(play, creature, target, creature.gold, play.table.game.dropped_items(creature))
    transfer(play, dropped, FLOOR, dropped.gold, dropped.items)
