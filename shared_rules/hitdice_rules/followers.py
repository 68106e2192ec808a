"""The actions that move a creature to the other side, and that set a follower's share.

They follow rule C4 in docs/rules.md. Each game has its own action to add a follower.
"""

from hitdice_rules import checks, seating
from hitdice_rules.action import CREATURE, CREATURE_EDIT, WORD, Action, Ask, action
from hitdice_rules.refusal import NotApplicable, Refused
from hitdice_rules.table import DEAD, DEFECTED, FOE, SHARES, SIDES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.play import Play
    from hitdice_rules.table import Creature, Table

ACTIONS: list[Action] = []


def change_side(play: "Play", creature: "Creature") -> None:
    """Move a creature to the other side, with all that it carries.

    A foe becomes a follower with no share, unless it came from the party, in which case it becomes
    what it was before.
    """
    moved = play.table.creature_from_row(creature.row())
    play.table.game.reset_for_fight(moved, healed=False)
    moved.side = 1 - creature.side
    moved.follower = creature.follower or (DEFECTED if moved.side else 1)  # 1 is "no share"
    if moved.state > DEAD:  # it had fled or surrendered
        moved.state = UP
    play.remove(creature)
    if moved.side:
        play.add(**moved.__dict__)
    else:
        moved.follower = max(0, moved.follower)  # DEFECTED becomes 0, which means a player
        seating.seat_player(play, **moved.__dict__)


def _require_present(table: "Table", creature: "Creature", earlier: object) -> None:
    """Raise NotApplicable if the creature is dead or absent."""
    if creature.state == DEAD or creature.absent:
        checks.require_standing(table, creature, earlier)


@action(
    ACTIONS, 203, "side", "Change sides", "{0} changes sides", CREATURE_EDIT,
    Ask("creature", CREATURE, "Who?", check=_require_present),
    Ask("side", WORD, "", SIDES, lambda _, earlier: SIDES[1 - earlier[0].side], optional=True),
)  # fmt: skip
def side(play: "Play", creature: "Creature", name: str) -> None:
    if SIDES[creature.side] == name:
        raise Refused(creature.name + " is on that side already")
    if name == SIDES[FOE]:
        seating.make_foe_seats(play, 1)
    elif creature.follower != DEFECTED:
        seating.require_free_seat(play.table)
    change_side(play, creature)
    if not play.table.in_fight():
        seating.end_fight(play)


def _require_follower(table: "Table", creature: "Creature", earlier: object) -> None:
    if creature.side or not creature.follower:
        raise NotApplicable(creature.name + " is not a follower")


@action(
    ACTIONS, 204, "share", "Share", "{0}'s share is {1}", CREATURE_EDIT,
    Ask("creature", CREATURE, "Who?", check=_require_follower), seating.SHARE,
)  # fmt: skip
def share(play: "Play", creature: "Creature", name: str) -> None:
    play.set(creature, "follower", 1 + SHARES.index(name))
