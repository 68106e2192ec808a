"""New characters, custom foes and the end of a fight."""

from hitdice_rules import roster, seating
from hitdice_rules.action import ITEMS, NUMBER, PARTY_WIDE, TURN, WORD, Action, Ask, action
from hitdice_rules.step import threat
from hitdice_rules.step.state import SIZES
from hitdice_rules.table import PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature, StepPlay

ACTIONS: list[Action] = []
HIT_DIE = Ask("die", WORD, "Hit Die?", SIZES, 8, form="d%d")


def _kit(items: "list[Any]") -> "list[Any]":
    from hitdice_rules.step.outfitting import kit  # a board's menu can do without it

    return kit(items)


@action(
    ACTIONS, 100, "add", "Add player", "{1} joins", PARTY_WIDE,
    HIT_DIE,
    seating.PLAYER_NAME,
    Ask("items", ITEMS, "Gear?", default=[], check=lambda _, items, __: _kit(items)),
    Ask("skill", WORD, "Skill Die?", SIZES, 8, optional=True, form="d%d"),
    Ask("will", WORD, "Will Die?", SIZES, 8, optional=True, form="d%d"),
    check=seating.has_a_seat, more="Add with Skill, Will",
)  # fmt: skip
def add(play: "StepPlay", die: int, name: str, items: "list[Any]", skill: int, will: int) -> None:
    seating.seat_player(
        play,
        name,
        die=die,
        size=die,
        items=_kit(items),
        skill=skill,
        skill_size=skill,
        will=will,
        will_size=will,
    )


@action(
    ACTIONS, 101, "replace", "New character", "{1} takes {0}'s place", TURN,
    seating.DEAD_PLAYER, seating.PLAYER_NAME,
    Ask("die", WORD, "Hit Die?", SIZES, lambda _, earlier: earlier[0].size, None, True, form="d%d"),
    check=seating.has_a_seat, more="New, with another die",
)  # fmt: skip
def replace(play: "StepPlay", dead: "StepCreature", name: str, die: int) -> None:
    """The dead one's purse goes to the new one, and their items to the party's pack."""
    from hitdice_rules import holdings

    play.remove(dead)
    add(play, die, name, [], dead.skill_size, dead.will_size)
    heir = play.table.side(PARTY)[-1]
    play.set(heir, "real_dice", dead.real_dice)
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
    attacks = [["Attack", "attack", attack, []]] if attack else []
    seating.seat_foes(play, [name, die, armour, attacks, []], count)


@action(ACTIONS, 103, "end", "End fight", "The fight ends", PARTY_WIDE, check=roster.has_a_fight)
def end(play: "StepPlay") -> None:
    seating.finish(play)
