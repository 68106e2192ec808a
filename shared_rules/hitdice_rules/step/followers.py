"""Hirelings and pets, and sharing gold out among the party's purses (C4, C7)."""

from hitdice_rules import seating
from hitdice_rules.action import DATA, HAND, ITEMS, WORD, Action, Ask, action
from hitdice_rules.common import LOOT
from hitdice_rules.refusal import Refused
from hitdice_rules.step.outfitting import checked_tags, kit
from hitdice_rules.step.state import SIZES
from hitdice_rules.table import DEAD, PARTY, SHARES, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []


@action(
    ACTIONS, 220, "hire", "Add follower", "{1} follows the party", HAND,
    Ask("die", WORD, "Hit Die?", SIZES, 6, form="d%d"),
    seating.PLAYER_NAME, seating.SHARE,
    Ask("items", ITEMS, "Gear?", default=[], check=lambda _, items, __: kit(items)),
    Ask("traits", DATA, "", default=[], optional=True),
    check=seating.has_a_seat,
)  # fmt: skip
def hire(
    play: "StepPlay", die: int, name: str, share: str, items: "list[Any]", traits: list[str]
) -> None:
    follower = 1 + SHARES.index(share)
    seating.seat_player(
        play,
        name,
        kind=seating.FOLLOWER,
        die=die,
        size=die,
        items=kit(items),
        traits=checked_tags(traits),
        follower=follower,
    )


def sharers(table: "StepTable") -> "list[StepCreature]":
    """Those who get a share of loot."""
    return [c for c in table.side(PARTY) if c.state != DEAD and c.share() and not c.absent]


@action(ACTIONS, 221, "loot", "Share out gold", "The party loots {0} gold", HAND, LOOT)
def loot(play: "StepPlay", gold: int) -> None:
    """In whole coins. The first seats get one odd coin each."""
    from hitdice_rules import holdings

    party = sharers(play.table)
    if not party:
        raise Refused("Nobody is left to carry it", "Add a player, or mark one present.")
    halves = sum([one.share() for one in party])
    shares = [gold * one.share() // halves for one in party]
    odd_coins = gold - sum(shares)
    found = Creature()
    holdings.loot(play, found, gold)
    for seat, one in enumerate(party):
        holdings.transfer(play, found, one, shares[seat] + (1 if seat < odd_coins else 0))
