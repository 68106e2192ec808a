"""What is in a room: its rolled numbers, and all that it keeps while the party is away (C1, C3).

The table holds each remembered room as JSON, which takes a tenth of the RAM that its creatures
would: [number, gold, day, {"items": […]}, group, …], without the fourth part if it has no items.
A group is foes that are alike: their kind, [field, value, …] for what differs from a new one, and
each one's name, or its number if it is named for its kind.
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
from hitdice_rules.table import FOE, MAX_FOES, SECRET, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NamedTuple

    from hitdice_rules.exact import Exact
    from hitdice_rules.play import Play
    from hitdice_rules.record import Value
    from hitdice_rules.table import StoredItem, Table

    Amount = int | list[int] | tuple[int, ...]  # see `roll_amount`

    class RoomEntry(NamedTuple):
        """What the table remembers of a room."""

        number: int
        gold: Exact
        day: int  # when the party left it
        items: list[StoredItem]
        groups: list[list[Any]]  # of foes

else:  # MicroPython has no NamedTuple
    RoomEntry = namedtuple("RoomEntry", "number gold day items groups")

# In bytes, so that a board has room: for one, and for them all.
_MAX_ROOM_BYTES = const(1500)
_MAX_TOTAL_BYTES = const(6000)


def roll_amount(play: "Play", value: "Amount", secret: bool = False) -> int:
    """A number, or a roll of [dice, sides] or [dice, sides, times, plus]. Gold is `secret`."""
    if isinstance(value, (list, tuple)):
        times, plus = require_list(value[2:] or (1, 0), "roll", 2)
        require_integer(times, 1, MAX_GOLD, "multiplier")
        require_integer(plus, -MAX_GOLD, MAX_GOLD, "modifier")
        value = max(0, roll_and_sum(play, value[:2]) * times + plus)
        if secret:
            play.rolls[-1][0] = SECRET  # its roller
    require_integer(value, 0, MAX_GOLD, "treasure" if secret else "amount")
    return value


def read_entry(line: bytes) -> RoomEntry:
    """One of `table.remembered`."""
    number, gold, day, *groups = json.loads(line)
    items = groups.pop(0)["items"] if groups and isinstance(groups[0], dict) else []
    return RoomEntry(number, gold, day, items, groups)


def find(table: "Table", room: int) -> int:
    """The room's index in `table.remembered`, or -1."""
    start = b"[%d," % room
    for at, line in enumerate(table.remembered):
        if line.startswith(start):
            return at
    return -1


def _new_foe(table: "Table", kind: str) -> "Creature":
    try:
        foe = table.game.sample_foe(kind)
    except Refused:  # it is not in the bestiary
        foe = table.game.creature()
    foe.side, foe.kind = FOE, kind
    return foe


def contents(table: "Table", room: int) -> "tuple[Creature, list[Creature]]":
    """A holder of the gold and items that a room remembers, and its foes. A night heals those."""
    at, things, foes = find(table, room), Creature(), []
    if at < 0:
        return things, []
    entry = read_entry(table.remembered[at])
    things.gold, things.items = entry.gold, entry.items
    for kind, pairs, *names in entry.groups:
        like = _new_foe(table, kind)
        for at in range(0, len(pairs), 2):
            like.set_checked(like.FIELDS[pairs[at]], pairs[at + 1])
        table.game.reset_for_fight(like, table.day > entry.day)
        foes += [table.creature_from_row(["", name] + like.row()[2:]) for name in names]
    return things, foes


def _take_out(play: "Play", room: int) -> "tuple[Creature, list[Creature]]":
    """As `contents`, and the table no longer remembers the room."""
    table = play.table
    found, at = contents(table, room), find(table, room)
    if at >= 0:
        play.change_room(at, json.loads(table.remembered[at]), 0)
    return found


def forget(play: "Play", room: int) -> None:
    """Whatever the room remembers leaves play."""
    things, foes = _take_out(play, room)
    for foe in foes:
        _drop_foe(play, foe, things)
    transfer(play, things, LOST, things.gold, things.items)


def _drop_foe(play: "Play", foe: "Creature", things: "Creature") -> None:
    play.note_lost(LOST_FOES, [foe.name])
    transfer(play, foe, things, foe.gold, play.table.game.dropped_items(foe))


def recall(play: "Play", room: int) -> None:
    """Put back on the table what the room remembers."""
    table = play.table
    things, foes = _take_out(play, room)
    transfer(play, things, FLOOR, things.gold, things.items)
    if foes:
        seating.make_foe_seats(play, len(foes))
    for foe in foes:
        if fold(foe.name) in [fold(one.name) for one in table.creatures]:
            foe.name = seating.unused_name(table, foe.name)
        play.add(**foe.__dict__)


def remember(play: "Play", foes: "list[Creature]") -> None:
    """Add these foes, which have left the table, and the floor to what the party's room holds."""
    table = play.table
    things, earlier = _take_out(play, table.room)
    transfer(play, FLOOR, things, table.treasure, table.floor)
    for foe in foes:
        table.game.reset_for_fight(foe, False)
    _store(play, len(table.remembered), table.room, things, earlier + foes, _MAX_ROOM_BYTES)
    while True:
        lines = table.remembered
        excess = sum(map(len, lines)) - _MAX_TOTAL_BYTES
        if excess <= 0:
            return
        # The oldest room with foes or items is shortened. If there is none, the oldest gold goes.
        detailed = [at for at, line in enumerate(lines) if line[-2:] in (b"]]", b"}]")]
        at = detailed[0] if detailed else 0
        room = read_entry(lines[at]).number
        if detailed:
            things, foes = _take_out(play, room)
            _store(play, at, room, things, foes, len(lines[at]) - excess)
        else:
            play.note_lost(LOST_DETAIL, [room])
            forget(play, room)


def _store(
    play: "Play", at: int, room: int, things: "Creature", foes: "list[Creature]", limit: int
) -> None:
    """Remember a room in `limit` bytes. Wounds and purses go first, then foes, and then items."""
    table = play.table
    entry = _stored_entry(table, room, things, foes)
    if foes[MAX_FOES:] or len(dump(entry)) > limit:
        play.note_lost(LOST_DETAIL, [room])
        for foe in foes:  # foes that are alike take the space of one
            table.game.reset_for_fight(foe, True)
            transfer(play, foe, things, foe.gold)
        while True:
            entry = _stored_entry(table, room, things, foes)
            if foes[MAX_FOES:] or (foes and len(dump(entry)) > limit):
                _drop_foe(play, foes.pop(), things)
            elif things.items and len(dump(entry)) > limit:
                transfer(play, things, LOST, 0, things.items[-1:])
            else:
                break
    if things.gold or things.items or foes:
        play.change_room(at, 0, entry)


def _stored_entry(
    table: "Table", room: int, things: "Creature", foes: "list[Creature]"
) -> "list[Value]":
    groups: list[Any] = []
    like = None
    for foe in foes:
        kind, name, pairs = foe.kind, foe.name, []
        like = like if like and like.kind == kind else _new_foe(table, kind)
        for at, field in enumerate(foe.FIELDS):
            if at > 1 and getattr(foe, field) != getattr(like, field):
                pairs += [at, getattr(foe, field)]
        if not groups or groups[-1][:2] != [kind, pairs]:
            groups.append([kind, pairs])
        number = name[len(kind) + 1 :]
        numbered = number.encode().isdigit() and name == "%s %d" % (kind, int(number) or 1)
        groups[-1].append(0 if name == kind else int(number) if numbered else name)
    items = [{"items": things.items}] if things.items else []
    return [room, things.gold, table.day] + items + groups
