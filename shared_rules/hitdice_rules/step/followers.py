"""Hirelings and pets, and sharing gold out among the party's purses (C4, C7)."""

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
    follower = 1 + SHARES.index(share)
    seating.seat_player(
        play,
        name,
        kind=seating.FOLLOWER,
        die=die,
        size=die,
        items=checked_items(items),
        traits=checked_tags(traits),
        follower=follower,
    )


def sharers(table: "StepTable") -> "list[StepCreature]":
    """Those who get a share of loot."""
    return [c for c in table.side(PARTY) if c.state != DEAD and c.half_shares() and not c.absent]


@action(ACTIONS, 221, "loot", "Share out gold", "The party loots {0} gold", TABLE_EDIT, LOOT)
def loot(play: "StepPlay", gold: int) -> None:
    """In whole coins. The first seats get one odd coin each."""
    from hitdice_rules import holdings

    party = sharers(play.table)
    if not party:
        raise Refused("Nobody is left to carry it", "Add a player, or mark one present.")
    halves = sum([one.half_shares() for one in party])
    shares = [gold * one.half_shares() // halves for one in party]
    odd_coins = gold - sum(shares)
    found = Creature()
    holdings.loot(play, found, gold)
    for seat, one in enumerate(party):
        holdings.transfer(play, found, one, shares[seat] + (1 if seat < odd_coins else 0))
