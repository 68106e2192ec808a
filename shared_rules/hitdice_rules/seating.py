"""Coming to the table and leaving it: names for newcomers, seats, and the end of a fight."""

from hitdice_rules.action import CREATURE, MONSTER, NAME, NUMBER, WORD, Ask
from hitdice_rules.names import LONGEST_NAME, fold
from hitdice_rules.refusal import Refused, Unfit, listed
from hitdice_rules.roster import is_over, is_player
from hitdice_rules.table import (
    DEAD,
    FLED,
    FOE,
    MOST_FOES,
    MOST_PLAYERS,
    PARTY,
    SHARES,
    SURRENDERED,
    TURNED,
    UP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Table

SUGGESTED = (
    "Brand Mira Pip Odo Tamsin Corin Wren Hale Edda Fenn Isolde Jory Kestrel Lark Nessa Quill "
    "Rook Sable Ulric Vesna Yarrow Zora Ansel Dagny Garrick"
)


def _numbered(name: str, number: int) -> str:
    suffix = " %d" % number
    return name[: LONGEST_NAME - len(suffix)].rstrip(" ") + suffix


def unused(table: "Table", name: str, number_it: bool = False) -> str:
    """`name` if nobody at the table has it, or else with the lowest free number after it."""
    taken = {fold(creature.name) for creature in table.creatures}
    plain_is_taken = fold(name) in taken
    if not (number_it or plain_is_taken or fold(_numbered(name, 1)) in taken):
        return name
    number = 2 if plain_is_taken else 1
    while fold(_numbered(name, number)) in taken:
        number += 1
    return _numbered(name, number)


def suggestions(table: "Table") -> list[str]:
    """Unused names. They start after the newest player's, so a dead one's does not come back."""
    names = SUGGESTED.split()
    taken = [fold(creature.name) for creature in table.creatures]
    start = max([at + 1 for at, name in enumerate(names) if name.lower() in taken] + [0])
    free = [name for name in names[start:] + names[:start] if name.lower() not in taken]
    return free or [unused(table, "Hero")]


def is_dead_player(table: "Table", creature: "Creature", earlier: "list[Any]") -> None:
    is_player(table, creature, earlier)
    if creature.follower:
        raise Unfit(creature.name + " is a follower")
    if creature.state != DEAD:
        raise Unfit(creature.name + " is not dead")


def is_free_name(table: "Table", name: str, earlier: "list[Any]") -> None:
    """A dead player's name is free: the newcomer takes their seat."""
    refuse_namesakes([c for c in table.creatures if c.side or c.state != DEAD], name)


def refuse_namesakes(creatures: "list[Creature]", name: str) -> None:
    name = fold(name)
    for creature in creatures:
        if fold(creature.name) == name:
            raise Refused("There is already a " + creature.name, "Choose another name.")


def has_a_seat(table: "Table") -> None:
    ours = [c for c in table.creatures if (c.follower == TURNED if c.side else c.state != DEAD)]
    if len(ours) >= MOST_PLAYERS:
        raise Refused(
            "The limit is %d living players and followers" % MOST_PLAYERS, "Remove one first."
        )


def _has_room(table: "Table", count: int, earlier: "Any" = ()) -> None:
    staying = [foe for foe in table.side(FOE) if foe.state == UP or foe.order]
    if len(staying) + count > MOST_FOES and not is_over(table):
        raise Refused("The limit is %d foes in a fight" % MOST_FOES, "Remove some first.")


DEAD_PLAYER = Ask("creature", CREATURE, "In place of?", check=is_dead_player)
PLAYER_NAME = Ask(
    "name",
    NAME,
    "Name?",
    lambda table, _: suggestions(table),
    lambda table, _: suggestions(table)[0],
    is_free_name,
)
SHARE = Ask("share", WORD, "Their share?", SHARES, "none")
FOLLOWER = "Follower"  # the kind of one who has no other
FOE_KIND = Ask("kind", MONSTER, "Which foe?")
FOE_COUNT = Ask("count", NUMBER, "How many?", (1, MOST_FOES), 1, _has_room)
FOE_NAME = Ask("name", NAME, "Name?", ("Beast", "Bandit", "Horror", "Guardian", "Cultist"))


def seat_player(play: "Play", name: str, **fields: "Any") -> "Creature":
    from hitdice_rules import holdings

    party = play.table.side(PARTY)
    dead = [creature for creature in party if creature.state == DEAD]
    namesakes = [creature for creature in dead if fold(creature.name) == fold(name)]
    if namesakes or len(party) >= MOST_PLAYERS:
        holdings.remove(play, (namesakes or dead)[:1])
    return play.add(name=name, **fields)


def make_room(play: "Play", count: int) -> None:
    """For foes that are about to come."""
    table = play.table
    if table.in_fight() and is_over(table):
        end_fight(play)
    foes = table.side(FOE)
    if not foes:
        table.game.fight_starts(play)
    excess = len(foes) + count - MOST_FOES
    if excess > 0:
        _has_room(table, count)
        _clear(play, [foe for foe in foes if foe.state != UP and not foe.order][:excess])


def seat_foes(play: "Play", monster: "Any", count: int, name: str = "", gold: "Any" = 0) -> None:
    """`gold` is what each carries, in place of its kind's own (C3)."""
    table = play.table
    fields = table.game.monster(monster)
    gold = gold or _purse(monster)
    make_room(play, count)
    for _ in range(count):
        if gold:
            from hitdice_rules.rooms import amount

            fields["gold"] = amount(play, gold, True)
        play.add(name=unused(table, name or fields["kind"], count > 1), side=FOE, **fields)


def _clear(play: "Play", foes: "list[Creature]") -> None:
    """Take foes off the table. A player who changed sides goes back to the party instead."""
    from hitdice_rules import holdings

    leaving = []
    for foe in foes:
        if foe.follower == TURNED:
            from hitdice_rules.followers import move

            move(play, foe)
        else:
            leaving.append(foe)
    holdings.remove(play, leaving)


def end_fight(play: "Play") -> None:
    table = play.table
    for creature in table.side(PARTY):
        if creature.state == FLED or (creature.state == SURRENDERED and creature.follower):
            play.set(creature, "state", UP)
    _clear(play, table.side(FOE))
    table.game.fight_ends(play)


def leave(play: "Play") -> None:
    """The party leaves where it is, which ends any fight. A room may keep what is in it (C1)."""
    from hitdice_rules import holdings

    table, fighting = play.table, play.table.in_fight()
    remembers = table.room and table.rooms == "remember"
    staying = [foe for foe in table.standing(FOE) if remembers and foe.follower != TURNED]
    for foe in staying:
        play.remove(foe)
    if fighting:
        end_fight(play)
    if not remembers:
        holdings.transfer(play, holdings.FLOOR, holdings.LOST, table.treasure, table.floor)
    elif staying or table.treasure or table.floor:
        from hitdice_rules.rooms import remember

        remember(play, staying)


def finish(play: "Play") -> None:
    """The DM ends the fight. If only foes stand, the place is theirs, as after a flight."""
    if play.table.only_foes_stand():
        leave(play)
    else:
        end_fight(play)


def _purse(entry: "Any") -> "Any":
    """A homebrew monster's definition may end with {"gold": amount}."""
    return entry and isinstance(entry, list) and type(entry[-1]) is dict and entry[-1].get("gold")


def look_up(entries: "tuple[tuple[Any, ...], ...]", entry: "Any", what: str) -> "Any":
    """A built-in definition by its name. A homebrew one stands for itself."""
    if isinstance(entry, (list, tuple)):
        return listed(entry[:-1] if _purse(entry) else entry, what, len(entries[0]))
    for definition in entries:
        if definition[0] == entry:
            return definition
    raise Refused("There is no such " + what, "See the bestiary for names.")
