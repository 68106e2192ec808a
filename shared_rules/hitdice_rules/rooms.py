"""What is in a room: its rolled numbers, and all that it keeps while the party is away (C1, C3).

The table holds each remembered room as JSON, which takes a tenth of the RAM that its creatures
would: [number, gold, day, {"items": […]}, group, …], without the fourth part if it has no items.
A group is foes that are alike: their kind, [field, value, …] for what differs from a new one, and
each one's name, or its number if it is named for its kind.
"""

import json

from hitdice_rules import seating
from hitdice_rules.common import MOST_GOLD, roll_prepared
from hitdice_rules.holdings import FLOOR, LOST, transfer
from hitdice_rules.names import fold
from hitdice_rules.play import LOST_DETAIL, LOST_FOES
from hitdice_rules.record import dump
from hitdice_rules.refusal import Refused, listed, whole_number
from hitdice_rules.table import FOE, HIDDEN, MOST_FOES, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.table import Table

# In bytes, so that a board has room: for one, and for them all.
_LONGEST, _MOST = 1500, 6000


def amount(play: "Play", value: "Any", secret: bool = False) -> int:
    """A number, or a roll of [dice, sides] or [dice, sides, times, plus]. Gold is `secret`."""
    if isinstance(value, (list, tuple)):
        times, plus = listed(value[2:] or (1, 0), "roll", 2)
        whole_number(times, 1, MOST_GOLD, "multiplier")
        whole_number(plus, -MOST_GOLD, MOST_GOLD, "modifier")
        value = max(0, roll_prepared(play, value[:2]) * times + plus)
        if secret:
            play.rolls[-1][0] = HIDDEN
    whole_number(value, 0, MOST_GOLD, "treasure" if secret else "amount")
    return int(value)


def find(table: "Table", room: int) -> int:
    """Its place among those that are remembered, or -1."""
    start = b"[%d," % room
    return ([at for at, line in enumerate(table.remembered) if line.startswith(start)] + [-1])[0]


def _fresh(table: "Table", kind: str) -> "Creature":
    try:
        foe = table.game.specimen(kind)
    except Refused:  # it is not in the bestiary
        foe = table.game.creature()
    foe.side, foe.kind = FOE, kind
    return foe


def contents(table: "Table", room: int) -> "tuple[Creature, list[Creature]]":
    """A holder of the gold and items that a room remembers, and its foes. A night heals those."""
    at, things, foes = find(table, room), Creature(), []
    _, things.gold, day, *groups = json.loads(table.remembered[at]) if at >= 0 else (0, 0, 0)
    if groups and isinstance(groups[0], dict):
        things.items = groups.pop(0)["items"]
    for kind, pairs, *names in groups:
        like = _fresh(table, kind)
        for at in range(0, len(pairs), 2):
            like.put(like.FIELDS[pairs[at]], pairs[at + 1])
        table.game.rest(like, table.day > day)
        foes += [table.seat(["", name] + like.row()[2:]) for name in names]
    return things, foes


def _take_out(play: "Play", room: int) -> "tuple[Creature, list[Creature]]":
    """As `contents`, and the table no longer remembers the room."""
    table = play.table
    found, at = contents(table, room), find(table, room)
    if at >= 0:
        play.change(at, json.loads(table.remembered[at]), 0)
    return found


def forget(play: "Play", room: int) -> None:
    """Whatever the room remembers leaves play."""
    things, foes = _take_out(play, room)
    for foe in foes:
        _dismiss(play, foe, things)
    transfer(play, things, LOST, things.gold, things.items)


def _dismiss(play: "Play", foe: "Creature", things: "Creature") -> None:
    play.lose(LOST_FOES, [foe.name])
    transfer(play, foe, things, foe.gold, play.table.game.belongings(foe))


def recall(play: "Play", room: int) -> None:
    """Put back on the table what the room remembers."""
    table = play.table
    things, foes = _take_out(play, room)
    transfer(play, things, FLOOR, things.gold, things.items)
    if foes:
        seating.make_room(play, len(foes))
    for foe in foes:
        if fold(foe.name) in [fold(one.name) for one in table.creatures]:
            foe.name = seating.unused(table, foe.name)
        play.add(**foe.__dict__)


def remember(play: "Play", foes: "list[Creature]") -> None:
    """Add these foes, which have left the table, and the floor to what the party's room holds."""
    table = play.table
    things, earlier = _take_out(play, table.room)
    transfer(play, FLOOR, things, table.treasure, table.floor)
    for foe in foes:
        table.game.rest(foe, False)
    _store(play, len(table.remembered), table.room, things, earlier + foes, _LONGEST)
    while True:
        lines = table.remembered
        excess = sum(map(len, lines)) - _MOST
        if excess <= 0:
            return
        # The oldest room with foes or items is shortened. If there is none, the oldest gold goes.
        detailed = [at for at, line in enumerate(lines) if line[-2:] in (b"]]", b"}]")]
        at = detailed[0] if detailed else 0
        room = json.loads(lines[at])[0]
        if detailed:
            things, foes = _take_out(play, room)
            _store(play, at, room, things, foes, len(lines[at]) - excess)
        else:
            play.lose(LOST_DETAIL, [room])
            forget(play, room)


def _store(
    play: "Play", at: int, room: int, things: "Creature", foes: "list[Creature]", limit: int
) -> None:
    """Remember a room in `limit` bytes. Wounds and purses go first, then foes, and then items."""
    table = play.table
    entry = _entry(table, room, things, foes)
    if foes[MOST_FOES:] or len(dump(entry)) > limit:
        play.lose(LOST_DETAIL, [room])
        for foe in foes:  # foes that are alike take the space of one
            table.game.rest(foe, True)
            transfer(play, foe, things, foe.gold)
        while True:
            entry = _entry(table, room, things, foes)
            if foes[MOST_FOES:] or (foes and len(dump(entry)) > limit):
                _dismiss(play, foes.pop(), things)
            elif things.items and len(dump(entry)) > limit:
                transfer(play, things, LOST, 0, things.items[-1:])
            else:
                break
    if things.gold or things.items or foes:
        play.change(at, 0, entry)


def _entry(table: "Table", room: int, things: "Creature", foes: "list[Creature]") -> "list[Any]":
    groups: list[Any] = []
    like = None
    for foe in foes:
        kind, name, pairs = foe.kind, foe.name, []
        like = like if like and like.kind == kind else _fresh(table, kind)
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
