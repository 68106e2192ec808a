"""The pool game's action that adds a follower, such as a hireling or a pet (C4).

Codes such as C4 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import seating
from hitdice_rules.action import DIE, NUMBER, TABLE_EDIT, USUAL_DICE, Action, Ask, action
from hitdice_rules.pool.state import MAX_LEVEL
from hitdice_rules.table import SHARES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.pool.state import PoolPlay

ACTIONS: list[Action] = []


@action(
    ACTIONS, 220, "hire", "Add follower", "{2} follows the party", TABLE_EDIT,
    Ask("hd", NUMBER, "How many HD?", (1, MAX_LEVEL), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 6, form="d%d"),
    seating.PLAYER_NAME, seating.SHARE,
    check=seating.require_free_seat,
)  # fmt: skip
def hire(play: "PoolPlay", level: int, die: int, name: str, share: str) -> None:
    follower = 1 + SHARES.index(share)  # this field also stores the share; 0 means no follower
    seating.seat_player(
        play, name, kind=seating.FOLLOWER, die=die, level=level, hit_dice=level, follower=follower
    )
