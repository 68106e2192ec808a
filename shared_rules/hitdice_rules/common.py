"""The actions that are the same in both games. Their codes are from 3 to 18."""

from hitdice_rules import roster
from hitdice_rules.action import (
    CARE,
    CREATURE,
    DATA,
    DIE,
    HAND,
    NAME,
    NUMBER,
    PARTY_WIDE,
    TEXT,
    TURN,
    UNLISTED,
    USUAL_DICE,
    WORD,
    YES_NO,
    Action,
    Ask,
    action,
)
from hitdice_rules.dice import MOST_DICE, MOST_SIDES
from hitdice_rules.refusal import Refused, listed, whole_number
from hitdice_rules.table import FLED, MOST_FOES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Table

ACTIONS: list[Action] = []
MOST_ROOM = 999
MOST_GOLD = 1000000


@action(
    ACTIONS, 3, "roll", "Roll dice", "", UNLISTED,
    Ask("count", NUMBER, "How many?", (1, MOST_DICE), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 20, form="d%d"),
    Ask("modifier", NUMBER, "Modifier?", (-999, 999), 0, form="%+d"),
)  # fmt: skip
def roll(play: "Play", count: int, sides: int, modifier: int) -> None:
    play.roll(count, sides)


def _roll_prepared(play: "Play", pool: "Any") -> int:
    """Roll [dice, sides], and give the sum."""
    count, sides = listed(pool, "roll", 2)
    whole_number(count, 1, MOST_DICE, "number of dice")
    whole_number(sides, 1, MOST_SIDES, "number of sides")
    return sum(play.roll(count, sides))


@action(
    ACTIONS, 4, "expression", "Roll dice", "Roll {0} {1}", UNLISTED,
    Ask("expression", TEXT, ""),
    Ask("label", TEXT, "", default=""),
    Ask("total", DATA, ""),
    Ask("pools", DATA, ""),
)  # fmt: skip
def expression(play: "Play", text: str, label: str, total: int, pools: list[list[int]]) -> None:
    """A roll that the laptop has worked out. The board needs only its pools and its total."""
    if type(total) is not int:
        raise Refused("A total must be a whole number")
    for pool in listed(pools, "roll"):
        _roll_prepared(play, pool)


@action(
    ACTIONS, 5, "foe", "Add foe", "", PARTY_WIDE,
    roster.FOE_KIND,
    roster.FOE_COUNT,
    Ask("name", NAME, "Name?", default="", optional=True),
)  # fmt: skip
def foe(play: "Play", monster: "Any", count: int, name: str) -> None:
    roster.seat_foes(play, monster, count, name)


@action(ACTIONS, 6, "flee", "Flee", "{0} flees", TURN, roster.ACTOR, check=roster.has_a_fight)
def flee(play: "Play", creature: "Creature") -> None:
    play.set(creature, "state", FLED)


@action(
    ACTIONS, 7, "retreat", "Party flees", "The party flees", PARTY_WIDE, check=roster.has_a_fight
)  # fmt: skip
def retreat(play: "Play") -> None:
    play.set(play.table, "treasure", 0)
    roster.end_fight(play)


def _switch(field: str) -> Ask:
    """Yes or no, and by default the opposite of how it stands."""
    return Ask(
        field,
        WORD,
        "",
        YES_NO,
        lambda _, earlier: YES_NO[not getattr(earlier[0], field)],
        optional=True,
    )


PLAYER = Ask("creature", CREATURE, "Who?", check=roster.is_player)


@action(ACTIONS, 8, "absent", "Absent", "{0} is ", CARE, PLAYER, _switch("absent"))
def absent(play: "Play", player: "Creature", answer: str) -> None:
    play.set(player, "absent", YES_NO.index(answer))


@action(
    ACTIONS, 9, "real", "Real dice", "{0} rolls ", CARE,
    roster.ANYONE, _switch("real_dice"),
)  # fmt: skip
def real(play: "Play", creature: "Creature", answer: str) -> None:
    play.set(creature, "real_dice", YES_NO.index(answer))


