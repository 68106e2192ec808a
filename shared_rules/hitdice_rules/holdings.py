"""Where gold and items are, and the one function that moves them (C3, C6).

A place is a creature, FLOOR, HAUL, OUTSIDE or LOST. A creature that is not at the table can hold
things while they are on their way, or stand for what a room remembers.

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
FLOOR = "treasure"  # where the party is
HAUL = "haul"  # what the party carries between them. Only the pool game keeps gold there.
_ITEM_FIELDS = {FLOOR: "floor", HAUL: "pack"}  # the fields that hold their items
OUTSIDE: None = None  # the action's title says what enters or leaves play, as in `set` or `drop`
LOST = "lost"  # it leaves play as a side effect, so the record lists it

MAX_LOOSE_ITEMS = 16  # items on the floor, or in the party's pack


def transfer(
    play: "Play",
    source: "Place",
    target: "Place | list[Any]",
    gold: "Exact" = 0,
    items: "Sequence[StoredItem]" = (),
) -> None:
    """Take from one place and add to another. A list of creatures as `target` each get `gold`."""
    if target == HAUL and items:
        space = MAX_LOOSE_ITEMS - len(play.table.pack)
        transfer(play, source, FLOOR, 0, items[space:])
        items = items[:space]
    elif target == FLOOR:  # it holds only whole coins
        space = MAX_LOOSE_ITEMS - len(play.table.floor)
        transfer(play, source, LOST, exact.subtract(gold, exact.whole(gold)), items[space:])
        gold, items = exact.whole(gold), items[:space]
    if gold:
        top, bottom = exact.parts(gold)
        receivers = len(target) if isinstance(target, list) else 1
        _add_gold(play, source, exact.ratio(-top * receivers, bottom))
        _add_gold(play, target, gold)
    if items:
        _take_items(play, source, items)
        _add_items(play, target, items)


def _add_gold(play: "Play", place: "Place | list[Creature]", gold: "Exact") -> None:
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
    left = getattr(owner, field)[:]
    for item in items:
        left.remove(item)
        if owner in play.table.creatures:
            play.table.game.item_gone(play, owner, item_name(item))
    _store(play, owner, field, left)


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
    if owner is play.table or owner in play.table.creatures:
        play.set_unchecked(owner, field, value)
    else:
        setattr(owner, field, value)


def discard(play: "Play", creature: Creature, name: str) -> None:
    """An item that is dropped for good, used up or destroyed."""
    transfer(play, creature, OUTSIDE, 0, first_named(creature.items, name))


def first_named(items: "list[StoredItem]", name: str) -> "list[StoredItem]":
    """The first item with this name, in a list of its own."""
    return [item for item in items if item_name(item) == name][:1]


def loot(play: "Play", target: "Place", gold: int) -> None:
    """The gold on the floor is taken first. Any more is new, since the DM has named the amount."""
    there = min(gold, play.table.treasure)
    found = Creature()
    transfer(play, FLOOR, found, there)
    transfer(play, OUTSIDE, found, gold - there)
    transfer(play, found, target, gold)


def remove(play: "Play", creatures: "list[Creature]") -> None:
    """Take creatures off the table. The beaten leave their things, and the others take theirs."""
    dropped = Creature()
    for creature in creatures:
        play.remove(creature)
        target = LOST if creature.state in (UP, FLED) else dropped
        if target is dropped and not creature.side:
            transfer(play, creature, HAUL, 0, creature.items)
        transfer(play, creature, target, creature.gold, play.table.game.dropped_items(creature))
    transfer(play, dropped, FLOOR, dropped.gold, dropped.items)
