"""Coming to the table and leaving it: names for newcomers, seats, and the end of a fight."""

from hitdice_rules.action import CREATURE, MONSTER, NAME, NUMBER, WORD, Ask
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

_NAMES = (
    "Brand Mira Pip Odo Tamsin Corin Wren Hale Edda Fenn Isolde Jory Kestrel Lark Nessa Quill "
    "Rook Sable Ulric Vesna Yarrow Zora Ansel Dagny Garrick"
)


def _numbered(name: str, number: int) -> str:
    suffix = " %d" % number
    return name[: MAX_NAME_LENGTH - len(suffix)].rstrip(" ") + suffix


def unused_name(table: "Table", name: str, number_it: bool = False) -> str:
    """`name` if nobody at the table has it, or else with the lowest free number after it."""
    taken = {fold(creature.name) for creature in table.creatures}
    plain_is_taken = fold(name) in taken
    if not (number_it or plain_is_taken or fold(_numbered(name, 1)) in taken):
        return name
    number = 2 if plain_is_taken else 1
    while fold(_numbered(name, number)) in taken:
        number += 1
    return _numbered(name, number)


def suggested_names(table: "Table") -> list[str]:
    """Unused names. They start after the newest player's, so a dead one's does not come back."""
    names = _NAMES.split()
    taken = [fold(creature.name) for creature in table.creatures]
    start = max([at + 1 for at, name in enumerate(names) if name.lower() in taken] + [0])
    free = [name for name in names[start:] + names[:start] if name.lower() not in taken]
    return free or [unused_name(table, "Hero")]


def _require_dead_player(table: "Table", creature: "Creature", earlier: object) -> None:
    require_player(table, creature, earlier)
    if creature.follower:
        raise NotApplicable(creature.name + " is a follower")
    if creature.state != DEAD:
        raise NotApplicable(creature.name + " is not dead")


def _require_free_name(table: "Table", name: str, earlier: object) -> None:
    """A dead player's name is free: the newcomer takes their seat."""
    require_unique_name([c for c in table.creatures if c.side or c.state != DEAD], name)


def require_unique_name(creatures: "list[Creature]", name: str) -> None:
    name = fold(name)
    for creature in creatures:
        if fold(creature.name) == name:
            raise Refused("There is already a " + creature.name, "Choose another name.")


def require_free_seat(table: "Table") -> None:
    ours = [c for c in table.creatures if (c.follower == DEFECTED if c.side else c.state != DEAD)]
    if len(ours) >= MAX_PLAYERS:
        raise Refused(
            "The limit is %d living players and followers" % MAX_PLAYERS, "Remove one first."
        )


def _require_foe_seats(table: "Table", count: int, earlier: object = ()) -> None:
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
FOLLOWER = "Follower"  # the kind of one who has no other
FOE_KIND = Ask("kind", MONSTER, "Which foe?")
FOE_COUNT = Ask("count", NUMBER, "How many?", (1, MAX_FOES), 1, _require_foe_seats)
FOE_NAME = Ask("name", NAME, "Name?", ("Beast", "Bandit", "Horror", "Guardian", "Cultist"))


def seat_player(play: "Play", name: str, **fields: "Value") -> "Creature":
    from hitdice_rules import holdings

    party = play.table.side(PARTY)
    dead = [creature for creature in party if creature.state == DEAD]
    namesakes = [creature for creature in dead if fold(creature.name) == fold(name)]
    if namesakes or len(party) >= MAX_PLAYERS:
        holdings.remove(play, (namesakes or dead)[:1])
    return play.add(name=name, **fields)


def make_foe_seats(play: "Play", count: int) -> None:
    """For foes that are about to come."""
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
    """`gold` is what each carries, in place of its kind's own (C3)."""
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
    table = play.table
    for creature in table.side(PARTY):
        if creature.state == FLED or (creature.state == SURRENDERED and creature.follower):
            play.set(creature, "state", UP)
    _remove_foes(play, table.side(FOE))
    table.game.fight_ends(play)


def leave_room(play: "Play") -> None:
    """The party leaves where it is, which ends any fight. A room may keep what is in it (C1)."""
    from hitdice_rules import holdings

    table, fighting = play.table, play.table.in_fight()
    remembers = table.room and table.rooms == "remember"
    staying = [foe for foe in table.standing(FOE) if remembers and foe.follower != DEFECTED]
    for foe in staying:
        play.remove(foe)
    if fighting:
        end_fight(play)
    if not remembers:
        holdings.transfer(play, holdings.FLOOR, holdings.LOST, table.treasure, table.floor)
    elif staying or table.treasure or table.floor:
        from hitdice_rules.rooms import remember

        remember(play, staying)


def end_or_abandon_fight(play: "Play") -> None:
    """The DM ends the fight. If only foes stand, the place is theirs, as after a flight."""
    if play.table.only_foes_stand():
        leave_room(play)
    else:
        end_fight(play)


def _homebrew_gold(entry: "Monster") -> "Any":
    """A homebrew monster's definition may end with {"gold": amount}."""
    return entry and isinstance(entry, list) and type(entry[-1]) is dict and entry[-1].get("gold")


def find_definition(entries: "Sequence[Definition]", entry: "Monster", what: str) -> "Any":
    """A built-in definition by its name. A homebrew one stands for itself."""
    if isinstance(entry, (list, tuple)):
        return require_list(entry[:-1] if _homebrew_gold(entry) else entry, what, len(entries[0]))
    for definition in entries:
        if definition[0] == entry:
            return definition
    raise Refused("There is no such " + what, "See the bestiary for names.")
