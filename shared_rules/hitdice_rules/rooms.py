"""Rolling a room's amounts, and remembering what is left in it while the party is away.

See rules C1 and C3 in docs/rules.md.

The table holds each remembered room as JSON, which takes a tenth of the RAM that its creatures
would: [number, gold, day, {"items": […]}, {"waiting": […]}, group, …], without either dict if it
is empty. They are two dicts because MicroPython would write the keys of one in another order. A
group is a run of identical foes: their kind, [field index, value, …] for the fields that differ
from a new foe's, and then each foe's name, or just its number if it is named for its kind.
"""

import json
from collections import namedtuple

from hitdice_rules import const, seating
from hitdice_rules.common import MAX_GOLD, roll_and_sum
from hitdice_rules.holdings import FLOOR, LOST, transfer
from hitdice_rules.names import fold
from hitdice_rules.play import LOST_DETAIL, LOST_FOES
from hitdice_rules.record import dump
from hitdice_rules.refusal import Refused, require_integer, require_list
from hitdice_rules.table import FOE, MAX_FOES, ROOMS, SECRET, Creature
from hitdice_rules.titles import name_of_group

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NamedTuple

    from hitdice_rules.exact import Exact
    from hitdice_rules.play import Play
    from hitdice_rules.record import Value
    from hitdice_rules.table import Group, StoredItem, Table

    Amount = int | list[int] | tuple[int, ...]  # see `roll_amount`

    class RoomEntry(NamedTuple):
        """What the table remembers of a room."""

        number: int
        gold: Exact
        day: int  # when the party left it
        items: list[StoredItem]
        waiting: list[Group]
        groups: list[list[Any]]  # of foes that stood

else:  # MicroPython has no NamedTuple
    RoomEntry = namedtuple("RoomEntry", "number gold day items waiting groups")

# Limits that keep remembered rooms within a board's RAM: for one room, and for all of them.
_MAX_ROOM_BYTES = const(1500)
_MAX_TOTAL_BYTES = const(6000)


class Holder(Creature):
    """Holds a room's gold and items for `transfer`, and its waiting creatures. It is not seated."""

    waiting: "list[Group]" = []


def roll_amount(play: "Play", value: "Amount", secret: bool = False) -> int:
    """Check and return an amount, rolling it if it is not a plain number.

    A roll is [count, sides] or [count, sides, times, plus]. Pass `secret` for gold, so that only
    the DM sees the roll.
    """
    if isinstance(value, (list, tuple)):
        times, plus = require_list(value[2:] or (1, 0), "roll", 2)
        require_integer(times, 1, MAX_GOLD, "multiplier")
        require_integer(plus, -MAX_GOLD, MAX_GOLD, "modifier")
        value = max(0, roll_and_sum(play, value[:2]) * times + plus)
        if secret:
            play.rolls[-1][0] = SECRET  # replace the roller of the roll that was just made
    require_integer(value, 0, MAX_GOLD, "treasure" if secret else "amount")
    return value


def read_entry(line: bytes) -> RoomEntry:
    """Parse one line of `table.remembered`."""
    number, gold, day, *groups = json.loads(line)
    parts = {}
    while groups and isinstance(groups[0], dict):
        parts.update(groups.pop(0))
    return RoomEntry(number, gold, day, parts.get("items", []), parts.get("waiting", []), groups)


def find(table: "Table", room: int) -> int:
    """Return the room's index in `table.remembered`, or -1."""
    start = b"[%d," % room
    for index, line in enumerate(table.remembered):
        if line.startswith(start):
            return index
    return -1


def _new_foe(table: "Table", kind: str) -> "Creature":
    """Return an unharmed foe of this kind.

    A stored group lists only how its foes differ from it.
    """
    try:
        foe = table.game.sample_foe(kind)
    except Refused:  # it is not in the bestiary
        foe = table.game.creature()
    foe.side, foe.kind = FOE, kind
    return foe


def contents(table: "Table", room: int) -> "tuple[Holder, list[Creature]]":
    """Return a Holder of what a remembered room has, and the room's foes.

    The foes are healed if a night has passed since the party left.
    """
    index = find(table, room)
    things = Holder()
    foes = []
    if index < 0:
        return things, []
    entry = read_entry(table.remembered[index])
    things.gold, things.items, things.waiting = entry.gold, entry.items, entry.waiting
    for kind, pairs, *names in entry.groups:
        template = _new_foe(table, kind)
        for offset in range(0, len(pairs), 2):
            template.set_checked(template.FIELDS[pairs[offset]], pairs[offset + 1])
        table.game.reset_for_fight(template, healed=table.day > entry.day)
        foes += [table.creature_from_row(["", name] + template.row()[2:]) for name in names]
    return things, foes


def _take_out(play: "Play", room: int) -> "tuple[Holder, list[Creature]]":
    """Remove a room from `table.remembered`, and return its `contents`."""
    table = play.table
    found = contents(table, room)
    index = find(table, room)
    if index >= 0:
        play.apply([ROOMS, index, json.loads(table.remembered[index]), 0])
    return found