def _is_unused(table: "Table", name: str, earlier: "list[Any]") -> None:
    roster.refuse_namesakes([other for other in table.creatures if other is not earlier[0]], name)


@action(
    ACTIONS, 10, "rename", "Rename", "{0} is now {1}", CARE,
    roster.ANYONE, Ask("name", NAME, "New name?", roster.PLAYER_NAME.values, check=_is_unused),
)  # fmt: skip
def rename(play: "Play", creature: "Creature", name: str) -> None:
    play.set(creature, "name", name)


@action(ACTIONS, 11, "remove", "Remove", "{0} is removed", CARE, roster.ANYONE)
def remove(play: "Play", creature: "Creature") -> None:
    play.remove(creature)
    if creature.side and not play.table.in_fight():
        roster.end_fight(play)


@action(
    ACTIONS, 12, "rule", "House rules", "House rule: {0} = {1}", HAND,
    Ask("rule", WORD, "Which rule?", lambda table, _: [r[0] for r in table.game.house_rules]),
    Ask(
        "value", WORD, "Set it to?",
        lambda table, earlier: dict(table.game.house_rules)[earlier[0]],
        lambda table, earlier: getattr(table, earlier[0]),
    ),
)  # fmt: skip
def rule(play: "Play", name: str, value: str) -> None:
    play.set(play.table, name, value)


def _meet(play: "Play", groups: "list[list[Any]]") -> None:
    """Seat [monster, count] groups. A count may be [dice, sides], to be rolled."""
    for group in listed(groups, "list of foes"):
        monster, count = listed(group, "group of foes", 2)
        if isinstance(count, (list, tuple)):
            count = _roll_prepared(play, count)
        whole_number(count, 1, MOST_FOES, "number of foes")
        roster.seat_foes(play, monster, count)


@action(
    ACTIONS, 13, "enter", "Enter room", "Room {0}: {1}", UNLISTED,
    Ask("room", NUMBER, "Which room?", (1, MOST_ROOM)),
    Ask("name", TEXT, "", default=""),
    Ask("foes", DATA, "", default=[]),
    Ask("treasure", NUMBER, "", (0, MOST_GOLD), 0),
)  # fmt: skip
def enter(play: "Play", room: int, name: str, foes: "list[list[Any]]", treasure: int) -> None:
    """P20. A room is stocked only the first time."""
    table = play.table
    if not roster.is_over(table):
        raise Refused("The fight is not over", "End it, or flee.")
    if table.in_fight():
        roster.end_fight(play)
    first_time = not table.has_visited(room)
    play.set(table, "room", room)
    play.set(table, "treasure", treasure if first_time else 0)
    if first_time:
        play.set(table, "visited", hex(int(table.visited, 16) | 1 << room)[2:])
        _meet(play, foes)


@action(
    ACTIONS, 14, "wander", "Wandering monster", "Wandering monster", UNLISTED,
    Ask("table", DATA, ""),
)  # fmt: skip
def wander(play: "Play", entries: "list[list[Any]]") -> None:
    """P20. Each entry is a [monster, count] group, or [] for nothing."""
    if not listed(entries, "table"):
        raise Refused("There is no wandering-monster table", "Prepare one on the laptop.")
    entry = entries[_roll_prepared(play, (1, len(entries))) - 1]
    _meet(play, [entry] if entry else [])


def _visited(table: "Table", room: int, earlier: "list[Any]") -> None:
    if not table.has_visited(room):
        raise Refused("Room %d has not been entered" % room)


@action(
    ACTIONS, 15, "restock", "Restock room", "Room {0} is stocked again", HAND,
    Ask("room", NUMBER, "Which room?", (1, MOST_ROOM), lambda t, _: t.room or 1, _visited),
)  # fmt: skip
def restock(play: "Play", room: int) -> None:
    play.set(play.table, "visited", hex(int(play.table.visited, 16) & ~(1 << room))[2:])
