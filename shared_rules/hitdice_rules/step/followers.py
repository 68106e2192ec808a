"""The step game's actions that add a follower, such as a hireling, and share out gold (C4, C7).

Codes such as C4 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import seating
from hitdice_rules.action import DATA, ITEMS, TABLE_EDIT, WORD, Action, Ask, action
from hitdice_rules.common import LOOT
from hitdice_rules.refusal import Refused
from hitdice_rules.step.item_checks import checked_items, checked_tags
from hitdice_rules.step.state import SIZES
from hitdice_rules.table import DEAD, PARTY, SHARES, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable
    from hitdice_rules.table import StoredItem

ACTIONS: list[Action] = []


@action(
    ACTIONS, 220, "hire", "Add follower", "{1} follows the party", TABLE_EDIT,
    Ask("die", WORD, "Hit Die?", SIZES, 6, form="d%d"),
    seating.PLAYER_NAME, seating.SHARE,
    Ask("items", ITEMS, "Gear?", default=[], check=lambda _, items, __: checked_items(items)),
    Ask("traits", DATA, "", default=[], optional=True),
    check=seating.require_free_seat,
)  # fmt: skip
def hire(
    play: "StepPlay", die: int, name: str, share: str, items: "list[StoredItem]", traits: list[str]
) -> None:
    follower = 1 + SHARES.index(share)  # this field also stores the share; 0 means no follower
    seating.seat_player(
        play,
        name,
        kind=seating.FOLLOWER,
        die=die,
        size=die,  # the die when unharmed
        items=checked_items(items),
        traits=checked_tags(traits),
        follower=follower,
    )


def sharers(table: "StepTable") -> "list[StepCreature]":
    """Return the party members who are alive, present and entitled to a share of loot."""
    return [
        member
        for member in table.side(PARTY)
        if member.state != DEAD and member.half_shares() and not member.absent
    ]


@action(ACTIONS, 221, "loot", "Share out gold", "The party loots {0} gold", TABLE_EDIT, LOOT)
def loot(play: "StepPlay", gold: int) -> None:
    """Divide gold among the sharers in whole coins. The first ones get one leftover coin each."""
    from hitdice_rules import holdings

    party = sharers(play.table)
    if not party:
        raise Refused("Nobody is left to carry it", "Add a player, or mark one present.")
    total_halves = sum([member.half_shares() for member in party])
    shares = [gold * member.half_shares() // total_halves for member in party]
    odd_coins = gold - sum(shares)
    purse = Creature()  # holds the gold on its way to the sharers
    holdings.loot(play, purse, gold)
    for index, member in enumerate(party):
        holdings.transfer(play, purse, member, shares[index] + (1 if index < odd_coins else 0))