def forget(play: "Play", room: int) -> None:
    """Forget a room, and take all that it has out of play."""
    things, foes = _take_out(play, room)
    for foe in foes:
        _drop_foe(play, foe, things)
    lose_waiting(play, things.waiting)
    transfer(play, things, LOST, things.gold, things.items)


def lose_waiting(play: "Play", groups: "list[Group]") -> None:
    """Note that these groups of waiting creatures leave play."""
    for group in groups:
        play.note_lost(LOST_FOES, [name_of_group(group)])


def _drop_foe(play: "Play", foe: "Creature", things: Holder) -> None:
    """Note that a remembered foe is lost, and move its gold and items to `things`."""
    play.note_lost(LOST_FOES, [foe.name])
    transfer(play, foe, things, foe.gold, play.table.game.dropped_items(foe))


def recall(play: "Play", room: int) -> None:
    """Move a remembered room's creatures to the table, and its gold and items to the floor."""
    table = play.table
    things, foes = _take_out(play, room)
    transfer(play, things, FLOOR, things.gold, things.items)
    play.set(table, "waiting", things.waiting)
    if foes:
        seating.make_foe_seats(play, len(foes))
    for foe in foes:
        if fold(foe.name) in [fold(creature.name) for creature in table.creatures]:
            foe.name = seating.unused_name(table, foe.name)
        play.add(**foe.__dict__)


def remember(play: "Play", foes: "list[Creature]") -> None:
    """Store the floor's gold and items, the waiting creatures and these foes with the current room.

    The foes must have left the table already. If the remembered rooms then take too much space, the
    oldest are shortened or forgotten.
    """
    table = play.table
    things, stored_foes = _take_out(play, table.room)
    transfer(play, FLOOR, things, table.treasure, table.floor)
    things.waiting = things.waiting + table.waiting
    for foe in foes:
        table.game.reset_for_fight(foe, healed=False)
    _store(play, len(table.remembered), table.room, things, stored_foes + foes, _MAX_ROOM_BYTES)
    while True:
        lines = table.remembered
        excess = sum(map(len, lines)) - _MAX_TOTAL_BYTES
        if excess <= 0:
            return
        # Shorten the oldest room with more than gold, whose line ends with a list or a dict. If
        # every room holds only gold, forget the oldest.
        detailed = [index for index, line in enumerate(lines) if line[-2:] in (b"]]", b"}]")]
        index = detailed[0] if detailed else 0
        room = read_entry(lines[index]).number
        if detailed:
            things, foes = _take_out(play, room)
            _store(play, index, room, things, foes, len(lines[index]) - excess)
        else:
            play.note_lost(LOST_DETAIL, [room])
            forget(play, room)


def _store(
    play: "Play", index: int, room: int, things: Holder, foes: "list[Creature]", limit: int
) -> None:
    """Insert a room at `index` in `table.remembered`, in at most `limit` bytes.

    To make it fit, first heal its foes and pool their gold, then drop foes, items and last waiting
    creatures.
    """
    table = play.table
    entry = _stored_entry(table, room, things, foes)
    if len(foes) > MAX_FOES or len(dump(entry)) > limit:
        play.note_lost(LOST_DETAIL, [room])
        for foe in foes:  # make them identical, so that they are stored as one group
            table.game.reset_for_fight(foe, healed=True)
            transfer(play, foe, things, foe.gold)
        while True:
            entry = _stored_entry(table, room, things, foes)
            if len(foes) > MAX_FOES or (foes and len(dump(entry)) > limit):
                _drop_foe(play, foes.pop(), things)
            elif things.items and len(dump(entry)) > limit:
                transfer(play, things, LOST, 0, things.items[-1:])
            elif things.waiting and len(dump(entry)) > limit:
                lose_waiting(play, things.waiting[-1:])
                things.waiting = things.waiting[:-1]
            else:
                break
    if things.gold or things.items or things.waiting or foes:
        play.apply([ROOMS, index, 0, entry])


def _stored_entry(
    table: "Table", room: int, things: Holder, foes: "list[Creature]"
) -> "list[Value]":
    """Return a room in its stored form, which the module's docstring describes."""
    groups: list[Any] = []
    template = None
    for foe in foes:
        kind, name = foe.kind, foe.name
        pairs = []
        if not template or template.kind != kind:
            template = _new_foe(table, kind)
        for index, field in enumerate(foe.FIELDS):
            # Fields 0 and 1 are the id and the name.
            if index > 1 and getattr(foe, field) != getattr(template, field):
                pairs += [index, getattr(foe, field)]
        if not groups or groups[-1][:2] != [kind, pairs]:
            groups.append([kind, pairs])
        number = name[len(kind) + 1 :]
        # 0 stands for the bare kind, so a name such as "Goblin 0" must be stored as text.
        numbered = number.encode().isdigit() and name == "%s %d" % (kind, int(number) or 1)
        if name == kind:
            groups[-1].append(0)
        else:
            groups[-1].append(int(number) if numbered else name)
    items = [{"items": things.items}] if things.items else []
    waiting = [{"waiting": things.waiting}] if things.waiting else []
    return [room, things.gold, table.day] + items + waiting + groups
