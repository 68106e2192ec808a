"""The DM's edits that both games share: to creatures, to house rules, and notes in the history."""

from hitdice_rules import checks, seating
from hitdice_rules.action import (
    CREATURE,
    CREATURE_EDIT,
    NAME,
    NUMBER,
    TABLE_EDIT,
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
    from collections.abc import Sequence

    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Table

ACTIONS: list[Action] = []


def _toggle(field: str) -> Ask:
    """Return a yes-or-no Ask whose default is the opposite of the creature's current `field`."""
    return Ask(
        field,
        WORD,
        "",
        YES_NO,
        lambda _, earlier: "no" if getattr(earlier[0], field) else "yes",
        optional=True,
    )


PLAYER = Ask("creature", CREATURE, "Who?", check=checks.require_player)


@action(ACTIONS, 8, "absent", "Absent", "{0} is ", CREATURE_EDIT, PLAYER, _toggle("absent"))
def absent(play: "Play", player: "Creature", answer: str) -> None:
    play.set(player, "absent", YES_NO.index(answer))


@action(
    ACTIONS, 9, "real", "Real dice", "{0} rolls ", CREATURE_EDIT,
    checks.ANYONE, _toggle("real_dice"),
)  # fmt: skip
def real(play: "Play", creature: "Creature", answer: str) -> None:
    play.set(creature, "real_dice", YES_NO.index(answer))


def _require_unused_name(table: "Table", name: str, earlier: "Sequence[Creature]") -> None:
    seating.require_unique_name(
        [other for other in table.creatures if other is not earlier[0]], name
    )


@action(
    ACTIONS, 10, "rename", "Rename", "{0} is now {1}", CREATURE_EDIT,
    checks.ANYONE,
    Ask("name", NAME, "New name?", seating.PLAYER_NAME.values, check=_require_unused_name),
)  # fmt: skip
def rename(play: "Play", creature: "Creature", name: str) -> None:
    play.set(creature, "name", name)


@action(
    ACTIONS, 17, "player", "Set the player", "By hand: {0}'s player = {1}", UNLISTED,
    PLAYER, Ask("name", NAME, "Who plays this character?", default=""),
)  # fmt: skip
def player(play: "Play", creature: "Creature", name: str) -> None:
    """Name the person who plays a character. An empty name means nobody."""
    play.set(creature, "player", name)


@action(ACTIONS, 11, "remove", "Remove", "{0} is removed", CREATURE_EDIT, checks.ANYONE)
def remove(play: "Play", creature: "Creature") -> None:
    from hitdice_rules import holdings

    holdings.remove(play, [creature])
    if creature.side and not play.table.in_fight():
        seating.end_fight(play)


@action(
    ACTIONS, 12, "rule", "House rules", "House rule: {0} = {1}", TABLE_EDIT,
    Ask("rule", WORD, "Which rule?", lambda table, _: [name for name, _ in table.game.house_rules]),
    Ask(
        "value", WORD, "Set it to?",
        lambda table, earlier: dict(table.game.house_rules)[earlier[0]],
        lambda table, earlier: getattr(table, earlier[0]),
    ),
)  # fmt: skip
def rule(play: "Play", name: str, value: str) -> None:
    """Set a house rule."""
    if name == "rooms":  # this rule has no field, and is stored as bit 0 of `visited`
        name = "visited"
        value = play.table.visited_with(0, value == "remember")
    play.set(play.table, name, value)


@action(ACTIONS, 200, "note", "Note", "Note: {0}", UNLISTED, Ask("text", TEXT, "What happened?"))
def note(play: "Play", text: str) -> None:
    """Add a line of text to the history. The table does not change."""


@action(
    ACTIONS, 201, "evening", "New evening", "A new evening: {0}", TABLE_EDIT,
    Ask("title", TEXT, "Its title?", default="", optional=True),
    Ask("first", NUMBER, "", (0, 100000000), 0, optional=True),
)  # fmt: skip
def evening(play: "Play", title: str, first: int) -> None:
    """Mark the start of an evening. The table does not change.

    The laptop divides the history at this record, or, if `first` is not 0, before the record with
    that number.
    """
