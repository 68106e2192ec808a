"""The DM's edits that are the same in both games: who is here, the house rules, and the story."""

from hitdice_rules import roster, seating
from hitdice_rules.action import (
    CARE,
    CREATURE,
    HAND,
    NAME,
    NUMBER,
    TEXT,
    UNLISTED,
    WORD,
    YES_NO,
    Action,
    Ask,
    action,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Table

ACTIONS: list[Action] = []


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
    seating.refuse_namesakes([other for other in table.creatures if other is not earlier[0]], name)


@action(
    ACTIONS, 10, "rename", "Rename", "{0} is now {1}", CARE,
    roster.ANYONE, Ask("name", NAME, "New name?", seating.PLAYER_NAME.values, check=_is_unused),
)  # fmt: skip
def rename(play: "Play", creature: "Creature", name: str) -> None:
    play.set(creature, "name", name)


@action(ACTIONS, 11, "remove", "Remove", "{0} is removed", CARE, roster.ANYONE)
def remove(play: "Play", creature: "Creature") -> None:
    from hitdice_rules import holdings

    holdings.remove(play, [creature])
    if creature.side and not play.table.in_fight():
        seating.end_fight(play)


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
    if name == "rooms":
        name, value = "visited", play.table.marked(0, value == "remember")
    play.set(play.table, name, value)


@action(ACTIONS, 200, "note", "Note", "Note: {0}", UNLISTED, Ask("text", TEXT, "What happened?"))
def note(play: "Play", text: str) -> None:
    """A line of story. It changes nothing."""


@action(
    ACTIONS, 201, "evening", "New evening", "A new evening: {0}", HAND,
    Ask("title", TEXT, "Its title?", default="", optional=True),
    Ask("first", NUMBER, "", (0, 100000000), 0, optional=True),
)  # fmt: skip
def evening(play: "Play", title: str, first: int) -> None:
    """The laptop divides the history here, or else before the action numbered `first`."""
