"""Adding creatures to the table and removing them: their names, the limits, and ending a fight.

To "seat" a creature is to add it to the table. Each side has a limited number of seats. C1 and C3
are numbered rules in docs/rules.md.
"""

from hitdice_rules.action import CREATURE, DATA, MONSTER, NAME, NUMBER, WORD, Ask
from hitdice_rules.checks import is_fight_over, require_player
from hitdice_rules.names import MAX_NAME_LENGTH, fold
from hitdice_rules.refusal import NotApplicable, Refused, require_list
from hitdice_rules.table import (
    DEAD,
    DEFECTED,
    FLED,
    FOE,
    MAX_FOES,
    MAX_PLAYERS,
    PARTY,
    SHARES,
    SURRENDERED,
    UP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.record import Value
    from hitdice_rules.rooms import Amount
    from hitdice_rules.table import Creature, Definition, Monster, Table

# The names that are suggested for new players.
_NAMES = (
    "Brand Mira Pip Odo Tamsin Corin Wren Hale Edda Fenn Isolde Jory Kestrel Lark Nessa Quill "
    "Rook Sable Ulric Vesna Yarrow Zora Ansel Dagny Garrick"
)


def _numbered(name: str, number: int) -> str:
    """Return a name such as "Goblin 2", shortening the name if the number would not fit."""
    suffix = " %d" % number
    return name[: MAX_NAME_LENGTH - len(suffix)].rstrip(" ") + suffix


def unused_name(table: "Table", name: str, number_it: bool = False) -> str:
    """Return `name` if it is free, and otherwise `name` with the lowest free number after it.

    The name is also numbered if `number_it`, or if a creature has that name with the number 1.
    """
    taken = {fold(creature.name) for creature in table.creatures}
    plain_is_taken = fold(name) in taken
    if not (number_it or plain_is_taken or fold(_numbered(name, 1)) in taken):
        return name
    number = 2 if plain_is_taken else 1
    while fold(_numbered(name, number)) in taken:
        number += 1
    return _numbered(name, number)


def suggested_names(table: "Table") -> list[str]:
    """Return unused names for a new player.

    The list starts after the last suggested name that is in use, so that the name of a dead
    character is not offered again straight away.
    """
    names = _NAMES.split()
    taken = [fold(creature.name) for creature in table.creatures]
    start = 0
    for index, name in enumerate(names):
        if name.lower() in taken:
            start = index + 1
    free = [name for name in names[start:] + names[:start] if name.lower() not in taken]
    return free or [unused_name(table, "Hero")]


def _require_dead_player(table: "Table", creature: "Creature", earlier: object) -> None:
    require_player(table, creature, earlier)
    if creature.follower:
        raise NotApplicable(creature.name + " is a follower")
    if creature.state != DEAD:
        raise NotApplicable(creature.name + " is not dead")


def _require_free_name(table: "Table", name: str, earlier: object) -> None:
    """Raise Refused if the name is in use. A dead player's is free: see `seat_player`."""
    require_unique_name(
        [other for other in table.creatures if other.side or other.state != DEAD], name
    )


def require_unique_name(creatures: "list[Creature]", name: str) -> None:
    name = fold(name)
    for creature in creatures:
        if fold(creature.name) == name:
            raise Refused("There is already a " + creature.name, "Choose another name.")


def require_free_seat(table: "Table") -> None:
    """Raise Refused if the party is full. The dead do not count, but players who defected do."""
    members = [
        creature
        for creature in table.creatures
        if (creature.follower == DEFECTED if creature.side else creature.state != DEAD)
    ]
    if len(members) >= MAX_PLAYERS:
        raise Refused(
            "The limit is %d living players and followers" % MAX_PLAYERS, "Remove one first."
        )


def _require_foe_seats(table: "Table", count: int, earlier: object = ()) -> None:
    """Raise Refused unless `count` more foes fit in the fight.

    A foe keeps its seat while it is up, or has a declared action still to take.
    """
    staying = [foe for foe in table.side(FOE) if foe.state == UP or foe.order]
    if len(staying) + count > MAX_FOES and not is_fight_over(table):
        raise Refused("The limit is %d foes in a fight" % MAX_FOES, "Remove some first.")


DEAD_PLAYER = Ask("creature", CREATURE, "In place of?", check=_require_dead_player)
PLAYER_NAME = Ask(
    "name",
    NAME,
    "Name?",
    lambda table, _: suggested_names(table),
    lambda table, _: suggested_names(table)[0],
    _require_free_name,
)
SHARE = Ask("share", WORD, "Their share?", SHARES, "none")
FOLLOWER = "Follower"  # the `kind` of a follower that has no other kind
# An ask of the actions that take the party out of a room: see `doors.door_to`.
DOOR = Ask(
    "door",
    DATA,
    "",
    default=[],
    check=lambda _, door, __: require_list(door, "door"),
    optional=True,
)
FOE_KIND = Ask("kind", MONSTER, "Which foe?")
FOE_COUNT = Ask("count", NUMBER, "How many?", (1, MAX_FOES), 1, _require_foe_seats)
FOE_NAME = Ask("name", NAME, "Name?", ("Beast", "Bandit", "Horror", "Guardian", "Cultist"))


def seat_player(play: "Play", name: str, **fields: "Value") -> "Creature":
    """Add a player or a follower to the party, and return the new creature.

    A dead member with the same name is removed first. Failing that, if the party is full, the first
    dead member is removed.
    """
    from hitdice_rules import holdings

    party = play.table.side(PARTY)
    dead = [creature for creature in party if creature.state == DEAD]
    namesakes = [creature for creature in dead if fold(creature.name) == fold(name)]
    if namesakes or len(party) >= MAX_PLAYERS:
        holdings.remove(play, (namesakes or dead)[:1])
    return play.add(name=name, **fields)


def make_foe_seats(play: "Play", count: int) -> None:
    """Make room for `count` more foes, or raise Refused.

    This ends a fight that is over, starts a fight if there is none, and removes beaten foes if
    their seats are needed.
    """
    table = play.table
    if table.in_fight() and is_fight_over(table):
        end_fight(play)
    foes = table.side(FOE)
    if not foes:
        table.game.fight_starts(play)
    excess = len(foes) + count - MAX_FOES
    if excess > 0:
        _require_foe_seats(table, count)
        _remove_foes(play, [foe for foe in foes if foe.state != UP and not foe.order][:excess])


def seat_foes(
    play: "Play", monster: "Monster", count: int, name: str = "", gold: "Amount" = 0
) -> None:
    """Add `count` foes of one kind.

    `gold`, a number or a roll, is what each foe carries in place of its kind's own gold (C3).
    """
    table = play.table
    fields = table.game.monster_fields(monster)
    gold = gold or _homebrew_gold(monster)
    make_foe_seats(play, count)
    for _ in range(count):
        if gold:
            from hitdice_rules.rooms import roll_amount

            fields["gold"] = roll_amount(play, gold, True)
        play.add(name=unused_name(table, name or fields["kind"], count > 1), side=FOE, **fields)


def _remove_foes(play: "Play", foes: "list[Creature]") -> None:
    """Take foes off the table. A player who changed sides goes back to the party instead."""
    from hitdice_rules import holdings

    leaving = []
    for foe in foes:
        if foe.follower == DEFECTED:
            from hitdice_rules.followers import change_side

            change_side(play, foe)
        else:
            leaving.append(foe)
    holdings.remove(play, leaving)


def end_fight(play: "Play") -> None:
    """Remove the foes, and bring back party members who fled and followers who surrendered."""
    table = play.table
    for creature in table.side(PARTY):
        if creature.state == FLED or (creature.state == SURRENDERED and creature.follower):
            play.set(creature, "state", UP)
    _remove_foes(play, table.side(FOE))
    play.end_conditions(True)
    table.game.fight_ends(play)


def leave_room(play: "Play") -> None:
    """Take the party out of its current place, which ends any fight.

    With the house rule rooms=remember, a numbered room keeps its standing foes, its waiting
    creatures and what is on the floor (C1). Otherwise those leave play.
    """
    from hitdice_rules import holdings

    table = play.table
    fighting = table.in_fight()
    remembers = table.room and table.rooms == "remember"
    staying = [foe for foe in table.standing(FOE) if remembers and foe.follower != DEFECTED]
    if staying:
        play.end_conditions(True)  # before the room stores them with its foes
    for foe in staying:
        play.remove(foe)
    if fighting:
        end_fight(play)
    if not remembers:
        holdings.transfer(play, holdings.FLOOR, holdings.LOST, table.treasure, table.floor)
        if table.waiting:
            from hitdice_rules.rooms import lose_waiting

            lose_waiting(play, table.waiting)
    elif staying or table.treasure or table.floor or table.waiting:
        from hitdice_rules.rooms import remember

        remember(play, staying)
    play.set(table, "waiting", [])


def move_party(play: "Play", room: int, door: list[int]) -> None:
    """Put the party in `room` after `leave_room`, and open its door. Room 0 is the outside."""
    if door:
        from hitdice_rules.doors import open_door

        open_door(play, door, room)
    play.set(play.table, "room", room)


def end_or_abandon_fight(play: "Play") -> None:
    """End the fight for the DM. If only foes stand, the party leaves as though it had fled."""
    if play.table.only_foes_stand():
        leave_room(play)
    else:
        end_fight(play)


def _homebrew_gold(entry: "Monster") -> "Any":
    """Return the amount if a homebrew definition ends with {"gold": amount}, else a false value."""
    return entry and isinstance(entry, list) and type(entry[-1]) is dict and entry[-1].get("gold")


def find_definition(entries: "Sequence[Definition]", entry: "Monster", what: str) -> "Any":
    """Return the definition among `entries` that `entry` names, or raise Refused.

    If `entry` is itself a homebrew definition, check its length and return it without its gold.
    """
    if isinstance(entry, (list, tuple)):
        return require_list(entry[:-1] if _homebrew_gold(entry) else entry, what, len(entries[0]))
    for definition in entries:
        if definition[0] == entry:
            return definition
    raise Refused("There is no such " + what, "See the bestiary for names.")
