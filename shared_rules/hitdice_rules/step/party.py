"""The step game's actions that add characters and custom foes, end a fight, and leave."""

from hitdice_rules import checks, seating
from hitdice_rules.action import (
    ITEMS,
    NUMBER,
    PARTY_WIDE,
    TURN,
    UNLISTED,
    WORD,
    Action,
    Ask,
    action,
)
from hitdice_rules.refusal import Refused
from hitdice_rules.step import threat
from hitdice_rules.step.state import SIZES
from hitdice_rules.table import PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature, StepPlay
    from hitdice_rules.table import StoredItem

ACTIONS: list[Action] = []
HIT_DIE = Ask("die", WORD, "Hit Die?", SIZES, 8, form="d%d")


def _checked_items(items: "list[StoredItem]") -> "list[StoredItem]":
    # Imported late, so that a board does not load the module just to show a menu.
    from hitdice_rules.step.item_checks import checked_items

    return checked_items(items)


@action(
    ACTIONS, 100, "add", "Add player", "{1} joins", PARTY_WIDE,
    HIT_DIE,
    seating.PLAYER_NAME,
    Ask("items", ITEMS, "Gear?", default=[], check=lambda _, items, __: _checked_items(items)),
    Ask("skill", WORD, "Skill Die?", SIZES, 8, optional=True, form="d%d"),
    Ask("will", WORD, "Will Die?", SIZES, 8, optional=True, form="d%d"),
    check=seating.require_free_seat, options_label="Add with Skill, Will",
)  # fmt: skip
def add(
    play: "StepPlay", die: int, name: str, items: "list[StoredItem]", skill: int, will: int
) -> None:
    seating.seat_player(
        play,
        name,
        die=die,
        size=die,
        items=_checked_items(items),
        skill=skill,
        skill_size=skill,
        will=will,
        will_size=will,
    )


@action(
    ACTIONS, 101, "replace", "New character", "{1} takes {0}'s place", TURN,
    seating.DEAD_PLAYER, seating.PLAYER_NAME,
    Ask(
        "die", WORD, "Hit Die?", SIZES, lambda _, answers: answers[0].size,
        optional=True, form="d%d",
    ),
    check=seating.require_free_seat, options_label="New, with another die",
)  # fmt: skip
def replace(play: "StepPlay", dead: "StepCreature", name: str, die: int) -> None:
    """Replace a dead character with a new one, who inherits their gold.

    The dead character's items go to the party's pack.
    """
    from hitdice_rules import holdings

    play.remove(dead)
    add(play, die, name, [], dead.skill_size, dead.will_size)
    heir = play.table.side(PARTY)[-1]
    play.set(heir, "real_dice", dead.real_dice)
    play.set(heir, "player", dead.player)
    holdings.transfer(play, dead, heir, dead.gold)
    holdings.transfer(play, dead, holdings.HAUL, 0, dead.items)


@action(
    ACTIONS, 102, "custom", "Custom foe", "", PARTY_WIDE,
    HIT_DIE,
    Ask("armour", NUMBER, "Armour? Minus protects", threat.SITUATION.values, 0, form="%+d"),
    Ask("attack", NUMBER, "Attack modifier?", threat.SITUATION.values, 0, form="%+d"),
    seating.FOE_NAME,
    seating.FOE_COUNT,
)  # fmt: skip
def custom(play: "StepPlay", die: int, armour: int, attack: int, name: str, count: int) -> None:
    """Add foes of a kind that is not in the bestiary. `armour` and `attack` are modifiers."""
    attacks = [["Attack", "attack", attack, []]] if attack else []  # name, kind, modifier, tags
    seating.seat_foes(play, [name, die, armour, attacks, []], count)  # the [] is for no traits


@action(ACTIONS, 103, "end", "End fight", "The fight ends", PARTY_WIDE, check=checks.require_fight)
def end(play: "StepPlay") -> None:
    seating.end_or_abandon_fight(play)


@action(
    ACTIONS, 104, "leave", "Leave dungeon", "The party leaves the dungeon", UNLISTED,
    seating.DOOR, check=checks.require_fight_over,
)  # fmt: skip
def leave(play: "StepPlay", door: list[int]) -> None:
    if not play.table.room:
        raise Refused("The party is outside already")
    seating.leave_room(play)
    seating.move_party(play, 0, door)
